import pytest

from games import engine
from referee.domain.cases.conduct import conduct_at
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.penalties import Complaint, assess, impossible_moves, uphold_penalty
from referee.domain.logs import logs
from tests.helpers import BY, make_event, start_round
from tests.referee.cases.tables import MISCOUNT, OPENING, dispute, first_table, fresh, lines, penalise, rule, seen
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.errors import BadInput, Conflict


@pytest.mark.parametrize(
    ("seat", "after", "effect", "line", "player"),
    [
        ("A", None, "own", "talk A A9", "Player 1a"),
        ("D", None, "partner", "talk D B7", "Player 2b"),
        ("B", 1, "none", "talk B", "Player 2a"),
    ],
)
def test_upholding_writes_the_penalty_into_the_log(event, logged, seat, after, effect, line, player):
    ruling = penalise(logged, seat, after)
    assert (ruling.effect, ruling.player.name, lines(logged)[ruling.move - 1]) == (effect, player, line)
    assert engine.replay(logs.find_log(logged).game()).verdict == "ok"
    assert not event.holds.exists()


def test_a_penalty_is_not_applied_while_the_recorder_has_moved_on(event, logged):
    looked = seen(logged)
    logs.append_lines(logged, BY, ["A 3 A9-A12"], expected=1)
    with pytest.raises(Conflict, match="log has changed"):
        uphold_penalty(logged, BY, Complaint("A"), looked)
    assert (lines(logged)[-1], event.cases.count()) == ("A 3 A9-A12", 0)


def test_an_earlier_penalty_that_makes_moves_impossible_names_them_and_is_refused(logged):
    assessment = assess(Evidence(logged), Complaint("B", after=4))
    assert [(later.move, str(later.line)) for later in assessment.impossible] == [(6, "B 5 B0-B5"), (8, "B 2 B5-B7")]
    with pytest.raises(Conflict, match="move 6 impossible"):
        penalise(logged, "B", after=4)


def test_an_earlier_penalty_goes_in_at_its_moment_if_that_pawn_never_moved_again(logged):
    penalise(logged, "A", after=5)
    assert lines(logged)[4:7] == ["A 9 A0-A9", "talk A A9", "B 5 B0-B5"]


def test_a_fault_that_was_there_already_is_not_blamed_on_the_penalty(table):
    logs.upload_log(table, BY, MISCOUNT)
    assert assess(Evidence(table), Complaint("A", after=5)).impossible == ()


def test_a_miscount_that_stood_becomes_impossible_without_its_pawn(table):
    logs.upload_log(table, BY, MISCOUNT)
    assert [later.move for later in assess(Evidence(table), Complaint("B", after=4)).impossible] == [6, 8]


@pytest.mark.parametrize(("preset", "seats"), [("keezen", 2), ("keezen", 8), ("dog", 5), ("braendi", 6), ("tock", 4)])
def test_no_move_is_called_impossible_exactly_when_the_log_still_verifies(preset, seats):
    game = engine.simulate(engine.make_rules(preset, seats), seed=2, max_lines=60)
    answers = set()
    for after in range(0, 60, 4):
        for seat in game.rules.letters:
            with_talk = [*game.lines[:after], engine.Line("talk", seat), *game.lines[after:]]
            findings = engine.replay(engine.Game(game.rules, with_talk, game.dealer)).findings
            found = impossible_moves(game, after, seat)
            assert [later.move + 1 for later in found[:1]] == [finding.line for finding in findings[:1]]
            answers.add(bool(found))
    assert answers == {True, False}


def test_no_pawn_goes_back_once_the_game_is_over(table):
    logs.upload_log(table, BY, OPENING + "time\n")
    with pytest.raises(Conflict, match="game was over"):
        penalise(table, "A")
    assert penalise(table, "A", after=8).square == "A9"


def test_without_a_log_the_referee_says_what_the_board_shows(table):
    with pytest.raises(BadInput, match="which pawn went back"):
        penalise(table, "C")
    ruling = penalise(table, "C", effect="partner")
    assert (ruling.player.name, ruling.effect, logs.find_log(table)) == ("Player 1b", "partner", None)


def test_without_a_log_a_position_decides_and_is_kept(table):
    ruling = penalise(table, "A", position="A: A3 D2 AH4", player=(2, 1))
    assert (ruling.player.name, ruling.square, ruling.position) == ("Player 2a", "D2", "A: A3 D2 AH4")


def test_a_player_alone_has_no_partner_to_lose_a_pawn(organiser):
    event = make_event(organiser, 3, "singles", adapt={"rules": "dog", "seats": 3})
    table = start_round(event, [[[1], [2], [3]]]).tables.get()
    with pytest.raises(BadInput):
        penalise(table, "C", effect="partner")
    with pytest.raises(BadInput, match="seat D"):
        penalise(table, "D", effect="own")
    logs.start_log(table, BY)
    assert (penalise(table, "C").square, penalise(table, "C").effect) == ("C0", "none")


def test_the_penalty_is_for_who_really_sits_there(event, table):
    substitute(event.entries.get(number=2), BY, 0, "Stand In", 1)
    logs.upload_log(table, BY, '[A "player 1b"]\n' + OPENING)
    assert penalise(fresh(table), "A").player.name == "Player 1b"
    assert penalise(fresh(table), "B").player.name == "Stand In"


def test_superseding_gives_the_pawn_back_only_if_play_has_not_gone_on(logged):
    rule(penalise(logged, "A").case, "stand", supersedes=1)
    assert lines(logged) == OPENING.splitlines()
    case = penalise(logged, "A").case
    logs.append_lines(logged, BY, ["A 3 A0-A3"], expected=None)
    rule(case, "stand", supersedes=1)
    assert lines(logged)[-2:] == ["talk A A9", "A 3 A0-A3"]


def test_earlier_penalties_and_warnings_are_in_view_at_the_next_table(event, table):
    logs.upload_log(table, BY, OPENING + "talk C\n")
    penalise(table, "A")
    rule(penalise(table, "B").case, "stand", supersedes=1)
    rule(dispute(table), "warn", entry=2)
    rule(dispute(table, "Again."), "warn", entry=1, player=2)
    for each in table.round.tables.with_details():
        rule(dispute(each), "forfeit", entry=each.sides[0].key)
    records = conduct_at(Evidence(first_table(event)))
    assert {record.person.player.name: (record.penalties, record.warnings) for record in records} == {
        "Player 1a": (1, 0),
        "Player 1b": (1, 1),
        "Player 2a": (0, 1),
        "Player 2b": (0, 1),
    }
