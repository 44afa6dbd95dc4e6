"""Who owes which part of the entry fee, under which reference, and by when."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import ROUND_UP, Decimal

from django.db.models import QuerySet
from django.utils import timezone

from tournaments.codes import read_code
from tournaments.entry_lists import name_key
from tournaments.models import Entry, Event, Member, Placement, SignUp

NOTHING = Decimal("0.00")
# For whoever gets a place just before the deadline, or after it.
TIME_TO_PAY = datetime.timedelta(days=5)


@dataclass(frozen=True)
class Fee:
    """What stands under one reference: the fee of a team or a player, or the half of one of two paired singles.

    Only those with a place owe anything. An entry that withdrew after it had played keeps its place here.
    """

    event: Event
    entry: Entry | None
    sign_up: SignUp | None
    reference: str
    name: str
    amount: Decimal
    paid: Decimal
    has_place: bool

    @property
    def owed(self) -> Decimal:
        return max(self.amount - self.paid, NOTHING) if self.has_place else NOTHING

    @property
    def is_waiting(self) -> bool:
        """What they have paid counts once they have a place."""
        return self.sign_up is not None and self.sign_up.state in SignUp.WITHOUT_PLACE

    @property
    def surplus(self) -> Decimal:
        """What was paid twice, or by somebody who has left."""
        if self.has_place:
            return max(self.paid - self.amount, NOTHING)
        return NOTHING if self.is_waiting else self.paid

    @property
    def is_half(self) -> bool:
        return self.amount != (self.event.entry_fee or NOTHING)

    @property
    def pay_by(self) -> datetime.date | None:
        """The event's deadline. A late place gives some days more, but never beyond the event itself."""
        deadline = self.event.payment_deadline
        if deadline is None or self.sign_up is None or self.sign_up.entered_at is None:
            return deadline
        entered = timezone.localdate(self.sign_up.entered_at, self.event.zone)
        return max(deadline, min(entered + TIME_TO_PAY, self.event.date))

    @property
    def is_overdue(self) -> bool:
        return bool(self.owed and self.pay_by and self.pay_by < timezone.localdate(timezone=self.event.zone))


@dataclass(frozen=True)
class Totals:
    """`paid` and `owed` are of those with a place. `in_advance` was paid by those who wait for one."""

    paid: Decimal
    owed: Decimal
    overdue: Decimal
    surplus: Decimal
    in_advance: Decimal


def half_of(event: Event) -> Decimal:
    return ((event.entry_fee or NOTHING) / Decimal(2)).quantize(NOTHING, ROUND_UP)


def fees_of(event: Event) -> list[Fee]:
    """Those of the entries by number, and then those of the sign-ups without a place."""
    sign_ups = list(event.sign_ups.all())
    without_place = [_without_place(event, sign_up) for sign_up in sign_ups if sign_up.entry_id is None]
    return _of_entries(event, event.entries.all(), sign_ups) + without_place


def fees_of_entry(entry: Entry) -> list[Fee]:
    """One, or two halves if it was made of two singles."""
    return _of_entries(entry.event, Entry.objects.filter(pk=entry.pk), list(entry.sign_ups.all()))


def fee_of(sign_up: SignUp) -> Fee:
    shares = fees_of_entry(sign_up.entry) if sign_up.entry else []
    return next((fee for fee in shares if fee.sign_up == sign_up), None) or _without_place(sign_up.event, sign_up)


def totals(fees: Collection[Fee]) -> Totals:
    return Totals(
        paid=sum((fee.paid - fee.surplus for fee in fees if fee.has_place), NOTHING),
        owed=sum((fee.owed for fee in fees), NOTHING),
        overdue=sum((fee.owed for fee in fees if fee.is_overdue), NOTHING),
        surplus=sum((fee.surplus for fee in fees), NOTHING),
        in_advance=sum((fee.paid for fee in fees if fee.is_waiting), NOTHING),
    )


def search(fees: Sequence[Fee], text: str) -> list[Fee]:
    """Finds part of a name or a reference, or a whole reference in a line from a bank statement."""
    letters, name = read_code(text.replace("/", "")), name_key(text)
    return [
        fee
        for fee in fees
        if (name and name in name_key(f"{fee.name} {fee.entry or ''}"))
        or (letters and (letters in (reference := read_code(fee.reference)) or reference in letters))
    ]


def _of_entries(event: Event, entries: QuerySet[Entry], sign_ups: Sequence[SignUp]) -> list[Fee]:
    parties, names = defaultdict(list), defaultdict(list)
    for sign_up in sign_ups:
        parties[sign_up.entry_id].append(sign_up)
    members = Member.objects.filter(entry__in=entries).select_related("player").order_by("position")
    for member in members:
        names[member.entry_id].append(member.player.name)
    leavers = Placement.objects.filter(entry__in=entries.exclude(withdrawn_at=None), round__published_at__isnull=False)
    played = set(leavers.values_list("entry", flat=True))
    return [
        fee
        for entry in entries
        for fee in _shares(event, entry, parties[entry.pk], names[entry.pk], entry.pk in played)
    ]


def _shares(event: Event, entry: Entry, party: Sequence[SignUp], names: Sequence[str], has_played: bool) -> list[Fee]:
    whole, half = NOTHING + (event.entry_fee or 0), half_of(event)
    has_place = has_played or not entry.withdrawn_at
    if not party:
        paid = whole if entry.paid else NOTHING
        return [Fee(event, entry, None, entry.reference, entry.name, whole, paid, has_place)]
    payers = zip(names, (half, whole - half), strict=True) if len(party) == len(names) == 2 else [(entry.name, whole)]
    fees = []
    for sign_up, (name, amount) in zip(party, payers, strict=False):
        paid = amount if entry.paid else min(half, amount) * (sign_up.half == SignUp.Half.PAID)
        paid += whole * sign_up.paid + half * (sign_up.half == SignUp.Half.SPARE)
        fees.append(Fee(event, entry, sign_up, sign_up.reference, name, amount, paid, has_place))
    return fees


def _without_place(event: Event, sign_up: SignUp) -> Fee:
    whole, half = NOTHING + (event.entry_fee or 0), half_of(event)
    amount = half if len(sign_up.players) < event.players_per_entry else whole
    paid = whole * sign_up.paid + half * bool(sign_up.half)
    return Fee(event, None, sign_up, sign_up.reference, str(sign_up), amount, paid, has_place=False)
