"""Signing up, finding a partner, and cancelling."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.language import language
from tournaments.codes import new_code
from tournaments.domain.changes import Change, assign, changing, reload
from tournaments.domain.entries.entries import delete_entry
from tournaments.domain.entries.names import tidy_name
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.registration.checks import fingerprint, refuse_duplicate, refuse_flood
from tournaments.domain.registration.mail import owe_mail
from tournaments.domain.registration.waiting_list import fill_places, party_of
from tournaments.models import Entry, Event, SignUp

SHORTEST_FORM_KEY = 16


@dataclass(frozen=True)
class Application:
    """What somebody filled in on the sign-up form.

    One name where entries are pairs is a single who looks for a partner.
    """

    players: Sequence[str]
    team_name: str = ""
    email: str = ""
    phone: str = ""
    form_key: str = ""


def register(event: Event, application: Application, *, site: str, network: str) -> SignUp:
    """Gives a place or a turn on the waiting list. `site` starts the links in mail; `network` is who sent it."""
    sign_up = _checked(event, application, site, network)
    with changing(event, _("Registration")) as change:
        if not event.takes_registrations:
            raise Conflict(_("Registration is not open."), "closed")
        refuse_flood(sign_up)
        try:
            refuse_duplicate(event, sign_up.players, sign_up.team_name)
        except Conflict:
            if sent_before := _sent_before(sign_up):
                return sent_before
            raise
        sign_up.save()
        _queue(change, [sign_up])
    return sign_up


def _checked(event: Event, application: Application, site: str, network: str) -> SignUp:
    players = [tidy_name(name) for name in application.players]
    if not 1 <= len(players) <= event.players_per_entry:
        raise BadInput(_("A team has two players.") if event.has_teams else _("Each entry is one player here."))
    if settings.MAIL_IS_SET_UP and not application.email:
        raise BadInput(_("Give an e-mail address, so that we can send you your card."))
    is_complete = len(players) == event.players_per_entry
    has_team_name = event.has_teams and is_complete and application.team_name.strip()
    sign_up = SignUp(
        event=event,
        state=SignUp.State.WAITING if is_complete else SignUp.State.SINGLE,
        players=players,
        team_name=tidy_name(application.team_name) if has_team_name else "",
        email=application.email,
        phone=application.phone,
        language=language(),
        site=site,
        form_key=application.form_key if len(application.form_key) >= SHORTEST_FORM_KEY else "",
        network=fingerprint(event, network),
        mailbox=fingerprint(event, application.email.lower()),
    )
    sign_up.clean_fields(exclude=["event"])
    return sign_up


def _sent_before(sign_up: SignUp) -> SignUp | None:
    """A double tap or a retry gets the answer that the first one got."""
    if not sign_up.form_key:
        return None
    return sign_up.event.sign_ups.filter(form_key=sign_up.form_key).exclude(state=SignUp.State.CANCELLED).last()


def _queue(change: Change, party: Sequence[SignUp]) -> None:
    """Everybody passes through the waiting list, so that nobody overtakes it."""
    fill_places(change)
    for sign_up in party:
        sign_up.refresh_from_db()
        if sign_up.state in SignUp.WITHOUT_PLACE:
            owe_mail(sign_up)
    if party[0].state == SignUp.State.WAITING:
        change.log(gettext_noop("Put on the waiting list"))
    elif party[0].state == SignUp.State.SINGLE:
        change.log(gettext_noop("Signed up without a partner"))


def pair_singles(first: SignUp, second: SignUp, by: str) -> None:
    if first.pk == second.pk or first.event_id != second.event_id:
        raise BadInput(_("Choose two players to make a team of."))
    with changing(first.event, by) as change:
        for single in (first, second):
            _reload_single(change, single)
            assign(single, {"state": SignUp.State.WAITING, "party": first.party})
        change.log(gettext_noop("Singles made a team"))
        _queue(change, [first, second])


def bring_partner(single: SignUp, name: str) -> None:
    """A single has found somebody who had not signed up."""
    with changing(single.event, _("Registration")) as change:
        _reload_single(change, single)
        if not change.event.takes_registrations:
            raise Conflict(_("Registration is not open."), "closed")
        partner = tidy_name(name)
        refuse_duplicate(change.event, [partner])
        assign(single, {"state": SignUp.State.WAITING, "players": [*single.players, partner]})
        _queue(change, [single])


def _reload_single(change: Change, single: SignUp) -> None:
    change.refuse_if_finished()
    reload(single)
    if single.state != SignUp.State.SINGLE:
        raise Conflict(_("That player is no longer looking for a partner."), "not-single")


def cancel_sign_up(sign_up: SignUp, by: str) -> None:
    """Frees its place or its turn. A single who was its partner looks for a partner again."""
    with changing(sign_up.event, by) as change:
        reload(sign_up)
        sign_up.refresh_from_db(fields=["entry"])
        if sign_up.state == SignUp.State.CANCELLED:
            return
        change.refuse_if_finished()
        party = party_of(sign_up)
        if sign_up.entry:
            _give_up_place(sign_up.entry, party, by)
        for member in party:
            state = SignUp.State.CANCELLED if member is sign_up else SignUp.State.SINGLE
            assign(member, {"state": state, "party": new_code()})
            owe_mail(member)
        change.log(gettext_noop("Sign-up cancelled"))
        fill_places(change)


def _give_up_place(entry: Entry, party: Sequence[SignUp], by: str) -> None:
    """The names and contact details move back, so that the organiser sees who cancelled and is owed a fee."""
    if entry.placements.filter(round__published_at__isnull=False).exists():
        raise Conflict(_("You have been drawn already. Please tell the desk that you are leaving."), "has-results")
    names = [player.name for player in entry.players]
    SignUp.objects.filter(pk=party[0].pk).update(email=entry.email, phone=entry.phone)
    for position, member in enumerate(party):
        own = {"players": names, "team_name": entry.team_name} if len(party) == 1 else {"players": [names[position]]}
        SignUp.objects.filter(pk=member.pk).update(entry=None, paid=entry.paid, **own)
        member.refresh_from_db()
    delete_entry(entry, by)
