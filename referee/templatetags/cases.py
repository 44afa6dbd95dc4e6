"""For the pages about calls, cases and rulings."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.db.models import FilteredRelation, Q
from django.utils.translation import gettext

from games import engine
from games.descriptions import describe_step
from games.language import language
from games.picture import Scene
from referee.domain.cases.calls import unanswered_calls
from referee.domain.cases.cases import cases_by_entry
from referee.domain.cases.decisions import decision
from referee.domain.cases.estimates import Estimate, Estimates, of_position
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.taking_back import WRITING_KINDS, may_take_back
from referee.domain.logs.watching import is_in_play
from referee.domain.recording.self_recording import seats_at
from referee.models import Case, Ruling
from tournaments.models import Entry, Side, Table
from tournaments.ranking import ENDINGS, Number, Slip

# The tables where somebody waits: for a referee, or for the answer to a penalty.
_WAITING = (
    Table.objects.annotate(call=FilteredRelation("calls", condition=Q(calls__closed_at=None)))
    .filter(Q(call__isnull=False) | Q(log__accused_seat__gt=""))
    .order_by()
    .values_list("pk", "call__pk", "call__answered_by", "log__accused_seat", "log__accepting_seats")
)

register = template.Library()
register.filter(decision)
register.filter(is_in_play)
register.filter(may_take_back)
register.filter("of_ruling", Estimates.of_ruling)
register.simple_tag(unanswered_calls)
register.simple_tag(of_position, name="position_chances")


@register.filter
def at_move(by_move: dict[int, Estimate], move: int) -> Estimate | None:
    return by_move.get(move)


@register.filter
def changes_the_board(ruling: Ruling) -> bool:
    return ruling.kind in WRITING_KINDS and ruling.effect != Ruling.Effect.NONE


@register.filter
def has_penalty(case: Case) -> bool:
    return any(ruling.kind == Ruling.Kind.PENALTY for ruling in case.rulings.all())


@register.simple_tag
def step_in_words(evidence: Evidence, step: engine.Step) -> str:
    return describe_step(evidence.rules, step, evidence.seating)


@register.simple_tag
def decision_of(ruling: Ruling, hide_cards: bool) -> str:
    return decision(ruling, show_cards=not hide_cards)


@register.simple_tag
def overtaken(ruling: Ruling) -> bool:
    """Whether a ruling in force names a result that a correction or another case has changed since."""
    on_result = (Ruling.Undone.RESULT, Ruling.Undone.RESULT_STAYS)
    named = [earlier.restored_result for earlier in ruling.supersedes if earlier.undone in on_result]
    if ruling.result:
        named.append(ruling.result)
    result = ruling.case.table.result
    return ruling.in_force and any((each and each.slip) != (result and result.slip) for each in named)


@dataclass(frozen=True)
class TeamPanel:
    is_called: bool
    is_answered: bool
    is_asked: bool  # a penalty that was proposed at the table waits for this side's answer
    cases: list[Case]

    @property
    def is_waiting(self) -> bool:
        return self.is_called or self.is_asked or any(case.is_open for case in self.cases)


@register.simple_tag(takes_context=True)
def team_panel(context: template.Context, entry: Entry, table: Table | None) -> TeamPanel:
    """Where the pages of many `entries` are rendered together, it asks once for all of them."""
    shared: Any = context.get("shared", {})
    if "referee" not in shared:
        entries: Any = context.get("entries", [entry])
        rows = _WAITING.filter(placements__entry__in=entries)
        shared["referee"] = {pk: rest for pk, *rest in rows}, cases_by_entry(entries)
    waiting, cases = shared["referee"]
    call, answered_by, accused, accepting = waiting.get(table and table.pk, (None, "", "", ""))
    is_asked = table and accused and not set(seats_at(table, entry.pk)) <= set(accepting)
    return TeamPanel(bool(call), bool(answered_by), bool(is_asked), cases.get(entry.pk, []))


@register.filter
def explained(matter: engine.Finding | engine.Penalty) -> str:
    return matter.message(language())


@register.simple_tag
def stored_scene(rules: engine.Rules, position: str | None, square: str = "") -> Scene | None:
    """None without a position, or if it does not fit the board since the event's rules were corrected."""
    if position is None:
        return None
    try:
        return Scene.of(rules, engine.parse_position(rules, position), highlights=(square,) if square else ())
    except engine.EngineError:
        return None


@register.simple_tag
def slip_scores(table: Table, slip: Slip) -> list[tuple[Side, Number | None]]:
    """Each side with its pawns or entered points; None for one that was absent."""
    scores = slip.points or slip.pawns
    return [(side, scores.get(side.key)) for side in table.sides]


@register.filter
def ending(slip: Slip) -> str:
    return gettext(ENDINGS[slip.ended]) if slip.ended else ""
