"""Works out what a list would add to an event, change in it and drop from it. Nothing is saved here."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from tournaments.domain.entries.answers import from_cells, in_words
from tournaments.domain.entries.line_up import NameChange, name_changes
from tournaments.domain.entries.list_matching import has_same_names, match_rows, names_of, resembles
from tournaments.domain.entries.members import joined_names
from tournaments.domain.errors import BadInput
from tournaments.entry_lists import ANSWER, EntryList, ListedEntry, name_key
from tournaments.formatting import translated
from tournaments.models import Entry, Event, Player
from tournaments.models.questions import Answers
from tournaments.text import Invalid, Sentence

MOST_PROBLEMS = 50

LABELS = {
    "players": gettext_lazy("Players"),
    "player": gettext_lazy("Player"),
    "name": gettext_lazy("Team name"),
    "email": gettext_lazy("E-mail"),
    "phone": gettext_lazy("Phone"),
    "keep_apart": gettext_lazy("Club"),
    "fixed_table": gettext_lazy("Fixed table"),
    "paid": gettext_lazy("Paid"),
}
DETAILS = ("name", "email", "phone", "keep_apart", "fixed_table", "paid")

# A name on the list: its entry's row, and its position in that entry.
Spot = tuple[int, int]


@dataclass(frozen=True)
class Difference:
    field: str
    old: Any
    new: Any
    question: str = ""

    @property
    def label(self) -> str:
        return self.question or str(LABELS[self.field])


@dataclass
class Update:
    """How a row differs from its entry.

    `respelt` are players whom no other event has, `replaced` make way for another person, and those `in_doubt` have
    a like name and played elsewhere too, so that only the organiser can say what is meant.
    """

    row: ListedEntry
    entry: Entry
    details: dict[str, Any] = field(default_factory=dict)
    answers: Answers = field(default_factory=dict)
    respelt: list[NameChange] = field(default_factory=list)
    replaced: list[NameChange] = field(default_factory=list)
    in_doubt: list[NameChange] = field(default_factory=list)

    @property
    def first_players(self) -> Sequence[str]:
        """The names for a team that had none."""
        return () if self.entry.players else self.row.players

    @property
    def name_changes(self) -> list[NameChange]:
        return [*self.respelt, *self.replaced, *self.in_doubt]

    @property
    def differences(self) -> list[Difference]:
        return [
            *([Difference("players", "", joined_names(self.first_players))] if self.first_players else []),
            *(Difference("player", each.player.name, each.name) for each in self.name_changes),
            *(Difference(name, _detail(self.entry, name), new) for name, new in self.details.items()),
            *self._other_answers(),
        ]

    def _other_answers(self) -> Iterator[Difference]:
        for question in self.entry.event.questions if self.answers else ():
            if (key := question["key"]) in self.answers:
                old, new = (in_words(question, each.get(key)) for each in (self.entry.answers, self.answers))
                yield Difference(ANSWER + key, old, new or _("no"), question["label"])


@dataclass(frozen=True)
class Drop:
    """An entry that the list marks as cancelled, or lacks. One that has played or paid is withdrawn, not deleted."""

    entry: Entry
    is_withdrawn: bool


@dataclass(frozen=True)
class Plan:
    new: list[ListedEntry]
    updates: list[Update]
    already_there: int
    cancelled: list[Drop]
    missing: list[Drop]
    notes: list[str]

    @property
    def unchanged(self) -> int:
        return self.already_there - len(self.updates)

    @property
    def new_names(self) -> dict[Spot, str]:
        """The people who come into the event."""
        names = {(row.row, position): name for row in self.new for position, name in enumerate(row.players)}
        for update in self.updates:
            coming = [*enumerate(update.first_players), *((each.position, each.name) for each in update.replaced)]
            names |= {(update.row.row, position): name for position, name in coming}
        return names

    @property
    def digest(self) -> str:
        """Equal for plans that would do the same. Missing entries are left out, as each is dropped by choice only."""
        updates = [(each.entry.pk, each.differences, len(each.in_doubt)) for each in self.updates]
        cancelled = [(each.entry.pk, each.is_withdrawn) for each in self.cancelled]
        return hashlib.sha256(ascii((self.new, updates, cancelled)).encode()).hexdigest()


def plan_import(event: Event, listed: EntryList) -> Plan:
    """Compares the list with the event. Raises `Invalid` for new rows that have another entry's number or name."""
    entries = list(event.entries.prefetch_related("members__player"))
    matched = match_rows(listed.entries, entries)
    new = [row for row in listed.entries if row.row not in matched]
    _refuse_clashes(new, entries)
    _refuse_bad_answers(event, listed.entries)

    pairs = [(row, matched[row.row]) for row in listed.entries if row.row in matched]
    elsewhere = _known_elsewhere(event) if pairs else set()
    updates = [update for pair in pairs if (update := _compare(*pair, elsewhere)).differences]

    on_list = {entry.pk for entry in matched.values()}
    others = [entry for entry in entries if entry.pk not in on_list and not entry.withdrawn_at]
    cancelled = {entry.pk for entry in match_rows(listed.without_place, others).values()}
    played = set(event.entries.filter(placements__round__published_at__isnull=False).values_list("pk", flat=True))
    drops = [Drop(entry, entry.paid or entry.pk in played) for entry in others]

    notes = [*map(translated, listed.notes), *_what_stays(pairs), *_namesakes(new, others)]
    staying = sum(not entry.withdrawn_at for entry in entries) + len(new) - len(cancelled)
    if new and event.capacity is not None and staying > event.capacity:
        message = _("With this list the event has %(count)s entries, for %(capacity)s places.")
        notes.append(message % {"count": staying, "capacity": event.capacity})
    return Plan(
        new,
        updates,
        already_there=len(pairs),
        cancelled=[drop for drop in drops if drop.entry.pk in cancelled],
        missing=[drop for drop in drops if drop.entry.pk not in cancelled],
        notes=notes,
    )


