from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django import template

from games.engine import Rules
from tournaments.models import Table

register = template.Library()


@register.inclusion_tag("referee/logs/pawns_home.html")
def pawns_home(table: Table, rules: Rules, seating: object, home: Sequence[int] | None) -> dict[str, Any]:
    return {"seating": seating, "rows": list(zip_longest(rules.sides, table.sides, home or ()))}
