import shutil
import subprocess

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from referee.domain.logs import logs
from tests.browser import PHONE, assert_usable
from tests.helpers import BY, enter, points
from tests.referee.cases.tables import dispute, lines, log_whole_game, penalise, rule


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.tap()


@pytest.fixture
def referee(visit, event, organiser):
    return lambda route, *where: visit(reverse(route, args=[event.slug, *where]), PHONE, organiser)


def test_a_penalty_is_upheld_in_each_of_its_cases(referee, logged):
    cases = [
        ("Player 2a", "B's pawn on B7 goes back", 1, "talk B B7"),
        ("Player 1b", "so partner A's pawn closest to home, on A9", 1, "talk C A9"),
        ("Player 2b", "recorded and has no effect", 0, "talk D"),
    ]
    for player, why, ringed, line in cases:
        page = referee("penalty", 1, 1)
        tap(page, player, "link")
        if line != "talk B B7":
            tap(page, "No, this is another discussion", "link")
        expect(page.locator("#outcome")).to_contain_text(why)
        expect(page.locator(".board-highlight")).to_have_count(ringed)
        tap(page, "Uphold the penalty")
        expect(page.get_by_text(f"{player} started a discussion.")).to_be_visible()
        assert lines(logged)[-1] == line
    assert_usable(page)


def test_a_complaint_about_an_earlier_moment_shows_what_it_breaks_and_is_applied_now(referee, logged):
    page = referee("penalty", 1, 1)
    tap(page, "Player 2a", "link")
    page.get_by_label("When?").select_option("4")
    tap(page, "Show")
    expect(page.locator("#outcome .warning")).to_contain_text("Move 6 B 5 B0-B5")
    expect(page.get_by_role("button", name="Uphold the penalty")).to_have_count(0)
    assert_usable(page)
    tap(page, "Apply it now instead", "link")
    expect(page.locator("#outcome")).to_contain_text("B7")

    logs.append_lines(logged, BY, ["A 3 A9-A12", "B 3 B7-B10"], expected=None)
    tap(page, "Uphold the penalty")
    expect(page.get_by_role("alert")).to_contain_text("The move log has changed")
    expect(page.locator("#outcome")).to_contain_text("B10")
    tap(page, "Uphold the penalty")
    expect(page.get_by_text("The penalty is upheld.")).to_be_visible()
    assert lines(logged)[-2:] == ["B 3 B7-B10", "talk B B10"]


def test_after_a_ruling_a_phone_shows_what_to_do_and_not_the_next_rulings(referee, logged):
    page = referee("case", penalise(logged, "B").case_id)
    page.get_by_role("link", name="Take this ruling back").press("Enter")
    page.get_by_label("Reason", exact=True).fill("It was about the coffee.")
    with page.expect_navigation():
        page.get_by_role("button", name="Take it back").press("Enter")
    expect(page.get_by_text("Ruling 1 is taken back.").first).to_be_in_viewport()


def test_a_slip_that_contradicts_its_log_goes_through_a_ruling_to_changed_standings(referee, visit, event, table):
    logged = log_whole_game(table)
    enter(table, *reversed(logged))
    winner = 1 if logged[0] == 8 else 2
    assert points(event)[winner] == 2 * min(logged)

    page = referee("referee-queue")
    expect(page.locator("#waiting")).to_contain_text("Log and result differ")
    tap(page, "Look into it")
    expect(page.get_by_text("The result differs from the move log.")).to_be_visible()
    tap(page, "Adopt the log's result", "link")
    page.get_by_label("Reason", exact=True).fill("The slip has the sides the wrong way round.")
    assert_usable(page)
    tap(page, "Give this ruling")
    tap(page, "Back to the queue", "link")
    expect(page.get_by_text("Nothing waits for a referee")).to_be_visible()

    leader = visit(reverse("standings", args=[event.slug]), PHONE).locator("tbody tr").first
    expect(leader).to_contain_text(f"Team {winner}")
    expect(leader).to_contain_text("26")


def test_a_team_calls_and_sees_the_penalty_at_a_table_without_a_log(referee, visit, event, table):
    queue = referee("referee-queue")
    phone = visit(reverse("team-page", args=[event.entries.get(number=1).code]), PHONE)
    tap(phone, "Call the referee")
    expect(phone.get_by_text("The referee has been called to table 1.")).to_be_visible()

    tap(queue, "I am on my way")
    expect(queue.get_by_text("Anna is on the way")).to_be_visible()
    assert_usable(queue)
    tap(queue, "Discussion penalty", "link")
    tap(queue, "Player 2b", "link")
    queue.get_by_label("The player's pawn closest to home").check()
    tap(queue, "Uphold the penalty")
    expect(phone.get_by_text("Player 2b started a discussion.")).to_be_visible(timeout=15_000)
    expect(phone.locator("#referee-panel[hx-trigger]")).to_have_count(0)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext, from poppler-utils")
def test_a_case_report_prints_its_heading_on_every_sheet(referee, table):
    case = dispute(table)
    for _ruling in range(12):
        rule(case, "warn", entry=1)
    pdf = referee("case-report", case.pk).pdf(prefer_css_page_size=True)
    sheets = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.split(b"\f")[
        :-1
    ]
    assert len(sheets) > 1
    assert all("Test cup · Case 1 · Round 1, table 1" in sheet.decode() for sheet in sheets)
