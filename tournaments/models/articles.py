"""The piece for the local paper, once somebody has edited it."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits


class Article(models.Model):
    text = models.TextField(_("article"), max_length=limits.ARTICLE_LENGTH)
    basis = models.CharField(max_length=32, blank=True, help_text="A digest of the result that its writer saw.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text.partition("\n")[0]


class EventArticle(Article):
    event = models.ForeignKey("Event", models.CASCADE, related_name="articles")
    round_number = models.PositiveIntegerField(help_text="0 for the event as a whole.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "round_number"], name="one_article_a_round")]


class SeasonArticle(Article):
    championship = models.OneToOneField("Championship", models.CASCADE, related_name="article")
