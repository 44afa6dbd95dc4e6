"""For a team's private page, the programme, the prize-giving and certificates."""

from django import template

from tournaments.domain.hall.programme import Moment, still_to_come
from tournaments.domain.results.slips import SideLine, side_lines
from tournaments.models import Event, Report, Round, Table

register = template.Library()


@register.inclusion_tag("tournaments/hall/moments.html")
def programme_after(event: Event, round_: Round | None) -> dict[str, list[Moment]]:
    return {"moments": still_to_come(event, round_.number if round_ else 0)}


@register.simple_tag
def reported_lines(table: Table, report: Report) -> list[SideLine]:
    return side_lines(table.round.event, table, report.as_slip)
