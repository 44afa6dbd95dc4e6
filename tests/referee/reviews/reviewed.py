"""Short simulated games with a result, and where to read about them."""

from dataclasses import replace

from games import engine
from referee.domain.logs.logs import upload_log
from referee.domain.logs.verification import outcome
from referee.tasks import catch_up_reviews
from tests.helpers import BY
from tournaments.domain.results.results import record_result


def game_on_time(table, seed=1, lines=60):
    return engine.simulate(table.rules, seed, max_lines=lines)


def finish(table, game=None):
    """Gives the table the game's log and its result. The review is then owed."""
    game = game or game_on_time(table)
    log = upload_log(table, BY, engine.write(game)).log
    record_result(table, BY, outcome(table, engine.replay(game)))
    return log


def reviewed(table, game=None):
    log = finish(table, game)
    catch_up_reviews()
    log.refresh_from_db()
    return log


def with_unnoted_folds(game):
    return replace(game, lines=[line._replace(cards=()) if line.kind == "fold" else line for line in game.lines])


def own_page(table, side=0, page="review"):
    return f"/t/{table.sides[side].entries[0].code}/games/{table.round.number}/{table.number}/{page}/"


def own_route(table, side=0, route="review"):
    code = table.sides[side].entries[0].code
    return f"/api/v1/teams/{code}/rounds/{table.round.number}/tables/{table.number}/{route}/"


def public_page(table):
    return f"/e/{table.round.event.slug}/games/{table.round.number}/{table.number}/review/"


def public_route(table):
    return f"/api/v1/events/{table.round.event.slug}/rounds/{table.round.number}/tables/{table.number}/review/"
