"""Signing up, and finding a partner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.language import language
from tournaments.domain.changes import Change, assign, changing, reload
from tournaments.domain.entries.answers import sign_up_answers
from tournaments.domain.entries.line_up import refuse_own_partner
from tournaments.domain.entries.names import tidy_name
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.registration.checks import fingerprint, mailbox_of, refuse_duplicate, refuse_flood
from tournaments.domain.registration.mail import owe_mail
from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.domain.registration.waiting_list import fill_places
from tournaments.entry_lists import name_key
from tournaments.models import Event, SignUp

SHORTEST_FORM_KEY = 16
MOST_MAILS_TO_A_SINGLE = 10
NO_LONGER_SINGLE: dict[str, object] = {"state": SignUp.State.WAITING, "cause": "", "asked_party": ""}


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
    # None from a program that does not put the event's questions, so that none is required of it.
    answers: Mapping[str, Any] | None = None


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
        if application.answers is not None:
            sign_up.answers = sign_up_answers(event, application.answers)
        sign_up.save()
        _queue(change, [sign_up])
    return sign_up


def _checked(event: Event, application: Application, site: str, network: str) -> SignUp:
    players = [tidy_name(name) for name in application.players]
    if not 1 <= len(players) <= event.players_per_entry:
        raise BadInput(_("A team has two players.") if event.has_teams else _("Each entry is one player here."))
    refuse_own_partner(players)
    if mail_is_set_up() and not application.email:
        raise BadInput(_("Give an e-mail address, so that we can send you your card."))
    is_complete = len(players) == event.players_per_entry
    has_team_name = event.has_teams and application.team_name.strip()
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
        mailbox=fingerprint(event, mailbox_of(application.email)),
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
            assign(single, NO_LONGER_SINGLE | {"party": first.party})
        change.log(gettext_noop("Singles made a team"))
        _queue(change, [first, second])


def bring_partner(single: SignUp, name: str, *, is_answer: bool = False) -> None:
    """Makes a team of a single and the partner whom they name.

    If that is another single, the two become a team once each has named the other. `is_answer` says yes to a
    single who asked, and is refused if that one no longer asks.
    """
    with changing(single.event, _("Registration")) as change:
        _reload_single(change, single)
        if not change.event.takes_registrations:
            raise Conflict(_("Registration is not open."), "closed")
        partner = tidy_name(name)
        refuse_own_partner([*single.players, partner])
        if is_answer and name_key(partner) not in {name_key(str(each)) for each in single.asked_by}:
            raise Conflict(_("%(name)s is no longer asking you.") % {"name": partner}, "not-asked")
        singles = change.event.sign_ups.filter(state=SignUp.State.SINGLE)
        if other := next((each for each in singles if name_key(str(each)) == name_key(partner)), None):
            _ask(change, single, other)
        else:
            refuse_duplicate(change.event, [partner])
            assign(single, NO_LONGER_SINGLE | {"players": [*single.players, partner]})
            _queue(change, [single])


def _ask(change: Change, single: SignUp, other: SignUp) -> None:
    if other.asked_party == single.party:
        pair_singles(other, single, change.by)
    elif single.asked_party != other.party:
        assign(single, {"asked_party": other.party})
        # Naming two singles in turn must not flood their mailboxes.
        if other.mails.filter(mailing=None).count() < MOST_MAILS_TO_A_SINGLE:
            owe_mail(other)


def _reload_single(change: Change, single: SignUp) -> None:
    change.refuse_if_finished()
    reload(single)
    if single.state != SignUp.State.SINGLE:
        raise Conflict(_("That player is no longer looking for a partner."), "not-single")
