import html
import re
from dataclasses import asdict

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from referee.domain.cases.cases import attach_position
from referee.domain.logs import logs
from tests.helpers import BY, enter, make_event, make_organiser, points, slip, start_round
from tests.referee.cases.tables import MISCOUNT, dispute, lines, log_whole_game, penalise, rule, score, seen
from tournaments.permissions import STAFF_SESSION_KEY


def address(case, route="case"):
    return reverse(route, args=[case.event.slug, case.pk])


def link(page, words):
    return html.unescape(re.search(f'href="([^"]*)">{words}<', page.text)[1])


def panel(entry, table):
    return render_to_string("referee/cases/team_panel.html", {"entry": entry, "table": table})


def as_staff(event, role):
    client = Client()
    session = client.session
    session[STAFF_SESSION_KEY] = [event.staff.create(name=role, role=role).secret]
    session.save()
    return client


def test_the_case_page_opens_at_the_first_finding_and_explains_it(signed_in, table, case):
    logs.upload_log(table, BY, MISCOUNT)
    page = signed_in.get(address(case), headers={"Accept-Language": "nl"})
    assert page.context["move"] == 6
    assert "B0-B6 is 6 vooruit" in page.text


def test_a_rule_of_conduct_serves_as_the_reason(signed_in, table, case):
    offered = signed_in.get(address(case), {"rule": "warn"}).context["form"].fields["conduct"].choices
    laid_card = next(words for words, _label in offered if "must be played" in words)
    signed_in.post(f"{address(case)}?rule=warn", {"whom": "2.1", "conduct": laid_card, **asdict(seen(table))})
    assert list(case.rulings.values_list("reason", "player__name")) == [(laid_card, "Player 2a")]


def test_an_outdated_form_shows_the_conflict_keeps_what_was_typed_and_can_be_sent_again(signed_in, event, table, case):
    typed = {"score_1": "2", "score_2": "8", "reason": "Both signed this."}
    looked = asdict(seen(table))
    enter(table, 8, 2)
    page = signed_in.post(f"{address(case)}?rule=set-result", typed | looked)
    assert "The result has changed since you looked" in page.text
    assert "Both signed this." in page.text
    assert score(table) == (8, 2)
    hidden = {field.name: field.value() for field in page.context["form"].hidden_fields()}
    signed_in.post(f"{address(case)}?rule=set-result", typed | hidden)
    assert points(event)[2] == 26


def test_a_correction_from_an_outdated_page_does_not_land_on_another_move(signed_in, logged, case):
    looked = asdict(seen(logged))
    logs.undo_line(logged, BY, expected=None)
    page = signed_in.post(f"{address(case)}?rule=correct-log&move=8", {"lines": "B fold", "reason": "Seen.", **looked})
    assert "The move log has changed" in page.text
    assert "B fold" not in lines(logged)


def test_the_report_has_every_ruling_the_difference_with_the_log_and_the_positions(signed_in, table):
    log_whole_game(table)
    case = dispute(table, "<b>Wrong</b>", move=3)
    attach_position(case, BY, "A: A3", "Can A play a 2?", "Yes, A3-A5.")
    rule(case, "warn", "First thought.", entry=1)
    rule(case, "set-result", "Second thought.", slip=slip(table, 3, 2), supersedes=1)
    text = signed_in.get(address(case, "case-report")).text
    for words in ("&lt;b&gt;Wrong", "First thought.", "superseded by ruling 2", "differs from the move log", "A3-A5"):
        assert words in text
    assert text.count("data-board") == 2


@pytest.mark.parametrize(
    ("preset", "adapt", "sides"),
    [
        ("nk", {"seats": 8}, [[1], [2], [3], [4]]),
        ("singles", {"rules": "dog", "seats": 5}, [[1], [2], [3], [4], [5]]),
        ("singles", {"rules": "tock", "seats": 2}, [[1], [2]]),
        ("dog-qualifier", {}, [[1, 2], [3, 4]]),
        ("village-points", {}, [[1], [2]]),
    ],
)
def test_every_form_opens_for_other_rules_and_tables(signed_in, organiser, preset, adapt, sides):
    event = make_event(organiser, sides[-1][-1], preset, adapt=adapt)
    table = start_round(event, [sides]).tables.get()
    log_whole_game(table)
    case = dispute(table)
    offered = [kind for kind, _words in signed_in.get(address(case)).context["offered"]]
    assert ("adopt-log" in offered) == (preset != "village-points")
    for kind in offered:
        assert "Give this ruling" in signed_in.get(address(case), {"rule": kind}).text
    asked = {"seat": event.rules.letters[-1], "after": 30}
    assert "data-board" in signed_in.get(reverse("penalty", args=[event.slug, 1, 1]), asked).text


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"seat": "G"}, "Nobody sits at seat G"),
        ({"seat": "A", "after": "soon"}, "not a moment of this game"),
        ({"seat": "A", "after": 99}, "no move 99"),
    ],
)
def test_a_penalty_page_that_cannot_be_says_why(signed_in, event, logged, asked, words):
    assert words in signed_in.get(reverse("penalty", args=[event.slug, 1, 1]), asked, follow=True).text


