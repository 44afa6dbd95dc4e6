"""Gathers what the next draw is made from: the results themselves, never the stored standings."""

from collections import Counter
from dataclasses import replace

from tournaments import pairing
from tournaments.domain.entries.attendance import expected_entries
from tournaments.domain.rounds.qualifying import qualifiers
from tournaments.domain.rounds.schedule import StagePlan
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.domain.standings.stage_ranking import rank_stage, stage_request
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Stage


def draw_request(event: Event, plan: StagePlan, number: int, seed: int) -> pairing.Request:
    """What `pairing.draw` needs for round `number`: who is present, their points, and the rounds before it."""
    stage, snapshot = plan.stage, EventSnapshot(event)
    expected = expected_entries(event, number)
    if event.check_in:
        expected = expected.filter(checked_in_at__isnull=False)
    present = {entry: rest for entry, *rest in expected.values_list("number", "keep_apart", "fixed_table")}
    field = _field(snapshot, stage, list(present))

    if snapshot.rounds_of(stage, number - 1):
        points = {row.entry: row.points for row in rank_stage(snapshot, stage, number - 1).rows}
    else:
        points = dict.fromkeys(field, 0)
    entrants = tuple(
        pairing.Entrant(entry, points[entry], *present[entry], group=field[entry])  # type: ignore[arg-type,misc]
        for entry in points
        if entry in present and entry in field
    )
    starting_order = tuple(pairing.Entrant(entry, group=group) for entry, group in field.items())
    played = stage_request(snapshot, stage, number - 1)
    return replace(
        played,
        entrants=entrants,
        field=starting_order,
        seed=seed,
        rounds=plan.rounds,
        tables_by_lot=Visibility(event).is_held,
    )


def _field(snapshot: EventSnapshot, stage: Stage, present: list[int]) -> dict[int, int | None]:
    """Each entry's group, in the order of their seeds. In the first stage the entry numbers are the seeds."""
    field = snapshot.field_of(stage)
    if not field:
        seeding = present if stage.number == 1 else qualifiers(snapshot, stage)
        groups = pairing.assign_groups(seeding, stage.groups) if stage.has_groups and seeding else {}
        return {entry: groups.get(entry) for entry in seeding}
    if stage.number == 1 and not stage.is_knock_out:
        sizes = Counter(field.values())
        for late in present:
            if late not in field:
                field[late] = min(sizes, key=lambda group: (sizes[group], group or 0))
                sizes[field[late]] += 1
    return field
