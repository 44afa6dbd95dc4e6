import pytest
from django.db import connection
from rest_framework.test import APIClient

from games import engine
from games.log_text import join_lines
from games.running import running_game
from referee.domain.cases.calls import answer_call, open_call
from referee.domain.logs import logs
from referee.domain.recording.screen import upcoming_turns
from tests.helpers import enter
from tests.referee.recording.tables import add, address, drawn_table, logged, recorded_table

NEARLY_WON = "position A: AH1 AH2 AH3 AH4; B: BH4; C: B15 CH2 CH3 CH4"


def get(table, path="", **query):
    return APIClient().get(address(table, "api-recording") + path, query)


def post(table, path, **body):
    return APIClient().post(address(table, "api-recording") + path, body)


def write(table, line=None, **body):
    revision = logs.find_log(table).revision
    body = {"revision": revision, "key": f"key-{revision}", **body}
    return post(table, "lines/", line=line, **body) if line else post(table, "undo/", **body)


def test_a_recorded_line_is_stored_and_answered_with_the_next_players_cards(table):
    screen = write(table, "a h op").json()
    assert logged(table) == ["A K start"]
    assert (screen["turn"], [card["line"] for card in screen["cards"]]) == ("B", ["B A start", "B K start"])


def test_the_same_key_again_writes_nothing(table):
    answers = [write(table, "A fold", revision=1, key="once") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 200]
    assert logged(table) == ["A fold"]


def test_a_line_for_an_older_revision_is_refused_as_stale(table):
    add(table, "A K start")
    answer = write(table, "A fold", revision=1)
    assert (answer.status_code, answer.json()["code"]) == (409, "stale")
    assert logged(table) == ["A K start"]


def test_an_illegal_move_is_recorded_and_flagged_in_the_readers_language(table):
    add(table, "position A: A0")
    write(table, "A 9 A0-A10")
    screen = APIClient().get(address(table, "api-recording"), headers={"Accept-Language": "nl"}).json()
    message = "A0-A10 is 10 vooruit, maar met een 9 ga je 9 vooruit."
    assert screen["findings"] == [{"move": 2, "code": "illegal-move", "message": message}]
    assert screen["moments"][-1]["scene"]["pawns"] == {"A10": "A"}


@pytest.mark.parametrize("line", ["talk B", "A 9 Z0-Z9", "nonsense", '[Result "8-0"]', "A fold\ntalk B", "x" * 3000])
def test_a_penalty_or_an_unreadable_line_is_refused(table, line):
    assert write(table, line).status_code == 400
    assert logged(table) == []


def test_undo_takes_the_last_line_out_and_stays_in_the_history(table):
    write(table, "A fold")
    write(table)
    assert logged(table) == []
    assert [revision.kind for revision in logs.find_log(table).revisions.all()] == ["start", "line", "undo"]


def test_a_recorder_cannot_undo_a_penalty_but_may_repeat_the_undo_that_led_up_to_it(table):
    add(table, "talk B", "A fold")
    assert [write(table, revision=2, key="undo").status_code for _ in range(2)] == [200, 200]
    assert write(table).json()["code"] == "penalty"
    assert logged(table) == ["talk B"]


def test_a_poll_does_not_read_the_log_until_something_changes(table):
    known = get(table).json()["stamp"]
    url = address(table, "api-recording")
    asked = []
    with connection.execute_wrapper(lambda execute, sql, *rest: asked.append(sql) or execute(sql, *rest)):
        assert APIClient().get(url, {"known": known}).status_code == 204
    assert asked
    assert not any('"text"' in sql for sql in asked)
    add(table, "A fold")
    assert get(table, known=known).json()["changes"][-1]["line"] == "A fold"


def test_another_seats_cards_can_be_asked_for(table):
    assert get(table, seat="C").json()["cards"][0]["line"] == "C A start"
    assert get(table, seat="Z").status_code == 400


def test_a_seven_is_asked_for_part_by_part(table):
    add(table, "position A: A3 B1")
    assert get(table, "seven/", seat="A", card="7", parts="A3-A5").json() == {"line": "A 7 A3-A5 B1-B6"}
    for parts in ("A3-A12", "A4-A5", "A3<>B1", "?"):
        assert get(table, "seven/", seat="A", card="7", parts=parts).status_code == 400
    assert get(table, "seven/", seat="A", card="X", parts="A3-A5").status_code == 400


def test_the_recorder_sees_when_the_referee_is_on_the_way(table):
    assert post(table, "call/").json()["call"] == "called"
    answer_call(open_call(table), "Referee")
    assert get(table).json()["call"] == "coming"


