"""The round clock, for any page."""

from typing import Any

from django import template

from tournaments.domain.hall.clock import read_clock
from tournaments.models import Round, Table

register = template.Library()


@register.inclusion_tag("tournaments/hall/clock_face.html")
def round_clock(round_: Round, table: Table | None = None) -> dict[str, Any]:
    """It does not depend on the present moment, so it may be cached. Put it in a live part, to follow pauses."""
    clock = read_clock(round_, table or None)
    minutes, seconds = divmod(max(clock.seconds, 0), 60)
    return {
        "state": clock.state,
        "ends_at": round(clock.ends_at.timestamp() * 1000) if clock.ends_at else None,
        "ends_at_local": f"{clock.ends_at.astimezone(round_.event.zone):%H:%M}" if clock.ends_at else None,
        "standing_at": f"{minutes}:{seconds:02}",
        "has_extra_time": bool(table and table.extra_seconds),
    }
