"""A player's private link, and their consent to a public page. Only the link's holder can give that consent."""

from collections.abc import Mapping

from django.db.models import QuerySet
from django.utils import timezone

from tournaments.codes import new_code, new_secret
from tournaments.domain.changes import assign
from tournaments.domain.errors import changed_meanwhile
from tournaments.domain.players.players import changing_players
from tournaments.models import Organisation, Player, PlayerPage

PRIVATE = {"public_key": None, "agreed_at": None}


def page_of(player: Player) -> PlayerPage | None:
    return PlayerPage.objects.filter(player=player).first()


def give_link(player: Player) -> PlayerPage:
    """Gives the player's link, which is made if there is none."""
    with changing_players(player.organisation_id, player):
        return PlayerPage.objects.get_or_create(player=player)[0]


def give_links(organisation: Organisation, players: QuerySet[Player]) -> None:
    """Makes a link for each of these players who has none."""
    with changing_players(organisation.pk):
        without = players.filter(erased=False).exclude(pk__in=PlayerPage.objects.values("player"))
        PlayerPage.objects.bulk_create([PlayerPage(player=player) for player in without], 500)


def replace_link(player: Player) -> PlayerPage:
    """Ends the link and makes another. The page becomes private, since a stranger may have been the one who agreed."""
    with changing_players(player.organisation_id, player):
        return PlayerPage.objects.update_or_create(player=player, defaults={"secret": new_secret(), **PRIVATE})[0]


def remove_link(player: Player) -> None:
    """Ends the link, and the public page with it."""
    with changing_players(player.organisation_id, player):
        PlayerPage.objects.filter(player=player).delete()


def make_private(player: Player) -> None:
    """Takes the consent back. An organiser may do so for a player who asks."""
    with changing_players(player.organisation_id, player):
        PlayerPage.objects.filter(player=player).update(**PRIVATE)


def make_public(page: PlayerPage) -> None:
    """Notes the consent of whoever holds this link. Each consent gets a new address, so that an old one stays dead."""
    with changing_players(page.player.organisation_id, page.player):
        present = PlayerPage.objects.filter(player=page.player, secret=page.secret).first()
        if present is None:
            raise changed_meanwhile()
        if not present.public_key:
            assign(present, {"public_key": new_code().lower(), "agreed_at": timezone.now()})


def merge_pages(kept: Mapping[Player, Player]) -> None:
    """Leaves one link for records that are merged: that of the record that stays, or else the other's.

    The page stays public only if both were. Nobody agreed to show the other record's games, which may be a namesake's.
    """
    pages = {page.player_id: page for page in PlayerPage.objects.filter(player__in=[*kept, *kept.values()])}
    for gone, keep in kept.items():
        own, other = pages.get(keep.pk), pages.get(gone.pk)
        if page := own or other:
            both_agreed = own and other and own.public_key and other.public_key
            assign(page, {"player": keep, **({} if both_agreed else PRIVATE)})
            pages[keep.pk] = page
