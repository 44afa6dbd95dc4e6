"""Places: who has one, who waits for one, and moving up."""

from collections.abc import Sequence

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits
from tournaments.domain.changes import Change, assign, changing, reload
from tournaments.domain.entries.answers import joined
from tournaments.domain.entries.entries import NewEntry, create_entries
from tournaments.domain.entries.members import joined_names
from tournaments.domain.errors import Conflict
from tournaments.domain.registration.mail import owe_mail
from tournaments.domain.registration.payments import bring_payments
from tournaments.models import Entry, Event, Round, SignUp

Party = Sequence[SignUp]


def waiting_parties(event: Event) -> list[Party]:
    """First come, first served. Two singles who became a team keep the turn of the earlier one."""
    parties: dict[str, list[SignUp]] = {}
    for sign_up in event.sign_ups.filter(state=SignUp.State.WAITING):
        parties.setdefault(sign_up.party, []).append(sign_up)
    return list(parties.values())


def turn_of(sign_up: SignUp) -> int | None:
    """Its place on the waiting list, from 1."""
    if sign_up.state != SignUp.State.WAITING:
        return None
    parties = sign_up.event.sign_ups.filter(state=SignUp.State.WAITING).values_list("party", flat=True)
    return next((turn for turn, party in enumerate(dict.fromkeys(parties), 1) if party == sign_up.party), None)


def party_of(sign_up: SignUp) -> list[SignUp]:
    others = sign_up.event.sign_ups.filter(party=sign_up.party).exclude(pk=sign_up.pk)
    return sorted([sign_up, *others], key=lambda member: member.pk)


def team_name_of(party: Party) -> str:
    """Of two singles who each typed a team name, the earlier one's counts."""
    return next((sign_up.team_name for sign_up in party if sign_up.team_name), "")


def fill_places(change: Change) -> None:
    """Gives the free places to those who wait.

    Once play has begun nobody moves up unasked: they may be at home, and would be drawn.
    """
    event = change.event
    if event.finished_at or event.current_round:
        return
    room = limits.ENTRIES - event.entries.count()
    if (left := event.places_left) is not None:
        room = min(room, left)
    if room > 0 and (parties := waiting_parties(event)[:room]):
        _enter(change, parties)


def move_up(event: Event) -> None:
    with changing(event, _("Waiting list")) as change:
        fill_places(change)


def events_with_room() -> QuerySet[Event]:
    """Those where somebody waits while a place is free."""
    waiting = SignUp.objects.filter(state=SignUp.State.WAITING).values("event")
    begun = Round.objects.filter(event=OuterRef("pk"), published_at__isnull=False)
    events = Event.objects.filter(~Exists(begun), pk__in=waiting, finished_at=None)
    counted = events.annotate(taken=Count("entries", filter=Q(entries__withdrawn_at=None)))
    return counted.filter(Q(capacity=None) | Q(taken__lt=F("capacity")))


def admit(sign_up: SignUp, by: str) -> Entry:
    """Staff give a place out of turn, over the capacity or after play has begun."""
    with changing(sign_up.event, by) as change:
        reload(sign_up)
        if sign_up.state != SignUp.State.WAITING:
            raise Conflict(_("This sign-up is not on the waiting list."), "not-waiting")
        [entry] = _enter(change, [party_of(sign_up)])
    return entry


def _enter(change: Change, parties: Sequence[Party]) -> list[Entry]:
    wanted = [
        NewEntry(
            [name for sign_up in party for name in sign_up.players],
            name=team_name_of(party),
            email=party[0].email,
            phone=party[0].phone,
            answers=joined(change.event, (sign_up.answers for sign_up in party)),
        )
        for party in parties
    ]
    entries = create_entries(change, wanted)
    entered = {"state": SignUp.State.ENTERED, "entered_at": timezone.now()}
    for party, new, entry in zip(parties, wanted, entries, strict=True):
        change.log(gettext_noop("Entry added"), entry, after={"name": entry.name, "players": joined_names(new.players)})
        assign(party[0], {"email": "", "phone": ""})
        bring_payments(party, entry)
        # Two singles each keep their own answers, for if they part again.
        if len(party) == 1:
            assign(party[0], {"answers": {}})
        for sign_up in party:
            assign(sign_up, entered | {"entry_id": entry.pk, "players": [], "team_name": ""})
            owe_mail(sign_up)
    return entries
