import pytest

from tests.helpers import BY, make_event, play_round, standings
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.events.presets import PRESETS
from tournaments.domain.rounds.qualifying import open_tie, settle_tie
from tournaments.domain.rounds.schedule import next_stage
from tournaments.domain.standings.read import event_prizes


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_played_to_its_end(organiser, preset):
    event = make_event(organiser, entries=11, preset=preset)
    while plan := next_stage(event):
        while tie := open_tie(plan.stage):
            settle_tie(plan.stage, BY, tie.level[: tie.places_left])
        play_round(event)
    finish_event(event, BY)

    rows = standings(event)
    assert sorted(row.entry for row in rows) == list(range(1, 12))
    assert [row.rank for row in rows] == sorted(row.rank for row in rows)
    assert rows[0].entry in event_prizes(event)[0].entries
    assert {round_.stage for round_ in event.rounds.all()} == set(event.stages.all())
