from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django import template

from games.engine import Rules
from referee.domain.logs import find_log
from referee.domain.watching import replay_of
from tournaments.models import Table

register = template.Library()


@register.inclusion_tag("referee/logs/moment.html")
def log_moment(table: Table, move: int | None = None, revision: int | None = None) -> dict[str, Any]:
    """For staff: the board and the explanation at one move, by default the first finding. Needs games/board.css."""
    log = find_log(table)
    if log is None:
        return {}
    replay = replay_of(log, revision or None)
    moment = replay.moment(move if isinstance(move, int) else replay.telling_move)
    return {"event": log.event, "table": table, "replay": replay, "moment": moment, "revision": revision}


@register.inclusion_tag("referee/logs/pawns_home.html")
def pawns_home(table: Table, rules: Rules, seating: object, home: Sequence[int] | None) -> dict[str, Any]:
    return {"seating": seating, "rows": list(zip_longest(rules.sides, table.sides, home or ()))}
