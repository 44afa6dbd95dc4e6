"""All rounds by lot, drawn and printed at home."""

from collections import Counter

import pytest
from django.urls import reverse

from tests.helpers import BY, draft_round, enter, make_event, points, start_round
from tests.pdfs import pages_of, text_of
from tests.tournaments.transfer.files import file_of, upload
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import NewEntry, add_entry, delete_entry, update_entry
from tournaments.domain.errors import Conflict
from tournaments.domain.events.settings import set_stages, update_event
from tournaments.domain.hall.check_in import set_checked_in
from tournaments.domain.rounds.ahead import draw_ahead, repair_draft
from tournaments.domain.rounds.draws import swap_entries
from tournaments.domain.rounds.publishing import discard_draft, publish_round, take_back_round
from tournaments.domain.rounds.staleness import is_stale
from tournaments.domain.rounds.storage import read_draw

AT = "/manage/test-cup"
API = "/api/v1/events/test-cup"


def drawn(organiser, entries=8, preset="village", **settings):
    event = make_event(organiser, entries, preset, **settings)
    draw_ahead(event, BY, seed=1)
    return event


def tables(event, number):
    return {table.number: table.sides for table in read_draw(event.rounds.get(number=number)).tables}


def codes(event, number):
    return dict(event.rounds.get(number=number).tables.values_list("number", "code"))


def play(event, number):
    round_ = event.rounds.get(number=number)
    publish_round(round_, BY)
    for table in round_.tables.with_details():
        enter(table, 8, 3)


@pytest.mark.parametrize(("entries", "preset"), [(4, "village"), (7, "village"), (13, "club-evening")])
def test_an_evening_is_played_as_it_was_printed(organiser, client, entries, preset):
    event = drawn(organiser, entries, preset)
    printed = [(tables(event, number), codes(event, number)) for number in (1, 2, 3)]
    company = [
        frozenset(each)
        for seats, _ in printed
        for sides in seats.values()
        for each in (sides if preset != "village" else [sides])
    ]
    assert len(set(company)) == len(company)
    assert max(Counter(entry for each in event.rounds.all() for entry in each.byes).values(), default=1) == 1
    assert client.get(f"{API}/rounds/").status_code == 404

    for number in (1, 2, 3):
        play(event, number)
        assert [each["number"] for each in client.get(f"{API}/rounds/").json()] == list(range(1, number + 1))

    assert [(tables(event, number), codes(event, number)) for number in (1, 2, 3)] == printed
    assert len(points(event)) == entries


def test_asking_twice_draws_once_and_rounds_are_published_in_order(organiser):
    event = drawn(organiser)
    before = codes(event, 2)
    draw_ahead(event, BY)
    assert codes(event, 2) == before
    with pytest.raises(Conflict, match="Round 1 must be"):
        publish_round(event.rounds.get(number=2), BY)

    publish_round(event.rounds.first(), BY)
    take_back_round(event.rounds.first(), BY)
    play(event, 1)
    played = codes(event, 1)
    draw_ahead(event, BY, again=True)
    assert codes(event, 1) == played
    assert not set(codes(event, 2).values()) & set(before.values())


@pytest.mark.parametrize("preset", ["nk", "knock-out", "round-robin"])
def test_only_a_draw_by_lot_can_be_made_ahead(organiser, api, preset):
    event = make_event(organiser, 8, preset)
    assert api.post(f"{API}/rounds/all/").json()["code"] == "not-by-lot"
    assert not event.rounds.exists()


@pytest.mark.parametrize("leave", [set_withdrawn, delete_entry])
def test_a_team_that_stays_away_changes_only_its_own_table(organiser, leave):
    event = drawn(organiser)
    before, old_codes = tables(event, 1), codes(event, 1)
    (gone,), (left,) = before.pop(2)
    leave(event.entries.get(number=gone), BY)
    with pytest.raises(Conflict, match="stale"):
        publish_round(event.rounds.first(), BY)

    assert repair_draft(event.rounds.first(), BY) == {left: None}

    assert tables(event, 1) == before
    assert codes(event, 1) == {number: old_codes[number] for number in before}
    play(event, 1)
    assert (points(event)[left], points(event).get(gone, 0)) == (26, 0)
    assert is_stale(event.rounds.get(number=2))


