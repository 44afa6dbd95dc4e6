"""Erases the contact details of one event from a store."""

from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext_noop

from tournaments.domain.erasure.stores import EventRows, Store
from tournaments.models import Entry, Event, Mail, Mailing, SignUp

CONTACTS_ERASED = gettext_noop("Contact details erased")
NO_CONTACT = {"email": "", "phone": "", "network": "", "mailbox": ""}


@dataclass(frozen=True)
class ContactsErasure:
    """The order to erase an event's addresses, phone numbers and sign-ups."""

    organisation: int
    event: UUID

    def apply(self, store: Store) -> None:
        for event in store.rows(Event, "organisation_id", [self.organisation]):
            if UUID(str(event["uuid"])) == self.event:
                rows = EventRows(store, event)
                for entry in rows[Entry]:
                    rows.set(Entry, entry, NO_CONTACT)
                rows.remove(Mail, rows[Mail])
                rows.remove(Mailing, rows[Mailing])
                rows.remove(SignUp, rows[SignUp])
