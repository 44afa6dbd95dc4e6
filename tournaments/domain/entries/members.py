"""Who plays in which entry: finding them, checking newcomers, and forgetting players who are in none."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.domain.errors import BadInput, Conflict
from tournaments.models import ChampionshipRow, Entry, Event, Member, Player
from tournaments.models.introspection import relations_to


def joined_names(players: Sequence[str | Player]) -> str:
    return " & ".join(map(str, players))


def as_player(event: Event, player: str | Player) -> Player:
    """The known player, or an unsaved new one of that name."""
    if isinstance(player, Player):
        if player.organisation_id != event.organisation_id:
            raise BadInput(_("That player is not known to this organisation."))
        return player
    if not player.strip() or len(player) > limits.NAME_LENGTH:
        raise BadInput(_("A player needs a name of at most %(most)s characters.") % {"most": limits.NAME_LENGTH})
    return Player(organisation_id=event.organisation_id, name=player.strip())


def check_newcomers(event: Event, *line_ups: Sequence[str | Player]) -> None:
    """Refuses a line-up of the wrong size, and a known player who would be in the event twice."""
    check_size(event, *line_ups)
    known = [player for players in line_ups for player in players if isinstance(player, Player)]
    seen = set(Member.objects.filter(entry__event=event).values_list("player_id", flat=True)) if known else set()
    for player in known:
        if player.pk in seen:
            raise Conflict(_("%(name)s already plays in this event.") % {"name": player.name})
        seen.add(player.pk)


def check_size(event: Event, *line_ups: Sequence[str | Player]) -> None:
    if any(len(players) != event.players_per_entry for players in line_ups):
        raise BadInput(_("A team has two players.") if event.has_teams else _("Each entry is one player here."))


def entries_of(player: Player) -> QuerySet[Entry]:
    """Those in which the player entered or stood in."""
    entered = player.memberships.values("entry")
    stood_in = player.substitutions.values("member__entry")
    return Entry.objects.filter(Q(pk__in=entered) | Q(pk__in=stood_in)).select_related("event").order_by("event_id")


def players_of(members: Q) -> set[int]:
    """The ids of those members' players and substitutes."""
    rows = Member.objects.filter(members).values_list("player_id", "substitutions__player_id")
    return {player for row in rows for player in row if player is not None}


def forget_unused_players(ids: Sequence[int]) -> None:
    """Deletes those of these players to whom nothing points. An erased one stays, to hold against older files."""
    # A championship's rows are derived, and are counted again.
    unused = {each.name: None for each in relations_to(Player) if each.related_model is not ChampionshipRow}
    for start in range(0, len(ids), 500):
        Player.objects.filter(pk__in=ids[start : start + 500], erased=False, **unused).delete()
