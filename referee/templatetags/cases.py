"""For the pages about calls, cases and rulings."""

from dataclasses import dataclass

from django import template

from referee.domain.calls import open_call
from referee.domain.decisions import decision
from referee.domain.team_cases import cases_of
from referee.models.cases import Call, Case
from tournaments.models import Entry, Table

register = template.Library()
register.filter(decision)


@dataclass(frozen=True)
class TeamPanel:
    call: Call | None
    cases: list[Case]
    is_waiting: bool


@register.simple_tag
def team_panel(entry: Entry, table: Table | None) -> TeamPanel:
    call = open_call(table) if table else None
    cases = list(cases_of(entry))
    open_here = any(case.is_open and case.table == table for case in cases)
    return TeamPanel(call, cases, is_waiting=call is not None or open_here)
