from django.test import Client
from django.urls import reverse

from referee.domain import logs
from referee.domain.recording import find_link
from tests.helpers import make_event, start_round
from tests.recording.tables import add, address, drawn_table
from tournaments.codes import show_code

SEATING = {
    "revision": 0,
    "dealer": "B",
    "viewer": "C",
    **{"name_A": "Player 1b", "name_B": "Player 2a", "name_C": "Player 1a", "name_D": "Player 2b"},
    **{"colour_A": "black", "colour_B": "red", "colour_C": "yellow", "colour_D": "green"},
}


def test_staff_make_show_and_replace_a_tables_link(event, signed_in):
    table = start_round(event).tables.first()
    url = reverse("recorder-link", args=[event.slug, 1, table.number])
    assert signed_in.get(url).status_code == 200
    assert find_link(table) is None
    first = signed_in.post(url, follow=True)
    code = find_link(table).code
    assert show_code(code) in first.text
    signed_in.post(url)
    assert find_link(table).code == code
    signed_in.post(url, {"replace": ""})
    assert Client().get(reverse("record", args=[code])).status_code == 404
    assert Client().get(url).status_code == 302


def test_a_table_with_empty_seats_is_told_why_it_gets_no_link(organiser, signed_in):
    alone = {"players_per_entry": 1, "options": {"teams": "no"}}
    event = make_event(organiser, 3, adapt=alone)
    table = start_round(event).tables.get()
    answer = signed_in.post(reverse("recorder-link", args=[event.slug, 1, 1]), follow=True)
    assert "for 4 players, and this table has 3" in answer.text
    assert find_link(table) is None


def test_a_typed_code_opens_the_table_in_any_case(table):
    typed = show_code(find_link(table).code).lower()
    answer = Client().get(reverse("record-code"), {"code": f" {typed} "}, follow=True)
    assert answer.redirect_chain[-1][0] == address(table)
    assert "no-store" in answer["Cache-Control"]
    assert "not known" in Client().get(reverse("record-code"), {"code": "abc"}).text


def test_a_new_link_asks_who_sits_where_and_writes_that_into_the_log(organiser):
    table = drawn_table(organiser)
    assert Client().get(address(table)).url == address(table, "record-seating")
    assert Client().post(address(table, "record-seating"), SEATING).url == address(table) + "?from=C"
    game = logs.find_log(table).game()
    assert (game.dealer, game.tags["A"], game.tags["Colours"][:7]) == ("B", "Player 1b", "A=black")


def test_seating_from_a_second_device_never_overwrites_a_running_log_unasked(table):
    add(table, "A fold")
    url = address(table, "record-seating")
    refused = Client().post(url, SEATING)
    assert "has just changed this log" in refused.text
    assert logs.find_log(table).game().dealer == "D"
    assert Client().post(url, SEATING | {"revision": refused.context["revision"]}).status_code == 302


def test_one_player_in_two_seats_is_refused_with_the_draw(organiser):
    table = drawn_table(organiser)
    answer = Client().post(address(table, "record-seating"), SEATING | {"name_C": "Player 1b"})
    assert "The draw has Player 1a + Player 1b at A + C." in answer.text
