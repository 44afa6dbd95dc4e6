"""Who is in the hall, and the cards with which they show it."""

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import signals
from tournaments.codes import CODE_LENGTH, new_code, new_secret, read_code
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.errors import Conflict
from tournaments.models import Entry, Event

LONGEST_NUMBER = 9


def staying_entries(event: Event) -> QuerySet[Entry]:
    return event.entries.filter(withdrawn_at=None)


def head_count(event: Event) -> dict[str, int]:
    return staying_entries(event).aggregate(
        expected=Count("pk"),
        present=Count("checked_in_at"),
        missing=Count("pk", filter=Q(checked_in_at=None)),
        unpaid=Count("pk", filter=Q(paid=False)),
    )


def identify(event: Event, typed: str) -> Entry | None:
    """The entry that a number, a typed code or a scanned link names in this event."""
    typed = typed.strip()
    if typed.isascii() and typed.isdigit() and len(typed) <= LONGEST_NUMBER:
        return event.entries.filter(number=int(typed)).first()
    # A scanner set to another keyboard layout garbles the slashes of a link, but not the code at its end.
    return event.entries.filter(code=read_code(typed)[-CODE_LENGTH:]).first()


def set_checked_in(entry: Entry, by: str, present: bool = True) -> bool:
    """Checks an entry in, or undoes that.

    Gives whether that was news, so that a card that is shown twice gets noticed.
    """
    with changing(entry.event, by) as change:
        reload(entry)
        if present == (entry.checked_in_at is not None):
            return False
        change.refuse_if_finished()
        if present and entry.withdrawn_at:
            message = _("%(entry)s has withdrawn. Undo the withdrawal first.")
            raise Conflict(message % {"entry": entry}, "withdrawn")
        assign(entry, {"checked_in_at": timezone.now() if present else None})
        change.log(gettext_noop("Checked in") if present else gettext_noop("Check-in undone"), entry)
        change.recount()
    return True


def replace_link(entry: Entry, by: str) -> None:
    """Gives the entry a new code.

    The old card stops working, and so do the links to its sign-ups, which show the card. Its open reports
    are withdrawn.
    """
    with changing(entry.event, by) as change:
        reload(entry)
        assign(entry, {"code": new_code()})
        for sign_up in entry.sign_ups.all():
            assign(sign_up, {"secret": new_secret(), "form_key": ""})
        entry.mails.filter(mailing=None).delete()
        change.log(gettext_noop("Private link replaced"), entry)
        signals.link_replaced.send(Entry, change=change, entry=entry)
