import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from tests.helpers import BY, enter, make_event, play_round, standings
from tests.tournaments.club import hold, lines, totals
from tournaments.demo.season import load_season
from tournaments.domain.championships import compute
from tournaments.domain.championships.championships import update_championship
from tournaments.domain.championships.compute import owed_counts
from tournaments.domain.entries.attendance import set_withdrawn, substitute
from tournaments.domain.entries.entries import NewEntry, add_entry
from tournaments.domain.errors import BadInput
from tournaments.domain.events.lifecycle import delete_event, finish_event, reopen_event
from tournaments.domain.standings.adjustments import adjust
from tournaments.forms.championships import PlacePointsField
from tournaments.models import Championship, Event, Table
from tournaments.tasks import catch_up_championships, count_championship


@pytest.fixture
def evenings(club):
    return [
        club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}),
        club.evening({"Ada+Cas": 10, "Bo+Els": 45}),
        club.evening({"Ada+Dirk": 50, "Els+Bo": 5}),
    ]


def correct(event, *scores):
    table = Table.objects.filter(round__event=event).first()
    enter(table, *scores, reason="Misread", replaces=table.result.version)


def test_one_person_with_three_partners_has_one_row(club, evenings):
    assert list(totals(club.season(*evenings)).items()) == [
        ("Ada", 90),
        ("Bo", 80),
        ("Dirk", 70),
        ("Els", 50),
        ("Cas", 30),
    ]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"count_best": 2}, {"Ada": 80, "Bo": 75, "Dirk": 70, "Els": 50, "Cas": 30}),
        ({"method": "average", "count_best": 2}, {"Ada": 40, "Bo": 37.5, "Dirk": 35, "Els": 25, "Cas": 15}),
        ({"method": "place"}, {"Ada": 4, "Bo": 4, "Dirk": 6, "Els": 6, "Cas": 7}),
        ({"method": "place", "place_points": [10, 6]}, {"Ada": 26, "Bo": 26, "Dirk": 16, "Els": 16, "Cas": 12}),
        (
            {"competitors": "pairs"},
            {"Ada & Bo": 30, "Cas & Dirk": 20, "Ada & Cas": 10, "Bo & Els": 50, "Ada & Dirk": 50},
        ),
    ],
)
def test_a_change_of_settings_flows_through(club, evenings, changes, expected):
    season = club.season(*evenings)
    update_championship(season, **changes)
    assert totals(season) == expected


def test_whoever_can_still_reach_the_minimum_attendance_is_ranked(club, evenings):
    season = club.season(*evenings, min_attendance=3)
    assert [name for name, line in lines(season).items() if line.rank] == ["Ada", "Bo"]
    update_championship(season, [*evenings, club.event("Next month")])
    assert [line.rank for line in lines(season).values()] == [1, 2, 3, 4, 5]


def test_a_correction_in_any_event_flows_through(club, evenings):
    season = club.season(*evenings)
    correct(evenings[0], 30, 200)
    assert next(iter(totals(season).items())) == ("Dirk", 250)


def test_an_event_counts_only_while_it_is_finished(club):
    event = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}, finish=False)
    season = club.season(event)
    assert totals(season) == {}
    finish_event(event, BY)
    assert totals(season)["Ada"] == 30
    reopen_event(event, BY)
    assert totals(season) == {}


def test_substitutes_withdrawals_disqualifications_and_those_who_never_came(club):
    event = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20, "Els+Fem": 15, "Gijs+Han": 10}, finish=False)
    substitute(event.entries.get(number=1), BY, 0, club["Stand-in"], 1)
    set_withdrawn(event.entries.get(number=2), BY)
    adjust(event.entries.get(number=3), BY, 1, "Marked cards", disqualifies=True)
    add_entry(event, BY, NewEntry(["Late", "Later"]))
    finish_event(event, BY)
    assert totals(club.season(event)) == {"Ada": 30, "Bo": 30, "Cas": 20, "Dirk": 20, "Gijs": 10, "Han": 10}


