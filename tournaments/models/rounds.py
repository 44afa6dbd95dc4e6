"""Who sits where, and what happened there."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import Rules
from tournaments.codes import new_code
from tournaments.models.entries import Entry
from tournaments.models.fields import TypedJSONField
from tournaments.models.json_types import StoredNote, StoredSlip, check_notes
from tournaments.ranking import Slip


class Round(models.Model):
    """One round: a draft until it is published. Rounds are numbered through the whole event, whatever their stage."""

    event = models.ForeignKey("Event", models.CASCADE, related_name="rounds")
    stage = models.ForeignKey("Stage", models.RESTRICT, related_name="played_rounds")
    number = models.PositiveIntegerField()
    seed = models.PositiveIntegerField()
    drawn_at_revision = models.PositiveIntegerField()
    drawn_ahead = models.BooleanField(default=False, help_text="With the other rounds, and maybe on route cards.")
    bye_notes = TypedJSONField(holds=list[StoredNote], check=check_notes, default=list)
    published_at = models.DateTimeField(null=True, blank=True)
    # A running clock has its end, a paused one the seconds that are left, and one not yet started neither.
    clock_ends_at = models.DateTimeField(null=True, blank=True)
    clock_paused_with = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return _("Round %(number)s") % {"number": self.number}

    @property
    def is_published(self) -> bool:
        return self.published_at is not None

    @property
    def byes(self) -> list[Entry]:
        return list(Entry.objects.filter(placements__in=self.placements.filter(table=None)))


@dataclass(frozen=True)
class Side:
    """One team, or individuals who are partners in this round."""

    entries: tuple[Entry, ...]

    @property
    def key(self) -> int:
        """The entry number under which a slip lists this side."""
        return self.entries[0].number

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(entry.number for entry in self.entries)

    @property
    def name(self) -> str:
        return " & ".join(entry.name for entry in self.entries)


def sides_of(placements: "Iterable[Placement]") -> list[Side]:
    by_side: dict[int, list[Entry]] = {}
    for placement in placements:
        by_side.setdefault(placement.side, []).append(placement.entry)
    return [Side(tuple(entries)) for entries in by_side.values()]


class Verification(models.TextChoices):
    PENDING = "pending", _("Being checked")
    ACCEPTED = "accepted", _("Accepted by the referee")
    FAULTS = "faults", _("Faults in the log")
    INCOMPLETE = "incomplete", _("Log not finished")
    NEEDS_REVIEW = "needs-review", _("Needs review")
    CLEAN = "clean", _("Log is clean")
    MISMATCH = "mismatch", _("Log and result differ")
    VERIFIED = "verified", _("Verified")

    @classmethod
    def doubtful(cls) -> tuple[str, ...]:
        """The statuses that put a log before a referee."""
        return cls.FAULTS, cls.MISMATCH, cls.NEEDS_REVIEW


def _with_entries() -> "models.Prefetch[Any]":
    return models.Prefetch("placements", Placement.objects.select_related("entry"))


class TableQuerySet(models.QuerySet["Table"]):
    def with_details(self) -> Self:
        """Makes `sides`, `result` and `open_reports` free of further queries."""
        return self.prefetch_related(_with_entries(), "reports")

    def published(self) -> Self:
        return self.filter(round__published_at__isnull=False)

    def judged(self) -> Self:
        """With a log and a result. Only their status is public: during play it would be a hint."""
        return self.filter(verification__gt="", reports__state=Report.State.COUNTED)

    def still_out(self) -> Self:
        counted = Report.objects.filter(table=models.OuterRef("pk"), state=Report.State.COUNTED)
        return self.published().filter(~models.Exists(counted))


class Table(models.Model):
    """One pairing. A redraw or a swap makes new ones, so codes and links of the old pairing stop working."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    code = models.CharField(max_length=16, unique=True, default=new_code)
    label = models.CharField(max_length=30, blank=True, help_text="Its group, or its place in a bracket.")
    notes = TypedJSONField(
        holds=list[StoredNote], check=check_notes, default=list, help_text="Why the draw made this table unusual."
    )
    extra_seconds = models.PositiveIntegerField(default=0)
    featured = models.BooleanField(default=False)
    verification = models.CharField(
        max_length=12, choices=Verification, blank=True, db_index=True, help_text="Empty while there is no log."
    )

    objects = TableQuerySet.as_manager()
    loaded_reports: "list[Report] | None" = None

    class Meta:
        ordering = ["round_id", "number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table_a_number")]

    def __str__(self) -> str:
        return _("Round %(round)s, table %(table)s") % {"round": self.round.number, "table": self.number}

    @cached_property
    def sides(self) -> list[Side]:
        """In seat order: the first has seat A and deals first."""
        models.prefetch_related_objects([self], _with_entries())
        return sides_of(self.placements.all())

    @property
    def all_reports(self) -> "list[Report]":
        """Oldest first. They are asked for each time, unless they were prefetched or loaded."""
        return list(self.reports.all()) if self.loaded_reports is None else self.loaded_reports

    def load_reports(self) -> None:
        """Reads the reports anew, and keeps them until the table is refreshed."""
        self.loaded_reports = list(self.reports.filter())

    def refresh_from_db(self, *arguments: Any, **options: Any) -> None:
        self.loaded_reports = None
        super().refresh_from_db(*arguments, **options)

    @property
    def rules(self) -> Rules:
        return self.round.event.rules_at(self)

    @property
    def side_numbers(self) -> tuple[tuple[int, ...], ...]:
        return tuple(side.numbers for side in self.sides)

    @property
    def result(self) -> "Report | None":
        return next((report for report in self.all_reports if report.state == Report.State.COUNTED), None)

    @property
    def open_reports(self) -> "list[Report]":
        return [report for report in self.all_reports if report.state in Report.OPEN_STATES]

    def side_of(self, entry: Entry) -> Side | None:
        return next((side for side in self.sides if entry in side.entries), None)


