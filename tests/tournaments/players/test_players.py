import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from referee.domain.cases.cases import open_case
from tests.helpers import BY, make_event, play_round
from tests.tournaments.club import totals
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.entries.entries import NewEntry, add_entry
from tournaments.domain.entries.importing import suggest_players
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.players.duplicates import Duplicates, mark_different
from tournaments.domain.players.history import history
from tournaments.domain.players.merging import merge_namesakes, merge_players
from tournaments.domain.players.players import delete_player, find_players, rename_player
from tournaments.models import Player


def likely(club):
    return [(pair.first.name, pair.second.name) for pair in Duplicates(club.organisation).likely()]


def test_search_ignores_case_accents_and_word_order(club):
    zoe, _ = club["Zoë van Dijk"], club["Zeno Dijkstra"]
    assert find_players(club.organisation, "DIJK zoe") == [zoe]


def test_history_has_events_partners_places_and_points(club, signed_in):
    club.evening({"Ada+Bo": 30, "Cas+Dirk": 20})
    club.evening({"Ada+Cas": 10, "Bo+Dirk": 45})
    third = club.evening({"Bo+Els": 10, "Cas+Dirk": 45}, finish=False)
    substitute(third.entries.first(), BY, 0, club["Ada"], 1)
    assert [(each.partner_names, each.place, each.points, each.substitute) for each in history(club["Ada"])] == [
        ("Bo", 1, 30, False),
        ("Cas", 2, 10, False),
        ("", None, None, True),
    ]
    page = signed_in.get(f"/players/{club['Ada'].pk}/").text
    assert 'aria-label="Evening 1: place 1 of 2. Evening 2: place 2 of 2. "' in page


def test_history_names_the_partners_that_were_drawn(organiser):
    event = make_event(organiser, 8, "club-evening")
    entry = event.entries.first()
    sides = [table.side_of(entry) for _ in range(2) for table in play_round(event).tables.with_details()]
    expected = sorted(other.name for side in sides if side for other in side.entries if other != entry)
    assert [partner.name for partner in history(entry.players[0])[0].partners] == expected
    assert len(expected) == 2


def test_a_rename_reaches_every_event_and_the_championship(club, signed_in, client):
    events = [club.evening({"Adda+Bo": 30, "Cas+Dirk": 20}) for _ in range(2)]
    club.season(*events)
    assert "Adda" in client.get("/c/winter/").text
    signed_in.post(f"/players/{club['Adda'].pk}/", {"name": " Ada "})
    assert [event.entries.first().name for event in events] == ["Ada & Bo"] * 2
    assert [event.audit.first().after for event in events] == [{"name": "Ada"}] * 2
    assert "Adda" not in client.get("/c/winter/").text


def test_similar_names_are_suggested_unless_they_met_or_were_dismissed(club):
    club.evening({"Jan de Vries+Piet Bakker": 30, "P. Bakker+Dirk": 20})
    club.evening({"J. de Vries+Els": 30, "Dirk#2+Fem": 20})
    assert likely(club) == [("Dirk", "Dirk"), ("Jan de Vries", "J. de Vries")]
    mark_different(club["Dirk#2"], club["Dirk"])
    mark_different(club["Dirk"], club["Dirk#2"])
    assert likely(club) == [("Jan de Vries", "J. de Vries")]


def test_a_merge_gives_one_row_and_is_in_the_audit_trail(club):
    first, second = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}), club.evening({"A.+Cas": 10, "Bo+Dirk": 45})
    season = club.season(first, second)
    merge_players(club["Ada"], club["A."], "Anna")
    assert totals(season) == {"Bo": 75, "Dirk": 65, "Ada": 40, "Cas": 30}
    assert second.entries.first().name == "Ada & Cas"
    logged = second.audit.first()
    assert (logged.action, logged.who, logged.entry_number, logged.before) == (
        "Players merged",
        "Anna",
        1,
        {"name": "A."},
    )


def test_a_merge_takes_substitutions_and_dismissals_along(club):
    event = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}, finish=False)
    club["Jan"], club["Jan#2"]
    substitute(event.entries.first(), BY, 0, club["Jan#3"], 1)
    mark_different(club["Jan#2"], club["Jan#3"])
    merge_players(club["Jan"], club["Jan#3"], BY)
    assert event.entries.first().players_in(1)[0] == club["Jan"]
    assert likely(club) == []


def test_a_merge_takes_a_referees_rulings_along(club):
    event = club.evening({"J. Smit+Bo": 30, "Cas+Dirk": 20}, finish=False)
    case = open_case(event.current_round.tables.get(), BY, "Talking")
    ruling = case.rulings.create(number=1, kind="warning", reason="Talking", who=BY, player=club["J. Smit"])
    merge_players(club["Jan Smit"], club["J. Smit"], BY)
    ruling.refresh_from_db()
    assert ruling.player == club["Jan Smit"]


def test_two_who_play_in_the_same_event_are_not_merged(club, signed_in):
    club.evening({"Jan+Bo": 30, "Jan#2+Dirk": 20})
    address = f"/players/{club['Jan'].pk}/merge/?other={club['Jan#2'].pk}"
    for page in (signed_in.get(address), signed_in.post(address)):
        assert "Jan and Jan both play in Evening 1, so they cannot be one person." in page.text
    with pytest.raises(BadInput):
        merge_players(club["Jan"], club["Jan"], BY)
    assert Player.objects.count() == 4


