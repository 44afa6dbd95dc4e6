"""Byes, clubs, late entries and leavers give nobody an edge."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.helpers import BY, draft_round, enter, make_event, play_round, points, standings, start_round
from tests.tournaments.api import BASE, EVENTS, NEW
from tests.tournaments.pages import as_shown, url
from tournaments import pairing
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import NewEntry, add_entry, update_entry
from tournaments.domain.events.lifecycle import as_preset, create_event
from tournaments.domain.rounds.schedule import planned_rounds
from tournaments.domain.rounds.storage import read_draw

CLUBS = ["Oosterveld", "De Brink", "De Brink", "Oosterveld", "", "", "", ""]


def with_stages(organiser, entries, *stages, **settings):
    return make_event(organiser, entries, adapt={"stages": stages}, **settings)


def join_clubs(event, clubs):
    for entry, club in zip(event.entries.all(), clubs, strict=True):
        update_entry(entry, BY, keep_apart=club)


def pairs(round_):
    return {tuple(sorted(table.entries)) for table in read_draw(round_).tables}


def give_results(round_, pawns_of):
    """`pawns_of` gives the pawns of a table's lower and higher number."""
    for table in round_.tables.with_details():
        low, high = sorted(side.key for side in table.sides)
        pawns = dict(zip((low, high), pawns_of(low, high), strict=True))
        enter(table, *(pawns[side.key] for side in table.sides))


def test_new_events_have_neutral_byes_also_from_an_older_one_as_template(organiser, api):
    assert api.post(EVENTS, NEW).json()["neutral_byes"] is True
    older = make_event(organiser, 0, name="Older", neutral_byes=False)
    assert create_event(organiser.organisation, BY, "Next", older.date, as_preset(older)).neutral_byes


@pytest.mark.parametrize(("neutral", "top", "figures"), [(True, [1, 3], [180, 126]), (False, [3, 1], [126, 102])])
def test_a_bye_costs_no_opponents_points(organiser, neutral, top, figures):
    event = make_event(organiser, 7, neutral_byes=neutral)
    for winner_loser in ([(6, 7), (3, 5), (1, 4)], [(3, 6), (1, 2), (4, 7)], [(3, 7), (4, 6), (5, 2)]):
        for table in start_round(event, [[[winner], [loser]] for winner, loser in winner_loser]).tables.all():
            enter(table, 8, 4)
    best = standings(event)[:2]
    assert ([row.entry for row in best], [row.tie_breaks["opponents-points"] for row in best]) == (top, figures)


@pytest.mark.parametrize(("neutral", "through"), [(True, [1, 2, 3]), (False, [1, 2, 4])])
def test_groups_of_unequal_size_are_compared_game_for_game(organiser, neutral, through):
    games = {(1, 4): (8, 2), (2, 3): (8, 6), (3, 7): (7, 3)}
    event = with_stages(
        organiser, 7, {"format": "groups"}, {"format": "knock-out", "qualifiers": 3}, neutral_byes=neutral
    )
    for _ in range(3):
        give_results(start_round(event), lambda *pair: games.get(pair, (8, 3)))
    assert sorted(row.entry for row in standings(event)[:3]) == through
    assert sorted(read_draw(draft_round(event)).entries) == through
    assert points(event)[4] == (30 if neutral else 56)


@pytest.mark.parametrize("stage_format", ["swiss", "random", "rotating", "round-robin", "groups"])
def test_a_late_entry_in_an_odd_field_plays(organiser, stage_format):
    preset = "club-evening" if stage_format == "rotating" else "nk"
    event = make_event(organiser, 8, preset, adapt={"stages": [{"format": stage_format, "rounds": 4}]})
    play_round(event)
    add_entry(event, BY, NewEntry(["Late", "Later"][: event.players_per_entry]))
    for seed in range(4):
        draft = draft_round(event, seed=seed, replace_draft=True)
        assert read_draw(draft).byes
        assert 9 not in read_draw(draft).byes


def test_club_mates_get_different_groups(organiser):
    event = with_stages(organiser, 8, {"format": "groups"})
    join_clubs(event, CLUBS)
    met = set().union(*(pairs(play_round(event)) for _ in range(3)))
    assert (len(met), met & {(1, 4), (2, 3)}) == (12, set())


