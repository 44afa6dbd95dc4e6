"""The next evening, ticking its players, and suggested names."""

import datetime

import pytest
from django.utils import timezone

from tests.helpers import BY, make_event, make_organiser, start_round
from tests.test_every_route import client_for
from tests.tournaments.clubs.sheets import PAIRS, SHEET, imported
from tournaments.domain.clubs.members import tick_members, ticks
from tournaments.domain.clubs.next_evening import make_next_evening, propose
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.settings import update_event
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Event, Player, Staff


@pytest.fixture
def evening(organiser):
    return make_next_evening(propose(imported(organiser, SHEET)), BY)


def ids(*names):
    return tuple(Player.objects.get(name__startswith=name).pk for name in names)


def entered(event):
    return sorted(event.entries.values_list("name", flat=True))


def test_the_evening_after_history_can_be_played_and_joins_the_season(evening):
    assert (evening.name, evening.date) == ("Avond 4", timezone.localdate(timezone=evening.zone))
    assert (evening.results_only, evening.finished_at, evening.archived, evening.has_teams) == (
        False,
        None,
        False,
        False,
    )
    assert (evening.stages.get().format, evening.tie_breaks[0]) == ("rotating", "wins")
    assert evening.championships.get().events.count() == 4


def test_the_next_evening_copies_the_last_and_is_not_made_twice(api, evening):
    update_event(evening, BY, location="Het Anker", round_minutes=35, self_recording=False)
    season = evening.championships.get()
    made = api.post(f"/api/v1/championships/{season.slug}/next-evening/").json()
    assert (made["name"], made["location"], made["round_minutes"]) == ("Avond 5", "Het Anker", 35)
    assert made["self_recording"] is False
    assert datetime.date.fromisoformat(made["date"]) > evening.date
    again = api.post(
        f"/api/v1/events/{evening.slug}/next-evening/", {"name": made["name"], "date": made["date"]}, format="json"
    )
    assert (again.json()["code"], season.events.count()) == ("exists", 5)


@pytest.mark.parametrize(
    ("last", "proposed"),
    [("Clubavond 9", "Clubavond 10"), ("2025-26 avond 3", "2025-26 avond 4"), ("Kerst 2025", "Evening 2")],
)
def test_the_name_counts_on(organiser, last, proposed):
    assert propose(make_event(organiser, 0, name=last)).name == proposed


def test_a_stale_page_takes_away_only_the_ticks_that_its_user_did(signed_in, evening):
    aaltje, bart, cor = ids("Aaltje", "Bart", "Cor")
    tick_members(evening, BY, [(aaltje,), (bart,)])
    at = f"/manage/{evening.slug}/entries/tonight/"
    assert signed_in.post(at, {"was": str(aaltje), "plays": [cor]}).url == f"/manage/{evening.slug}/"
    assert entered(evening) == ["Bart de Wit", "Cor van Loon"]
    assert Player.objects.count() == 4


def test_somebody_who_has_played_cannot_be_unticked(evening):
    everybody = [(pk,) for pk in ids("Aaltje", "Bart", "Cor", "Dirkje")]
    assert (tick_members(evening, BY, everybody), tick_members(evening, BY, everybody)) == ((4, 0), (0, 0))
    start_round(evening)
    with pytest.raises(Conflict, match="Withdraw it instead"):
        tick_members(evening, BY, [], everybody[:1])


def test_pairs_are_ticked_as_they_were_or_made_anew(api, organiser):
    evening = make_next_evening(propose(imported(organiser, PAIRS)), BY)
    at = f"/api/v1/events/{evening.slug}/members/"
    assert [[player["name"] for player in each["players"]] for each in api.get(at).json()["pairs"]] == [
        ["Els", "Jan"],
        ["Kees", "Lies"],
        ["Piet Bos", "Riet Bos"],
    ]
    coming = [ids("Jan", "Els"), ids("Kees"), ids("Riet")]
    assert api.post(at, {"coming": coming}, format="json").json() == {"added": 2, "dropped": 0}
    pairs, single = ticks(evening)
    assert [(each.name, each.number) for each in pairs] == [("Els & Jan", 1), ("Kees & Riet Bos", 2)]
    assert [each.name for each in single] == ["Lies", "Piet Bos"]
    tick_members(evening, BY, [ids("Jan", "Lies")], [ids("Els", "Jan")])
    assert entered(evening) == ["Jan & Lies", "Kees & Riet Bos"]
    with pytest.raises(Conflict, match="Jan already plays"):
        tick_members(evening, BY, [ids("Jan", "Els")])


def test_more_than_two_single_players_are_paired_only_by_lot(organiser):
    evening = make_next_evening(propose(imported(organiser, PAIRS)), BY)
    four = [(pk,) for pk in ids("Jan", "Els", "Kees", "Lies")]
    for asked, said in ((four, "two single players at a time"), (four[:3], "no partner")):
        with pytest.raises(BadInput, match=said):
            tick_members(evening, BY, asked)
    assert tick_members(evening, BY, four, by_lot=True) == (2, 0)


def test_members_are_neither_erased_nor_made_up_nor_another_clubs(organiser, evening):
    erase_player(Player.objects.get(name="Bart de Wit"), BY)
    make_event(organiser, 2, simulated=True, name="Example")
    stranger = make_organiser("Bram").organisation.players.create(name="Vreemde")
    organiser.organisation.players.create(name="Gast")
    listed = [(each.name[:4], each.regular) for each in ticks(evening)[1]]
    assert listed == [("Aalt", True), ("Cor ", True), ("Dirk", True), ("Gast", False)]
    with pytest.raises(Conflict):
        tick_members(evening, BY, [(stranger.pk,)])


def test_names_are_suggested_to_organisers_only(signed_in, client, evening):
    tick_members(evening, BY, [ids("Aaltje")])
    update_event(evening, BY, registration_opens=timezone.now())
    add = f"/manage/{evening.slug}/entries/add/"
    page = signed_in.get(add).text
    assert ('<option value="Bart de Wit">' in page, 'list="known-names"' in page) == (True, True)
    assert "Aaltje" not in page
    desk, _api = client_for(staff=Staff.objects.create(event=evening, name="Cis", role="desk"))
    for answer in (desk.get(add), client.get(f"/e/{evening.slug}/register/")):
        assert (answer.status_code, "Bart" in answer.text) == (200, False)


def test_a_member_who_stands_in_is_not_made_twice(signed_in, evening):
    tick_members(evening, BY, [ids("Aaltje")])
    at = f"/manage/{evening.slug}/entries/1/"
    typed = {"substitute": "", "position": 0, "player": "Bart de Wit", "first_round": 1}
    assert "Have they played with you before?" in signed_in.post(at, typed).text
    signed_in.post(at, typed | {"asked": 1, "known_0_0": ids("Bart")[0]})
    assert [each.player.pk for each in Event.objects.get(pk=evening.pk).entries.get().substitutions] == [*ids("Bart")]


@pytest.mark.parametrize(
    ("last", "proposed"), [("Keezen op 12 maart", "Evening 2"), ("Clubavond 5 (12 maart 2026)", "Clubavond 6")]
)
def test_a_day_in_the_name_is_not_taken_for_the_evenings_number(organiser, last, proposed):
    event = make_event(organiser, 0)
    event.name = last
    assert propose(event).name == proposed
