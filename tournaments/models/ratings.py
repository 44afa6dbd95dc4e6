"""What an organisation knows of its players over the years: ratings, their own pages, and its roll of honour."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.codes import new_secret


class Rating(models.Model):
    """A player's strength and record. It is derived from the results, and can always be rebuilt."""

    # Without a name back, so that it keeps no unused player alive and a merge does not hand it over.
    player = models.ForeignKey("Player", models.CASCADE, related_name="+")
    simulated = models.BooleanField(help_text="From the examples' games, which never mix with real ones.")
    value = models.FloatField()
    deviation = models.FloatField(help_text="The standard deviation of the value.")
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    longest_run = models.PositiveIntegerField(help_text="The most games won in a row.")

    class Meta:
        ordering = ["-value", "player_id"]
        constraints = [models.UniqueConstraint(fields=["player", "simulated"], name="one_rating_a_player")]

    def __str__(self) -> str:
        return f"{self.player}: {self.value:.0f}"


class PlayerPage(models.Model):
    """A player's private link, and their consent to a public page. Neither travels in an event's file."""

    # Without a name back, as for a rating.
    player = models.OneToOneField("Player", models.CASCADE, related_name="+")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    public_key = models.SlugField(
        max_length=40, unique=True, null=True, blank=True, help_text="The public address, while the player agrees."
    )
    agreed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.player)


class RollOfHonour(models.Model):
    """How an organisation's roll of honour is shown to the public."""

    organisation = models.OneToOneField("Organisation", models.CASCADE, related_name="+")
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(_("name of your club or committee"), max_length=limits.NAME_LENGTH)
    public = models.BooleanField(_("everybody may see the roll of honour"), default=False)

    def __str__(self) -> str:
        return self.name
