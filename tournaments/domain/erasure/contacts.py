"""Erases the contact details of one event from a store."""

from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext_noop

from tournaments.domain.erasure.stores import EventRows, Row, Store
from tournaments.models import Entry, Event, Mail, Mailing, SignUp
from tournaments.models.questions import categories_in, public_part

CONTACTS_ERASED = gettext_noop("Contact details erased")
NO_CONTACT = {"email": "", "phone": "", "network": "", "mailbox": ""}


def erase_details(rows: EventRows, entry: Row) -> None:
    """Erases an entry's contact details and answers. Its categories are part of the result, and stay."""
    categories = categories_in(rows.event.get("questions", []))
    rows.set(Entry, entry, NO_CONTACT | {"answers": public_part(entry.get("answers", {}), categories)})


@dataclass(frozen=True)
class ContactsErasure:
    """The order to erase an event's addresses, phone numbers, private answers and sign-ups."""

    organisation: int
    event: UUID

    def apply(self, store: Store) -> None:
        for event in store.rows(Event, "organisation_id", [self.organisation]):
            if UUID(str(event["uuid"])) == self.event:
                rows = EventRows(store, event)
                for entry in rows[Entry]:
                    erase_details(rows, entry)
                rows.remove(Mail, rows[Mail])
                rows.remove(Mailing, rows[Mailing])
                rows.remove(SignUp, rows[SignUp])
