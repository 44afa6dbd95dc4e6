"""What each printout says, and who gets it."""

import re
from datetime import UTC, datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from games import engine
from tests.helpers import BY, draft_round, make_event, play_round, start_round
from tests.pdfs import pages_of, scanned, text_of
from tests.test_every_route import client_for
from tournaments.codes import read_code, show_code
from tournaments.domain.entries.attendance import set_withdrawn, substitute
from tournaments.domain.hall.paper import printout
from tournaments.domain.hall.prize_giving import hold_standings
from tournaments.domain.rounds.publishing import discard_draft, take_back_round

PAPER = "/manage/test-cup/paper"
API = "/api/v1/events/test-cup/paper"


def printed_codes(response):
    return re.findall(r"\b[A-Z\d]{5}-[A-Z\d]{5}\b", text_of(response))


def link(page, ending):
    """The first address on a page that has this in it."""
    return re.search(rf'(?:href|src)="([^"]*{re.escape(ending)}[^"]*)"', page.text)[1].replace("&amp;", "&")


@pytest.mark.parametrize(
    "name", ["slips", "slips/1", "tables/1", "cards", "table-numbers", "standings", "certificates", "move-log"]
)
def test_a_page_shows_the_first_sheet_and_leads_to_the_pdf_that_the_api_gives(event, signed_in, api, name):
    play_round(event)
    page = signed_in.get(f"{PAPER}/{name}/")
    assert signed_in.get(link(page, f"{name}.png")).content.startswith(b"\x89PNG")
    pdf = signed_in.get(link(page, f"{name}.pdf"))
    assert re.search(rf"\b{len(pages_of(pdf.content))} sheets? of A4", page.text)
    by_api = api.get(f"{API}/{name}.pdf", headers={"Accept": "application/pdf"})
    clock = re.compile(r"\d\d:\d\d")
    assert clock.sub("", text_of(by_api)) == clock.sub("", text_of(pdf))
    for answer in (pdf, by_api):
        assert answer["Content-Type"] == "application/pdf"
        assert re.fullmatch(r'inline; filename="test-cup-[-\w]+\.pdf"', answer["Content-Disposition"])
        assert "no-store" in answer["Cache-Control"]


def test_with_nothing_to_print_the_page_and_the_api_say_so(event, signed_in, api):
    page = signed_in.get(f"{PAPER}/standings.pdf", follow=True).text
    assert "nothing to print here yet" in page
    assert "standings.p" not in page
    refused = api.get(f"{API}/standings.pdf")
    assert (refused.status_code, refused.json()["code"]) == (409, "nothing-to-print")


@pytest.mark.parametrize("asked", ["cards.pdf?first=x", "tables/1.pdf?order=age", "move-log.pdf?sheets=5"])
def test_the_api_names_a_wrong_option(event, api, asked):
    start_round(event)
    assert list(api.get(f"{API}/{asked}").json()["fields"]) == re.findall(r"(\w+)=", asked)


def test_a_slip_has_its_teams_their_players_the_dealer_and_its_code(event, signed_in):
    table = start_round(event, [[[7], [2]], [[1], [3]], [[4], [5]], [[6], [8]]]).tables.get(number=1)
    slip = signed_in.get(f"{PAPER}/slips/1.pdf?first=1&last=1")
    assert re.findall(r"Team \d", text_of(slip)) == ["Team 7", "Team 2"]
    assert "Player 7a & Player 7b" in text_of(slip)
    assert "No. 7 deals first." in text_of(slip)
    assert printed_codes(slip) == [show_code(table.code)]
    sheet = signed_in.get(f"{PAPER}/slips/1.png?first=1&last=1").content
    assert f"http://testserver{reverse('slip-code', args=[table.code])}" in scanned(sheet)


def test_a_slip_names_the_substitute_of_that_round(event, signed_in):
    entry = event.entries.get(number=1)
    substitute(entry, BY, 0, "Truus", 1, 1)
    play_round(event)
    start_round(event)
    assert "Truus & Player 1b" in text_of(signed_in.get(f"{PAPER}/slips/1.pdf"))
    assert "Truus" not in text_of(signed_in.get(f"{PAPER}/slips/2.pdf"))


