"""Who plays: people, and their entries in an event."""

from collections.abc import Iterable
from typing import Any, Self, TypeVar
from uuid import UUID, uuid4

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.codes import new_code, new_reference
from tournaments.models.anonymous import ANONYMOUS, for_reader
from tournaments.models.fields import TypedJSONField
from tournaments.models.questions import Answers

Row = TypeVar("Row", bound=models.Model)


def byline(players: Iterable[object], substitutes: Iterable[object]) -> str:
    """The line under an entry's name, such as "Els & Wim · Substitute: Teun"."""
    names = list(dict.fromkeys(map(str, substitutes)))
    stand_ins = ngettext("Substitute: %(names)s", "Substitutes: %(names)s", len(names)) if names else ""
    return " · ".join(filter(None, [" & ".join(map(str, players)), stand_ins % {"names": ", ".join(names)}]))


class Player(models.Model):
    """A person, the same across the events of one organisation."""

    organisation = models.ForeignKey("Organisation", models.PROTECT, related_name="players")
    uuid = models.UUIDField(default=uuid4, help_text="Recognises the player when an event travels.")
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    erased = models.BooleanField(default=False)
    merged_uuids = TypedJSONField(
        holds=list[UUID], default=list, blank=True, help_text="Those of the records that were merged into this one."
    )

    class Meta:
        ordering = ["name", "pk"]
        constraints = [models.UniqueConstraint(fields=["organisation", "uuid"], name="one_player_a_uuid")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def from_db(cls, *stored: Any) -> Self:
        player = super().from_db(*stored)
        if vars(player).get("erased"):
            player.name = gettext(ANONYMOUS)
        return player

    @property
    def uuids(self) -> set[UUID]:
        """Every uuid under which a file or a snapshot may have this person."""
        return {self.uuid, *map(UUID, self.merged_uuids)}


class Entry(models.Model):
    """A team or an individual in one event."""

    PEOPLE = ("members__player", "members__substitutions__player")

    event = models.ForeignKey("Event", models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField(
        _("number"), validators=[MinValueValidator(1), MaxValueValidator(limits.ENTRY_NUMBER)]
    )
    name = models.CharField(max_length=2 * limits.NAME_LENGTH + 3)
    has_own_name = models.BooleanField(default=False, help_text="Otherwise the name follows the players' names.")
    email = models.EmailField(_("e-mail"), blank=True)
    phone = models.CharField(_("phone"), max_length=limits.NAME_LENGTH, blank=True)
    keep_apart = models.CharField(_("keep apart from"), max_length=limits.NAME_LENGTH, blank=True)
    fixed_table = models.PositiveIntegerField(
        _("fixed table"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(limits.TABLE_NUMBER)],
    )
    play_off_place = models.PositiveIntegerField(
        _("place in a play-off or lot"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(limits.ENTRIES)],
    )
    paid = models.BooleanField(_("entry fee paid"), default=False)
    answers = TypedJSONField(holds=Answers, default=dict, blank=True, help_text="To the event's own questions.")
    half_paid = models.BooleanField(default=False, help_text="Whether one of its sign-ups has `Half.PAID`.")
    reference = models.CharField(max_length=16, default=new_reference, help_text="For its fee, if it has no sign-up.")
    code = models.CharField(max_length=16, unique=True, default=new_code, help_text="Opens the private page.")
    checked_in_at = models.DateTimeField(null=True, blank=True)
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    given_points = models.DecimalField(
        max_digits=9, decimal_places=2, null=True, blank=True, help_text="In an event with results only."
    )
    given_place = models.PositiveIntegerField(
        null=True, blank=True, help_text="In an event with results only, where it goes before the points."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_entry_a_number")]

    def __str__(self) -> str:
        return f"{self.number} {self.name}"

    @classmethod
    def from_db(cls, *stored: Any) -> Self:
        entry = super().from_db(*stored)
        if vars(entry).get("has_own_name") is False and "name" in vars(entry):
            entry.name = for_reader(entry.name)
        return entry

    @property
    def players(self) -> list[Player]:
        """Prefetch `members__player` for lists."""
        return [member.player for member in self.members.all()]

    @property
    def byline(self) -> str:
        """The players, unless the name says them, and the substitutes. Prefetch `Entry.PEOPLE` for lists."""
        stood_in = (each.player for member in self.members.all() for each in member.substitutions.all())
        substitutes = [player for player in stood_in if player not in self.players]
        return byline(self.players if self.has_own_name else [], substitutes)

    @property
    def team_name(self) -> str:
        return self.name if self.has_own_name else ""

    @property
    def has_played(self) -> bool:
        """Whether it is in a published round."""
        return self.placements.filter(round__published_at__isnull=False).exists()

    @property
    def substitutions(self) -> "list[Substitution]":
        found = Substitution.objects.filter(member__entry=self)
        return list(found.select_related("player", "member__player"))

    def players_in(self, round_number: int) -> list[Player]:
        """Who really sits at the table in that round."""
        return [member.player_in(round_number) for member in self.members.all()]

    def people_in(self, round_number: int) -> list[Player]:
        """As `players_in`, with two unsaved players, such as "De Azen (1)", for a team without names."""
        stem = self.name[: limits.NAME_LENGTH - len(" (1)")]
        return self.players_in(round_number) or [Player(name=f"{stem} ({place})") for place in (1, 2)]


class WithPlayer(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        """Joins the player, because SQLite refuses the query by which Django prefetches a thousand players."""
        return super().get_queryset().select_related("player")


class Member(models.Model):
    """A player's place in an entry."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="memberships")
    position = models.PositiveSmallIntegerField()
    listed_as = models.CharField(
        max_length=limits.NAME_LENGTH, blank=True, help_text="The name in a spreadsheet of history, for a later copy."
    )

    objects = WithPlayer["Member"]()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["entry", "position"], name="one_member_a_position")]

    def __str__(self) -> str:
        return self.player.name

    def player_in(self, round_number: int) -> Player:
        standing_in = [change.player for change in self.substitutions.all() if change.covers(round_number)]
        return standing_in[-1] if standing_in else self.player


class Substitution(models.Model):
    """Somebody plays in a member's place. The entry keeps the points."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="substitutions")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="substitutions")
    first_round = models.PositiveIntegerField()
    last_round = models.PositiveIntegerField(null=True, blank=True)

    objects = WithPlayer["Substitution"]()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.player.name

    def covers(self, round_number: int) -> bool:
        return self.first_round <= round_number <= (self.last_round or round_number)


class Absence(models.Model):
    """The entry skips this round, and is drawn again in the next."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="absences")
    round_number = models.PositiveIntegerField()

    class Meta:
        ordering = ["round_number"]
        constraints = [models.UniqueConstraint(fields=["entry", "round_number"], name="one_absence_a_round")]

    def __str__(self) -> str:
        return f"{self.entry}: {self.round_number}"


class Adjustment(models.Model):
    """Points deducted, or a disqualification, from a round on. It can be revoked but stays on record."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    round_number = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=9, decimal_places=2, default=0, help_text="Negative for a deduction.")
    disqualifies = models.BooleanField(default=False)
    reason = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.reason
