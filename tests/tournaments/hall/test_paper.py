import html
import re
from datetime import UTC, datetime

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games import engine
from tests.helpers import BY, draft_round, make_event, play_round, start_round
from tournaments.codes import read_code, show_code
from tournaments.domain.entries.attendance import set_withdrawn, substitute
from tournaments.domain.rounds.publishing import discard_draft, take_back_round
from tournaments.permissions import STAFF_SESSION_KEY
from tournaments.templatetags.keezen import qr_code
from tournaments.views.hall import paper

PAPER = "/manage/test-cup/paper"


def printed_codes(page):
    return re.findall(r'<b class="code">(.*?)</b>', page)


def test_a_slip_has_its_teams_their_players_the_dealer_and_its_code(event, signed_in):
    table = start_round(event, [[[7], [2]], [[1], [3]], [[4], [5]], [[6], [8]]]).tables.get(number=1)
    slip = signed_in.get(f"{PAPER}/slips/1/?first=1&last=1").text
    assert re.findall(r"Team \d", slip) == ["Team 7", "Team 2"]
    assert "Player 7a &amp; Player 7b" in slip
    assert "No. 7 deals first." in slip
    assert printed_codes(slip) == [show_code(table.code)]
    assert qr_code(f"http://testserver{reverse('slip-code', args=[table.code])}") in slip


def test_a_slip_names_the_substitute_of_that_round(event, signed_in):
    entry = event.entries.get(number=1)
    substitute(entry, BY, 0, "Truus", 1, 1)
    play_round(event)
    start_round(event)
    assert "Truus &amp; Player 1b" in signed_in.get(f"{PAPER}/slips/1/").text
    assert "Truus" not in signed_in.get(f"{PAPER}/slips/2/").text


def test_a_slip_asks_for_points_where_those_are_entered(organiser, signed_in):
    make_event(organiser, 4, "village-points")
    blank = signed_in.get(f"{PAPER}/slips/").text
    assert (blank.count("Points"), blank.count("Pawns home")) == (4, 0)


def test_slips_printed_before_a_redraw_are_refused_at_the_desk(event, signed_in):
    def statuses(codes):
        return {signed_in.get(reverse("slip-code", args=[read_code(code)]), follow=True).status_code for code in codes}

    round_ = start_round(event)
    old = printed_codes(signed_in.get(f"{PAPER}/slips/1/").text)
    assert statuses(old) == {200}
    take_back_round(round_, BY)
    discard_draft(round_, BY)
    start_round(event, seed=99)
    assert statuses(old) == {404}
    assert statuses(printed_codes(signed_in.get(f"{PAPER}/slips/1/").text)) == {200}


def test_a_draft_can_be_printed_with_a_warning(event, signed_in):
    draft_round(event)
    assert "still a draft" in signed_in.get(f"{PAPER}/slips/1/").text
    assert "Tables for round 1 (Draft)" in signed_in.get(f"{PAPER}/tables/1/").text


def test_a_card_leads_to_its_teams_page_and_a_team_that_withdrew_gets_none(event, signed_in):
    set_withdrawn(event.entries.get(number=8), BY)
    page = signed_in.get(f"{PAPER}/cards/").text
    codes = [entry.code for entry in event.entries.exclude(number=8)]
    assert printed_codes(page) == [show_code(code) for code in codes]
    assert qr_code(f"http://testserver{reverse('team-page', args=[codes[0]])}") in page
    assert f"http://testserver{reverse('enter-code')}<" in page


@pytest.mark.parametrize(("role", "status"), [("desk", 200), ("referee", 403)])
def test_only_the_desk_prints_cards(event, role, status):
    client = Client()
    session = client.session
    session[STAFF_SESSION_KEY] = [event.staff.create(name="Kees", role=role).secret]
    session.save()
    assert client.get(f"{PAPER}/cards/").status_code == status
    assert ("/paper/cards/" in client.get(f"{PAPER}/").text) == (status == 200)


def test_too_much_for_one_print_job_comes_in_parts_that_leave_nothing_out(event, signed_in, monkeypatch):
    monkeypatch.setattr(paper, "MOST_AT_ONCE", 5)
    first = signed_in.get(f"{PAPER}/cards/").text
    rest = signed_in.get(f"{PAPER}/cards/" + re.search(r'href="(\?first=\d+)"', first)[1]).text
    assert printed_codes(first) + printed_codes(rest) == [show_code(entry.code) for entry in event.entries.all()]
    assert "?first=" not in rest


@pytest.mark.parametrize(
    ("query", "sheets"),
    [("", 4), ("first=3", 2), ("first=9", 1), ("last=12", 12), ("first=5&last=2", 0), ("last=x", 0)],
)
def test_table_numbers_cover_the_hall_unless_others_are_asked_for(event, signed_in, query, sheets):
    assert signed_in.get(f"{PAPER}/table-numbers/?{query}").text.count('class="sheet') == sheets


def test_certificates_are_for_the_prize_winners_or_for_all_who_stayed(event, signed_in):
    for _ in range(3):
        play_round(event)
    set_withdrawn(event.entries.get(number=8), BY)
    everyone = re.findall(r"Team (\d)", signed_in.get(f"{PAPER}/certificates/?everyone").text)
    assert sorted(everyone) == list("1234567")
    assert re.findall(r"Team (\d)", signed_in.get(f"{PAPER}/certificates/").text) == everyone[:3]


def test_on_a_utc_server_a_printout_has_the_events_own_time(event, signed_in, settings, monkeypatch):
    settings.TIME_ZONE = "UTC"
    play_round(event)
    monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 10, 24, 22, 30, tzinfo=UTC))
    assert "25 October 2020 00:30" in signed_in.get(f"{PAPER}/standings/").text


@pytest.mark.parametrize("language", ["en", "nl"])
def test_the_examples_on_the_move_log_sheet_are_real_notation(event, signed_in, language):
    page = signed_in.get(f"{PAPER}/move-log/", headers={"Accept-Language": language}).text
    examples = list(map(html.unescape, re.findall("<dt>(.*?)</dt>", page)))
    boards = ["A: A0", "A: A0 C2", "A: A9", "A: A0 A9", "A: A5; C: C3", "A: AH4", "A: A0", "A: A0", "A: A0"]

    def meaning(board, example):
        text = f'[Dealer "D"]\nposition {board}\n{example}'
        return str(engine.expand(next(engine.read(text, short=True))).lines[-1])

    assert [meaning(*each) for each in zip(boards, examples, strict=True)] == [
        *("A 9 A0-A9", "A 9 C2-C11", "A K start", "A 7 A9-A12 A0-A4", "A J A5<>C3"),
        *("A fold 2 3 Q", "A 9 A0-A10", "talk A", "time"),
    ]


def test_the_move_log_sheet_holds_a_usual_game_on_one_page_and_a_larger_table_gets_more(event, signed_in):
    page = signed_in.get(f"{PAPER}/move-log/").text
    lengths = sorted(len(engine.simulate(event.rules, seed).lines) for seed in range(10))
    assert (page.count("sheet log-sheet"), page.count("data-board")) == (1, 1)
    assert f"<p>{lengths[7]}</p>" in page
    for asked, sheets in {"sheets=2": 2, "sheets=99": 4, "seats=8": 2, "seats=99&sheets=x": 1}.items():
        assert signed_in.get(f"{PAPER}/move-log/?{asked}").text.count("sheet log-sheet") == sheets
