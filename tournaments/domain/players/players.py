"""An organisation's players: finding, renaming and deleting them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet, RestrictedError
from django.utils.translation import gettext as _

from tournaments.domain.changes import reload
from tournaments.domain.entries.members import entries_of
from tournaments.domain.entries.renaming import correct_spelling
from tournaments.domain.errors import Conflict
from tournaments.entry_lists import name_key
from tournaments.formatting import short_list
from tournaments.models import Event, Member, Organisation, Player, Substitution


def listed_players(organisation: Organisation) -> QuerySet[Player]:
    """All but the erased, oldest record first, with only what lists of thousands need."""
    return Player.objects.filter(organisation=organisation, erased=False).only("name").order_by("pk")


def find_players(organisation: Organisation, search: str = "") -> list[Player]:
    """Finds players by parts of their names, whatever the case and accents."""
    words = name_key(search).split()
    keyed = [(name_key(player.name), player) for player in listed_players(organisation)]
    keyed.sort(key=lambda each: each[0])
    return [player for key, player in keyed if all(word in key for word in words)]


def events_by_player(players: Q) -> dict[int, set[int]]:
    """The ids of the events in which each entered or stood in. `players` is a condition on `player`."""
    events = defaultdict(set)
    entered = Member.objects.filter(players).order_by().values_list("player", "entry__event")
    stood_in = Substitution.objects.filter(players).order_by().values_list("player", "member__entry__event")
    for player_id, event_id in (*entered, *stood_in):
        events[player_id].add(event_id)
    return events


@contextmanager
def changing_players(organisation_id: int, *players: Player) -> Iterator[None]:
    """One writer for an organisation's players. Reloads these, and refuses one that is erased."""
    with transaction.atomic():
        Organisation.objects.select_for_update(no_key=True).get(pk=organisation_id)
        for player in players:
            reload(player)
            if player.erased:
                raise Conflict(_("This player has been erased."), "erased")
        yield


def rename_player(player: Player, by: str, name: str) -> None:
    """Corrects the player's name in every event at once."""
    with changing_players(player.organisation_id, player):
        correct_spelling(player, by, name)


def delete_player(player: Player) -> None:
    """Deletes a player who is in no event."""
    with changing_players(player.organisation_id, player):
        entries = entries_of(player)
        played = entries.filter(placements__round__published_at__isnull=False)
        if events := Event.objects.filter(pk__in=played.values("event")):
            message = _("%(name)s has results in %(events)s and cannot be deleted. Erase the name instead.")
            raise Conflict(message % {"name": player, "events": short_list(events)}, "has-results")
        if entries:
            message = _("%(name)s is on the list of %(events)s. Remove that entry first, or erase the name.")
            raise Conflict(message % {"name": player, "events": short_list(each.event for each in entries)}, "entered")
        try:
            player.delete()
        except RestrictedError:
            message = _("A referee's ruling names %(name)s, who cannot be deleted. Erase the name instead.")
            raise Conflict(message % {"name": player}, "has-results") from None