def test_a_slip_asks_for_points_where_those_are_entered(organiser, signed_in):
    make_event(organiser, 4, "village-points")
    blank = text_of(signed_in.get(f"{PAPER}/slips.pdf"))
    assert (blank.count("Points"), blank.count("Pawns home")) == (4, 0)


def test_slips_printed_before_a_redraw_are_refused_at_the_desk(event, signed_in):
    def statuses(codes):
        return {signed_in.get(reverse("slip-code", args=[read_code(code)]), follow=True).status_code for code in codes}

    round_ = start_round(event)
    old = printed_codes(signed_in.get(f"{PAPER}/slips/1.pdf"))
    assert statuses(old) == {200}
    take_back_round(round_, BY)
    discard_draft(round_, BY)
    start_round(event, seed=99)
    assert statuses(old) == {404}
    assert statuses(printed_codes(signed_in.get(f"{PAPER}/slips/1.pdf"))) == {200}


def test_a_draft_can_be_printed_with_a_warning(event, signed_in):
    draft_round(event)
    assert "still a draft" in signed_in.get(f"{PAPER}/slips/1/").text
    assert "Tables for round 1 (Draft)" in text_of(signed_in.get(f"{PAPER}/tables/1.pdf"))


def test_the_button_for_slips_skips_their_page_unless_that_has_a_warning(event, signed_in):
    def is_direct(**headers):
        return "slips/1.pdf" in signed_in.get(f"{PAPER}/", headers=headers).text

    round_ = start_round(event)
    assert is_direct()
    assert not is_direct(host="127.0.0.1:8000")
    take_back_round(round_, BY)
    assert not is_direct()


def test_the_table_list_comes_by_table_or_by_number_and_names_the_bye(organiser, signed_in):
    event = make_event(organiser, 5)
    round_ = start_round(event)
    seated = [(table.number, side.key) for table in round_.tables.with_details() for side in table.sides]
    (bye,) = (entry.number for entry in round_.byes)
    by_table = text_of(signed_in.get(f"{PAPER}/tables/1.pdf"))
    assert re.findall(r"Team (\d)", by_table) == [str(entry) for _table, entry in [*seated, ("Bye", bye)]]
    by_number = text_of(signed_in.get(link(signed_in.get(f"{PAPER}/tables/1/?order=number"), ".pdf")))
    expected = sorted((str(entry), str(table)) for table, entry in [*seated, ("Bye", bye)])
    assert re.findall(r"Team (\d) (\w+)", by_number) == expected


def test_held_standings_are_printed_for_staff_with_a_warning(event, signed_in, api, client):
    play_round(event)
    hold_standings(event, BY)
    assert "a secret until the prize-giving" in signed_in.get(f"{PAPER}/standings/").text
    rows = api.get("/api/v1/events/test-cup/standings/").json()["rows"]
    printed = re.findall(r"(\d) (\d) Team \d (\d+)", text_of(signed_in.get(f"{PAPER}/standings.pdf")))
    assert [tuple(map(int, row)) for row in printed] == [(row["rank"], row["entry"], row["points"]) for row in rows]
    assert client.get(f"{API}/standings.pdf").status_code == 401


def test_a_card_leads_to_its_teams_page_and_a_team_that_withdrew_gets_none(event, signed_in):
    set_withdrawn(event.entries.get(number=8), BY)
    cards = signed_in.get(f"{PAPER}/cards.pdf")
    codes = [entry.code for entry in event.entries.exclude(number=8)]
    assert printed_codes(cards) == [show_code(code) for code in codes]
    addresses = {f"http://testserver{reverse('team-page', args=[code])}" for code in codes}
    assert scanned(signed_in.get(f"{PAPER}/cards.png").content) == addresses
    assert f"http://testserver{reverse('enter-code')} " in text_of(cards)


def test_one_card_is_printed_from_its_own_page(event, signed_in):
    page = signed_in.get(reverse("entry-card", args=[event.slug, 3]))
    assert printed_codes(signed_in.get(link(page, "cards.pdf"))) == [show_code(event.entries.get(number=3).code)]


@pytest.mark.parametrize(("role", "status"), [("desk", 200), ("referee", 403)])
def test_only_the_desk_prints_cards(event, role, status):
    client, api = client_for(staff=event.staff.create(name="Kees", role=role))
    assert {client.get(f"{PAPER}/cards{ending}").status_code for ending in ("/", ".pdf", ".png")} == {status}
    assert api.get(f"{API}/cards.pdf").status_code == status
    assert ("/paper/cards/" in client.get(f"{PAPER}/").text) == (status == 200)