@pytest.mark.parametrize("entries", [4, 5])
def test_club_mates_do_not_open_a_knock_out_against_each_other(organiser, entries):
    event = make_event(organiser, entries, "knock-out")
    join_clubs(event, CLUBS[:entries])
    opening = [play_round(event) for _ in range(entries - 3)]
    assert all((2, 3) not in pairs(round_) for round_ in opening)
    assert (1, 4) not in pairs(opening[0])


def test_clubs_are_spread_evenly_over_groups_of_unchanged_size():
    chance = Random(1)
    for _ in range(200):
        size, count = chance.randrange(6, 40), chance.randrange(2, 4)
        seeding = [pairing.Entrant(number, keep_apart=chance.choice("aabc   ")) for number in range(1, size + 1)]
        groups = pairing.parted_groups(seeding, count)
        assert Counter(groups.values()) == Counter(pairing.assign_groups(range(size), count).values())
        for club in "abc":
            spread = Counter(groups[each.number] for each in seeding if each.keep_apart == club)
            assert all(abs(spread[one] - spread[other]) <= 1 for one, other in combinations(range(1, count + 1), 2))


def test_an_earned_bye_is_not_traded_to_part_club_mates():
    seeding = [pairing.Entrant(number, keep_apart=club) for number, club in enumerate(["", "a", "a"], 1)]
    assert pairing.parted_seeds(seeding, 2, keep_byes=True) == [1, 2, 3]
    assert pairing.parted_seeds(seeding, 2)[0] != 1


def test_groups_arranged_on_the_page_are_played_out_whatever_their_size(organiser, signed_in):
    event = with_stages(organiser, 8, {"format": "groups"})
    draft_round(event)
    address = url("arrange-groups", event)
    assert address in signed_in.get(url("control", event)).text
    shown = as_shown(signed_in.get(address).context["form"])
    assert "Group B needs at least two" in signed_in.post(address, dict.fromkeys(shown, 1)).text
    signed_in.post(address, {number: 1 if int(number) <= 5 else 2 for number in shown})
    assert (event.rounds.count(), planned_rounds(event)) == (0, 5)
    met = set().union(*(pairs(play_round(event)) for _ in range(5)))
    assert met == {*combinations(range(1, 6), 2), *combinations(range(6, 9), 2)}


def test_the_api_arranges_groups_until_the_stage_has_begun(organiser, api):
    event = with_stages(organiser, 5, {"format": "groups"})

    def arrange(*groups):
        return api.put(f"{BASE}stages/1/groups/", {"groups": groups})

    assert arrange([1, 2], [3, 4]).json() == {"groups": [[1, 2, 5], [3, 4]]}
    assert [arrange(*bad).status_code for bad in ([[1, 2], [2, 3]], [[1, 2], [3, 9]], [[1, 2]])] == [400] * 3
    assert arrange().json() == {"groups": [[1, 4, 5], [2, 3]]}
    start_round(event)
    assert arrange([1, 2], [3, 4]).status_code == 409


def test_annulling_a_leavers_games_gives_everybody_the_same_bye(organiser, signed_in, api):
    event = make_event(organiser, 4, "round-robin")
    leaver, annul = event.entries.get(number=1), f"{BASE}entries/1/annul/"
    give_results(start_round(event), lambda *pair: (8, 3))
    assert api.post(annul).status_code == 409
    set_withdrawn(leaver, BY)
    for _ in range(2):
        give_results(start_round(event), lambda *pair: (8, 3))
    as_played = points(event)
    assert (as_played[1], sum(as_played.values())) == (2, 12)

    assert url("leavers", event) in signed_in.get(url("control", event)).text
    signed_in.post(url("leavers", event), {"entry": 1, "annul": "on"})
    assert points(event) == {2: 6, 3: 4, 4: 2, 1: 0}
    assert "Games against Team 1 are annulled" in signed_in.get(url("standings", event)).text
    api.delete(annul)
    assert points(event) == as_played
    api.post(annul)
    set_withdrawn(leaver, BY, withdrawn=False)
    assert points(event) == as_played
    set_withdrawn(leaver, BY)
    assert points(event) == as_played