def test_after_a_final_the_final_place_counts(club, organiser):
    stages = [{"format": "swiss", "rounds": 1}, {"format": "knock-out", "qualifiers": 4}]
    event = make_event(organiser, adapt={"stages": stages})
    for _ in range(3):
        play_round(event)
    finish_event(event, BY)
    season = totals(club.season(event, method="place"))
    assert {row.entry: row.rank for row in standings(event)} == {n: season[f"Player {n}a"] for n in range(1, 9)}


def test_a_lost_task_shows_in_the_database_and_is_caught_up(club, evenings, monkeypatch):
    season, empty = club.season(*evenings), club.season()
    assert owed_counts() == []
    monkeypatch.setattr("tournaments.tasks.count_championships_of", lambda event_id: None)
    correct(evenings[0], 31, 20)
    assert owed_counts() == [season.pk]
    catch_up_championships()
    assert (totals(season)["Ada"], totals(empty), owed_counts()) == (91, {}, [])


def test_a_deleted_event_leaves_the_standings(club, evenings):
    season = club.season(*evenings)
    Event.objects.update(simulated=True)
    delete_event(evenings[2], BY)
    catch_up_championships()
    assert totals(season)["Ada"] == 40


def test_a_slow_task_never_overwrites_newer_standings(club, evenings, monkeypatch):
    season = club.season(*evenings)
    Championship.objects.update(counted_state="")
    read = compute._finishes

    def overtaken(*arguments):
        monkeypatch.undo()
        old = read(*arguments)
        correct(evenings[0], 130, 20)
        return old

    monkeypatch.setattr(compute, "_finishes", overtaken)
    count_championship(season.pk)
    assert totals(season)["Ada"] == 190


def test_a_held_event_leaks_nothing_even_before_the_recount(club, client):
    # Half points, which no player's id can look like.
    secret = club.evening({"Zeno+Bo": 777.5, "Cas+Dirk": 20})
    season = club.season(club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}), secret, club.event("Surprise party"))
    addresses = ["/c/winter/", "/c/winter/standings.csv", "/api/v1/championships/winter/standings/"]
    assert all("807.5" in client.get(address).text for address in addresses)
    hold(secret)
    for _ in ("before the recount", "after it"):
        for address in addresses:
            text = client.get(address).text
            assert not [word for word in ("Zeno", "777.5", "807.5", "Surprise") if word in text]
        catch_up_championships()
    assert (totals(season, public=True)["Bo"], totals(season)["Bo"]) == (30, 807.5)
    hold(secret, False)
    catch_up_championships()
    assert "807.5" in client.get("/c/winter/").text


def test_a_championship_that_is_not_public_has_no_public_page(club, evenings, client, api):
    club.season(*evenings, public=False)
    for address in ("/c/winter/", "/c/winter/standings.xlsx", "/api/v1/championships/winter/standings/"):
        assert client.get(address).status_code == 404
    assert api.get("/api/v1/championships/winter/standings/").json()["rows"][0]["name"] == "Ada"


def test_the_public_page_strikes_dropped_scores_through_and_says_so(club, evenings, client):
    club.season(*evenings, count_best=2)
    page = client.get("/c/winter/")
    text = " ".join(page.text.split())
    assert '<s class="dropped"> 10 </s><span class="unseen">dropped, does not count</span>' in text
    assert text.count("<s ") == 2
    assert client.get("/c/winter/", headers={"If-None-Match": page["ETag"]}).status_code == 304
    correct(evenings[0], 31, 20)
    assert client.get("/c/winter/", headers={"If-None-Match": page["ETag"]}).status_code == 200


def test_exports_have_the_scores_as_numbers_and_names_as_text(club, signed_in):
    season = club.season(
        club.evening({"=Ada+Bo": 30, "Cas+Dirk": 20}), club.evening({"=Ada+Cas": 9, "Bo+Dirk": 8}), count_best=1
    )
    workbook = signed_in.get(f"/championships/{season.pk}/standings.xlsx").content
    rows = CalamineWorkbook.from_filelike(io.BytesIO(workbook)).get_sheet_by_index(0).to_python()
    assert rows[1] == [1, "=Ada", 30, 2, 30, 9, "Evening 2 (2027-03-20)"]
    text = signed_in.get(f"/championships/{season.pk}/standings.csv").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[1][:3] == ["1", "'=Ada", "30"]


