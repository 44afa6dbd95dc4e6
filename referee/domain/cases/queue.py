"""Everything that waits for a referee, most urgent first. It takes a fixed number of queries."""

from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from referee.models import Call, Case, Ruling, TableLog
from tournaments.models import Event, Report, Table, Verification

DOUBTFUL = Verification.doubtful()


@dataclass(frozen=True)
class Waiting:
    kind: str  # call, case, reports or log
    table: Table
    call: Call | None = None
    case: Case | None = None
    log_status: str = ""


def logs_to_judge(event: Event) -> QuerySet[TableLog]:
    """Doubtful logs, but for those that a referee had before them when ruling on the present result."""
    # A log is pending after a correction or a result, and must not drop out of the queue meanwhile.
    being_checked = Q(table__verification=Verification.PENDING, last_status__in=DOUBTFUL)
    just_accepted = Q(accepted_revision__isnull=False, accepted_revision=F("revision"))
    ruled = Ruling.objects.in_force().filter(
        case__table=OuterRef("table"), log_revision=OuterRef("revision"), result__state=Report.State.COUNTED
    )
    doubtful = Q(table__verification__in=DOUBTFUL) | (being_checked & ~just_accepted)
    return TableLog.objects.filter(doubtful, ~Exists(ruled), event=event)


def waiting_for_referee(event: Event) -> list[Waiting]:
    """A table with an open case is not listed again for its reports or its log."""
    calls = list(Call.objects.filter(table__round__event=event, closed_at=None).select_related("table__round"))
    cases = list(Case.objects.filter(event=event).open().select_related("entry"))
    in_conflict = Report.objects.filter(table__round__event=event, state=Report.State.CONFLICT)
    disputed = dict.fromkeys(in_conflict.values_list("table_id", flat=True))
    logs = dict(logs_to_judge(event).order_by("table_id").values_list("table_id", "last_status"))

    with_case = {case.table_id for case in cases}
    wanted = {*(call.table_id for call in calls), *with_case, *disputed, *logs}
    tables = Table.objects.select_related("round").with_details().in_bulk(wanted)
    for table in tables.values():
        table.round.event = event

    # A call goes with its table when a round is redrawn, which may have happened just now.
    waiting = [Waiting("call", tables[call.table_id], call=call) for call in calls if call.table_id in tables]
    waiting += [Waiting("case", tables[case.table_id], case=case) for case in cases]
    waiting += [Waiting("reports", tables[pk]) for pk in disputed if pk not in with_case]
    waiting += [
        Waiting("log", tables[pk], log_status=status)
        for pk, status in logs.items()
        if pk not in with_case and pk not in disputed
    ]
    return waiting
