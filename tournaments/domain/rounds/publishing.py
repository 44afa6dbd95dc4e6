"""Publishing a round, and taking it back."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import signals
from tournaments.domain.changes import Change, assign, changing, reload, remove
from tournaments.domain.errors import Conflict
from tournaments.domain.news import Topic
from tournaments.domain.rounds.staleness import is_stale, named, seated_but_gone, who_is_affected
from tournaments.domain.rounds.storage import join_field
from tournaments.formatting import short_list
from tournaments.models import Event, Report, Round, Table


def tables_out(event: Event) -> list[tuple[int, int]]:
    """The round and number of each published table that has no result."""
    tables = Table.objects.filter(round__event=event).still_out()
    return list(tables.order_by("round__number", "number").values_list("round__number", "number"))


def refuse_if_tables_are_out(event: Event) -> None:
    if out := tables_out(event):
        names = (_("round %(round)s, table %(table)s") % {"round": round_, "table": table} for round_, table in out)
        raise Conflict(_("No result counts yet for %(tables)s.") % {"tables": short_list(names, "; ")}, "tables-out")


def refuse_if_published(round_: Round) -> None:
    if round_.is_published:
        raise Conflict(_("%(round)s is published. Take it back first.") % {"round": round_}, "published")


def refuse_out_of_order(event: Event, number: int) -> None:
    due = event.rounds.filter(published_at__isnull=False).count() + 1
    if number != due:
        raise Conflict(_("Round %(number)s must be drawn and published first.") % {"number": due}, "out-of-order")


def before_publishing(event: Event, number: int) -> None:
    """A round that was drawn ahead has no draw on the evening, so its snapshot is due now, outside the lock."""
    if event.rounds.filter(number=number, drawn_ahead=True, published_at=None).exists():
        signals.before_draw.send(Event, event=event)


def publish_round(round_: Round, by: str, *, anyway: bool = False) -> None:
    """Makes a draft public, so that it takes results.

    A stale draft takes `anyway`; one that seats an entry that has left is always refused.
    """
    event = round_.event
    with changing(event, by) as change:
        reload(round_)
        if round_.is_published:
            return
        change.refuse_if_finished()
        refuse_out_of_order(event, round_.number)
        if stale := is_stale(round_):
            if gone := seated_but_gone(round_):
                message = _("This draft is stale: it seats %(entries)s, who will not play this round. Draw it again.")
                raise Conflict(message % {"entries": named(event, gone)}, "seats-absent")
            if not anyway:
                message = _("This draft is stale: results or entries changed after it was drawn.")
                advice = _("Draw it again, or publish it anyway.")
                raise Conflict(" ".join([message, *who_is_affected(round_), advice]), "stale")
        if round_.drawn_ahead and not round_.tables.exists():
            raise Conflict(_("A draw needs at least two entries that are present."), "no-draw")
        action = gettext_noop("Stale draft published") if stale else gettext_noop("Round published")
        if round_.drawn_ahead:
            join_field(round_, dict.fromkeys(sorted(round_.placements.values_list("entry__number", flat=True))))
        assign(round_, {"published_at": timezone.now()})
        assign(event, {"prizes_revealed": 0})  # another round can change who wins them
        change.log(action, round_, topic=Topic.ROUND)
        change.recount()


def take_back_round(round_: Round, by: str, reason: str = "") -> None:
    """The latest round becomes a draft again, if nothing has been reported in it."""
    event = round_.event
    with changing(event, by) as change:
        reload(round_)
        if not round_.is_published:
            return
        change.refuse_if_finished()
        later = event.rounds.filter(number__gt=round_.number)
        if later.exclude(published_at=None, drawn_ahead=True).exists():
            raise Conflict(_("Only the latest round can be taken back. Remove the later one first."))
        signals.before_take_back.send(Round, round=round_)
        if begun := begun_tables(round_):
            message = _("%(round)s cannot be taken back: table %(tables)s has a result, report, log, photo or note.")
            raise Conflict(message % {"round": round_, "tables": short_list(begun)}, "has-results")
        # If publishing was the only change since the draw, the draft is as good as it was.
        untouched = event.revision == round_.drawn_at_revision + 1
        drawn_at = event.revision + 1 if untouched else round_.drawn_at_revision
        stopped = {"clock_ends_at": None, "clock_paused_with": None}
        assign(round_, {"published_at": None, "drawn_at_revision": drawn_at, **stopped})
        if later.exists():
            # It is on the route cards too, and an ordinary draft is always the only one.
            assign(round_, {"drawn_ahead": True})
        change.log(gettext_noop("Round taken back"), round_, reason=reason, topic=Topic.TEAMS)
        change.recount()


def begun_tables(round_: Round) -> list[int]:
    reported = round_.tables.filter(reports__state__in=[Report.State.COUNTED, *Report.OPEN_STATES])
    with_log_or_case = round_.tables.exclude(verification="", holds=None)
    with_photo_or_note = round_.tables.filter(Q(photos__isnull=False) | Q(conduct_notes__isnull=False))
    begun = (reported, with_log_or_case, with_photo_or_note)
    return sorted({number for tables in begun for number in tables.values_list("number", flat=True)})


def discard_draft(round_: Round, by: str) -> None:
    """Throws a draft away, with those that were drawn ahead after it."""
    with changing(round_.event, by) as change:
        reload(round_)
        refuse_if_published(round_)
        discard_from(change, round_.number)


def discard_from(change: Change, number: int) -> None:
    """Throws away the drafts from this round on."""
    drafts = change.event.rounds.filter(number__gte=number, published_at=None)
    for draft in drafts:
        change.log(gettext_noop("Draft thrown away"), draft)
    remove(drafts)
