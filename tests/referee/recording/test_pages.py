import pytest
from django.test import Client
from django.urls import reverse

from games import engine
from referee.domain.logs import logs
from referee.domain.logs.verification import outcome
from referee.domain.logs.watching import feature_table
from referee.domain.recording.recording import find_link, give_link
from tests.helpers import BY, make_event, start_round
from tests.referee.recording.tables import add, address, drawn_table
from tournaments.codes import show_code
from tournaments.domain.results.results import record_result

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


@pytest.mark.parametrize(
    ("rules", "seats", "teams", "entries", "present"),
    [("keezen", 4, "no", 3, 3), ("tock", 4, "no", 2, 2), ("dog", 6, "no", 5, 5), ("braendi", 6, "yes", 2, 4)],
)
def test_a_smaller_table_is_recorded_and_verified_for_its_own_seats(
    organiser, signed_in, rules, seats, teams, entries, present
):
    game_rules = {"rules": rules, "seats": seats, "options": {"teams": teams}}
    event = make_event(organiser, entries, adapt=game_rules | {"players_per_entry": present // entries})
    table = start_round(event).tables.get()
    give_link(table, BY)
    seating = signed_in.get(address(table, "api-recording-seating")).json()
    assert len(seating["names"]) == present
    assert signed_in.get(address(table, "record-seating")).status_code == 200
    assert signed_in.put(address(table, "api-recording-seating"), seating, "application/json").status_code == 200
    assert signed_in.get(address(table)).context["rules"].seats == present

    game = engine.simulate(engine.make_rules(rules, present, event.rules_options), seed=1)
    logs.upload_log(table, BY, engine.write(game))
    record_result(table, BY, outcome(table, engine.replay(game)))
    table.refresh_from_db()
    assert table.verification == "verified"
    feature_table(table, BY, True)
    for route in ("table-log", "table-replay", "download-log", "penalty", "new-case", "public-replay"):
        assert signed_in.get(reverse(route, args=[event.slug, 1, 1])).status_code == 200, route


def test_a_table_too_small_for_its_game_is_told_why_it_gets_no_link(organiser, signed_in):
    alone = {"players_per_entry": 1, "rules": "braendi", "options": {"teams": "no"}}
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
