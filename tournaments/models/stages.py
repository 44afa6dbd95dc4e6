"""The stages of an event, and who plays in each."""

from typing import Self

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.codes import new_seed
from tournaments.models.events import Event
from tournaments.models.fields import TypedJSONField, between
from tournaments.pairing import FORMATS


class Stage(models.Model):
    """A run of rounds in one format. Every event has at least one."""

    class LevelRule(models.TextChoices):
        SLIP = "slip", _("The table plays on or draws lots, and the slip names the winner")
        SEED = "seed", _("The higher seed goes through")

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    format = models.CharField(_("format"), max_length=30)
    rounds = models.PositiveIntegerField(_("rounds"), null=True, blank=True, validators=between(1, limits.ROUNDS))
    qualifiers = models.PositiveIntegerField(
        _("how many go through to this stage"), null=True, blank=True, validators=between(1, limits.ENTRIES)
    )
    legs = models.PositiveSmallIntegerField(_("meetings"), default=1, validators=between(1, 2))
    groups = models.PositiveIntegerField(_("groups"), default=2, validators=between(1, 500))
    third_place = models.BooleanField(_("a table for third place"), default=True)
    by_standing = models.BooleanField(_("draw partners by standing, not at random"), default=False)
    level_rule = models.CharField(_("after a level game"), max_length=10, choices=LevelRule, default=LevelRule.SLIP)
    chosen_at_cut = TypedJSONField(
        holds=list[int], default=list, blank=True, help_text="Whom the organiser let through on a tie."
    )
    chosen_groups = TypedJSONField(
        holds=list[list[int]], default=list, blank=True, help_text="Each group's entries, if arranged by hand."
    )
    waived_qualifiers = TypedJSONField(
        holds=list[int],
        default=list,
        blank=True,
        help_text="Who qualified through a later correction, while the organiser let the stage go on without them.",
    )
    plan_seed = models.PositiveIntegerField(default=new_seed)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_stage_a_number")]

    def __str__(self) -> str:
        return FORMATS[self.format].title.render(gettext)

    @property
    def is_knock_out(self) -> bool:
        return self.format == "knock-out"

    @property
    def has_groups(self) -> bool:
        return self.format == "groups"

    @property
    def is_by_lot(self) -> bool:
        """Whether no result has a say in its draws, so that they can all be made beforehand."""
        return self.number == 1 and (self.format == "random" or (self.format == "rotating" and not self.by_standing))

    @property
    def takes_late_entries(self) -> bool:
        """Whether somebody can still join it once it has begun."""
        return self.number == 1 and not self.is_knock_out

    @property
    def is_all_play_all(self) -> bool:
        return self.has_groups or self.format == "round-robin"


class StageEntryQuerySet(models.QuerySet["StageEntry"]):
    def annulled(self) -> Self:
        """Those whose games do not count. Undoing the withdrawal ends that."""
        return self.filter(annulled_at__gte=models.F("entry__withdrawn_at"))


class StageEntry(models.Model):
    """An entry's seed and group, fixed when it is first drawn in that stage."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="field")
    entry = models.ForeignKey("Entry", models.CASCADE, related_name="stage_entries")
    seed = models.PositiveIntegerField()
    group = models.PositiveIntegerField(null=True)
    annulled_at = models.DateTimeField(
        null=True, blank=True, help_text="Its games here do not count, as long as the withdrawal before this lasts."
    )

    objects = StageEntryQuerySet.as_manager()

    class Meta:
        ordering = ["seed"]
        constraints = [models.UniqueConstraint(fields=["stage", "entry"], name="once_in_a_stage")]

    def __str__(self) -> str:
        return f"{self.seed}: {self.entry}"

    @property
    def is_annulled(self) -> bool:
        """Whether `StageEntry.objects.annulled()` has it."""
        withdrawn_at = self.entry.withdrawn_at
        return bool(self.annulled_at and withdrawn_at and self.annulled_at >= withdrawn_at)
