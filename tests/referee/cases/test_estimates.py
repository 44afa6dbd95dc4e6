"""What a fault, a penalty or a correction changed: referees see an estimate, and teams none during their game."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from games import engine
from games.percentages import percent
from referee.domain.cases.estimates import Estimates
from referee.domain.cases.evidence import Evidence
from referee.domain.logs import logs
from referee.domain.logs.watching import feature_table
from referee.domain.recording.pocket import attach_answer, which_pawn_goes_back
from referee.domain.recording.recording import give_link
from tests.browser import LAPTOP, PHONE, assert_usable
from tests.helpers import BY, enter
from tests.referee.cases.tables import dispute, fresh, log_whole_game, penalise, rule
from tournaments.domain.events.settings import update_event

BOARD = "A: A3 AH3 AH4; B: A13 BH3 BH4; C: C5 CH4; D: D5 DH4"
# A moves ten with a nine, and so captures a pawn that was nearly home.
CAPTURE = f"position {BOARD}\nA 9 A3-A13\n"


@pytest.fixture
def miscount(table):
    logs.upload_log(table, BY, CAPTURE)
    return dispute(table, move=2)


@pytest.fixture
def read(signed_in, api, event):
    """Gives a case's page, its report and its estimates in the API."""

    def read(case):
        page, report = (
            signed_in.get(reverse(name, args=[event.slug, case.pk])).text for name in ("case", "case-report")
        )
        return page, report, api.get(reverse("api-case", args=[event.slug, case.pk])).json()["estimates"]

    return read


def test_a_miscount_is_weighed_against_the_legal_move_alike_on_page_paper_and_api(read, miscount):
    page, report, estimates = read(miscount)
    estimate = estimates["moves"][-1]["estimate"]
    assert (estimate["team"], estimate["against"], estimate["instead"]) == ("Team 1", "legal-move", "A 9 A3-A12")
    told = f"raised the winning chances of Team 1 from {percent(estimate['without'])} to {percent(estimate['actual'])}"
    assert all(told in text and "They decide nothing" in text for text in (page, report))
    assert "The pawns are set as they stand on the table" in page
    assert [each["move"] for each in estimates["moves"]] == [1, 2]


def test_a_correction_gives_back_what_the_miscount_took_and_keeps_its_figures(read, table, miscount):
    fault = read(miscount)[2]["moves"][-1]["estimate"]
    rule(miscount, "correct-log", move=2, lines="A 9 A3-A12")
    page, _report, estimates = read(miscount)
    [given] = estimates["rulings"]
    assert given["estimate"]["without"] == pytest.approx(fault["actual"], abs=0.005)
    assert given["estimate"]["actual"] == pytest.approx(fault["without"], abs=0.005)
    assert given["estimate"]["text"] in page
    rule(miscount, "take-back", supersedes=1)
    assert read(miscount)[2]["rulings"] == [given]


@pytest.mark.parametrize("position", [None, BOARD])
def test_a_penalty_costs_what_was_foretold(read, signed_in, api, event, table, position):
    if position is None:
        logs.upload_log(table, BY, f"position {BOARD}\nA 9 A3-A12\n")
    asked = {"seat": "B"} | ({"position": position} if position else {})
    proposed = api.get(reverse("api-penalty", args=[event.slug, 1, 1]), asked).json()["estimate"]
    assert proposed["actual"] < proposed["without"]
    assert proposed["text"] in signed_in.get(reverse("penalty", args=[event.slug, 1, 1]), asked).text
    page, _report, estimates = read(penalise(table, "B", position=position).case)
    given = estimates["rulings"][0]["estimate"]
    assert given | {"text": ""} == proposed | {"text": ""}
    assert given["text"] in page


def test_an_estimate_follows_its_team_when_the_sides_of_the_log_are_swapped(read, table, miscount):
    rule(miscount, "correct-log", move=2, lines="A 9 A3-A12")
    [given] = read(miscount)[2]["rulings"]
    logs.swap_sides(table, BY, expected=None)
    [swapped] = read(miscount)[2]["rulings"]
    assert (given["estimate"]["team"], swapped["estimate"]["team"]) == ("Team 1", "Team 2")
    assert swapped["estimate"]["actual"] == given["estimate"]["actual"]


def test_a_corrected_line_that_no_longer_fits_the_rules_has_no_estimate(read, event, table, case):
    event.rules_options |= {"section": "18"}
    event.save()
    logs.upload_log(fresh(table), BY, "position A: A8\nA 8 A8-A17")
    rule(case, "correct-log", move=2, lines="A 7 A8-A15")
    event.rules_options |= {"section": "16"}
    event.save()
    page, _report, estimates = read(case)
    assert (estimates["rulings"], "There is no estimate" in page) == ([], True)


