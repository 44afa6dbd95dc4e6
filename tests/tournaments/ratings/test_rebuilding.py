import pytest

from tests.helpers import BY, enter, make_event, make_organiser, play_round, start_round
from tests.tournaments.ratings.evenings import NAMES, entered, evening, imported, play, player, rated
from tests.tournaments.transfer.files import file_of, upload
from tournaments.domain.entries.attendance import cancel_substitution, substitute
from tournaments.domain.events.lifecycle import delete_event, finish_event, reopen_event
from tournaments.domain.hall.prize_giving import hold_standings, release_standings
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.players.merging import merge_players
from tournaments.domain.ratings import compute
from tournaments.domain.ratings.compute import owed_ratings, update_ratings
from tournaments.domain.results.results import record_result
from tournaments.models import Member, Rating, Table
from tournaments.ranking import Slip

ANS, BERT, COR, DINI = NAMES


def games():
    return {name: row.games for name, row in rated().items()}


def test_winners_rise_and_a_correction_is_owed_until_it_is_rebuilt(organiser, api):
    evening(organiser, (8, 3))
    assert rated()[ANS].value == rated()[BERT].value > 1000 > rated()[COR].value
    assert owed_ratings() == []

    enter(Table.objects.get(), 3, 8, reason="Swapped", replaces=1)
    assert owed_ratings() == [organiser.organisation_id]
    assert api.get("/api/v1/ratings/").json()["current"] is False
    assert rated()[ANS].value < 1000 < rated()[COR].value
    assert owed_ratings() == []


def test_a_hall_in_play_owes_nothing_and_held_results_count_only_once_released(organiser):
    event = entered(organiser)
    play(event, (8, 3))
    assert owed_ratings() == []
    hold_standings(event, BY)
    finish_event(event, BY)
    assert rated() == {}
    release_standings(event, BY)
    assert len(rated()) == 4
    reopen_event(event, BY)
    assert rated() == {}


def test_the_substitute_gets_the_games_that_they_played(organiser):
    event = entered(organiser)
    standing_in = substitute(event.entries.get(number=1), BY, 0, "Teun Vos", 2, 2)
    play(event, (8, 3), (2, 8), (8, 0))
    finish_event(event, BY)
    assert games() == {ANS: 2, "Teun Vos": 1, BERT: 3, COR: 3, DINI: 3}
    assert (rated()[ANS].wins, rated()[ANS].longest_run, rated()["Teun Vos"].wins) == (2, 2, 0)
    cancel_substitution(standing_in, BY)
    assert games() == dict.fromkeys(NAMES, 3)


def test_byes_no_shows_missing_results_and_imported_results_are_no_games(organiser):
    event = entered(organiser, [*NAMES, "Els Ros", "Fons Tol"])
    play(event, (8, 3))
    record_result(start_round(event, [[[1], [3]]]).tables.get(), BY, Slip(ended="no-show", absent=(3,)))
    start_round(event, [[[2], [3]]])
    finish_event(event, BY, anyway=True)
    imported(organiser, {ANS: 30, "Els Ros": 20})
    assert games() == dict.fromkeys(NAMES, 1)


def test_changing_partners(organiser):
    event = entered(organiser, preset="club-evening")
    for sides in ([[1, 2], [3, 4]], [[1, 3], [2, 4]], [[4, 1], [2, 3]]):
        enter(start_round(event, [sides]).tables.get(), 8, 1)
    finish_event(event, BY)
    assert {name: row.wins for name, row in rated().items()} == {ANS: 3, BERT: 1, COR: 1, DINI: 1}
    assert next(iter(rated())) == ANS


def test_three_sides_are_rated_in_their_order(organiser):
    event = entered(organiser, [*NAMES, "Els Ros", "Fons Tol"], adapt={"seats": 6})
    enter(start_round(event, [[[1], [2], [3]]]).tables.get(), 2, 8, 5)
    finish_event(event, BY)
    assert rated()[COR].value > rated()["Els Ros"].value > rated()[ANS].value


def test_a_team_without_names_is_an_average_opponent(organiser):
    event = evening(organiser, (8, 3))
    with_names = rated()[ANS].value
    Member.objects.filter(entry__event=event, entry__number=2).delete()
    organiser.organisation.events.update(edition=99)
    assert {name: row.value for name, row in rated().items()} == dict.fromkeys((ANS, BERT), with_names)


def test_simulated_games_stay_apart_and_go_with_their_event(organiser):
    evening(organiser, (8, 3))
    example = evening(organiser, (0, 8), (0, 8), simulated=True)
    assert (rated()[ANS].games, rated(simulated=True)[ANS].games) == (1, 2)
    delete_event(example, BY)
    assert (len(rated()), rated(simulated=True)) == (4, {})


def test_a_merge_joins_the_games_and_an_erasure_leaves_the_others_as_they_were(organiser):
    evening(organiser, (8, 3))
    evening(organiser, (8, 3), names=["A. Bos", *NAMES[1:]])
    assert games()[ANS] == 1
    merge_players(player(organiser, ANS), player(organiser, "A. Bos"), BY)
    assert games() == dict.fromkeys(NAMES, 2)

    before = {name: row.value for name, row in rated().items() if name != ANS}
    erase_player(player(organiser, ANS), BY)
    assert Rating.objects.count() == 3
    assert {name: row.value for name, row in rated().items()} == before


def test_an_uploaded_event_is_rated_for_its_new_organisation_only(organiser):
    event, other = evening(organiser, (8, 3)), make_organiser("Bram")
    rated()
    upload(other, file_of(event))
    assert owed_ratings() == [other.organisation_id]
    rated()
    assert Rating.objects.filter(player__organisation=other.organisation, games=1).count() == 4


def test_what_was_read_before_a_hold_is_not_stored_after_it(organiser, monkeypatch):
    event, games_in = evening(organiser, (8, 3)), compute.games_in
    monkeypatch.setattr(compute, "games_in", lambda events: hold_standings(event, BY) or games_in(events))
    update_ratings(organiser.organisation_id)
    assert not Rating.objects.exists()


def test_the_order_of_play_is_kept_across_batches(organiser, monkeypatch):
    for scores in ((8, 0), (0, 8), (8, 0)):
        evening(organiser, scores)
    at_once = rated()[ANS].value
    monkeypatch.setattr(compute, "EVENTS_AT_A_TIME", 2)
    organiser.organisation.events.update(edition=99)
    assert (rated()[ANS].value, rated()[ANS].games) == (pytest.approx(at_once), 3)


def test_there_is_no_rank_before_thirty_games(organiser, api, signed_in):
    event = make_event(organiser, 2)
    play_round(event)
    finish_event(event, BY)
    for (value, count), row in zip([(1090, 29), (1010.2, 30), (1009.9, 80), (950, 30)], rated().values(), strict=True):
        Rating.objects.filter(pk=row.pk).update(value=value, games=count, deviation=30 if count == 80 else 40)
    listed = [
        (each["rank"], each["likely"], each["certainty"]) for each in api.get("/api/v1/ratings/").json()["ratings"]
    ]
    assert listed == [
        (1, [944, 1076], "A first impression"),
        (1, [961, 1059], "Fairly sure"),
        (3, [884, 1016], "A first impression"),
        (None, [1024, 1156], "Too early to say"),
    ]
    assert "after 1 more game." in signed_in.get(f"/players/{Rating.objects.get(games=29).player_id}/").text
