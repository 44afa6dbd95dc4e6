"""Adding, changing and removing entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from django.db.models import Max, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits, signals
from tournaments.domain.changes import Change, assign, changing, reload, remove
from tournaments.domain.entries.answers import categories_of, with_answers
from tournaments.domain.entries.line_up import Meaning, refuse_own_partner
from tournaments.domain.entries.members import (
    as_player,
    check_newcomers,
    forget_unused_players,
    joined_names,
    players_of,
)
from tournaments.domain.entries.names import entry_names
from tournaments.domain.entries.renaming import change_players, name_players
from tournaments.domain.errors import BadInput, Conflict, results_only
from tournaments.entry_lists import name_key
from tournaments.formatting import short_list
from tournaments.models import Entry, Event, Member, Player, Round, Table

CONTACT_FIELDS = ("email", "phone")
FIELDS_THAT_COUNT = {"keep_apart", "fixed_table", "play_off_place"}
DELETED = gettext_noop("Entry deleted")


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
    answers: Mapping[str, Any] = field(default_factory=dict)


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
    check_newcomers(event, *(new.players for new in new_entries if new.players or not (new.name and event.has_teams)))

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
            answers=with_answers(event, new.answers),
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
    answers: Mapping[str, Any] | None = None,
    as_volunteer: bool = False,
    **fields: Any,
) -> None:
    """Changes an entry's name, players or other fields. An empty `name` follows the players.

    A changed name in `players` is a spelling, which holds in every event, or another person, in this event only.
    `meanings` says which, or gives the known player who comes instead, by the id of the player who is typed over.
    Without that, only a name that is like the old one is a spelling. `as_volunteer` changes no other event.
    `answers` replaces those to the questions that it names.
    """
    with changing(entry.event, by) as change:
        reload(entry)
        if players is not None and entry.players:
            change_players(change, entry, players, meanings or {}, as_volunteer)
        elif players:
            if as_volunteer:
                change.refuse_if_finished()
            name_players(change, entry, players)
        if answers:
            _change_answers(change, entry, answers, as_volunteer)
        own_name = entry.team_name if name is None else name
        if not own_name and not entry.players:
            raise BadInput(_("A team needs a name as long as it has no players."))
        names = {"name": own_name or joined_names(entry.players), "has_own_name": bool(own_name)}
        before, after = assign(entry, fields | names)
        if FIELDS_THAT_COUNT & after.keys():
            change.recount()
        if after.keys() & CONTACT_FIELDS:
            change.log(gettext_noop("Contact details changed"), entry)
        if shown := [each for each in after if each not in (*CONTACT_FIELDS, "has_own_name")]:
            change.log(
                gettext_noop("Entry changed"),
                entry,
                before={each: before[each] for each in shown},
                after={each: after[each] for each in shown},
            )


def _change_answers(change: Change, entry: Entry, given: Mapping[str, Any], as_volunteer: bool) -> None:
    """The audit trail gets the categories, and none of the private answers."""
    event, old = change.event, entry.answers
    assign(entry, {"answers": with_answers(event, given, old)})
    before, after = (sorted(categories_of(event, each).values()) for each in (old, entry.answers))
    if before != after:
        if as_volunteer:
            change.refuse_if_finished()
        change.log(gettext_noop("Answers changed"), entry, before={"categories": before}, after={"categories": after})
    elif entry.answers != old:
        change.log(gettext_noop("Answers changed"), entry, is_public=False)


def delete_entry(entry: Entry, by: str) -> None:
    """Deletes an entry that never played, and throws away a draft that seats it.

    A draft that was drawn ahead may be on paper, and loses only that entry's table.
    """
    with changing(entry.event, by) as change:
        reload(entry)
        if change.event.results_only:
            raise results_only()
        if entry.has_played:
            message = _("%(entry)s is in a published round and cannot be deleted. Withdraw it instead.")
            raise Conflict(message % {"entry": entry}, "has-results")
        remove(Table.objects.filter(round__drawn_ahead=True, placements__entry=entry))
        entry.placements.filter(round__drawn_ahead=True).delete()
        for draft in Round.objects.filter(placements__entry=entry):
            change.log(gettext_noop("Draft thrown away"), draft, before={"entry": entry.number})
            remove(Round.objects.filter(pk=draft.pk))
        change.log(DELETED, entry, before={"name": entry.name} | ({"paid": True} if entry.paid else {}))
        change.recount()
        signals.before_entry_deleted.send(Entry, entry=entry)
        players = list(players_of(Q(entry=entry)))
        entry.delete()
        forget_unused_players(players)
