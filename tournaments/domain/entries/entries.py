"""Adding, changing and removing entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits, signals
from tournaments.domain.changes import Change, assign, changing, reload
from tournaments.domain.entries.line_up import Meaning, NameChange, in_order_of, name_changes, refuse_own_partner
from tournaments.domain.entries.names import entry_names
from tournaments.domain.errors import BadInput, Conflict
from tournaments.entry_lists import name_key
from tournaments.formatting import short_list
from tournaments.models import Entry, Event, Member, Player, Round

CONTACT_FIELDS = ("email", "phone")
FIELDS_THAT_COUNT = {"keep_apart", "fixed_table", "play_off_place"}
DELETED = gettext_noop("Entry deleted")
RENAMED = gettext_noop("Player renamed")


@dataclass(frozen=True)
class NewEntry:
    """What an entry is made from.

    A player given by name is a new person: nobody is taken for a known player unless the caller says so.
    A team with a name may come without players, whose names then follow later.
    """

    players: Sequence[str | Player]
    name: str = ""
    number: int | None = None
    email: str = ""
    phone: str = ""
    keep_apart: str = ""
    fixed_table: int | None = None
    paid: bool = False


def joined_names(players: Sequence[str | Player]) -> str:
    return " & ".join(map(str, players))


def add_entry(event: Event, by: str, new: NewEntry, *, even_if_listed: bool = True) -> Entry:
    """Adds one entry, also a late one: that has no points for the rounds it missed, and is in the next draw.

    Unless `even_if_listed`, it raises the Conflict `listed` if an entry has these very names.
    """
    refuse_own_partner(new.players)
    with changing(event, by) as change:
        if not even_if_listed:
            _refuse_if_listed(event, new)
        [entry] = create_entries(change, [new])
        change.log(gettext_noop("Entry added"), entry, after={"name": entry.name, "players": joined_names(new.players)})
    return entry


def _refuse_if_listed(event: Event, new: NewEntry) -> None:
    names = sorted(name_key(str(player)) for player in new.players)
    for listing in entry_names(event).values():
        if sorted(map(name_key, listing.players)) == names and (names or name_key(listing.name) == name_key(new.name)):
            message = _("%(names)s: already on the list, with number %(number)s.")
            raise Conflict(
                message % {"names": joined_names(listing.players) or listing.name, "number": listing.number}, "listed"
            )


def create_entries(change: Change, new_entries: Sequence[NewEntry]) -> list[Entry]:
    """Saves any number of entries in a few queries."""
    event = change.event
    change.refuse_if_finished()
    if event.entries.count() + len(new_entries) > limits.ENTRIES:
        raise BadInput(_("An event holds at most %(most)s entries.") % {"most": limits.ENTRIES})
    _check_players(event, new_entries)

    entries = [
        Entry(
            event=event,
            number=number,
            name=new.name or joined_names(new.players),
            has_own_name=bool(new.name),
            email=new.email,
            phone=new.phone,
            keep_apart=new.keep_apart,
            fixed_table=new.fixed_table,
            paid=new.paid,
        )
        for new, number in zip(new_entries, _numbers(event, new_entries), strict=True)
    ]
    for entry in entries:
        # An address is kept as the organiser's list has it; a slip in one must not refuse the whole list.
        entry.clean_fields(exclude=["event", "email"])
    line_ups = [[as_player(event, player) for player in new.players] for new in new_entries]
    Player.objects.bulk_create([player for players in line_ups for player in players if player.pk is None], 500)
    Entry.objects.bulk_create(entries, 500)
    members = [
        Member(entry=entry, player=player, position=position)
        for entry, players in zip(entries, line_ups, strict=True)
        for position, player in enumerate(players)
    ]
    Member.objects.bulk_create(members, 500)
    change.recount()
    return entries


def as_player(event: Event, player: str | Player) -> Player:
    """The known player, or an unsaved new one of that name."""
    if isinstance(player, Player):
        if player.organisation_id != event.organisation_id:
            raise BadInput(_("That player is not known to this organisation."))
        return player
    if not player.strip() or len(player) > limits.NAME_LENGTH:
        raise BadInput(_("A player needs a name of at most %(most)s characters.") % {"most": limits.NAME_LENGTH})
    return Player(organisation_id=event.organisation_id, name=player.strip())


def _check_players(event: Event, new_entries: Sequence[NewEntry]) -> None:
    _check_size(event, *(new.players for new in new_entries if new.players or not (new.name and event.has_teams)))
    known = [player for new in new_entries for player in new.players if isinstance(player, Player)]
    seen = set(Member.objects.filter(entry__event=event).values_list("player_id", flat=True)) if known else set()
    for player in known:
        if player.pk in seen:
            raise Conflict(_("%(name)s already plays in this event.") % {"name": player.name})
        seen.add(player.pk)


def _check_size(event: Event, *line_ups: Sequence[str | Player]) -> None:
    if any(len(players) != event.players_per_entry for players in line_ups):
        raise BadInput(_("A team has two players.") if event.has_teams else _("Each entry is one player here."))


def _numbers(event: Event, new_entries: Sequence[NewEntry]) -> list[int]:
    asked = [new.number for new in new_entries if new.number is not None]
    taken = set(event.entries.values_list("number", flat=True)) if asked else set()
    if clashes := sorted(taken.intersection(asked)):
        raise Conflict(_("These numbers are already in use: %(numbers)s.") % {"numbers": short_list(clashes)})
    if len(set(asked)) < len(asked):
        raise BadInput(_("Two entries have the same number."))
    highest = max([event.entries.aggregate(highest=Max("number"))["highest"] or 0, *asked])
    # A page that is still open, a card or a mail may have the number of an entry that is gone.
    retired = set(event.audit.filter(action=DELETED).values_list("entry_number", flat=True))
    free = (number for number in count(highest + 1) if number not in retired)
    return [next(free) if new.number is None else new.number for new in new_entries]


def update_entry(
    entry: Entry,
    by: str,
    *,
    name: str | None = None,
    players: Sequence[str] | None = None,
    meanings: Mapping[int, Meaning | Player] | None = None,
    as_volunteer: bool = False,
    **fields: Any,
) -> None:
    """Changes an entry's name, players or other fields. An empty `name` follows the players.

    A changed name in `players` is a spelling, which holds in every event, or another person, in this event only.
    `meanings` says which, or gives the known player who comes instead, by the id of the player who is typed over.
    Without that, only a name that is like the old one is a spelling. `as_volunteer` changes no other event.
    """
    with changing(entry.event, by) as change:
        reload(entry)
        if players is not None and entry.players:
            _change_players(change, entry, players, meanings or {}, as_volunteer)
        elif players:
            if as_volunteer:
                change.refuse_if_finished()
            name_players(change, entry, players)
        own_name = entry.team_name if name is None else name
        if not own_name and not entry.players:
            raise BadInput(_("A team needs a name as long as it has no players."))
        names = {"name": own_name or joined_names(entry.players), "has_own_name": bool(own_name)}
        before, after = assign(entry, fields | names)
        if FIELDS_THAT_COUNT & after.keys():
            change.recount()
        if after.keys() & CONTACT_FIELDS:
            change.log(gettext_noop("Contact details changed"), entry)
        if shown := [field for field in after if field not in (*CONTACT_FIELDS, "has_own_name")]:
            change.log(
                gettext_noop("Entry changed"),
                entry,
                before={field: before[field] for field in shown},
                after={field: after[field] for field in shown},
            )


def name_players(change: Change, entry: Entry, players: Sequence[str | Player]) -> None:
    """Gives its players to a team that was entered by its name alone."""
    _check_players(change.event, [NewEntry(players)])
    refuse_own_partner(players)
    for position, player in enumerate(as_player(change.event, each) for each in players):
        player.save()
        entry.members.create(player=player, position=position)
    reload(entry)
    change.log(gettext_noop("Players named"), entry, after={"players": joined_names(players)})
    change.recount()


def _change_players(
    change: Change, entry: Entry, names: Sequence[str], meanings: Mapping[int, Meaning | Player], as_volunteer: bool
) -> None:
    _check_size(change.event, names)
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


def entries_of(player: Player) -> QuerySet[Entry]:
    """Those in which the player entered or stood in."""
    entered = player.memberships.values("entry")
    stood_in = player.substitutions.values("member__entry")
    return Entry.objects.filter(Q(pk__in=entered) | Q(pk__in=stood_in)).select_related("event").order_by("event_id")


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
            change.show()


def delete_entry(entry: Entry, by: str) -> None:
    """Deletes an entry that never played, and throws away a draft that seats it."""
    with changing(entry.event, by) as change:
        reload(entry)
        if entry.has_played:
            message = _("%(entry)s is in a published round and cannot be deleted. Withdraw it instead.")
            raise Conflict(message % {"entry": entry}, "has-results")
        for draft in Round.objects.filter(placements__entry=entry):
            change.log(gettext_noop("Draft thrown away"), draft, before={"entry": entry.number})
            draft.delete()
        change.log(DELETED, entry, before={"name": entry.name} | ({"paid": True} if entry.paid else {}))
        change.recount()
        signals.before_entry_deleted.send(Entry, entry=entry)
        players = list(players_of(Q(entry=entry)))
        entry.delete()
        forget_unused_players(players)


def players_of(members: Q) -> set[int]:
    """The ids of those members' players and substitutes."""
    rows = Member.objects.filter(members).values_list("player_id", "substitutions__player_id")
    return {player for row in rows for player in row if player is not None}


def forget_unused_players(ids: Sequence[int]) -> None:
    """Deletes those of these players to whom nothing points. An erased one stays, to hold against older files."""
    unused = {relation.name: None for relation in Player._meta.related_objects}
    for start in range(0, len(ids), 500):
        Player.objects.filter(pk__in=ids[start : start + 500], erased=False, **unused).delete()
