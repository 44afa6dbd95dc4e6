"""Giving up a place or a turn: by cancelling, or because staff withdraw or delete the entry."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.codes import new_code
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.entries.entries import delete_entry
from tournaments.domain.errors import Conflict
from tournaments.domain.registration.mail import owe_mail
from tournaments.domain.registration.payments import take_back_payments
from tournaments.domain.registration.waiting_list import fill_places, party_of
from tournaments.models import Entry, Event, SignUp


def cancel_sign_up(sign_up: SignUp, by: str, *, by_staff: bool = False, keep_place: bool = False) -> None:
    """Frees its place or its turn. A single who was its partner looks for a partner again.

    With `keep_place`, a sign-up that has been given a place is refused.
    """
    with changing(sign_up.event, by) as change:
        reload(sign_up)
        sign_up.refresh_from_db(fields=["entry"])
        if sign_up.state == SignUp.State.CANCELLED:
            return
        change.refuse_if_finished()
        if keep_place and sign_up.entry:
            raise Conflict(_("%(entry)s has just got a place, and keeps it.") % {"entry": sign_up.entry}, "entered")
        party = party_of(sign_up)
        staying = [member for member in party if member is not sign_up]
        entry = sign_up.entry
        if entry:
            if entry.has_played:
                raise Conflict(
                    _("You have been drawn already. Please tell the desk that you are leaving."), "has-results"
                )
            _take_back_details(entry, party)
            delete_entry(entry, by)
        take_back_payments([*staying, sign_up], entry)
        _leave(sign_up, SignUp.State.CANCELLED, SignUp.Cause.REMOVED if by_staff else "")
        for partner in staying:
            _leave(partner, SignUp.State.SINGLE, SignUp.Cause.PARTNER_CANCELLED)
        change.log(gettext_noop("Sign-up cancelled"))
        fill_places(change)


def cancel_sign_ups_of(entry: Entry) -> None:
    """Keeps the sign-ups of an entry that is about to be deleted, as cancelled ones, and tells them."""
    if party := list(entry.sign_ups.all()):
        _take_back_details(entry, party)
        take_back_payments(party, entry)
        for sign_up in party:
            _leave(sign_up, SignUp.State.CANCELLED, SignUp.Cause.REMOVED)


def tell_sign_ups_of(entry: Entry) -> None:
    """Mails those who signed up that their entry is withdrawn, or plays again."""
    for sign_up in entry.sign_ups.all():
        owe_mail(sign_up)


def withdrawn_entries(event: Event) -> QuerySet[Entry]:
    """Those that belong with the cancellations: they signed up, or had paid."""
    concerned = Q(paid=True) | Q(pk__in=event.sign_ups.values("entry"))
    return event.entries.filter(concerned).exclude(withdrawn_at=None).order_by("-withdrawn_at")


def _take_back_details(entry: Entry, party: Sequence[SignUp]) -> None:
    """The names and contact details move back, so that the organiser sees who cancelled."""
    names = [player.name for player in entry.players]
    SignUp.objects.filter(pk=party[0].pk).update(email=entry.email, phone=entry.phone)
    if len(party) == 1:
        SignUp.objects.filter(pk=party[0].pk).update(answers=entry.answers)
    for position, member in enumerate(party):
        players = names if len(party) == 1 else names[position : position + 1]
        SignUp.objects.filter(pk=member.pk).update(entry=None, players=players, team_name=entry.team_name)
        member.refresh_from_db()


def _leave(sign_up: SignUp, state: SignUp.State, cause: str) -> None:
    assign(sign_up, {"state": state, "cause": cause, "party": new_code(), "asked_party": ""})
    owe_mail(sign_up)
