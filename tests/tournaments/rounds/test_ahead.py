"""All rounds by lot, drawn and printed at home."""

from collections import Counter

import pytest

from tests.helpers import BY, draft_round, enter, make_event, points, start_round
from tests.pdfs import pages_of, text_of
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
