"""Drawing tables by lot for a referee to look at, so that no table can count on being left alone."""

from random import SystemRandom

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from referee.models import SpotCheck
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.news import Topic
from tournaments.models import Round

MOST_AT_ONCE = 50


def spot_checks_of(round_: Round) -> QuerySet[SpotCheck]:
    return SpotCheck.objects.filter(table__round=round_).select_related("table__round")


def draw_spot_checks(round_: Round, by: str, count: int) -> list[SpotCheck]:
    """Draws up to `count` more tables, by a lot that nobody can foresee. Those that still play go first."""
    if not 1 <= count <= MOST_AT_ONCE:
        raise BadInput(_("Draw from 1 to %(most)s tables at a time.") % {"most": MOST_AT_ONCE})
    with changing(round_.event, by) as change:
        reload(round_)
        change.refuse_if_finished()
        if not round_.is_published:
            raise Conflict(_("%(round)s is not published yet.") % {"round": round_}, "draft")
        tables = list(round_.tables.filter(spot_check=None))
        if not tables:
            raise Conflict(_("Every table of this round has been drawn for a spot check."), "all-drawn")
        playing = set(round_.tables.still_out().values_list("pk", flat=True))
        SystemRandom().shuffle(tables)
        tables.sort(key=lambda table: table.pk not in playing)
        drawn = sorted(tables[:count], key=lambda table: table.number)
        numbers = {"tables": [table.number for table in drawn]}
        change.log(gettext_noop("Spot checks drawn"), round_, after=numbers, is_public=False, topic=Topic.STAFF)
        return SpotCheck.objects.bulk_create(SpotCheck(table=table, who=by) for table in drawn)


def mark_checked(check: SpotCheck, by: str) -> None:
    """Says that a referee has been to the table. The first who says so stays on record."""
    with changing(check.table.round.event, by) as change:
        reload(check)
        if check.checked_at is None:
            change.refuse_if_finished()
            assign(check, {"checked_by": by, "checked_at": timezone.now()})
            change.log(gettext_noop("Spot check done"), check.table, is_public=False, topic=Topic.STAFF)