def test_a_position_from_the_pocket_referee_becomes_a_penalty_in_its_case(signed_in, event, table, case):
    page = reverse("penalty", args=[event.slug, 1, 1]) + f"?seat=A&position=A:+A3+B9&case={case.pk}"
    assert "pawn on B9 goes back" in signed_in.get(page).text
    signed_in.post(page, {"whom": "1.2", **asdict(seen(table))})
    assert list(case.rulings.values_list("player__name", "square")) == [("Player 1b", "B9")]


def test_the_desk_may_open_a_case_but_only_a_referee_may_see_it(event, table):
    desk = as_staff(event, "desk")
    desk.post(reverse("new-case", args=[event.slug, 1, 1]), {"description": "The slip is not signed."})
    case = event.cases.get()
    assert desk.get(address(case)).status_code == 403
    assert as_staff(event, "referee").get(address(case)).status_code == 200


def test_a_case_is_not_found_through_another_event(case):
    other = make_organiser("Bert")
    client = Client()
    client.force_login(other)
    assert client.get(reverse("case", args=[make_event(other, name="Other").slug, case.pk])).status_code == 404


def test_the_queue_finds_a_table_by_its_number(signed_in, event, table):
    queue = reverse("referee-queue", args=[event.slug])
    found = signed_in.get(queue, {"table": 2, "round": 1, "for": "penalty"})
    assert found.url == reverse("penalty", args=[event.slug, 1, 2])
    assert "Round 1 has no table 9" in signed_in.get(queue, {"table": 9, "round": 1}).text


def test_both_teams_see_a_ruling_and_no_other_team_does(event, table):
    penalise(table, "A", effect="own", reason="Named a card.")
    shown = ["Named a card." in panel(event.entries.get(number=number), None) for number in (1, 2, 3)]
    assert shown == [True, True, False]


def test_a_code_works_only_at_its_own_table(event, logged):
    phone = Client(enforce_csrf_checks=True)
    code = event.entries.get(number=2).code
    for wrong in ([code, 1, 2], ["NOSUCHCODE", 1, 1]):
        assert phone.post(reverse("team-call", args=wrong)).status_code == 404
    phone.post(reverse("team-dispute", args=[code, 1, 1]), {"description": "That was an 8.", "move": 5})
    assert list(event.cases.values_list("entry__number", "move_text")) == [(2, "A 9 A0-A9")]


def test_the_accused_goes_along_to_the_pocket_referee_and_back_in_whatever_colour(signed_in, event, table):
    penalty = signed_in.get(reverse("penalty", args=[event.slug, 1, 1]), {"seat": "B"})
    pocket = signed_in.get(link(penalty, "Work it out in the pocket referee"))
    assert "A complaint that Player 2a started" in pocket.text
    assert pocket.context["question"].seat == "B"
    asked = pocket.context["kept"] | {"ask": "penalty", "seat": "A", "position": "A: A3 B9"}
    back = signed_in.get(link(signed_in.get(pocket.request["PATH_INFO"], asked), "Give this penalty"))
    assert (back.context["accused"].player.name, back.context["form"]["whom"].value()) == ("Player 2a", "2.1")


def test_a_position_without_an_accused_fills_in_nobody(signed_in, event, table):
    page = reverse("penalty", args=[event.slug, 1, 1]) + "?seat=A&position=A:+A3"
    assert signed_in.get(page).context["form"]["whom"].value() is None
    signed_in.post(page, asdict(seen(table)))
    assert not event.cases.exists()


def test_a_log_without_moves_does_not_push_the_pocket_referees_position_aside(table):
    logs.start_log(table, BY)
    assert penalise(table, "A", position="A: A3 B9").square == "B9"
    assert lines(table) == []
