"""Knock-out: the best of each table go on, until one table is left."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random

from tournaments.text import Invalid, Sentence, gettext_noop

from ..explaining import Explainer
from ..format import Format
from ..notes import Note
from ..past import Past
from ..progress import Fixture, Progress, fit
from ..tree import lay_out, title_of
from ..values import Draw, Request, Seating, Settings


class KnockOut(Format):
    name = "knock-out"
    title = Sentence(gettext_noop("Knock-out"))
    description = Sentence(gettext_noop("The winners go on and the others are out, until the final."))
    fewest_present = 1  # the last one left wins by a walk-over

    def rounds_needed(self, entries: int, sides_per_table: int = 2, settings: Settings | None = None) -> int:
        return len(lay_out(entries, sides_per_table, third_place=False))

    def seat(self, request: Request, past: Past, rng: Random) -> Draw:
        present = {entrant.number for entrant in request.entrants}
        progress = Progress(request)
        _check_ready(progress, len(request.history), present)
        tables, byes = [], []
        for fixture in progress.rounds[len(request.history)]:
            playing = [number for number in fixture.due if number in present]
            if len(playing) > fixture.node.going_on:
                tables.append(Seating(0, tuple((number,) for number in playing), fixture.node.label))
            else:
                byes += playing
        if not tables and not byes:
            raise Invalid(Sentence(gettext_noop("None of the entries that are still in the knock-out is present.")))
        return Draw(tuple(tables), tuple(byes))

    def label(self, request: Request, draw: Draw) -> Draw:
        fixtures = _next_fixtures(request)
        fit(draw, fixtures)
        labels = {fixture.table.sides: fixture.node.label for fixture in fixtures if fixture.table}
        return replace(draw, tables=tuple(replace(table, label=labels.get(table.sides, "")) for table in draw.tables))

    def label_title(self, label: str) -> Sentence | None:
        return title_of(label)

    def precedence(self, table: Seating) -> int:
        return table.label.startswith("0.2/")  # the final comes before the table for third place

    def table_notes(self, table: Seating, explain: Explainer) -> Iterator[Note]:
        homes = explain.once(_homes)
        for number in table.entries:
            if number not in homes or homes[number].node.label != table.label:
                yield Note("off-bracket", {"entry": number})

    def bye_notes(self, number: int, explain: Explainer) -> Iterable[Note]:
        home = explain.once(_homes).get(number)
        if home and len(home.node.sources) == 1:
            code = "seeded-bye"
        elif home and sum(map(explain.is_present, home.due)) <= home.node.going_on:
            code = "walk-over"
        else:
            code = "off-bracket-bye"
        return [Note(code, {"entry": number})]


def _next_fixtures(request: Request) -> list[Fixture]:
    rounds = Progress(request).rounds
    return rounds[len(request.history)] if len(request.history) < len(rounds) else []


def _homes(request: Request) -> Mapping[int, Fixture]:
    return {number: fixture for fixture in _next_fixtures(request) for number in fixture.due}


def _check_ready(progress: Progress, played: int, present: set[int]) -> None:
    if len(progress.seeding) < 2:
        raise Invalid(Sentence(gettext_noop("A draw needs at least two entries that are present.")))
    if played >= len(progress.rounds):
        raise Invalid(Sentence(gettext_noop("The final has been drawn: this knock-out has no further round.")))
    if progress.strays:
        template = gettext_noop(
            "The bracket has no place for these numbers, as an earlier round was paired: %(entries)s. "
            "Pair this round by hand."
        )
        raise Invalid(Sentence(template, entries=", ".join(map(str, sorted(progress.strays)))))
    waiting = sorted(
        fixture.table.number
        for fixture in (progress.rounds[played - 1] if played else ())
        if fixture.table and fixture.is_undecided and present.intersection(fixture.table.entries)
    )
    if waiting:
        template = gettext_noop("Table %(table)s of the previous round has no winner yet. Enter who goes on first.")
        raise Invalid(*(Sentence(template, table=number) for number in waiting))
