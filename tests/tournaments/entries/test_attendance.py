from tests.helpers import BY, play_round, points, standings
from tournaments.domain.entries import attendance
from tournaments.domain.entries.entries import NewEntry, add_entry
from tournaments.domain.rounds.storage import read_draw


def test_who_skips_a_round_or_enters_late_gets_nothing_for_it_and_is_drawn_again(event):
    attendance.set_skipping(event.entries.get(number=1), BY, 1)
    assert 1 not in read_draw(play_round(event)).entries
    late = add_entry(event, BY, NewEntry(["Late", "Comer"]))
    assert (points(event)[1], points(event)[late.number]) == (0, 0)
    assert {1, 9} <= set(read_draw(play_round(event)).entries)
    assert {row.rounds[0].outcome for row in standings(event) if row.entry in (1, 9)} == {"not-drawn"}
