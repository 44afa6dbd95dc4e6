"""Erasing what registration has kept about people."""

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import signals
from tournaments.domain.changes import changing
from tournaments.domain.erasure.contacts import CONTACTS_ERASED, ContactsErasure
from tournaments.domain.erasure.stores import Database
from tournaments.domain.errors import Conflict
from tournaments.models import Event
from tournaments.models.questions import public_part


def has_contact_details(event: Event) -> bool:
    return _has_private_answers(event) or event.entries.exclude(email="", phone="").exists() or event.sign_ups.exists()


def _has_private_answers(event: Event) -> bool:
    given = event.entries.values_list("answers", flat=True) if event.questions else ()
    categories = event.categories
    return any(answers != public_part(answers, categories) for answers in given)


def is_over(event: Event) -> bool:
    return event.finished_at is not None or event.date < timezone.localdate(timezone=event.zone)


def erase_contact_details(event: Event, by: str) -> None:
    """Erases addresses, phone numbers, private answers and sign-ups once the event is over. Names and results stay."""
    with changing(event, by) as change:
        if not is_over(event):
            raise Conflict(_("Contact details can be erased once the event is over."), "not-finished")
        erasure = ContactsErasure(event.organisation_id, event.uuid)
        if has_contact_details(event):
            erasure.apply(Database())
            change.log(CONTACTS_ERASED)
        # A snapshot may have details that the event no longer has.
        signals.erased.send(Event, erasure=erasure)