def test_the_merge_page_asks_first_and_keeps_the_chosen_name(club, signed_in):
    short, full = club["J. de Vries"], club["Jan de Vries"]
    assert f"?other={full.pk}" in signed_in.get(f"/players/{short.pk}/merge/").text
    address = f"/players/{short.pk}/merge/?other={full.pk}"
    assert "Which name stays?" in signed_in.get(address).text
    assert Player.objects.count() == 2
    signed_in.post(address, {"keep": full.pk})
    assert list(Player.objects.all()) == [full]


def test_exact_namesakes_merge_at_once_except_where_two_people_have_the_name(club, signed_in):
    events = [
        club.evening({"Zoë+Bo": 30, "Jan+Jan#2": 20}),
        club.evening({"zoe+Bo#2": 30, "Jan#3+Els": 20}),
        club.evening({"Zoë#3+Bob": 30, "Fem+Els#2": 20}),
    ]
    season = club.season(*events)
    mark_different(club["Els"], club["Els#2"])
    confirmation = signed_in.get("/players/namesakes/")
    assert "Merge these 2 names" in confirmation.text
    unseen = club["Bo#later"]
    signed_in.post("/players/namesakes/", {"up_to": confirmation.context["up_to"]})
    assert sorted(Player.objects.values_list("name", flat=True)) == sorted(
        ["Zoë", "Bo", unseen.name, "Bob", "Fem", "Els", "Els", "Jan", "Jan", "Jan"]
    )
    assert (totals(season)["Zoë"], totals(season)["Bo"]) == (90, 60)
    assert merge_namesakes(club.organisation, BY) == 1


def test_deleting_a_player_with_results_is_refused_and_erasing_is_offered(club, signed_in):
    club.evening({"Ada+Bo": 30, "Cas+Dirk": 20})
    page = signed_in.post(f"/players/{club['Ada'].pk}/delete/", follow=True).text
    assert "Ada has results in Evening 1 and cannot be deleted" in page
    assert "Erase Ada?" in page
    add_entry(club.event("Next"), BY, NewEntry([club["Els"], club["Fem"]]))
    with pytest.raises(Conflict, match="Els is on the list of Next"):
        delete_player(club["Els"])
    delete_player(club["Nobody"])
    assert Player.objects.count() == 6


def test_the_list_and_a_players_page_cost_the_same_queries_with_more_events(club, signed_in):
    def cost():
        with CaptureQueriesContext(connection) as queries:
            signed_in.get("/players/")
            signed_in.get(f"/players/{club['Ada'].pk}/")
        return len(queries)

    def evening(number):
        club.evening({f"Ada+Bo#{number}": 30, f"Cas#{number}+Dirk#{number}": 20})

    evening(1), evening(2)
    few = cost()
    evening(3), evening(4)
    assert cost() == few


def test_the_list_is_paged_and_keeps_its_search(organiser, signed_in):
    make_event(organiser, 60)
    assert "?q=player&amp;page=2" in signed_in.get("/players/", {"q": "player"}).text
    assert len(signed_in.get("/players/", {"q": "player", "page": 3}).context["records"]) == 20


def test_the_api_finds_renames_merges_and_erases(club, api):
    club.evening({"Ada+Bo": 30, "Cas+Dirk": 20})
    club.evening({"Ada#2+Bo#2": 30, "Cas#2+Dirk#2": 20})
    ada, bo = (f"/api/v1/players/{club[name].pk}/" for name in ("Ada", "Bo"))
    assert api.get("/api/v1/players/", {"q": "ada"}).json()["count"] == 2
    assert len(api.get("/api/v1/players/duplicates/").json()["likely"]) == 4
    assert api.post(f"{ada}merge/", {"other": club["Bo"].pk}).json()["code"] == "same-event"
    assert api.post(f"{ada}merge/", {"other": 10**30}).status_code == 404
    assert len(api.post(f"{ada}merge/", {"other": club["Ada#2"].pk}).json()["history"]) == 2
    assert api.post(f"{bo}different/", {"other": club["Bo#2"].pk}).status_code == 204
    assert api.post("/api/v1/players/merge-namesakes/").json() == {"merged": 2}
    assert api.patch(ada, {"name": "Ada Smit"}).json()["name"] == "Ada Smit"
    assert api.patch(ada, {"name": " "}).status_code == 400
    assert api.delete(ada).json()["code"] == "has-results"
    assert api.post(f"{ada}erase/").json()["erased"] is True
    with pytest.raises(Conflict, match="erased"):
        rename_player(club["Ada"], BY, "Ada")


@pytest.mark.parametrize(("simulated", "suggested"), [(False, 1), (True, 0)])
def test_a_made_up_player_is_never_taken_for_a_real_one(organiser, simulated, suggested):
    add_entry(make_event(organiser, 0, "club-evening", simulated=simulated), BY, NewEntry(["Henk Dekker"]))
    real = make_event(organiser, 0, "club-evening")
    assert len(suggest_players(real, {(0, 0): "Henk Dekker"})) == suggested
    add_entry(real, BY, NewEntry(["Henk Dekker"]))
    duplicates = Duplicates(organiser.organisation)
    assert len(duplicates.likely()) == len(duplicates.namesakes()) == suggested