def test_a_late_team_plays_the_team_that_had_the_bye_at_its_fixed_table(organiser):
    event = drawn(organiser, 7)
    play(event, 1)
    second = event.rounds.get(number=2)
    before, (free,) = tables(event, 2), second.byes
    late = add_entry(event, BY, NewEntry(["Els", "Wim"]))
    update_entry(late, BY, fixed_table=9)

    assert repair_draft(second, BY) == {free.number: 9, late.number: 9}
    assert {number: tables(event, 2)[number] for number in before} == before
    assert repair_draft(second, BY) == {}
    play(event, 2)
    assert late.number in points(event)


def test_a_newcomer_takes_the_table_of_an_individual_who_left(organiser):
    event = drawn(organiser, 12, "club-evening")
    gone, *others = (entry for side in tables(event, 1)[2] for entry in side)
    set_withdrawn(event.entries.get(number=gone), BY)
    assert repair_draft(event.rounds.first(), BY) == dict.fromkeys(sorted(others))
    late = add_entry(event, BY, NewEntry(["Els"]))
    assert repair_draft(event.rounds.first(), BY) == dict.fromkeys(sorted([*others, late.number]), 2)


def test_check_in_does_not_count_at_home_but_does_on_the_evening(organiser):
    event = drawn(organiser, check_in=True)
    assert not is_stale(event.rounds.first())
    for entry in event.entries.exclude(number=5):
        set_checked_in(entry, BY)
    assert is_stale(event.rounds.first())
    repair_draft(event.rounds.first(), BY)
    assert 5 not in read_draw(event.rounds.first()).entries
    play(event, 1)
    set_checked_in(event.entries.get(number=5), BY)
    assert not is_stale(event.rounds.get(number=2))


def test_later_drafts_never_outlive_the_round_or_the_schedule_that_they_follow(organiser):
    event = drawn(organiser)
    set_stages(event, BY, [{"format": "random", "rounds": 2}])
    assert event.rounds.count() == 2
    set_stages(event, BY, [{"format": "random", "rounds": 4}])
    kept = codes(event, 2)
    draw_ahead(event, BY)
    assert (event.rounds.count(), codes(event, 2)) == (4, kept)
    discard_draft(event.rounds.get(number=3), BY)
    assert event.rounds.count() == 2
    draft_round(event, replace_draft=True)
    assert list(event.rounds.values_list("number", "drawn_ahead")) == [(1, False)]
    draw_ahead(event, BY)
    set_stages(event, BY, [{"format": "swiss", "rounds": 4}])
    assert not event.rounds.exists()


def test_a_swap_warns_of_a_meeting_in_another_round(organiser):
    event = drawn(organiser)
    (one,), (other,) = tables(event, 3)[1]
    opponent = next(sides[sides[0] == (one,)][0] for sides in tables(event, 2).values() if (one,) in sides)
    swap_entries(event.rounds.get(number=2), BY, opponent, other)
    assert "rematch" in {note["code"] for table in event.rounds.get(number=2).tables.all() for note in table.notes}


def test_the_route_cards_and_the_slips_of_all_rounds(organiser, api):
    event = make_event(organiser, 3, "village")
    programme = [{"time": "19:30", "round": 1}, {"time": "20:20", "title": "Soup <b>#1"}]
    update_event(event, BY, rooms=[{"name": "Attic", "first": 1, "last": 1}], programme=programme)
    start_round(event, [[[1], [2]]], byes=[3])
    assert [each["number"] for each in api.post(f"{API}/rounds/all/").json()] == [2, 3]

    card = text_of(api.get(f"{API}/paper/route-cards.pdf?first=3&last=3"))
    opponents = [next(entry for (entry,) in tables(event, number)[1] if entry != 3) for number in (2, 3)]
    games = [f"{number} 1 Attic {event.entries.get(number=entry)}" for number, entry in enumerate(opponents, 2)]
    assert f"1 19:30 Bye {games[0]} {games[1]} 20:20 Soup <b>#1" in card
    sheets = pages_of(api.get(f"{API}/paper/slips/all.pdf").content)
    assert ["Round 2" in sheets[0], "Round 3" in sheets[1], len(sheets)] == [True, True, 2]


def test_the_pages_lead_through_the_evening(organiser, signed_in):
    event = make_event(organiser, 8, "village")
    shown = signed_in.get(f"{AT}/rounds/all/").context["shown"]
    assert "Route cards" in signed_in.post(f"{AT}/rounds/all/", {"shown": shown}, follow=True).text
    printed = codes(event, 1)
    stale = signed_in.post(f"{AT}/rounds/all/", {"shown": shown, "again": ""}, follow=True)
    assert "nothing was done" in stale.text
    assert codes(event, 1) == printed

    publish_round(event.rounds.first(), BY)
    assert "Round 1 is being played" in signed_in.get(f"{AT}/").text
    assert signed_in.get(f"{AT}/rounds/").url == f"{AT}/rounds/1/"
    play(event, 1)
    assert "Check and publish round 2" in signed_in.get(f"{AT}/").text
    (gone,), (left,) = tables(event, 2)[1]
    set_withdrawn(event.entries.get(number=gone), BY)
    told = signed_in.post(f"{AT}/rounds/2/repair/", follow=True).context["messages"]
    assert f"{event.entries.get(number=left)} (Bye)" in str(*told)