def test_a_finished_log_is_reported_and_counts_once_the_desk_agrees(table):
    assert post(table, "report/", revision=1).json()["code"] == "incomplete"
    add(table, NEARLY_WON, "A A B15-CH1")
    assert get(table).json()["result"]["status"] == "unreported"
    assert post(table, "report/", revision=1).json()["code"] == "stale"
    assert post(table, "report/", revision=2).json()["result"]["status"] == "waiting"
    assert table.reports.get().slip == {"ended": "won", "pawns": {"1": 8, "2": 1}}
    enter(table, 8, 1)
    assert get(table).json()["result"]["status"] == "counted"


def test_a_report_that_differs_from_the_slip_sends_the_recorder_to_the_desk(table):
    add(table, NEARLY_WON, "A A B15-CH1")
    enter(table, 8, 2)
    assert post(table, "report/", revision=2).json()["result"]["status"] == "conflict"


def test_seating_starts_the_log_and_partners_may_change_places_but_sides_may_not(organiser):
    table = drawn_table(organiser)
    url = address(table, "api-recording-seating")
    assert get(table).json()["code"] == "no-log"
    drawn = APIClient().get(url).json()
    names = drawn["names"]
    for wrong in (
        {"names": names | {"A": names["B"], "B": names["A"]}},
        {"names": {"A": names["A"]}},
        {"colours": drawn["colours"] | {"A": "blue"}},
        {"colours": drawn["colours"] | {"A": "mauve"}},
        {"dealer": "E"},
    ):
        assert APIClient().put(url, drawn | wrong).status_code == 400
    wanted = drawn | {"names": names | {"A": names["C"], "C": names["A"]}, "dealer": "B"}
    for _ in range(2):
        screen = APIClient().put(url, wanted).json()
        assert (screen["revision"], screen["turn"], screen["names"]["A"]) == (1, "C", "Player 1b")
    assert APIClient().put(url, drawn).json()["code"] == "stale"


def test_a_replaced_link_stops_working_and_keeps_the_log(table, api):
    old = address(table, "api-recording")
    write(table, "A fold")
    url = f"/api/v1/events/{table.round.event.slug}/rounds/1/tables/1/recorder/"
    assert APIClient().get(url).status_code == 401
    assert api.post(url, {}).json() == api.get(url).json()
    new = api.post(url, {"replace": True}).json()["code"]
    assert APIClient().get(old).status_code == 404
    assert APIClient().get(f"/api/v1/recording/{new}/").json()["moves"] == 1
    assert new not in str(list(table.round.event.audit.values()))


def test_after_a_gap_the_next_player_is_guessed_and_a_deal_line_restores_the_turns(table):
    add(table, "A fold", "gap")
    assert (get(table).json()["turn"], get(table).json()["seat"]) == (None, "B")
    add(table, "C fold", "D K start", "A K start", "B K start")
    assert get(table).json()["seat"] == "D"
    assert write(table, "deal A 2").json()["turn"] == "B"


RULE_SETS = [
    engine.make_rules("keezen", 2),
    engine.make_rules("keezen", 8, {"deals": "draw"}),
    engine.make_rules("keezen-club", 5, {"turns": "anticlockwise"}),
    engine.make_rules("dog", 3),
    engine.make_rules("braendi", 6),
    engine.make_rules("tock", 4),
]


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_every_kind_of_line_of_a_game_is_taken_and_the_screen_knows_whose_turn_it_is(organiser, rules):
    game = engine.simulate(rules, 3, max_lines=30)
    table = recorded_table(organiser, rules, dealer=game.dealer)
    screen = get(table).json()
    for line in game.lines:
        assert line.kind == "time" or screen["seat"] == line.seat
        assert line.kind in ("play", "time", screen["moments"][-1]["when_stuck"])
        screen = write(table, str(line)).json()
    assert (screen["findings"], screen["result"]["ended"]) == ([], "time")
    assert post(table, "report/", revision=screen["revision"]).json()["result"]["status"] == "waiting"


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_the_turns_to_come_are_those_that_follow_until_somebody_folds(rules):
    steps = engine.step_through(engine.simulate(rules, 5, max_lines=200)).steps
    for count in range(1, len(steps) - 1, 3):
        game = running_game(join_lines(str(step.line) for step in steps[:count]), rules)
        coming = "".join(upcoming_turns(rules, game.moments[-1]))
        later = [step.line for step in steps[count : count + 30] if step.line.kind not in ("redraw", "time")]
        folds = [index for index, line in enumerate(later) if line.kind == "fold"]
        assert coming.startswith("".join(line.seat for line in later[: folds[0] + 1 if folds else None]))
