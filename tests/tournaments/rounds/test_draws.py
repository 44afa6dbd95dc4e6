import pytest

from tests.helpers import BY, FOUR_TABLES, draft_round, enter, make_event, play_round, points, start_round
from tournaments import pairing
from tournaments.domain.entries import attendance
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.settings import update_event
from tournaments.domain.results.phone_reports import submit_report
from tournaments.domain.rounds import draws
from tournaments.domain.rounds.draws import DrawOrder, draw_round, swap_entries
from tournaments.domain.rounds.publishing import discard_draft, publish_round, take_back_round
from tournaments.domain.rounds.staleness import is_stale
from tournaments.domain.rounds.storage import note_sentences, read_draw
from tournaments.models import Event, Placement, Round, Table
from tournaments.ranking import Slip


def actions(event):
    return list(event.audit.values_list("action", flat=True))


def test_a_draw_that_fails_leaves_no_round_says_why_and_pairing_by_hand_works(event, monkeypatch):
    def fail(*arguments):
        raise MemoryError("no room")

    monkeypatch.setattr(pairing, "draw", fail)
    with pytest.raises(Conflict, match="no room"):
        draft_round(event)
    assert not Round.objects.exists()
    assert len(read_draw(draft_round(event, FOUR_TABLES)).tables) == 4


def test_a_draw_that_fails_while_it_is_saved_leaves_nothing(event, monkeypatch):
    def fail(*arguments):
        raise OSError("disk full")

    monkeypatch.setattr(Placement.objects, "bulk_create", fail)
    with pytest.raises(OSError, match="disk full"):
        draft_round(event)
    assert not Round.objects.exists()
    assert not Table.objects.exists()


def test_drawing_twice_gives_one_round(event):
    first, was_new = draw_round(event, BY, DrawOrder(1))
    second, is_new = draw_round(event, BY, DrawOrder(1))
    assert (first, was_new, is_new) == (second, True, False)
    assert actions(event).count("Round drawn") == 1


def test_the_same_seed_gives_the_same_draw(event):
    first = read_draw(draft_round(event, seed=5))
    assert read_draw(draft_round(event, seed=5, replace_draft=True)) == first
    assert read_draw(draft_round(event, seed=6, replace_draft=True)) != first


def test_an_unconfirmed_report_counts_nowhere_and_drawing_anyway_is_logged(event):
    tables = list(start_round(event, FOUR_TABLES).tables.all())
    for table in tables[:3]:
        enter(table, 8, 1)
    submit_report(tables[3], "team 7", Slip(pawns={7: 8, 8: 0}), event.entries.get(number=7))
    assert points(event)[7] == 0
    with pytest.raises(Conflict, match="round 1, table 4"):
        draft_round(event)
    draft_round(event, anyway=True)
    assert event.audit.get(action="Drawn while results were missing").after == [[1, 4]]


def test_a_withdrawal_during_the_draw_is_not_seated(event, monkeypatch):
    real_draw, leaving = pairing.draw, [8]

    def draw_while_one_leaves(*arguments):
        if leaving:
            attendance.set_withdrawn(Event.objects.get().entries.get(number=leaving.pop()), BY)
        return real_draw(*arguments)

    monkeypatch.setattr(pairing, "draw", draw_while_one_leaves)
    round_ = draft_round(event)
    assert sorted(read_draw(round_).entries) == [1, 2, 3, 4, 5, 6, 7]
    assert not is_stale(round_)


def test_the_draw_reads_results_and_not_the_stored_standings(event, monkeypatch):
    tables = start_round(event, FOUR_TABLES).tables.all()
    monkeypatch.setattr("tournaments.receivers.dispatch", lambda *arguments: None)
    for table in tables:
        enter(table, 8, 0)
    draw = read_draw(draft_round(event))
    assert not event.standings_are_current
    assert {number % 2 for table in draw.tables[:2] for number in table.entries} == {1}


