"""Ticking payments off, and carrying them along when sign-ups get or lose a place."""

from collections.abc import Callable, Collection, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.codes import read_code
from tournaments.domain.changes import assign, changing
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.news import Topic
from tournaments.domain.registration.fees import Fee, fees_of, fees_of_entry
from tournaments.formatting import short_list
from tournaments.models import Entry, Event, SignUp

PAID, SPARE = SignUp.Half.PAID, SignUp.Half.SPARE


def mark_paid(event: Event, by: str, references: Collection[str]) -> int:
    """Ticks these fees off, and says how many were not ticked yet. One may be of somebody who has since cancelled."""
    return _change_each(event, by, references, gettext_noop("Payment ticked off"), _tick)


def mark_unpaid(event: Event, by: str, references: Collection[str]) -> int:
    """Undoes a tick that was a mistake."""
    return _change_each(event, by, references, gettext_noop("Payment unticked"), _untick)


def mark_paid_back(event: Event, by: str, references: Collection[str]) -> int:
    """Notes that their surplus was paid back. The fee for a place stays paid."""
    return _change_each(event, by, references, gettext_noop("Fee paid back"), _pay_back)


MARKS = {"paid": mark_paid, "unpaid": mark_unpaid, "paid-back": mark_paid_back}


def _change_each(event: Event, by: str, references: Collection[str], phrase: str, act: Callable[[Fee], bool]) -> int:
    if not references:
        raise BadInput(_("Tick at least one line."))
    with changing(event, by) as change:
        if not event.entry_fee:
            raise Conflict(_("This event has no entry fee."), "no-fee")
        known = {read_code(fee.reference): fee for fee in fees_of(event)}
        asked = {read_code(reference): reference for reference in references}
        if unknown := [typed for reference, typed in asked.items() if reference not in known]:
            raise BadInput(_("Nobody has this reference: %(references)s.") % {"references": short_list(unknown)})
        count = 0
        for fee in map(known.__getitem__, asked):
            if fee.entry and fee.is_half:
                # The other half may have been changed a moment ago.
                fee = next(each for each in fees_of_entry(fee.entry) if each.reference == fee.reference)
            if act(fee):
                count += 1
                topic = None if fee.entry else Topic.STAFF
                change.log(phrase, fee.entry, after={"reference": fee.reference}, is_public=not topic, topic=topic)
    return count


def _tick(fee: Fee) -> bool:
    if fee.paid >= fee.amount:
        return False
    if fee.entry and fee.sign_up and fee.is_half and not fee.entry.half_paid:
        assign(fee.sign_up, {"half": PAID})
        assign(fee.entry, {"half_paid": True})
    elif fee.entry:
        assign(fee.entry, {"paid": True})
    elif fee.sign_up:
        assign(fee.sign_up, {"half": PAID} if fee.is_half else {"paid": True, "half": ""})
    return True


def _untick(fee: Fee) -> bool:
    entry, sign_up = fee.entry, fee.sign_up
    if entry is None:
        return bool(sign_up and assign(sign_up, {"paid": False, "half": ""})[1])
    if not (sign_up and fee.is_half):
        return bool(assign(entry, {"paid": False})[1])
    if not entry.paid and sign_up.half != PAID:
        return False
    # Of a whole fee, the partner's half stays paid.
    entry.sign_ups.filter(half=PAID).update(half="")
    if entry.paid:
        entry.sign_ups.exclude(pk=sign_up.pk).update(half=PAID)
    assign(entry, {"half_paid": entry.paid, "paid": False})
    return True


def _pay_back(fee: Fee) -> bool:
    if not fee.surplus:
        return False
    if not fee.has_place:
        others = fee.entry.sign_ups.exclude(reference=fee.reference) if fee.entry and fee.entry.paid else ()
        with_spare = [other.pk for other in others if other.half == SPARE]
        _untick(fee)
        # The partner's half of the entry's fee and their spare half make a whole one.
        SignUp.objects.filter(pk__in=with_spare).update(paid=True, half="")
    if sign_up := fee.sign_up:
        assign(sign_up, {"paid": False, "half": PAID if fee.has_place and sign_up.half == PAID else ""})
    if fee.entry:
        assign(fee.entry, {"half_paid": fee.entry.sign_ups.filter(half=PAID).exists()})
    return True


def bring_payments(party: Sequence[SignUp], entry: Entry) -> None:
    """Moves one fee to the new entry. What was paid beyond that stays with the sign-up, in view."""
    halves = [sign_up for sign_up in party if sign_up.half]
    if payer := next((sign_up for sign_up in party if sign_up.paid), None):
        assign(payer, {"paid": False})
        assign(entry, {"paid": True})
        for sign_up in halves:
            assign(sign_up, {"half": SPARE})
    elif halves:
        assign(entry, {"half_paid": True, "paid": len(halves) == 2})
        for sign_up in halves[1:]:
            assign(sign_up, {"half": ""})


def take_back_payments(party: Sequence[SignUp], entry: Entry | None) -> None:
    """Singles each keep the half that they paid. Whole fees go to the sign-ups in this order, and none is lost."""
    wholes = sum(member.paid for member in party)
    if entry and entry.paid and entry.half_paid and len(party) == 2:
        halves = list(party)
    else:
        halves = [member for member in party if member.half == SPARE or (member.half and not (entry and entry.paid))]
        wholes += bool(entry and entry.paid)
    for position, member in enumerate(sorted(party, key=halves.__contains__)):
        assign(member, {"paid": position < wholes, "half": PAID if member in halves else ""})
