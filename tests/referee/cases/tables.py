"""Made-up tables and logs to rule on."""

from functools import cache

from games import engine
from referee.domain.cases.cases import open_case
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.penalties import Complaint, uphold_penalty
from referee.domain.cases.rulings import Order, give_ruling
from referee.domain.logs import logs
from tests.helpers import BY, start_round
from tournaments.web.lookup import find_table

# A has pawns on A9 and A0, and B on B7; C and D have none out. It is A's turn.
OPENING = "A K start\nB A start\nC fold\nD fold\nA 9 A0-A9\nB 5 B0-B5\nA K start\nB 2 B5-B7\n"
# B moves six with a five in move 6.
MISCOUNT = OPENING.replace("B0-B5", "B0-B6").replace("B5-B7", "B6-B8")


def first_table(event):
    """Teams 1 and 2 at table 1 of a new round."""
    round_ = start_round(event, [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]])
    return find_table(event, round_.number, 1)


def fresh(table):
    return find_table(table.round.event, table.round.number, table.number)


def seen(table):
    return Evidence(fresh(table)).seen


def dispute(table, description="They counted wrongly.", **options):
    return open_case(table, BY, description, **options)


def rule(case, kind, reason="As seen at the table.", **order):
    return give_ruling(case, BY, Order(kind, reason, **order), seen(case.table))


def penalise(table, seat, after=None, position=None, **options):
    return uphold_penalty(table, BY, Complaint(seat, after, position), seen(table), **options)


def lines(table):
    return [str(line) for line in logs.find_log(table).game().lines]


def score(table):
    result = fresh(table).result
    return result and tuple(result.as_slip.pawns.values())


@cache
def _whole_game(rules):
    game = engine.simulate(rules, seed=1)
    return engine.write(game), engine.replay(game).result


def log_whole_game(table):
    """Gives the pawns home of a simulated game, in seat order."""
    text, result = _whole_game(table.round.event.rules)
    logs.upload_log(table, BY, text)
    return result
