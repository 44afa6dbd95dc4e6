"""What referees do on their rounds of the hall."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from referee.models.cases import Case
from tournaments.models import Entry, Event, Player, Table


class ConductNote(models.Model):
    """A player's offence against the rules of conduct. It costs nothing, unless a referee gives a sanction for it."""

    class Offence(models.TextChoices):
        HESITATING = "hesitating", _("Hesitating")
        CARD_BACK = "card-back", _("Taking back a laid card")
        NOT_COUNTING = "not-counting", _("Not counting out")
        HOUSE_RULE = "house-rule", _("Breaking a house rule")

    event = models.ForeignKey(Event, models.CASCADE, related_name="conduct_notes")
    table = models.ForeignKey(Table, models.RESTRICT, related_name="conduct_notes")
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="conduct_notes")
    place = models.PositiveSmallIntegerField(help_text="The player's, within the entry, from 1.")
    player = models.ForeignKey(
        Player, models.RESTRICT, null=True, blank=True, related_name="conduct_notes", help_text="None without names."
    )
    offence = models.CharField(max_length=12, choices=Offence)
    house_rule = models.TextField(blank=True, help_text="As it read then.")
    who = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    case = models.ForeignKey(
        Case, models.SET_NULL, null=True, blank=True, related_name="conduct_notes", help_text="Has its sanction."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_offence_display()}: {self.house_rule}" if self.house_rule else self.get_offence_display()

    def is_about(self, place: int, player_id: int | None) -> bool:
        """Whether it is about this player of its entry. The place decides where either has no name."""
        return self.player_id == player_id if self.player_id and player_id else self.place == place

    @property
    def name(self) -> str:
        return self.player.name if self.player else f"{self.entry.name} ({self.place})"


class SpotCheck(models.Model):
    """A table that was drawn by lot, for a referee to go and look at."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="spot_check")
    who = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    checked_by = models.TextField(blank=True)
    checked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["table__round_id", "table__number"]

    def __str__(self) -> str:
        return str(self.table)
