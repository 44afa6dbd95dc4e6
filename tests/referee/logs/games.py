"""Simulated games and short made-up logs for the tests."""

from functools import cache

from games import engine
from referee.domain.logs import logs
from tests.helpers import BY

CLUB = engine.make_rules("keezen-club")
OPENING = "A K start\nB fold 2 3 5 9 Q\nC A start\nD fold\nA 9 A0-A9\n"
MISCOUNT = "# typed from the sheet\nA K start\nB fold\nC fold\nD fold\nA 9 A0-A10\n"


@cache
def whole_game(rules=CLUB, seed=1):
    """Its text, and the pawns home of each side."""
    game = engine.simulate(rules, seed)
    return engine.write(game), engine.replay(game).result


def upload(table, text):
    return logs.upload_log(table, BY, text).log


def status(table):
    table.refresh_from_db(fields=["verification"])
    return table.verification


def addresses(table):
    """Of the table's staff pages, its API and its public game."""
    slug, place = table.round.event.slug, f"rounds/{table.round.number}/tables/{table.number}/"
    return (
        f"/manage/{slug}/{place}",
        f"/api/v1/events/{slug}/{place}",
        f"/e/{slug}/games/{table.round.number}/{table.number}/",
    )
