"""Gathers what the next draw is made from: the results themselves, never the stored standings."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from tournaments import pairing
from tournaments.domain.entries.attendance import expected_entries
from tournaments.domain.ratings.seeding import entry_ratings
from tournaments.domain.rounds.qualifying import qualifiers
from tournaments.domain.rounds.schedule import StagePlan
from tournaments.domain.rounds.storage import read_draw
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.domain.standings.stage_ranking import rank_stage, stage_request
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Entry, Event, Round, Stage
from tournaments.pairing.costs import circle_of


def draw_request(event: Event, plan: StagePlan, number: int, seed: int) -> pairing.Request:
    """What `pairing.draw` needs for round `number`: who is present, their points, and the rounds before it."""
    stage, snapshot = plan.stage, EventSnapshot(event)
    present = _present(event, number)
    field = _field(snapshot, stage, present)

    if snapshot.rounds_of(stage, number - 1):
        points = {row.entry: row.points for row in rank_stage(snapshot, stage, number - 1).rows}
    else:
        points = dict.fromkeys(field, 0)
    entrants = tuple(
        replace(present[entry], points=points[entry], group=field[entry])
        for entry in points
        if entry in present and entry in field
    )
    starting_order = tuple(pairing.Entrant(entry, group=group) for entry, group in field.items())
    played = stage_request(snapshot, stage, number - 1)
    has_come = {entry for draw in played.history for entry in draw.entries}
    seeded = event.seed_by_rating and stage.number == 1 and not played.history
    return replace(
        played,
        entrants=entrants,
        field=starting_order,
        seed=seed,
        rounds=plan.rounds,
        late=frozenset(each.number for each in entrants if played.history and each.number not in has_come),
        seeded=seeded,
        # Table numbers would spell out the order of the ratings.
        tables_by_lot=seeded or Visibility(event).is_held,
    )


def request_ahead(stage: Stage, entries: QuerySet[Entry], others: Sequence[pairing.Draw], seed: int) -> pairing.Request:
    """What a draw by lot needs: who plays, and the stage's `others` rounds, whether they were played or not."""
    entrants = tuple(_entrants(entries).values())
    has_come = {entry for draw in others for entry in draw.entries}
    return pairing.Request(
        entrants,
        history=tuple(others),
        seed=seed,
        plan_seed=stage.plan_seed,
        sides_per_table=stage.event.sides_per_table,
        entries_per_side=stage.event.entries_per_side,
        late=frozenset(each.number for each in entrants if others and each.number not in has_come),
        tables_by_lot=True,
    )


def request_among(draft: Round, numbers: Collection[int]) -> pairing.Request:
    """For changing a draft that was drawn ahead, with an eye on the rounds after it too."""
    others = [read_draw(other) for other in draft.stage.played_rounds.exclude(pk=draft.pk)]
    return request_ahead(draft.stage, draft.event.entries.filter(number__in=numbers), others, draft.seed)


def next_field(stage: Stage) -> dict[int, int | None]:
    """Each entry's group as the stage's next draw would have it, in the order of their seeds."""
    snapshot = EventSnapshot(stage.event)
    return _field(snapshot, stage, _present(stage.event, len(snapshot.rounds) + 1))


def _present(event: Event, number: int) -> dict[int, pairing.Entrant]:
    expected = expected_entries(event, number)
    if event.check_in:
        expected = expected.filter(checked_in_at__isnull=False)
    return _entrants(expected)


def _entrants(entries: QuerySet[Entry]) -> dict[int, pairing.Entrant]:
    return {
        entry: pairing.Entrant(entry, keep_apart=keep_apart, fixed_table=fixed_table)
        for entry, keep_apart, fixed_table in entries.values_list("number", "keep_apart", "fixed_table")
    }


def _field(snapshot: EventSnapshot, stage: Stage, present: dict[int, pairing.Entrant]) -> dict[int, int | None]:
    """Each entry's group, in the order of their seeds."""
    if field := snapshot.field_of(stage):
        return _joined(field, present.values()) if stage.takes_late_entries else field
    numbers = _first_seeds(stage.event, present) if stage.number == 1 else qualifiers(snapshot, stage)
    seeding = [present.get(number, pairing.Entrant(number)) for number in numbers]
    if stage.is_knock_out and len(seeding) > 1:
        return dict.fromkeys(pairing.parted_seeds(seeding, stage.event.sides_per_table, keep_byes=stage.number > 1))
    if not stage.has_groups or not seeding:
        return dict.fromkeys(numbers)
    chosen = {number: group for group, members in enumerate(stage.chosen_groups, 1) for number in members}
    by_hand: dict[int, int | None] = {number: chosen[number] for number in numbers if number in chosen}
    groups = _joined(by_hand, seeding) if by_hand else pairing.parted_groups(seeding, stage.groups)
    return {number: groups[number] for number in numbers}


def _first_seeds(event: Event, present: Collection[int]) -> list[int]:
    """By entry number, unless the event seeds by rating."""
    return [number for number in entry_ratings(event) if number in present] if event.seed_by_rating else list(present)


def _joined(field: dict[int, int | None], entrants: Collection[pairing.Entrant]) -> dict[int, int | None]:
    """The field with the entrants that it lacked. Each joins a smallest group, where it can without its own club."""
    field, sizes = dict(field), Counter(field.values())
    mates = Counter(
        (field[each.number], circle_of(each)) for each in entrants if each.number in field and circle_of(each)
    )
    for late in entrants:
        if late.number not in field:
            circle = circle_of(late)
            group = field[late.number] = min(sizes, key=lambda group: (sizes[group], mates[group, circle], group or 0))
            sizes[group] += 1
            mates[group, circle] += bool(circle)
    return field
