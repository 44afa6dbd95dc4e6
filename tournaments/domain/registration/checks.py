"""Keeps duplicates and floods out of the registration form, and points out people who may be known."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments.domain.entries.names import entry_names
from tournaments.domain.errors import Conflict
from tournaments.entry_lists import likely_matches, name_key
from tournaments.models import Entry, Event, Player, SignUp

# A whole hall may sign up over one Wi-Fi, and a club's secretary may enter all its teams.
FROM_ONE_NETWORK_IN_TEN_MINUTES = 300
FROM_ONE_NETWORK_IN_A_DAY = 1_000
FOR_ONE_MAILBOX_IN_A_DAY = 25
MOST_WITHOUT_PLACE = 2_000


def fingerprint(event: Event, address: str) -> str:
    """Tells senders apart within one event without keeping their address."""
    return salted_hmac(f"sign-up {event.uuid}", address, algorithm="sha256").hexdigest() if address else ""


def mailbox_of(address: str) -> str:
    """Equal for addresses that many providers deliver to one mailbox: whatever the case, the dots or a “+tag”."""
    user, at, domain = address.lower().rpartition("@")
    return user.partition("+")[0].replace(".", "") + at + domain


def refuse_flood(sign_up: SignUp) -> None:
    now = timezone.now()
    today = Q(at__gte=now - timedelta(days=1))
    counts = sign_up.event.sign_ups.aggregate(
        burst=Count("pk", filter=Q(network=sign_up.network, at__gte=now - timedelta(minutes=10))),
        day=Count("pk", filter=today & Q(network=sign_up.network)),
        mails=Count("pk", filter=today & Q(mailbox=sign_up.mailbox)),
        without_place=Count("pk", filter=Q(state__in=SignUp.WITHOUT_PLACE)),
    )
    if counts["burst"] >= FROM_ONE_NETWORK_IN_TEN_MINUTES or counts["day"] >= FROM_ONE_NETWORK_IN_A_DAY:
        raise Conflict(_("Too many sign-ups came from your network. Try again later, or ask the organiser."), "flood")
    if sign_up.mailbox and counts["mails"] >= FOR_ONE_MAILBOX_IN_A_DAY:
        raise Conflict(_("This e-mail address has been used too often today. Please ask the organiser."), "flood")
    if counts["without_place"] >= MOST_WITHOUT_PLACE:
        raise Conflict(_("The waiting list is full."), "flood")


def refuse_duplicate(event: Event, players: Sequence[str], team_name: str = "") -> None:
    """By names alone: a refusal by e-mail address would tell a stranger whose address it is."""
    line_ups = [
        (listing.players, listing.name if listing.has_own_name else "")
        for listing in entry_names(event).values()
        if not listing.withdrawn
    ]
    line_ups += event.sign_ups.filter(state__in=SignUp.WITHOUT_PLACE).values_list("players", "team_name")
    asked = sorted(map(name_key, players))
    for names, _team_name in line_ups:
        known = sorted(map(name_key, names))
        # Two teams may each have a Jan de Vries; somebody who signs up alone and in a team is one person.
        fewer, more = sorted((asked, known), key=len)
        if fewer == more or (len(fewer) == 1 and fewer[0] in more):
            message = _("%(names)s: already signed up. Somebody else with the same name? Add an initial or a village.")
            if len(known) < len(asked):
                message = _(
                    "%(names)s: already signed up, alone. They can name their partner on the page of their sign-up. "
                    "Somebody else with the same name? Add an initial or a village."
                )
            twice = [name for name in players if name_key(name) in known]
            raise Conflict(message % {"names": " & ".join(twice)}, "duplicate")
    # Two singles who mean to play together may well type the same team name.
    rivals = [taken for names, taken in line_ups if not len(names) == len(players) == 1]
    if team_name and name_key(team_name) in map(name_key, rivals):
        raise Conflict(_("Another team is already called “%(name)s”.") % {"name": team_name}, "duplicate")


@dataclass(frozen=True)
class Match:
    """A player who signed up, and other records that may be the same person."""

    player: Player
    others: list[Player]


def possible_matches(event: Event, entries: Sequence[Entry]) -> list[Match]:
    """Fetch the entries with `members__player`. Somebody who has played elsewhere too is taken as settled."""
    known: defaultdict[str, list[Player]] = defaultdict(list)
    for player in Player.objects.filter(organisation_id=event.organisation_id, erased=False).only("name"):
        known[player.name].append(player)
    players = [player for entry in entries for player in entry.players if not player.erased]
    elsewhere = Entry.objects.filter(members__player__in=players).exclude(event=event)
    settled = set(elsewhere.values_list("members__player", flat=True))
    similar = likely_matches([player.name for player in players], known)
    matches = [
        Match(player, [other for name in similar.get(player.name, []) for other in known[name] if other != player])
        for player in players
        if player.pk not in settled
    ]
    return [match for match in matches if match.others]
