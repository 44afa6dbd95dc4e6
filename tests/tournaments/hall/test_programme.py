"""Rooms, the programme and the gong."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from referee.domain.cases.calls import call_referee
from tests.browser import PHONE, PROJECTOR, assert_usable, press
from tests.helpers import BY, FOUR_TABLES, play_round, start_round
from tests.pdfs import text_of
from tournaments.domain.changes import changing
from tournaments.domain.events.settings import set_stages, update_event
from tournaments.domain.hall.programme import still_to_come

AT = "/manage/test-cup"
API = "/api/v1/events/test-cup"
ROOMS = [{"name": "Attic", "first": 1, "last": 2}, {"name": "Cellar <b>", "first": 3, "last": 3}]
PROGRAMME = [
    {"time": "00:15", "title": "Prizes"},
    {"time": "19:00", "title": "Doors"},
    {"time": "19:30", "round": 1},
    {"time": "20:20", "title": "Soup"},
    {"time": "20:45", "round": 2},
]
COUNT_STROKES = """() => {
    const { gong } = KeezenSound;
    window.strokes = [];
    KeezenSound.gong = (times) => { strokes.push(times); gong(times); };
    document.addEventListener("keezen:clock", ({ detail }) => { window.left = detail; });
}"""


def test_a_room_stands_wherever_somebody_looks_for_a_table(event, signed_in, api):
    assert api.patch(f"{API}/", {"rooms": ROOMS}, format="json").json()["rooms"] == ROOMS
    round_ = start_round(event, FOUR_TABLES)
    call_referee(round_.tables.get(number=3), BY)
    code = event.entries.get(number=5).code

    pages = [f"/t/{code}/", f"{AT}/referee/", "/e/test-cup/", "/e/test-cup/tables/", "/e/test-cup/screen/names/"]
    for page in pages:
        assert "Cellar &lt;b&gt;" in signed_in.get(page).text, page
    for paper in ("slips/1.pdf?first=3&last=3", "tables/1.pdf", "tables/1.pdf?order=name"):
        assert "Cellar <b>" in text_of(api.get(f"{API}/paper/{paper}")), paper
    assert "Attic" not in signed_in.get(f"/t/{code}/").text
    assert [each["room"] for each in api.get(f"{API}/rounds/1/").json()["tables"]] == [
        "Attic",
        "Attic",
        "Cellar <b>",
        "",
    ]
    assert api.get(f"/api/v1/teams/{code}/").json()["table"]["room"] == "Cellar <b>"
    assert api.get(f"{API}/queue/").json()[0]["room"] == "Cellar <b>"


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"rooms": [*ROOMS, {"name": "Bar", "first": 2, "last": 2}]}, "Table 2 is both in “Attic” and in “Bar”"),
        ({"rooms": [{"name": "Bar", "first": 5, "last": 2}]}, "comes before its first"),
        ({"programme": [*PROGRAMME, {"time": "20:00", "round": 3}]}, "Round 3 must start later than round 2"),
        ({"programme": [*PROGRAMME, {"time": "22:00", "round": 2}]}, "Round 2 is in the programme twice"),
        ({"programme": [{"time": "20:00"}]}, "either a round or a title"),
        ({"programme": [{"time": "25:00", "round": 1}]}, "time"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(event, api, settings, reason):
    answer = api.patch(f"{API}/", settings, format="json")
    assert answer.status_code == 400
    assert reason in answer.json()["detail"]


def test_the_programme_shows_what_follows_the_round_in_play(event, client):
    update_event(event, BY, programme=PROGRAMME)
    assert [each.title for each in still_to_come(event, 0)] == ["Doors", "Round 1", "Soup", "Round 2", "Prizes"]
    play_round(event)
    for page in (f"/t/{event.entries.first().code}/", "/e/test-cup/", "/e/test-cup/screen/"):
        text = client.get(page).text
        assert ("Soup" in text, "Doors" in text) == (True, False), page
    set_stages(event, BY, [{"format": "swiss", "rounds": 1}])
    assert [each.title for each in still_to_come(event, 1)] == ["Soup", "Prizes"]


def test_the_form_keeps_what_was_typed_and_what_somebody_else_changed(event, organiser, visit):
    page = visit(f"{AT}/hall/", PHONE, organiser)
    page.get_by_role("heading", name="Rooms and programme").click()
    page.get_by_label("Room 2", exact=True).fill("Attic")
    page.get_by_label("First table 2").fill("1")
    page.get_by_label("Round 1", exact=True).fill("19:30")
    update_event(event, BY, programme=[{"time": "20:20", "title": "Soup"}])
    press(page, "Save")
    expect(page.get_by_text("Line 1, Last table: This field is required.")).to_be_visible()
    assert_usable(page)
    page.get_by_label("Last table 1").fill("2")
    page.get_by_label("Last table 1").press("Enter")
    expect(page.get_by_text("The rooms and the programme are saved.")).to_be_visible()

    event.refresh_from_db()
    assert event.rooms == ROOMS[:1]
    assert event.programme == [{"time": "20:20", "title": "Soup"}, {"time": "19:30", "round": 1}]


def test_the_gong_strikes_once_at_five_minutes_and_three_times_at_time(event, visit):
    update_event(event, BY, gong=True)
    start_round(event)
    page = visit("/e/test-cup/screen/", PROJECTOR)
    page.evaluate(COUNT_STROKES)
    page.locator("main").click()
    expect(page.get_by_text("the gong stays silent")).to_be_hidden()

    def run_out_in(seconds):
        with changing(event, BY) as change:
            event.rounds.update(clock_ends_at=timezone.now() + timedelta(seconds=seconds))
            change.show()
        page.wait_for_function("seconds => seconds - 30 < window.left && window.left <= seconds", arg=seconds)
        return page.evaluate("strokes")

    assert run_out_in(400) == []
    assert run_out_in(300) == [1]
    assert run_out_in(200) == [1]
    assert run_out_in(0) == [1, 3]
    assert run_out_in(400) == run_out_in(100) == [1, 3], "a moment that is long past is not struck"
    update_event(event, BY, gong=False)
    assert run_out_in(0) == [1, 3]