def refuse_corrections(plan: Plan) -> None:
    """For an import that may only add: a row with other players is neither new nor already there."""
    template = gettext_noop(
        "Row %(row)s: “%(entry)s” is already in this event, with other names. Send update=true to correct it."
    )
    corrected = [each for each in plan.updates if not has_same_names(each.row, each.entry)]
    if corrected:
        raise Invalid(*(Sentence(template, row=each.row.row, entry=each.entry) for each in corrected[:MOST_PROBLEMS]))


def _refuse_clashes(new: Sequence[ListedEntry], entries: Sequence[Entry]) -> None:
    by_number = {entry.number: entry for entry in entries}
    by_name = {name_key(entry.name): entry for entry in entries if entry.has_own_name}
    template = gettext_noop(
        "Row %(row)s: “%(entry)s” is already in this event, with %(players)s. "
        "Change that entry by hand, or give this row another number and name."
    )
    problems = [
        Sentence(template, row=row.row, entry=other, players=joined_names(other.players) or _("no players yet"))
        for row in new
        if (other := by_number.get(row.number) if row.number else by_name.get(name_key(row.name)))
    ]
    if problems:
        raise Invalid(*problems[:MOST_PROBLEMS])


def _refuse_bad_answers(event: Event, rows: Sequence[ListedEntry]) -> None:
    problems = []
    for row in rows:
        try:
            from_cells(event, row.answers)
        except BadInput as cause:
            problems.append(Sentence(gettext_noop("Row %(row)s: %(cause)s"), row=row.row, cause=str(cause)))
    if problems:
        raise Invalid(*problems[:MOST_PROBLEMS])


def _known_elsewhere(event: Event) -> set[int]:
    """The ids of this event's players who entered or stood in at another."""
    others = Event.objects.filter(organisation_id=event.organisation_id).exclude(pk=event.pk)
    elsewhere = Q(memberships__entry__event__in=others) | Q(substitutions__member__entry__event__in=others)
    return set(Player.objects.filter(memberships__entry__event=event).filter(elsewhere).values_list("pk", flat=True))


def _compare(row: ListedEntry, entry: Entry, elsewhere: set[int]) -> Update:
    """An empty cell changes nothing, so a list never undoes a fee that the desk has ticked off."""
    update = Update(row, entry)
    if any(player.erased for player in entry.players):
        return update  # An old list must not bring back what was erased.
    update.details = {name: new for name in DETAILS if (new := getattr(row, name)) and new != getattr(entry, name)}
    listed = from_cells(entry.event, row.answers)
    update.answers = {key: new for key, new in listed.items() if new != entry.answers.get(key, False)}
    if sorted(row.players) == sorted(names_of(entry)):
        return update
    for change in name_changes(entry.players, row.players):
        if not resembles(change.player.name, change.name):
            update.replaced.append(change)
        elif change.player.pk not in elsewhere:
            update.respelt.append(change)
        elif change.is_in_doubt:
            update.in_doubt.append(change)
    return update


def _detail(entry: Entry, name: str) -> Any:
    return entry.team_name if name == "name" else getattr(entry, name)


def _what_stays(pairs: Sequence[tuple[ListedEntry, Entry]]) -> Iterator[str]:
    for row, entry in pairs:
        values = {"row": row.row, "entry": entry.name, "number": entry.number}
        if row.number and row.number != entry.number:
            yield _("Row %(row)s: %(entry)s keeps number %(number)s.") % values
        if entry.withdrawn_at:
            yield _("Row %(row)s: %(entry)s has withdrawn, and stays withdrawn.") % values
        if any(player.erased for player in entry.players):
            yield _("Row %(row)s: %(entry)s has an erased player, and stays as it is.") % values


def _namesakes(new: Sequence[ListedEntry], others: Sequence[Entry]) -> Iterator[str]:
    """A new row that shares a name with an entry which the list lacks may be that entry after all."""
    entries = {name_key(name): entry for entry in others for name in names_of(entry)}
    for row in new:
        for name in row.players:
            if entry := entries.get(name_key(name)):
                message = _("Row %(row)s is added as new, though %(name)s is also in “%(entry)s”.")
                yield message % {"row": row.row, "name": name, "entry": entry}