def test_counting_and_the_page_cost_the_same_queries_for_more_events(club, evenings, signed_in):
    def cost(*events):
        season = club.season(*events)
        Championship.objects.update(counted_state="")
        with CaptureQueriesContext(connection) as queries:
            count_championship(season.pk)
            signed_in.get(f"/championships/{season.pk}/")
        return len(queries)

    assert cost(evenings[0]) == cost(*evenings)


def test_the_form_makes_changes_and_deletes_a_championship(club, evenings, signed_in):
    form = {"name": "Winter", "events": [evenings[0].pk], "competitors": "players", "method": "place"}
    page = signed_in.post("/championships/new/", form | {"place_points": "10, 7,5"}, follow=True)
    season = Championship.objects.get()
    assert "Ada" in page.text
    assert totals(season) == {"Ada": 10, "Bo": 10, "Cas": 7.5, "Dirk": 7.5}
    assert 'value="10 7.5"' in signed_in.get(f"/championships/{season.pk}/settings/").text
    refused = signed_in.post(f"/championships/{season.pk}/settings/", form | {"name": "Spring", "place_points": "1 2"})
    assert "A lower place cannot earn more" in refused.text
    assert Championship.objects.get().name == "Winter"
    signed_in.post(f"/championships/{season.pk}/delete/")
    assert (Championship.objects.count(), Event.objects.count()) == (0, 3)


@pytest.mark.parametrize("typed", ["10 8 6", "10,8,6", "10, 8, 6", "10;8; 6", " 10  8 6.0 "])
def test_points_by_place_are_read_however_they_are_parted(typed):
    assert PlacePointsField().clean(typed) == [10, 8, 6]


def test_pairs_cannot_be_ranked_over_an_event_for_individuals(club):
    with pytest.raises(BadInput, match="Players enter alone in Solo"):
        club.season(club.event("Solo", "club-evening"), competitors="pairs")


def test_the_api_makes_changes_and_deletes_a_championship(evenings, api):
    made = api.post("/api/v1/championships/", {"name": "Winter", "events": [event.slug for event in evenings]})
    assert (made.status_code, made.json()["slug"], made.json()["public"]) == (201, "winter", True)
    assert api.post("/api/v1/championships/", {"name": "Winter"}).json()["slug"] == "winter-2"
    assert api.patch("/api/v1/championships/winter/", {"count_best": 2}).json()["count_best"] == 2
    answer = api.get("/api/v1/championships/winter/standings/").json()
    assert (answer["current"], answer["rows"][0]["total"]) == (True, 80)
    assert answer["rows"][0]["scores"][1] == {"value": 10, "place": 2, "dropped": True}
    assert api.delete("/api/v1/championships/winter/").status_code == 204
    assert [each["slug"] for each in api.get("/api/v1/championships/").json()] == ["winter-2"]


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": ""},
        {"method": "luck"},
        {"count_best": 0},
        {"min_attendance": -1},
        {"events": ["nowhere"]},
        {"events": [{"a": 1}]},
        {"events": ["a\x00"]},
        {"place_points": [3, 2]},
        {"method": "place", "place_points": ["NaN"]},
    ],
)
def test_bad_settings_are_refused(api, wrong):
    assert api.post("/api/v1/championships/", {"name": "Winter", **wrong}).status_code == 400
    assert not Championship.objects.exists()


def test_the_example_season_is_finished_and_drops_scores(organiser):
    season = load_season(organiser.organisation, BY)
    rows = lines(season, public=True).values()
    assert season.events.filter(simulated=True, finished_at__isnull=False).count() == 7
    assert sum(row.attended for row in rows) == 7 * 12
    assert any(score.dropped for row in rows for score in row.scores)
    for row in rows:
        assert row.total == sum(sorted(score.value or 0 for score in row.scores)[-5:])
