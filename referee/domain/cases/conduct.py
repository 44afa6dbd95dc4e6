"""The penalties, warnings and notes that the people at a table have had in this event."""

from collections import Counter
from dataclasses import dataclass

from referee.domain.cases.evidence import Evidence, Person, people_by_seat
from referee.models import ConductNote, Ruling, TableLog
from tournaments.models import Table


@dataclass(frozen=True)
class Mark:
    kind: Ruling.Kind
    table: Table
    ruling: Ruling | None = None  # None for a penalty that only a log shows


@dataclass(frozen=True)
class Conduct:
    seat: str
    person: Person
    marks: list[Mark]
    notes: list[ConductNote]

    @property
    def penalties(self) -> int:
        return sum(mark.kind == Ruling.Kind.PENALTY for mark in self.marks)

    @property
    def note_count(self) -> int:
        return len(self.notes)

    @property
    def warnings(self) -> int:
        return len(self.marks) - self.penalties


def conduct_at(evidence: Evidence) -> list[Conduct]:
    """By seat. A warning for a whole team is each of its players'; a superseded ruling is nobody's."""
    entries = {person.entry.pk for person in evidence.people.values()}
    kinds = (Ruling.Kind.PENALTY, Ruling.Kind.WARN)
    rulings = list(Ruling.objects.filter(entry__in=entries, kind__in=kinds).select_related("case__table__round"))
    only_in_logs = _talk_lines(evidence, entries)
    only_in_logs.subtract(
        (ruling.case.table, ruling.entry_id, ruling.player_id) for ruling in rulings if ruling.new_line
    )

    notes = list(ConductNote.objects.filter(entry__in=entries).select_related("table__round"))

    records = []
    for seat, person in evidence.people.items():
        marks = [
            Mark(Ruling.Kind(ruling.kind), ruling.case.table, ruling)
            for ruling in rulings
            if ruling.in_force and ruling.entry_id == person.entry.pk and ruling.player_id in (None, person.player.pk)
        ]
        marks += [
            Mark(Ruling.Kind.PENALTY, table)
            for table, entry, player in only_in_logs.elements()
            if (entry, player) == (person.entry.pk, person.player.pk)
        ]
        own = [
            each for each in notes if each.entry_id == person.entry.pk and each.is_about(person.place, person.player.pk)
        ]
        records.append(Conduct(seat, person, sorted(marks, key=lambda mark: mark.table.round.number), own))
    return records


def _talk_lines(evidence: Evidence, entries: set[int]) -> Counter[tuple[Table, int | None, int | None]]:
    """How many each player has in each table's log. An uploaded log may have some that no referee here ruled on."""
    members = "table__placements__entry__members"
    logs = TableLog.objects.filter(table__in=Table.objects.filter(placements__entry__in=entries))
    counts: Counter[tuple[Table, int | None, int | None]] = Counter()
    for log in logs.select_related("table__round").prefetch_related(
        f"{members}__player", f"{members}__substitutions__player"
    ):
        log.event = evidence.table.round.event
        game = log.game()
        people = people_by_seat(log.table, evidence.rules, game)
        talkers = [line.seat for line in game.lines if line.kind == "talk" and line.seat in people]
        counts.update((log.table, people[seat].entry.pk, people[seat].player.pk) for seat in talkers)
    return counts
