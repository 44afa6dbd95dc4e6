"""For a team's private page."""

from django import template

from tournaments.domain.results.slips import SideLine, side_lines
from tournaments.models import Report, Table

register = template.Library()


@register.simple_tag
def reported_lines(table: Table, report: Report) -> list[SideLine]:
    return side_lines(table.round.event, table, report.as_slip)