def test_a_penalty_without_a_position_says_that_it_has_no_estimate(read, table):
    page, _report, estimates = read(penalise(table, "B", effect="own").case)
    assert (estimates["rulings"], "There is no estimate" in page) == ([], True)


def test_only_the_referees_own_pocket_referee_gives_chances(read, signed_in, event, table):
    asked = {"ask": "penalty", "seat": "B", "position": BOARD}
    assert "this would take" in signed_in.get(reverse("event-pocket-referee", args=[event.slug]), asked).text
    assert "chances" not in Client().get(reverse("pocket-referee"), asked).text
    position = engine.parse_position(table.rules, BOARD)
    page, _report, estimates = read(
        attach_answer(table, BY, position, which_pawn_goes_back(table.rules, position, "B"))
    )
    assert f"B &amp; D {percent(estimates['positions'][0]['chances'][1])}" in page


@pytest.mark.parametrize(
    ("ending", "move", "words"),
    [("", 2, "where the log stops"), ("time", 3, "broken off for time"), ("B 5 C9-C14", 2, "the position is known")],
)
def test_a_game_that_was_broken_off_has_its_chances_at_that_point(read, table, case, ending, move, words):
    logs.upload_log(table, BY, CAPTURE + ending)
    page, report, estimates = read(case)
    assert estimates["broken_off"]["move"] == move
    assert 0 < (chance := estimates["broken_off"]["chances"][0]) < 1
    assert all(words in text and f"<strong>{percent(chance)}</strong> Team 1" in text for text in (page, report))


def test_a_game_that_was_won_is_not_broken_off(table):
    log_whole_game(table)
    assert Estimates(Evidence(fresh(table))).broken_off is None


@pytest.mark.parametrize(
    ("options", "accuracy", "words"),
    [({"five": "push"}, "approximate", "figures are approximate"), ({"win": "first"}, "absent", "cannot be estimated")],
)
def test_other_rules_are_told_how_far_the_figures_hold(read, signed_in, event, miscount, options, accuracy, words):
    event.rules_options |= options
    event.save()
    page, report, estimates = read(miscount)
    replay = signed_in.get(reverse("table-replay", args=[event.slug, 1, 1])).text
    assert (estimates["accuracy"], bool(estimates["moves"])) == (accuracy, accuracy != "absent")
    assert all(words in text for text in (page, report, replay))
    assert ("The way home" in replay) == (accuracy == "absent")


def test_players_and_the_public_get_no_chances_during_the_game(event, table, miscount):
    update_event(event, BY, public_replays=True)
    feature_table(table, BY, True)
    rule(miscount, "correct-log", move=2, lines="A 9 A3-A12")
    penalise(table, "B")
    code, link = event.entries.get(number=1).code, give_link(table, BY)
    pages = [
        *(reverse(route, args=[code]) for route in ("team-page", "api-team-cases")),
        *(reverse(route, args=[code, 1, 1]) for route in ("team-dispute", "team-referee")),
        *(reverse(route, args=[event.slug, 1, 1]) for route in ("public-replay", "api-live", "api-replay")),
        *(reverse(route, args=[link.code]) for route in ("record", "api-recording")),
        *(reverse(route, args=[event.slug, miscount.pk]) for route in ("case", "case-report", "api-case")),
    ]

    def with_chances():
        return [page for page in pages if re.search("chance|estimate", Client().get(page).text, re.IGNORECASE)]

    assert with_chances() == []
    enter(table, 8, 2)
    assert with_chances() == []  # the table is still recording
    logs.append_lines(table, BY, ["time"], expected=None)
    assert {pages[4], pages[6]} <= set(with_chances())


def test_the_report_that_teams_sign_prints_chances_only_after_their_game(visit, organiser, event, table, miscount):
    page = visit(reverse("case-report", args=[event.slug, miscount.pk]), PHONE, organiser)
    expect(page.get_by_text("this raised the winning chances of Team 1").first).to_be_visible()
    assert_usable(page)
    page.emulate_media(media="print")
    assert not re.search("%|chance", page.inner_text("main"))
    enter(table, 3, 3)
    page.reload()
    assert "this raised the winning chances" in page.inner_text("main")


def test_on_a_laptop_the_finding_and_its_estimate_stand_beside_the_board(visit, organiser, event, miscount):
    page = visit(reverse("case", args=[event.slug, miscount.pk]), LAPTOP, organiser)
    board, finding = (page.locator(card).bounding_box() for card in ("#board", "#board + .card:has(.estimate)"))
    assert finding["y"] == board["y"]
