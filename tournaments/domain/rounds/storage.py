"""Moves a round's tables between the database and the plain values of a draw."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext

from tournaments import pairing
from tournaments.domain.changes import remove
from tournaments.models import Placement, Round, Stage, StageEntry, Table

Sides = Sequence[Sequence[int]]


def read_draw(round_: Round) -> pairing.Draw:
    """The round's tables and byes as a draw, without its notes."""
    seats = round_.placements.values_list("table__number", "table__label", "side", "entry__number")
    tables: dict[tuple[int, str], dict[int, tuple[int, ...]]] = {}
    byes: list[int] = []
    for table, label, side, entry in seats:
        if table is None:
            byes.append(entry)
        else:
            sides = tables.setdefault((table, label), {})
            sides[side] = (*sides.get(side, ()), entry)
    seatings = (
        pairing.Seating(number, tuple(tables[number, label].values()), label) for number, label in sorted(tables)
    )
    return pairing.Draw(tuple(seatings), tuple(sorted(byes)))


def changed_tables(round_: Round, draw: pairing.Draw) -> list[int]:
    """The numbers of the stored tables that this draw seats differently."""
    wanted = {table.number: table.sides for table in draw.tables}
    return [table.number for table in read_draw(round_).tables if wanted.get(table.number) != table.sides]


def store_draw(round_: Round, draw: pairing.Draw) -> None:
    """Saves a draw as the round's tables and byes.

    A table whose seats stay keeps its code; any other is a new pairing.
    """
    remove(round_.tables.filter(number__in=changed_tables(round_, draw)))
    round_.placements.filter(table=None).delete()
    kept = {table.number: table for table in round_.tables.all()}
    entry_ids = dict(round_.event.entries.values_list("number", "pk"))

    new: dict[pairing.Seating, Table] = {}
    for seating in draw.tables:
        table = kept.get(seating.number) or new.setdefault(seating, Table(round=round_, number=seating.number))
        described = (seating.label, _stored(seating.notes))
        if (table.label, table.notes) != described:
            table.label, table.notes = described
            if table.pk:
                table.save(update_fields=["label", "notes"])
    Table.objects.bulk_create(new.values(), 500)

    placements = [
        Placement(round=round_, entry_id=entry_ids[number], table=table, side=side, position=position)
        for seating, table in new.items()
        for side, numbers in enumerate(seating.sides)
        for position, number in enumerate(numbers)
    ]
    placements += [Placement(round=round_, entry_id=entry_ids[number]) for number in draw.byes]
    Placement.objects.bulk_create(placements, 500)
    round_.bye_notes = _stored(note for notes in draw.bye_notes.values() for note in notes)
    round_.save(update_fields=["bye_notes"])


def join_field(draft: Round, groups: Mapping[int, int | None]) -> None:
    """Adds these entries, in the order of their seeds, to the stage's field. Before play they replace it."""
    stage = draft.stage
    if not stage.played_rounds.exclude(published_at=None).exists():
        stage.field.all().delete()
    entry_ids = dict(draft.event.entries.values_list("number", "pk"))
    seeded = set(stage.field.values_list("entry__number", flat=True))
    newcomers = (number for number in groups if number not in seeded)
    rows = [
        StageEntry(stage=stage, entry_id=entry_ids[number], seed=seed, group=groups[number])
        for seed, number in enumerate(newcomers, len(seeded) + 1)
    ]
    StageEntry.objects.bulk_create(rows, 500)


def _stored(notes: Iterable[pairing.Note]) -> list[dict[str, Any]]:
    return [note.as_json() for note in notes]


def note_sentences(stored: Iterable[dict[str, Any]]) -> list[str]:
    return [pairing.Note.from_json(note).sentence().render(gettext) for note in stored]


def label_title(stage: Stage, label: str) -> str:
    """Such as “Group A” or “Final”, or nothing."""
    title = pairing.FORMATS[stage.format].label_title(label)
    return title.render(gettext) if title else ""
