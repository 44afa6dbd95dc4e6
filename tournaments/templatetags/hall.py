"""For a team's private page, the prize-giving and certificates."""

from django import template

from tournaments.domain.hall.prize_giving import prize_title
from tournaments.domain.results.slips import SideLine, side_lines
from tournaments.models import Report, Table

register = template.Library()
register.filter(prize_title)


@register.simple_tag
def reported_lines(table: Table, report: Report) -> list[SideLine]:
    return side_lines(table.round.event, table, report.as_slip)