def test_a_late_team_does_not_win_the_evening_on_byes(organiser):
    event = drawn(organiser)
    late = add_entry(event, BY, NewEntry(["Els", "Wim"]))
    moved = repair_draft(event.rounds.first(), BY)
    [sits_out] = read_draw(event.rounds.first()).byes
    assert (len(moved), moved[sits_out], bool(moved[late.number])) == (3, None, True)


def test_a_page_from_before_all_rounds_were_drawn_throws_none_away(organiser, signed_in):
    event = drawn(organiser, 4)
    printed = codes(event, 3)
    by_hand = {"tables": "1 - 2\n3 - 4"}
    for path, sent in (("draw", {"replace_draft": ""}), ("pair-by-hand", by_hand)):
        answer = signed_in.post(reverse(path, args=[event.slug, 1]), sent, follow=True)
        assert "nothing was done" in answer.text
        assert codes(event, 3) == printed

    assert 'name="warned"' in answer.text
    signed_in.post(reverse("pair-by-hand", args=[event.slug, 1]), by_hand | {"warned": ""})
    assert event.rounds.count() == 1


def test_a_round_that_is_taken_back_joins_those_that_were_drawn_after_it(organiser):
    event = make_event(organiser, 8, "village")
    first = start_round(event)
    draw_ahead(event, BY)
    printed = [codes(event, number) for number in (1, 2, 3)]
    take_back_round(first, BY)
    draw_ahead(event, BY)
    assert [codes(event, number) for number in (1, 2, 3)] == printed

    delete_entry(event.entries.get(number=1), BY)
    assert list(event.rounds.values_list("number", flat=True)) == [1, 2, 3]


def test_a_change_at_home_is_noticed_before_anybody_has_checked_in(organiser):
    event = drawn(organiser, check_in=True)
    (gone,), (left,) = tables(event, 1)[2]
    delete_entry(event.entries.get(number=gone), BY)
    assert is_stale(event.rounds.first())
    late = add_entry(event, BY, NewEntry(["Els", "Wim"]))
    assert repair_draft(event.rounds.first(), BY) == {left: 2, late.number: 2}


def test_those_who_were_not_ticked_at_the_door_can_be_left_out(organiser, signed_in):
    event = drawn(organiser, 40)
    present = [sides[0][0] for sides in tables(event, 1).values()]
    assert "Draw without them" not in signed_in.get(f"{AT}/rounds/1/").text
    for entry in event.entries.filter(number__in=present):
        set_checked_in(entry, BY)
    assert "Draw without them" in signed_in.get(f"{AT}/rounds/1/").text

    page = signed_in.post(f"{AT}/rounds/1/repair/", {"without_absentees": ""}, follow=True)

    assert set(read_draw(event.rounds.first()).entries) == set(present)
    assert str(*page.context["messages"]).count("(table ") == 20
    event.refresh_from_db()
    assert not is_stale(event.rounds.first())


def test_a_draft_that_has_lost_all_its_tables_is_not_published(organiser):
    event = drawn(organiser, 2)
    delete_entry(event.entries.first(), BY)
    with pytest.raises(Conflict, match="at least two"):
        publish_round(event.rounds.first(), BY, anyway=True)


def test_a_slip_that_is_scanned_too_early_is_not_called_invalid(organiser, signed_in):
    event = drawn(organiser)
    play(event, 1)
    code = codes(event, 2)[1]
    pages = [reverse(name, args=[code]) for name in ("slip-code", "record-slip", "record")]
    for page in (*pages, f"{AT}/desk/?table={code}"):
        text = signed_in.get(page, follow=True).text
        assert "Round 2 is not published yet" in text, page
        assert "earlier draw" not in text


def test_what_was_printed_at_home_is_good_after_the_event_file_has_travelled(organiser):
    event = drawn(organiser)
    printed = tables(event, 2), codes(event, 2)
    in_the_hall = upload(organiser, file_of(event), replace=True)
    play(in_the_hall, 1)
    play(in_the_hall, 2)
    assert (tables(in_the_hall, 2), codes(in_the_hall, 2)) == printed