def test_a_correction_changes_the_standings_keeps_published_seats_and_marks_a_draft_stale(event):
    play_round(event, tables=FOUR_TABLES)
    second, third = play_round(event), play_round(event)
    seats, draft = read_draw(third), draft_round(event)
    table = second.tables.first()
    before = points(event)

    enter(table, 3, 3, reason="wrong slip", replaces=1)

    assert points(event) != before
    assert read_draw(third) == seats
    assert list(table.reports.values_list("version", "state")) == [(1, "replaced"), (2, "counted")]
    assert is_stale(draft)
    with pytest.raises(Conflict, match="stale"):
        publish_round(draft, BY)
    publish_round(draft, BY, anyway=True)
    assert "Stale draft published" in actions(event)


def test_a_draft_that_seats_a_withdrawn_team_is_never_published(event):
    draft = draft_round(event)
    attendance.set_withdrawn(event.entries.get(number=3), BY)
    with pytest.raises(Conflict, match="seats 3"):
        publish_round(draft, BY, anyway=True)


def test_with_seven_teams_five_different_ones_sit_out(organiser):
    event = make_event(organiser, entries=7)
    assert len({play_round(event).byes[0].number for _ in range(5)}) == 5


def test_a_swap_explains_the_rematch_that_it_makes_and_changes_only_those_codes(event):
    play_round(event, tables=FOUR_TABLES)
    draft = draft_round(event, [[[1], [3]], [[2], [4]], [[5], [7]], [[6], [8]]])
    codes = list(draft.tables.values_list("code", flat=True))
    swap_entries(draft, BY, 3, 2)
    first = draft.tables.first()
    assert first.side_numbers == ((1,), (2,))
    assert "Numbers 1 and 2 have played each other before." in note_sentences(first.notes)
    assert [table.code in codes for table in draft.tables.all()] == [False, False, True, True]


def test_a_fixed_table_is_kept_and_a_family_is_kept_apart(event):
    update_entry(event.entries.get(number=5), BY, fixed_table=3, keep_apart="Bos")
    update_entry(event.entries.get(number=6), BY, keep_apart="Bos")
    for _ in range(3):
        [table] = [table for table in read_draw(play_round(event)).tables if 5 in table.entries]
        assert table.number == 3
        assert 6 not in table.entries


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ([[[1], [1]], *FOUR_TABLES[1:]], "more than once: 1"),
        ([[[1], [99]], *FOUR_TABLES[1:]], "unknown.*99"),
        (FOUR_TABLES[:3], "no seat: 7, 8"),
        ([[[1, 2], [3, 4]], *FOUR_TABLES[2:]], "Table 1 does not fit"),
        ([], "at least one table"),
    ],
)
def test_pairing_by_hand_names_what_is_wrong(event, tables, cause):
    with pytest.raises(BadInput, match=cause):
        draft_round(event, tables)


def test_a_round_is_taken_back_only_while_it_has_no_results(event):
    round_ = start_round(event)
    take_back_round(round_, BY)
    assert not round_.is_published
    assert not is_stale(round_)
    publish_round(round_, BY)
    enter(round_.tables.get(number=2), 8, 0)
    with pytest.raises(Conflict, match="table 2"):
        take_back_round(round_, BY)
    with pytest.raises(Conflict, match="published"):
        discard_draft(round_, BY)


def test_the_draw_asks_about_absentees_when_check_in_is_on(event):
    update_event(event, BY, check_in=True)
    event.entries.filter(number__lte=6).update(checked_in_at="2027-03-13T10:00Z")
    with pytest.raises(Conflict, match="7, 8"):
        draft_round(event)
    assert len(read_draw(draft_round(event, without_absentees=True)).entries) == 6


def test_rounds_are_drawn_in_order_and_no_further_than_planned(organiser):
    event = make_event(organiser, adapt={"stages": [{"format": "swiss", "rounds": 1}]})
    with pytest.raises(Conflict, match="Round 1 must be drawn"):
        draws.draw_round(event, BY, DrawOrder(2))
    play_round(event)
    with pytest.raises(Conflict, match="All planned rounds"):
        draft_round(event)
