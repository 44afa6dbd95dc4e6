"""A sheet of history becomes a season, through the API and the pages."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.helpers import BY, make_event, make_organiser, standings
from tests.pdfs import text_of
from tests.routes import all_routes
from tests.tournaments.clubs.sheets import PAIRS, PLACES, SHEET, TOTALS, imported, totals, workbook
from tests.tournaments.people import at_once
from tests.tournaments.transfer.files import file_of
from tournaments.domain.championships.championships import delete_championship, update_championship
from tournaments.domain.clubs.given_results import add_result, correct_results
from tournaments.domain.clubs.next_evening import make_next_evening, propose
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.players.merging import merge_players
from tournaments.domain.players.players import rename_player
from tournaments.models import AuditEntry, Championship, Entry, Event, Member, Player
from tournaments.score_sheets import Result

LATER = SHEET.replace(";Totaal", ";Avond 4 (12 dec 2025)")


def upload(text):
    return SimpleUploadedFile("stand.csv", text.encode())


def send(api, text, route="", status=200, **fields):
    answer = api.post(f"/api/v1/history/{route}", {"file": upload(text), **fields}, format="multipart")
    assert answer.status_code == status, answer.json()
    return answer.json()


def stored():
    return [model.objects.count() for model in (Championship, Event, Entry, Player, AuditEntry)]


def test_a_file_alone_gives_a_season_by_points_with_an_event_for_each_evening(api):
    slug = send(api, SHEET)["championship"]
    season = api.get(f"/api/v1/championships/{slug}/").json()
    assert (season["name"], season["method"], season["competitors"]) == ("Season 2025", "points", "players")
    api.credentials()
    answer = api.get(f"/api/v1/championships/{slug}/standings/").json()
    assert [(row["name"], row["total"], row["attended"]) for row in answer["rows"]] == TOTALS
    assert [(each["name"], each["date"]) for each in answer["events"]] == [
        ("Avond 1", "2025-09-19"),
        ("Avond 2", "2025-10-17"),
        ("Avond 3", "2025-11-14"),
    ]
    second = api.get(f"/api/v1/events/{answer['events'][1]['slug']}/standings/").json()
    assert [(row["rank"], row["points"]) for row in second["rows"]] == [(1, 70), (2, 58.5), (3, 0)]


@pytest.mark.parametrize("text", [SHEET, PAIRS, PLACES, "Naam;Punten\nAns;5\nBep;4"])
def test_the_same_file_again_adds_nothing(api, text):
    first, before = send(api, text), stored()
    again = send(api, text)
    assert (again["championship"], again["added"], again["changed"]) == (first["championship"], [], [])
    assert stored() == before


def test_a_preview_saves_nothing_and_goes_out_of_date(api, organiser):
    preview = send(api, SHEET, "preview/")
    assert ([each["results"] for each in preview["added"]], stored()) == ([4, 3, 3], [0] * 5)
    organiser.organisation.players.create(name="Bart de Wit")
    assert send(api, SHEET, status=409, digest=preview["digest"])["code"] == "stale"


def test_an_unclear_cell_saves_nothing(api):
    assert "Row 3, column 3" in send(api, SHEET.replace("afw", "7o"), status=400)["detail"]
    assert stored() == [0] * 5


def test_a_later_copy_adds_its_evening_and_says_what_it_corrects(api):
    first = send(api, SHEET)
    later = send(api, LATER.replace("78;afw", "76;12").replace("56;0", ";0") + "Eef Nieuw;;;5;1\n")
    assert later["championship"] == first["championship"]
    assert [each["name"] for each in later["added"]] == ["Avond 4"]
    changes = [
        (each["name"], one["name"], one["old"] and one["old"]["points"], one["new"] and one["new"]["points"])
        for each in later["changed"]
        for one in each["differences"]
    ]
    assert changes == [
        ("Avond 1", "Bart de Wit", 78, 76),
        ("Avond 1", "Dirkje IJsbrand", 56, None),
        ("Avond 2", "Bart de Wit", None, 12),
        ("Avond 3", "Eef Nieuw", None, 5),
    ]
    assert totals(Championship.objects.get()) == [
        ("Aaltje Smit", 340, 4),
        ("Bart de Wit", 298, 4),
        ("Cor van Loon", 197, 3),
        ("Dirkje IJsbrand", 180, 3),
        ("Eef Nieuw", 6, 2),
    ]


def test_a_later_copy_may_correct_a_date_or_a_name(organiser):
    season = imported(organiser, SHEET)
    imported(organiser, SHEET.replace("17 okt", "24 okt"))
    imported(organiser, SHEET.replace("17 okt", "24 okt").replace("Bart de Wit", "Bart de With"))
    assert [str(each.date) for each in season.events.order_by("date")] == ["2025-09-19", "2025-10-24", "2025-11-14"]
    assert totals(season)[1] == ("Bart de With", 144, 2)
    assert Player.objects.count() == 4


def test_another_year_with_the_same_headings_is_another_season_of_the_same_players(organiser):
    one, other = imported(organiser, "Naam;1;2\nAns;5;6\nBep;7;8"), imported(organiser, "Naam;1;2\nAns;5;1\nBep;2;3")
    assert (totals(one), totals(other)) == ([("Bep", 15, 2), ("Ans", 11, 2)], [("Ans", 6, 2), ("Bep", 5, 2)])
    assert Player.objects.count() == 2
    assert [(each.name, each.known_date) for each in one.events.order_by("date", "pk")] == [
        ("Evening 1", None),
        ("Evening 2", None),
    ]


def test_another_organisation_gets_its_own(organiser):
    assert imported(organiser, SHEET) != imported(make_organiser("Bram"), SHEET)
    assert Player.objects.count() == 8


def test_a_deleted_season_gets_its_evenings_back(organiser):
    delete_championship(imported(organiser, SHEET))
    assert totals(imported(organiser, SHEET)) == TOTALS
    assert Event.objects.count() == 3


def test_what_was_mended_in_keezen_outlasts_a_later_copy(organiser):
    season = imported(organiser, SHEET)
    correct_results(season.events.get(name="Avond 1"), BY, {1: Result(61)})
    rename_player(Player.objects.get(name="Bart de Wit"), BY, "Bartholomeus")
    merge_players(organiser.organisation.players.create(name="Cornelis"), Player.objects.get(name="Cor van Loon"), BY)
    imported(organiser, LATER)
    assert totals(season) == [
        ("Aaltje Smit", 341, 4),
        ("Bartholomeus", 288, 3),
        ("Dirkje IJsbrand", 236, 4),
        ("Cornelis", 197, 3),
    ]


def test_an_erased_name_is_gone_in_any_spelling_and_a_corrected_copy_does_not_bring_it_back(api, organiser):
    known = organiser.organisation.players.create(name="Bartholomeus Witte")
    send(api, SHEET, players=[f"Bart de Wit={known.pk}"])
    erase_player(known, BY)
    send(api, SHEET.replace("60;70", "61;70"))
    assert "Bart" not in str([list(model.objects.values()) for model in (Member, Entry, Player, AuditEntry)])
    assert totals(Championship.objects.get())[:2] == [("Aaltje Smit", 171, 3), ("Anonymous", 144, 2)]


@pytest.mark.parametrize(
    ("first", "later", "name", "line"),
    [
        (SHEET, SHEET, "Bart de Wit", ("Anonymous", 144, 2)),
        (SHEET, LATER, "Bart de Wit", ("Anonymous", 288, 3)),
        (SHEET, SHEET.replace("78;afw", "76;1"), "Bart de Wit", ("Anonymous", 143, 3)),
        (PAIRS, PAIRS.replace("60;70", "60;71"), "Els", ("Jan & Anonymous", 131, 2)),
    ],
)
def test_no_copy_brings_an_erased_name_back(api, first, later, name, line):
    send(api, first)
    erase_player(Player.objects.get(name=name), BY)
    assert "erased player, who stays anonymous" in " ".join(send(api, later)["notes"])
    assert name not in str([list(model.objects.values("name")) for model in (Entry, Player)])
    assert name not in str([*Member.objects.values(), *AuditEntry.objects.values()])
    assert line in totals(Championship.objects.get())


def test_a_newcomer_is_not_taken_for_an_erased_player_whose_row_is_gone(api):
    send(api, SHEET)
    erase_player(Player.objects.get(name="Dirkje IJsbrand"), BY)
    send(api, SHEET.replace("Dirkje IJsbrand;56;0;62;118", "Eef Nieuw;;;62;62"))
    assert ("Eef Nieuw", 62, 1) in totals(Championship.objects.get())


def test_a_changed_column_undoes_no_correction_that_was_made_in_keezen(api, organiser):
    season = imported(organiser, SHEET)
    event = season.events.get(name="Avond 1")
    correct_results(event, BY, {1: Result(61), 3: None})
    add_result(event, BY, ["Eef Nieuw"], Result(5))
    answer = send(api, SHEET.replace("78;afw", "76;afw"))
    assert [one["name"] for each in answer["changed"] for one in each["differences"]] == ["Bart de Wit"]
    assert answer["notes"][-1].endswith("the sheet differs: Aaltje Smit, Eef Nieuw, Cor van Loon.")
    assert [row.points for row in standings(event)] == [76, 61, 56, 5]
    send(api, SHEET.replace("60;70", "62;70"))
    assert [row.points for row in standings(event)] == [78, 62, 56, 5]


def test_an_evening_that_was_taken_out_of_the_season_is_not_made_again(api, organiser):
    season = imported(organiser, SHEET)
    update_championship(season, list(season.events.exclude(name="Avond 2")))
    before = stored()
    assert "is not in this season" in send(api, SHEET)["notes"][-1]
    assert stored() == before


def test_another_year_with_much_the_same_small_scores_replaces_nothing(api):
    slug = send(api, "Naam;1;2;3\nAns;2;1;0\nBep;0;1;2")["championship"]
    other = "Naam;1;2;3\nAns;2;1;2\nBep;0;1;0"
    assert "but with other results" in send(api, other, status=400, championship=slug)["detail"]
    answer = send(api, other)
    assert (answer["championship"] != slug, answer["changed"]) == (True, [])


def test_the_same_sheet_under_another_name_or_as_a_workbook_adds_nothing(api):
    slug, before = send(api, SHEET)["championship"], stored()
    rows = [[int(cell) if cell.isdigit() else cell for cell in line.split(";")] for line in SHEET.splitlines()]
    for name, data in {"kopie.csv": SHEET.encode("utf-16"), "stand.xlsx": workbook(Stand=rows)}.items():
        answer = api.post("/api/v1/history/", {"file": SimpleUploadedFile(name, data)}, format="multipart")
        assert (answer.json()["championship"], stored()) == (slug, before)


@pytest.mark.django_db(transaction=True)
def test_the_same_file_twice_at_the_same_moment_makes_one_season(organiser):
    one, other = at_once(*[lambda: imported(organiser, SHEET)] * 2)
    assert (one, totals(one), Event.objects.count()) == (other, TOTALS, 3)


def test_only_the_very_same_name_is_taken_for_a_known_player_and_the_answer_says_so(api, organiser):
    names = ("aaltje smit", "B. de Wit", "Cor van Loon", "Cor van Loon", "Dirkje IJsbrand")
    known = [organiser.organisation.players.create(name=name).pk for name in names]
    answer = send(api, SHEET, players=["Dirkje IJsbrand=new"])
    assert [(each["name"], each["player"], len(each["candidates"])) for each in answer["names"]] == [
        ("Aaltje Smit", known[0], 1),
        ("Bart de Wit", None, 1),
        ("Cor van Loon", None, 2),
        ("Dirkje IJsbrand", None, 1),
    ]
    assert set(Member.objects.filter(player__in=known).values_list("player", flat=True)) == {known[0]}


def test_two_rows_of_one_evening_cannot_be_one_player(api, organiser):
    known = organiser.organisation.players.create(name="Aaltje Smit")
    assert "so they are two people" in send(api, SHEET, status=400, players=[f"Bart de Wit={known.pk}"])["detail"]


def test_pairs_are_ranked_as_pairs_and_two_jans_on_one_evening_stay_two(api):
    answer = send(api, PAIRS + "Jan & Wil;10;10\nRiet Bos & Ko;;5\n")
    assert totals(Championship.objects.get())[:2] == [("Jan & Els", 130, 2), ("Kees & Lies", 70, 2)]
    assert [Player.objects.filter(name=name).count() for name in ("Jan", "Riet Bos")] == [2, 1]
    assert "those are different people" in answer["notes"][-2]


def test_rankings_with_places_only_add_up_to_a_season_by_places(api, organiser):
    slug = send(api, PLACES)["championship"]
    send(api, "Plaats;Naam\n1;Cor van Loon\n2;Dirkje IJsbrand\n3;Aaltje Smit", championship=slug)
    event = Event.objects.get(name="Kerstdrive")
    assert (str(event.date), [row.rank for row in standings(event)]) == ("2024-12-20", [1, 2, 2, 4])
    assert totals(Championship.objects.get())[:2] == [("Cor van Loon", 3, 2), ("Aaltje Smit", 4, 2)]
    assert "has no points" in send(api, PLACES, status=400, championship=imported(organiser, SHEET).slug)["detail"]


def test_an_evening_that_was_played_in_keezen_is_not_counted_twice(api, organiser):
    season = imported(organiser, SHEET)
    played = make_next_evening(propose(season), BY)
    answer = send(api, SHEET.replace("Totaal", str(played.date)))
    assert (answer["added"], season.events.count()) == ([], 4)
    assert "was played in Keezen on that day" in answer["notes"][-1]


def test_history_reaches_the_roll_of_honour_and_a_players_page(api):
    send(api, SHEET, is_over=True)
    roll = api.get("/api/v1/honours/").json()
    assert [(each["winners"], each["is_decided"]) for each in roll["seasons"]] == [(["Aaltje Smit"], True)]
    assert [each["winners"][0]["name"] for each in roll["events"]] == ["Bart de Wit", "Aaltje Smit", "Bart de Wit"]
    career = api.get(f"/api/v1/players/{Player.objects.get(name='Cor van Loon').pk}/career/").json()
    assert sorted((each["place"], each["points"]) for each in career["events"]) == [(2, 58.5), (4, 40)]


def test_history_can_be_removed_with_its_players(api, organiser):
    season = imported(organiser, SHEET)
    season.events.add(played := make_event(organiser, 0))
    assert api.delete(f"/api/v1/championships/{season.slug}/history/").status_code == 204
    assert (list(Event.objects.all()), Player.objects.count(), totals(season)) == ([played], 0, [])


def test_results_are_corrected_added_and_removed_through_the_api(api, organiser):
    season = imported(organiser, SHEET)
    at = f"/api/v1/events/{season.events.get(name='Avond 2').slug}/"
    bart = Player.objects.get(name="Bart de Wit").pk
    assert api.put(f"{at}given-results/1/", {"points": 1.5}, format="json").json()["points"] == 1.5
    assert api.delete(f"{at}given-results/3/").status_code == 204
    added = api.post(f"{at}given-results/", {"players": [bart], "points": 6}, format="json")
    assert added.json() == {"number": 4, "name": "Bart de Wit", "points": 6, "place": None}
    assert api.post(f"{at}given-results/", {"players": [bart], "points": 6}, format="json").status_code == 409
    assert api.put(f"{at}given-results/1/", {"place": 1}, format="json").status_code == 400
    assert api.post(f"{at}reopen/").json()["code"] == "results-only"
    assert totals(season)[:3] == [("Bart de Wit", 150, 3), ("Dirkje IJsbrand", 118, 2), ("Aaltje Smit", 101.5, 3)]
    assert api.delete(at).status_code == 204
    assert totals(season)[0] == ("Bart de Wit", 144, 2)


def test_the_page_for_corrections_changes_only_what_its_user_changed(signed_in, organiser):
    event = imported(organiser, SHEET).events.get(name="Avond 1")
    at = f"/manage/{event.slug}/given-results/"
    shown = re.search(r'name="shown" value="(.*?)"', signed_in.get(at).text)[1].replace("&quot;", '"')
    correct_results(event, BY, {2: Result(1)})
    typed = {"shown": shown, "points_1": "60,5", "points_2": "78", "points_3": "", "points_4": "56"}
    assert "neither points nor an absence" in signed_in.post(at, typed | {"points_4": "x6"}).text
    assert signed_in.post(at, typed).status_code == 302
    assert [(row.entry, row.points) for row in standings(event)] == [(1, 60.5), (4, 56), (2, 1)]
    cor = {"add": "1", "new-player_0": "Fien Roos", "new-points": "0"}
    assert signed_in.post(at, cor).status_code == 302
    assert standings(event)[-1][:3] == (4, 5, 0)


@pytest.mark.parametrize("text", [PAIRS, PLACES])
def test_no_route_of_an_event_fails_on_results_only_or_reopens_it(signed_in, api, organiser, text):
    event = imported(organiser, text).events.earliest("pk")
    values = {"slug": event.slug, "kind": "csv", "code": event.entries.first().code, "language": "en"}
    for route in all_routes():
        if re.search("<slug>|<code>", route.pattern) and not re.search(r"live/$|\.p(df|ng)$|delete/$", route.pattern):
            path = "/" + re.sub(r"<(\w+)>", lambda name: values.get(name[1], "1"), route.pattern)
            for method in (each for each in route.methods if each != "delete"):
                assert getattr(api if route.is_api else signed_in, method)(path).status_code < 500, path
    event.refresh_from_db()
    assert (event.rounds.count(), bool(event.finished_at)) == (0, True)


@pytest.mark.parametrize("text", [SHEET, PLACES])
def test_pages_and_downloads_show_the_results_and_no_points_that_were_never_given(signed_in, api, organiser, text):
    event = imported(organiser, text).events.earliest("pk")
    public = ("", "standings/", "embed/standings/", "teams/1/", "standings.csv", "standings.html", "standings.pdf")
    paths = [f"/e/{event.slug}/{page}" for page in public]
    paths += [f"/manage/{event.slug}/{page}" for page in ("share/", "paper/standings.pdf", "paper/certificates.pdf")]
    for path in paths:
        shown = text_of(signed_in.get(path))
        assert "Aaltje Smit" in shown, path
        assert not re.search(r"\b0 (points|pts)|Smit\W+0\b", shown), path
    assert "Victory went to" in api.get(f"/api/v1/events/{event.slug}/article/").json()["text"]
    assert signed_in.get(f"/e/{event.slug}/standings.png")["Content-Type"] == "image/png"


def test_pairs_with_results_only_are_offered_no_cross_table(client, organiser):
    event = imported(organiser, PAIRS).events.earliest("pk")
    shown = client.get(f"/e/{event.slug}/standings/").text
    assert ("Jan &amp; Els" in shown, "cross-table" in shown) == (True, False)


def test_an_undated_evening_shows_no_date_until_it_gets_one(signed_in, api, organiser):
    season = imported(organiser, PAIRS)
    event = season.events.earliest("pk")
    for path in ("/", f"/e/{event.slug}/", f"/c/{season.slug}/", f"/c/{season.slug}/standings.csv"):
        assert not re.search(rf"\b{event.date.year}\b", signed_in.get(path).text), path
    assert api.patch(f"/api/v1/events/{event.slug}/", {"date": "2020-02-03"}, format="json").json()["undated"] is False


def test_an_event_file_carries_the_results(api, organiser):
    event = imported(organiser, PLACES).events.get()
    file = SimpleUploadedFile("event.keezen", file_of(event))
    assert api.delete(f"/api/v1/events/{event.slug}/").status_code == 204
    assert api.post("/api/v1/event-files/", {"file": file}, format="multipart").status_code < 300
    assert [row.rank for row in standings(Event.objects.get(places_only=True))] == [1, 2, 2, 4]