def test_too_much_for_one_pdf_comes_in_parts_that_leave_nothing_out(event, signed_in, api, monkeypatch):
    monkeypatch.setattr(printout, "MOST_AT_ONCE", 5)
    first = signed_in.get(f"{PAPER}/cards.pdf", follow=True)
    rest = signed_in.get(f"{PAPER}/cards/" + link(first, "?first="))
    printed = [code for page in (first, rest) for code in printed_codes(signed_in.get(link(page, "cards.pdf")))]
    assert printed == [show_code(entry.code) for entry in event.entries.all()]
    assert "too much" not in rest.text
    assert "Ask for the numbers up to 5" in api.get(f"{API}/cards.pdf").json()["detail"]


@pytest.mark.parametrize(
    ("query", "sheets"),
    [("", 4), ("first=3", 2), ("first=9", 1), ("last=12", 12), ("first=5&last=2", 0), ("last=x", 0)],
)
def test_table_numbers_cover_the_hall_unless_others_are_asked_for(event, signed_in, query, sheets):
    answer = signed_in.get(f"{PAPER}/table-numbers.pdf?{query}")
    assert (len(pages_of(answer.content)) if answer.status_code == 200 else 0) == sheets


def test_certificates_are_for_the_prize_winners_or_for_all_who_stayed(event, signed_in, api):
    for _ in range(3):
        play_round(event)
    set_withdrawn(event.entries.get(number=8), BY)
    everyone = re.findall(
        r"Team (\d)", text_of(signed_in.get(link(signed_in.get(f"{PAPER}/certificates/?everyone"), ".pdf")))
    )
    assert sorted(everyone) == list("1234567")
    assert re.findall(r"Team (\d)", text_of(signed_in.get(f"{PAPER}/certificates.pdf"))) == everyone[:3]
    assert re.findall(r"Team (\d)", text_of(api.get(f"{API}/certificates.pdf?everyone=true&first=6"))) == everyone[5:]


def test_on_a_utc_server_a_printout_has_the_events_own_time(event, signed_in, settings, monkeypatch):
    settings.TIME_ZONE = "UTC"
    play_round(event)
    monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 10, 24, 22, 30, tzinfo=UTC))
    assert "25 October 2020 00:30" in text_of(signed_in.get(f"{PAPER}/standings.pdf"))


@pytest.mark.parametrize("language", ["en", "nl"])
def test_the_examples_on_the_move_log_sheet_are_real_notation(event, signed_in, language):
    page = signed_in.get(f"{PAPER}/move-log/", headers={"Accept-Language": language})
    examples = [example for example, _meaning in page.context["printout"].data["key"]]
    printed = text_of(signed_in.get(link(page, ".pdf"), headers={"Accept-Language": language}))
    assert [example for example in examples if example not in printed] == []
    boards = ["A: A0", "A: A0 C2", "A: A9", "A: A0 A9", "A: A5; C: C3", "A: AH4", "A: A0", "A: A0", "A: A0"]

    def meaning(board, example):
        text = f'[Dealer "D"]\nposition {board}\n{example}'
        return str(engine.expand(next(engine.read(text, short=True))).lines[-1])

    assert [meaning(*each) for each in zip(boards, examples, strict=True)] == [
        *("A 9 A0-A9", "A 9 C2-C11", "A K start", "A 7 A9-A12 A0-A4", "A J A5<>C3"),
        *("A fold 2 3 Q", "A 9 A0-A10", "talk A", "time"),
    ]


def test_the_move_log_sheet_holds_a_usual_game_on_one_page_and_a_larger_table_gets_more(event, signed_in):
    (sheet,) = pages_of(signed_in.get(f"{PAPER}/move-log.pdf").content)
    lengths = sorted(len(engine.simulate(event.rules, seed).lines) for seed in range(10))
    assert {"A0", "D0", str(lengths[7])} <= set(sheet.split())
    for asked, sheets in {"sheets=2": 2, "sheets=99": 4, "seats=8": 2, "seats=99&sheets=x": 1}.items():
        assert len(pages_of(signed_in.get(f"{PAPER}/move-log.pdf?{asked}").content)) == sheets
