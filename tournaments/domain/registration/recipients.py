"""Who is in each group that an organiser can write to."""

from dataclasses import dataclass, replace

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.domain.registration.fees import Fee, fees_of
from tournaments.domain.registration.mail import is_address
from tournaments.models import Entry, Event, Mailing, SignUp

Group = Mailing.Group


@dataclass(frozen=True)
class Recipient:
    """A sign-up, or an entry that has none. `fee` is set for those who are reminded of it."""

    name: str
    address: str
    phone: str
    entry: Entry | None
    sign_up: SignUp | None
    fee: Fee | None

    @property
    def has_address(self) -> bool:
        return is_address(self.address)


def earlier_events(event: Event) -> QuerySet[Event]:
    """The organisation's earlier events that still have addresses, latest first."""
    with_address = Entry.objects.filter(event=OuterRef("pk")).exclude(email="")
    events = event.organisation.events.filter(Exists(with_address), date__lt=event.date)
    return events.filter(Q(simulated=False) | Q(simulated=event.simulated))


def members_of(event: Event, group: str) -> list[Recipient]:
    """Everybody in the group, with or without an address. For `EARLIER`, `event` is that earlier event."""
    recipients = []
    for fee in fees_of(event):
        if _belongs(fee, group):
            entry, sign_up = fee.entry, fee.sign_up
            holders = [each for each in (sign_up, entry) if each]
            address = next((each.email for each in holders if each.email), "")
            phone = next((each.phone for each in holders if each.phone), "")
            reminder = fee if group == Group.UNPAID else None
            recipients.append(Recipient(fee.name, address, phone, None if sign_up else entry, sign_up, reminder))
    return recipients


def _belongs(fee: Fee, group: str) -> bool:
    plays = fee.entry is not None and not fee.entry.withdrawn_at
    match group:
        case Group.ALL:
            return plays or fee.is_waiting
        case Group.ENTERED:
            return plays
        case Group.UNPAID:
            return fee.owed > 0
        case Group.WAITING:
            return fee.sign_up is not None and fee.sign_up.state == SignUp.State.WAITING
    return fee.has_place


def one_for_each_address(recipients: list[Recipient]) -> list[Recipient]:
    """Whoever gave one address for several teams gets one mail, but a reminder for each fee."""
    first: dict[tuple[str, str], Recipient] = {}
    for each in recipients:
        key = each.address.casefold(), each.fee.reference if each.fee else ""
        first[key] = replace(first[key], name=f"{first[key].name}, {each.name}") if key in first else each
    return list(first.values())
