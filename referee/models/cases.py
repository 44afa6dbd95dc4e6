"""What is put to a referee, and what the referee decides."""

from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models import Adjustment, Entry, Event, Hold, Placement, Player, Report, Table


class Call(models.Model):
    """A table asks for a referee. Most calls are settled with a word, and never become a case."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="calls")
    who = models.TextField()
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    answered_by = models.TextField(blank=True, help_text="The referee who is on the way.")
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["table"], condition=models.Q(closed_at=None), name="one_call")]

    def __str__(self) -> str:
        return str(self.table)


class CaseQuerySet(models.QuerySet["Case"]):
    def open(self) -> Self:
        return self.filter(settled_at=None)

    def with_details(self) -> Self:
        rulings = models.Prefetch("rulings", Ruling.objects.with_details())
        seats = models.Prefetch("table__placements", Placement.objects.select_related("entry"))
        return self.select_related("table__round__event", "entry").prefetch_related(rulings, seats, "table__reports")


class Case(models.Model):
    """One matter at one table. It is open until it has a ruling."""

    class Kind(models.TextChoices):
        DISPUTE = "dispute", _("Dispute")
        REPORTS = "reports", _("Conflicting reports")
        LOG = "log", _("Move log")
        PENALTY = "penalty", _("Discussion penalty")
        CONDUCT = "conduct", _("Conduct")

    event = models.ForeignKey(Event, models.CASCADE, related_name="cases")
    table = models.ForeignKey(Table, models.RESTRICT, related_name="cases")
    number = models.PositiveIntegerField(help_text="Within the event.")
    kind = models.CharField(max_length=10, choices=Kind)
    description = models.TextField(blank=True)
    move = models.PositiveIntegerField(null=True, blank=True, help_text="The line of the log, counted from 1.")
    move_text = models.TextField(blank=True, help_text="That line as it read when the case was opened.")
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="opened_cases")
    who = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True, blank=True)
    hold = models.OneToOneField(Hold, models.SET_NULL, null=True, blank=True, related_name="case")

    objects = CaseQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_case_a_number")]

    def __str__(self) -> str:
        return _("Case %(number)s") % {"number": self.number}

    @property
    def is_open(self) -> bool:
        return self.settled_at is None

    @property
    def rulings_in_force(self) -> "list[Ruling]":
        return [ruling for ruling in self.rulings.all() if ruling.in_force]


class RulingQuerySet(models.QuerySet["Ruling"]):
    def with_details(self) -> Self:
        return self.select_related("entry", "player", "result", "replaced_result", "restored_result", "adjustment")

    def in_force(self) -> Self:
        return self.filter(superseded_by=None)


class Ruling(models.Model):
    """A decision with its reason. A later one may supersede it; it is never removed."""

    class Kind(models.TextChoices):
        STAND = "stand", _("Let it stand")
        CORRECT_LOG = "correct-log", _("Correct the log")
        ADOPT_LOG = "adopt-log", _("Adopt the log's result")
        SET_RESULT = "set-result", _("Set a result")
        FORFEIT = "forfeit", _("Forfeit")
        DEDUCT = "deduct", _("Deduct points")
        WARN = "warn", _("Warn")
        DISQUALIFY = "disqualify", _("Disqualify")
        PENALTY = "penalty", _("Discussion penalty")
        TAKE_BACK = "take-back", _("Take a ruling back")

    class Undone(models.TextChoices):
        """What taking a ruling back did to the result or the log."""

        RESULT = "result"
        RESULT_STAYS = "result-stays"
        LOG = "log"
        LOG_STAYS = "log-stays"

    class Effect(models.TextChoices):
        OWN = "own", _("The player's pawn closest to home goes back to the box.")
        PARTNER = "partner", _("The player has no pawn on the track, so the partner's pawn closest to home goes back.")
        NONE = "none", _("There is no pawn on the track to lose: the penalty is recorded and has no effect.")

    case = models.ForeignKey(Case, models.CASCADE, related_name="rulings")
    number = models.PositiveIntegerField(help_text="Within the case.")
    kind = models.CharField(max_length=12, choices=Kind)
    reason = models.TextField()
    who = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    superseded_by = models.PositiveIntegerField(null=True, blank=True, help_text="The number of a later ruling.")
    undone = models.CharField(max_length=12, choices=Undone, blank=True, help_text="By superseding it.")
    restored_result = models.ForeignKey(
        Report, models.RESTRICT, null=True, blank=True, related_name="+", help_text="What counted once it was undone."
    )

    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="rulings")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="rulings")
    adjustment = models.ForeignKey(Adjustment, models.RESTRICT, null=True, blank=True, related_name="rulings")
    result = models.ForeignKey(Report, models.RESTRICT, null=True, blank=True, related_name="rulings")
    replaced_result = models.ForeignKey(Report, models.RESTRICT, null=True, blank=True, related_name="overrulings")

    log_revision = models.PositiveIntegerField(null=True, blank=True, help_text="As the ruling left the log.")
    move = models.PositiveIntegerField(null=True, blank=True, help_text="The line of the log that it changed.")
    old_line = models.TextField(blank=True)
    new_line = models.TextField(blank=True)

    effect = models.CharField(max_length=10, choices=Effect, blank=True, help_text="Of a discussion penalty.")
    square = models.CharField(max_length=4, blank=True, help_text="The square that the penalty cleared.")
    position = models.TextField(null=True, blank=True, help_text="The pawns before the penalty.")  # noqa: DJ001

    objects = RulingQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["case", "number"], name="one_ruling_a_number")]

    def __str__(self) -> str:
        return _("Ruling %(number)s") % {"number": self.number}

    @property
    def in_force(self) -> bool:
        return self.superseded_by is None

    @property
    def supersedes(self) -> "list[Ruling]":
        return [earlier for earlier in self.case.rulings.all() if earlier.superseded_by == self.number]

    @property
    def only_takes_back(self) -> bool:
        """The first release took a ruling back by superseding it with “Let it stand”, and the API still does."""
        return self.kind == self.Kind.TAKE_BACK or (self.kind == self.Kind.STAND and bool(self.supersedes))

    @property
    def can_be_taken_back(self) -> bool:
        return self.in_force and not self.only_takes_back


class AttachedPosition(models.Model):
    """A position that was set up in the pocket referee, with what was asked about it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="positions")
    position = models.TextField(blank=True, help_text="In the log's notation; empty with every pawn in its box.")
    question = models.TextField()
    answer = models.TextField()
    who = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.question