class Placement(models.Model):
    """Where an entry is in a round: at a table, or without one for a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="placements")
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="placements")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="placements")
    side = models.PositiveSmallIntegerField(default=0)
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["side", "position"]
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="seated_once_a_round")]

    def __str__(self) -> str:
        return f"{self.round}: {self.entry}"


class Report(models.Model):
    """What somebody says happened at a table. The one that counts is the result."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waits for confirmation")
        CONFLICT = "conflict", _("In conflict")
        COUNTED = "counted", _("Counts")
        AGREED = "agreed", _("Agrees with the result")
        REPLACED = "replaced", _("Replaced")
        OVERRULED = "overruled", _("Overruled")

    class Source(models.TextChoices):
        DESK = "desk", _("Desk")
        TEAM = "team", _("Phone")
        LOG = "log", _("Move log")
        RULING = "ruling", _("Ruling")

    OPEN_STATES = (State.WAITING, State.CONFLICT)

    table = models.ForeignKey(Table, models.CASCADE, related_name="reports")
    slip = TypedJSONField(
        holds=StoredSlip, check=Slip.from_json, help_text="Pawns or points by entry number, and how the game ended."
    )
    state = models.CharField(max_length=10, choices=State, db_index=True)
    version = models.PositiveIntegerField(null=True, help_text="Numbers the reports that count or once counted.")
    source = models.CharField(max_length=10, choices=Source)
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="reports")
    from_slip_code = models.BooleanField(default=False, help_text="Sent with the slip's code, which all sides have.")
    who = models.TextField()
    confirmed_by = models.TextField(blank=True)
    contested_by = TypedJSONField(
        holds=list[int], default=list, blank=True, help_text="The numbers of the entries that objected to it."
    )
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    known_before_hold = models.BooleanField(default=False, help_text="It stays public while the standings are held.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["table"], condition=models.Q(state="counted"), name="one_result_a_table"),
            models.UniqueConstraint(fields=["table", "version"], name="one_report_a_version"),
        ]

    def __str__(self) -> str:
        return f"{self.table}: {self.slip}"

    @property
    def is_unsigned(self) -> bool:
        """Whether any of the sides may have sent it, and none has agreed with it yet."""
        return self.from_slip_code and self.entry_id is None

    @property
    def as_slip(self) -> Slip:
        return Slip.from_json(self.slip)
