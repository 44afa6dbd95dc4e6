"""A made-up fee, account and addresses for the example."""

import datetime
from decimal import Decimal

from tournaments.domain.events.settings import update_event
from tournaments.domain.registration.payments import mark_unpaid
from tournaments.models import Entry, Event

# Its check digits are right, but no bank has this code.
MADE_UP_IBAN = "NL93 DEMO 0123 4567 89"
UNPAID_TEAMS = (7, 16, 23)


def give_fees(event: Event, by: str) -> None:
    account = {"iban": MADE_UP_IBAN, "account_holder": "Keezclub De Pion (demo)"}
    update_event(event, by, entry_fee=Decimal(25), payment_deadline=event.date - datetime.timedelta(days=7), **account)
    give_addresses(event, "team")
    mark_unpaid(event, by, [entry.reference for entry in event.entries.filter(number__in=UNPAID_TEAMS)])


def give_addresses(event: Event, word: str) -> None:
    entries = list(event.entries.all())
    for entry in entries:
        entry.email = f"{word}{entry.number}@example.org"
    Entry.objects.bulk_update(entries, ["email"])
