"""The pages that an evening depends on, in Safari's engine."""

import re

import pytest
from django.urls import reverse

from referee.domain.recording.self_recording import join_recording
from tests.browser import PHONE, PROJECTOR
from tests.helpers import BY, FOUR_TABLES, slip, start_round
from tests.referee.recording.tables import address, logged, recorded_table, unrecorded_table
from tests.tournaments.face.faces import give_face
from tests.tournaments.hall.halls import full_hall
from tests.tournaments.hall.screens import CUT_NAMES, OLD_PROJECTOR, ROWS_IN_VIEW
from tournaments.domain.hall.clock import start_clock
from tournaments.domain.results.phone_reports import submit_report
from tournaments.models import Event

# From the next page on, the test turns the pages itself.
STEER_PAGES = """(() => {
    const { setTimeout } = window;
    window.setTimeout = (act, ms) => (ms === 8000 ? void (window.turnPage = act) : setTimeout(act, ms));
})()"""


def pawns(table):
    table.refresh_from_db()
    return table.result and [table.result.as_slip.pawns[side.key] for side in table.sides]


@pytest.mark.parametrize(("teams", "size"), [(25, PROJECTOR), (60, OLD_PROJECTOR)])
def test_the_projector_pages_through_every_team_with_its_whole_name(organiser, webkit, teams, size):
    event = full_hall(organiser, teams)
    start_round(event)
    give_face(event)
    webkit.open(f"/e/{event.slug}/screen/numbers/", size)
    webkit.evaluate(STEER_PAGES)
    webkit.until(lambda: webkit.evaluate("'turnPage' in window"), "the page is never turned")
    seen = []
    for _ in range(int(webkit.text("[data-page]").split("/")[1])):
        seen += webkit.evaluate(f"({ROWS_IN_VIEW})()")
        webkit.evaluate("turnPage()")
    assert sorted(seen) == list(range(1, teams + 1))
    assert webkit.evaluate(f"({CUT_NAMES})()") == []
    assert webkit.evaluate("[...document.images].every((each) => each.getBoundingClientRect().bottom <= innerHeight)")


def test_the_desk_saves_a_slip_and_stops_at_a_correction(event, organiser, webkit):
    first, second, *_ = start_round(event, FOUR_TABLES).tables.all()
    webkit.open("/manage/test-cup/desk/", account=organiser)
    webkit.type("1\n8\n5\n")
    webkit.says("#saved", "Table 1 saved.")
    assert pawns(first) == [8, 5]

    webkit.type("1\n3\n8\n")
    webkit.says("#stopped", "Correct the result")
    webkit.type("2\n8\n2\n\n")
    webkit.says("#unsaved", "2: 8 – 2")
    assert (pawns(first), pawns(second)) == ([8, 5], None)

    webkit.find("#stopped [name=reason]").send_keys("The sides were mixed up")
    webkit.press("Correct the result")
    webkit.press("Save these slips")
    webkit.says("#saved", "Table 2 saved.")
    assert (pawns(first), pawns(second)) == ([3, 8], [8, 2])


def test_the_recorder_saves_a_move_and_opens_its_menu(organiser, webkit):
    table = recorded_table(organiser, lines=["position A: A3 C3"])
    webkit.open(address(table), PHONE)
    webkit.click('[data-card="9"]')
    webkit.click("[data-choice]:first-child")
    webkit.until(lambda: logged(table)[1:] == ["A 9 A3-A12"], "the move is not saved")
    webkit.click('[data-do="openMenu"]')
    webkit.says("#menu", "A3")


def test_players_tap_keys_that_are_turned(organiser, webkit):
    table = unrecorded_table(organiser)
    webkit.open(reverse("record", args=[join_recording(table, None).code]), PHONE)
    webkit.click('[data-card="K"]')
    webkit.until(lambda: logged(table) == ["B K start"], "the move is not saved")
    webkit.says("#last", "king")


def test_a_teams_page_shows_the_clock_and_confirms_a_score(event, webkit):
    table = start_round(event, FOUR_TABLES).tables.get(number=1)
    start_clock(table.round, BY)
    webkit.open(reverse("team-page", args=[event.entries.get(number=1).code]), PHONE)
    webkit.says(".your-table", "Table 1")
    assert webkit.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    webkit.until(lambda: re.fullmatch(r"\d+:\d\d", webkit.text("[data-digits]")), "the clock does not run")

    submit_report(table, "#2", slip(table, 8, 3), event.entries.get(number=2))
    webkit.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    webkit.press("Yes, that is right")
    webkit.says("#now", "The result counts")
    assert pawns(table) == [8, 3]


def test_deleting_an_event_asks_first(event, organiser, webkit):
    webkit.open("/manage/test-cup/settings/", account=organiser)
    webkit.press("Delete")
    question = webkit.until(lambda: webkit.driver.switch_to.alert)
    assert question.text == "Delete this event for good?"
    question.dismiss()
    webkit.driver.refresh()
    assert Event.objects.filter(pk=event.pk).exists()
