"""Opening a case, and adding to it."""

from collections.abc import Collection

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import engine
from games.language import language
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.queue import logs_to_judge
from referee.domain.cases.typed_text import typed_text
from referee.models import AttachedPosition, Case
from tournaments.domain.changes import Change, changing
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.results import reload_published
from tournaments.models import Entry, Hold, Report, Table

MOST_OPEN_A_TEAM = 2
MOST_A_TEAM = 10
MOST_POSITIONS = 20


def open_case(table: Table, by: str, description: str, *, move: int | None = None, entry: Entry | None = None) -> Case:
    """Opens a dispute, from one of the table's entries or from staff. Sending the same one twice opens one case."""
    description = typed_text(description, _("Say what the dispute is about."))
    with changing(table.round.event, by) as change:
        reload_published(table)
        change.refuse_if_finished()
        if entry and table.side_of(entry) is None:
            raise BadInput(_("You do not play at this table."))
        if repeated := table.cases.filter(settled_at=None, entry=entry, description=description, move=move).first():
            return repeated
        if entry:
            _refuse_if_too_many(entry)
        line = "" if move is None else str(Evidence(table).step(move).line)
        about = {"description": description, "move": move, "move_text": line}
        return create_case(change, table, Case.Kind.DISPUTE, entry=entry, **about)


def take_up(table: Table, by: str) -> Case:
    """Makes a case of a table's conflicting reports, or of its log. Two referees who do so get the same case."""
    with changing(table.round.event, by) as change:
        reload_published(table)
        change.refuse_if_finished()
        if case := table.cases.filter(settled_at=None).first():
            return case
        if table.reports.filter(state=Report.State.CONFLICT).exists():
            return create_case(change, table, Case.Kind.REPORTS)
        if logs_to_judge(change.event).filter(table=table).exists():
            return create_case(change, table, Case.Kind.LOG)
        raise Conflict(_("%(table)s has been settled in the meantime.") % {"table": table}, "settled")


def _refuse_if_too_many(entry: Entry) -> None:
    if entry.opened_cases.filter(settled_at=None).count() >= MOST_OPEN_A_TEAM:
        message = _("You already have %(count)s disputes open. Wait for the referee's ruling.")
        raise Conflict(message % {"count": MOST_OPEN_A_TEAM}, "too-many")
    if entry.opened_cases.count() >= MOST_A_TEAM:
        message = _("You have opened %(count)s disputes in this event. Please go to the referee.")
        raise Conflict(message % {"count": MOST_A_TEAM}, "too-many")


def cases_of(entry: Entry) -> list[Case]:
    """What a team may see: every case of the tables at which it played, the latest first."""
    return cases_by_entry([entry]).get(entry.pk, [])


def cases_by_entry(entries: Collection[Entry]) -> dict[int, list[Case]]:
    """As `cases_of`, by the entry's id. Most have none, and then it takes one small query."""
    concerned = Case.objects.filter(table__placements__entry__in=entries).order_by("-number")
    pairs = list(concerned.values_list("table__placements__entry", "pk"))
    cases = Case.objects.with_details().in_bulk({case for _entry, case in pairs}) if pairs else {}
    by_entry: dict[int, list[Case]] = {}
    for entry, case in pairs:
        if case in cases:
            by_entry.setdefault(entry, []).append(cases[case])
    return by_entry


def create_case(change: Change, table: Table, kind: Case.Kind, **fields: object) -> Case:
    event = change.event
    last = event.cases.aggregate(last=Max("number"))["last"] or 0
    hold = Hold.objects.create(event=event, table=table, action=gettext_noop("An open case"), page="referee-queue")
    case = Case.objects.create(event=event, table=table, number=last + 1, kind=kind, who=change.by, hold=hold, **fields)
    change.log(gettext_noop("Case opened"), table, after={"case": case.number})
    return case


def attach_position(
    case: Case, by: str, position: engine.Position | str, question: str, answer: str
) -> AttachedPosition:
    """Adds a position from the pocket referee to the case. Attaching the same twice attaches it once."""
    asked = {
        "question": typed_text(question, _("Say what was asked about this position.")),
        "answer": typed_text(answer, _("Give the answer to that question.")),
    }
    with changing(case.event, by) as change:
        written = str(read_position(case.event.rules, str(position)))
        if repeated := case.positions.filter(position=written, **asked).first():
            return repeated
        if case.positions.count() >= MOST_POSITIONS:
            raise Conflict(_("A case holds at most %(most)s positions.") % {"most": MOST_POSITIONS}, "too-many")
        change.log(gettext_noop("Position attached to a case"), case.table, after={"case": case.number})
        return case.positions.create(position=written, who=by, **asked)


def read_position(rules: engine.Rules, text: str) -> engine.Position:
    try:
        return engine.parse_position(rules, typed_text(text))
    except engine.EngineError as error:
        raise BadInput(error.message(language())) from None
