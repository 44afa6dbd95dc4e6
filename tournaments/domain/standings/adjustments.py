"""What a referee may do to the standings, and to the end of an event."""

from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.errors import BadInput
from tournaments.models import Adjustment, Entry


def adjust(
    entry: Entry, by: str, round_number: int, reason: str, *, points: Decimal = Decimal(), disqualifies: bool = False
) -> Adjustment:
    """Adds or deducts points, or disqualifies an entry.

    `points` is negative for a deduction. It counts in the stage of that round, from that round on.
    """
    if not reason.strip():
        raise BadInput(_("Give a reason."))
    with changing(entry.event, by) as change:
        adjustment = Adjustment(
            entry=entry, round_number=round_number, points=points, disqualifies=disqualifies, reason=reason
        )
        adjustment.clean_fields()
        adjustment.save()
        if disqualifies:
            change.log(gettext_noop("Entry disqualified"), entry, reason=reason)
        else:
            change.log(gettext_noop("Points adjusted"), entry, after={"points": points}, reason=reason)
        change.recount()
    return adjustment


def revoke_adjustment(adjustment: Adjustment, by: str, reason: str) -> None:
    with changing(adjustment.entry.event, by) as change:
        reload(adjustment)
        if adjustment.revoked_at is None:
            assign(adjustment, {"revoked_at": timezone.now()})
            change.log(gettext_noop("Deduction or disqualification revoked"), adjustment.entry, reason=reason)
            change.recount()
