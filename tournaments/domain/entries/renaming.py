"""Changing the names in an entry: a corrected spelling, another person, or names that follow later."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.changes import Change, assign, changing, reload
from tournaments.domain.entries.line_up import Meaning, NameChange, in_order_of, name_changes, refuse_own_partner
from tournaments.domain.entries.members import (
    as_player,
    check_newcomers,
    check_size,
    entries_of,
    forget_unused_players,
    joined_names,
)
from tournaments.domain.errors import Conflict
from tournaments.models import Entry, Player

RENAMED = gettext_noop("Player renamed")


def name_players(change: Change, entry: Entry, players: Sequence[str | Player]) -> None:
    """Gives its players to a team that was entered by its name alone."""
    check_newcomers(change.event, players)
    refuse_own_partner(players)
    for position, player in enumerate(as_player(change.event, each) for each in players):
        player.save()
        entry.members.create(player=player, position=position)
    reload(entry)
    change.log(gettext_noop("Players named"), entry, after={"players": joined_names(players)})
    change.recount()


def change_players(
    change: Change, entry: Entry, names: Sequence[str], meanings: Mapping[int, Meaning | Player], as_volunteer: bool
) -> None:
    """Takes the names that were typed over an entry's players. `update_entry` says what they can mean."""
    check_size(change.event, names)
    players = entry.players
    changes, ordered = name_changes(players, names), in_order_of(players, names)
    if as_volunteer and (changes or ordered != players):
        change.refuse_if_finished()
    if ordered != players:
        _swap_places(change, entry)
    for each in changes:
        meaning = meanings.get(each.player.pk, each.guess)
        is_out_of_reach = as_volunteer and entries_of(each.player).exclude(event=change.event).exists()
        if meaning == Meaning.SPELLING and not each.player.erased and not is_out_of_reach:
            correct_spelling(each.player, change.by, each.name)
        else:
            _replace_player(change, entry, each, meaning if isinstance(meaning, Player) else each.name)


def _swap_places(change: Change, entry: Entry) -> None:
    first, second = entry.members.all()
    # By way of a free position, since no two members may share one.
    for member, position in ((first, 2), (second, 0), (first, 1)):
        assign(member, {"position": position})
    change.log(gettext_noop("Players changed places"), entry, after={"players": joined_names(entry.players)})


def _replace_player(change: Change, entry: Entry, typed: NameChange, newcomer: str | Player) -> None:
    player = as_player(change.event, newcomer)
    if player.pk is None:
        player.save()
    elif player.erased or entries_of(player).filter(event=change.event).exists():
        raise Conflict(_("%(name)s already plays in this event.") % {"name": player.name})
    entry.members.filter(position=typed.position).update(player=player)
    change.log(
        gettext_noop("Another player"), entry, before={"player": typed.player.name}, after={"player": player.name}
    )
    change.recount()
    # Somebody who was seated may be named in logs, and needs a record by which to be erased.
    if not entry.has_played:
        forget_unused_players([typed.player.pk])


def correct_spelling(player: Player, by: str, name: str) -> None:
    """Renames the player in every event, and notes that in the audit trail of each."""
    before, after = assign(player, {"name": name.strip()})
    if after:
        for entry in entries_of(player):
            with changing(entry.event, by) as change:
                change.log(RENAMED, entry, before=before, after=after)
        follow_player_name(player)


def follow_player_name(player: Player) -> None:
    """Renames the entries, in any event, that go by this player's name."""
    for entry in Entry.objects.filter(members__player=player).select_related("event").order_by("event_id"):
        with changing(entry.event, "") as change:
            if not entry.has_own_name:
                assign(entry, {"name": joined_names(entry.players)})
            change.show(entry)
