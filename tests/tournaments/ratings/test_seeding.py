import pytest

from tests.helpers import BY, draft_round, enter, make_event
from tests.tournaments.ratings.evenings import NAMES, entered, evening, player, rated
from tournaments import pairing
from tournaments.domain.events.lifecycle import as_preset
from tournaments.domain.events.settings import update_event
from tournaments.domain.players.merging import merge_players
from tournaments.domain.rounds.staleness import is_stale
from tournaments.models import Rating


def strongest_last(organiser, stage, entries=8):
    event = make_event(organiser, entries, adapt={"stages": [stage]}, seed_by_rating=True)
    Rating.objects.bulk_create(
        Rating(
            player=player, simulated=False, value=900 + 20 * entry.number, deviation=9, games=9, wins=1, longest_run=1
        )
        for entry in event.entries.all()
        for player in entry.players
    )
    return event


def pairs(round_):
    return {frozenset(side.key for side in table.sides) for table in round_.tables.all()}


def test_a_knock_out_is_seeded_by_rating_and_switching_that_off_makes_the_draft_stale(organiser):
    event = strongest_last(organiser, {"format": "knock-out"}, 7)
    draft = draft_round(event)
    assert [entry.number for entry in draft.byes] == [7]
    assert pairs(draft) == {frozenset(pair) for pair in ((6, 1), (5, 2), (4, 3))}
    assert as_preset(event).settings["seed_by_rating"]
    update_event(event, BY, seed_by_rating=False)
    assert is_stale(event.rounds.get())


def test_groups_share_the_strongest(organiser):
    event = strongest_last(organiser, {"format": "groups", "groups": 2})
    draft_round(event)
    assert list(event.stages.get().field.values_list("entry__number", "group"))[:4] == [(8, 1), (7, 2), (6, 2), (5, 1)]


def test_in_a_first_swiss_round_the_stronger_half_meets_the_weaker(organiser):
    drawn = pairs(draft_round(strongest_last(organiser, {"format": "swiss", "rounds": 3}, 12)))
    assert all(min(pair) <= 6 < max(pair) for pair in drawn)


@pytest.mark.parametrize("seed", range(10))
def test_a_seeded_swiss_round_seats_everybody_and_keeps_clubs_apart(seed):
    entrants = tuple(pairing.Entrant(number, keep_apart="ABC"[number % 3]) for number in range(1, 14))
    draw = pairing.draw("swiss", pairing.Request(entrants, seed=seed, seeded=True))
    assert (sorted(draw.entries), len(draw.byes)) == (list(range(1, 14)), 1)
    assert all(table.entries[0] % 3 != table.entries[1] % 3 for table in draw.tables)


def test_the_draw_does_not_wait_for_the_task_and_the_unrated_count_as_average(organiser, api, signed_in):
    evening(organiser, (2, 8))
    cup = entered(organiser, [*NAMES, "Els Ros", "Fons Tol"], adapt={"stages": [{"format": "knock-out"}]}, name="Cup")
    signed_in.post(f"/manage/{cup.slug}/settings/seeding/", {"seed_by_rating": "on"})
    assert api.get(f"/api/v1/events/{cup.slug}/").json()["seed_by_rating"] is True
    cup.refresh_from_db()
    assert [entry.number for entry in draft_round(cup).byes] == [2]
    seeds = api.get(f"/api/v1/events/{cup.slug}/seeding/").json()
    assert [(each["entry"], each["rating"]) for each in seeds] == [(2, 1006), (3, None), (1, 994)]


def test_the_page_says_when_seeding_would_do_nothing(organiser, signed_in):
    def page(preset):
        return signed_in.get(f"/manage/{make_event(organiser, 4, preset).slug}/settings/seeding/").text

    assert "Seeds make no difference" in page("club-evening")
    assert "None of these players has a rating" in page("nk")


def seeded_cup(organiser, names=NAMES):
    stages = [{"format": "knock-out"}]
    return entered(organiser, [*names, "Els Ros", "Fons Tol"], adapt={"stages": stages}, seed_by_rating=True)


def byes(cup):
    return [entry.number for entry in draft_round(cup, replace_draft=True).byes]


def draft_is_stale(cup):
    cup.refresh_from_db()
    return is_stale(cup.rounds.get())


def test_a_draft_goes_stale_only_if_new_ratings_change_the_order(organiser, signed_in):
    table, cup = evening(organiser, (2, 8)).rounds.get().tables.get(), seeded_cup(organiser)
    assert byes(cup) == [2]
    evening(organiser, (2, 8))
    rated()
    assert not draft_is_stale(cup)
    enter(table, 8, 2, reason="Swapped", replaces=1)
    evening(organiser, (8, 2))
    assert "being worked out again" in signed_in.get(f"/manage/{cup.slug}/settings/seeding/").text
    rated()
    assert draft_is_stale(cup)
    assert "before the latest change" in signed_in.get(f"/manage/{cup.slug}/settings/seeding/").text
    assert (byes(cup), draft_is_stale(cup)) == ([1], False)


def test_drawing_again_before_the_task_has_run_gives_a_fresh_draft(organiser):
    cup = seeded_cup(organiser)
    assert byes(cup) == [1]
    evening(organiser, (2, 8))
    assert (byes(cup), draft_is_stale(cup)) == ([2], False)


@pytest.mark.parametrize("step", [1, -1])
def test_a_merge_that_brings_a_rating_makes_the_draft_stale(organiser, step):
    evening(organiser, (2, 8))
    cup = seeded_cup(organiser, ["Gea Wit", "Henk Os", "C. Mol", "Ida Ket"])
    assert byes(cup) == [1]
    merge_players(*[player(organiser, name) for name in ("Cor Mol", "C. Mol")][::step], BY)
    rated()
    assert draft_is_stale(cup)
    assert byes(cup) == [2]
