"""A club's members, who are the players that it knows, and ticking those who play tonight."""

import random
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.changes import changing
from tournaments.domain.entries.entries import NewEntry, create_entries, delete_entry
from tournaments.domain.errors import BadInput, Conflict
from tournaments.entry_lists import name_key
from tournaments.formatting import short_list
from tournaments.models import Entry, Event, Member, Organisation, Player

# A page has room for this many ticks, and for this many names to suggest. Those who played last come first.
MOST_TICKS = 400
MOST_SUGGESTED = 2_000

LineUp = tuple[int, ...]
"""The id of a player, or the ids of a pair, lowest first."""


@dataclass(frozen=True)
class Tick:
    """A member or a pair. `number` is its entry's in this event, and a `regular` has played in the event's season."""

    players: tuple[Player, ...]
    regular: bool
    number: int | None = None
    withdrawn: bool = False

    @property
    def key(self) -> str:
        return "-".join(str(pk) for pk in sorted(player.pk for player in self.players))

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.players)


def members_of(organisation: Organisation | int, *, simulated: bool = False) -> QuerySet[Player]:
    """All but the erased. The example's made-up players are members only in the example."""
    made_up = Exists(Member.objects.filter(player=OuterRef("pk"), entry__event__simulated=True))
    return Player.objects.filter(made_up if simulated else ~made_up, organisation=organisation, erased=False)


def _latest_first(event: Event) -> QuerySet[Player]:
    members = members_of(event.organisation_id, simulated=event.simulated).only("name", "organisation")
    return members.alias(last=Max("memberships__entry__event__date")).order_by(F("last").desc(nulls_last=True), "pk")


def suggested_names(event: Event) -> list[str]:
    """Of the members who are not in the event."""
    absent = _latest_first(event).exclude(memberships__entry__event=event)
    return sorted(set(absent.values_list("name", flat=True)[:MOST_SUGGESTED]), key=name_key)


def ticks(event: Event) -> tuple[list[Tick], list[Tick]]:
    """The pairs that have played together, and the members who are in no pair tonight, each by name.

    Where players enter alone there are no pairs, and all members are listed.
    """
    members = {player.pk: player for player in _latest_first(event)[:MOST_TICKS]}
    seasons = Event.objects.filter(championships__events=event).exclude(pk=event.pk)
    regulars = set(Member.objects.filter(entry__event__in=seasons).values_list("player", flat=True).distinct())
    entered = {players: number for number, players in _line_ups(Member.objects.filter(entry__event=event)).items()}
    entries = event.entries.only("event", "number", "withdrawn_at").in_bulk()

    def tick(players: LineUp) -> Tick:
        people = tuple(sorted((members[pk] for pk in players), key=lambda player: name_key(player.name)))
        regular, entry = not regulars or regulars.issuperset(players), entries.get(entered.get(players, 0))
        return Tick(people, regular, entry.number, bool(entry.withdrawn_at)) if entry else Tick(people, regular)

    def by_name(line_ups: Sequence[LineUp]) -> list[Tick]:
        return sorted(map(tick, line_ups), key=lambda each: name_key(each.name))

    if not event.has_teams:
        return [], by_name([(pk,) for pk in members])
    playing = {pk for players in entered for pk in players}
    together = Member.objects.filter(player__in=members, entry__event__players_per_entry=2)
    earlier = _line_ups(together.order_by("-entry__event__date")).values()
    pairs = dict.fromkeys([*entered, *(pair for pair in earlier if playing.isdisjoint(pair))])
    listed = [pair for pair in pairs if len(pair) == 2 and members.keys() >= set(pair)][:MOST_TICKS]
    return by_name(listed), by_name([(pk,) for pk in members if pk not in playing])


def _line_ups(members: QuerySet[Member]) -> dict[int, LineUp]:
    """By the entry's id."""
    players = defaultdict(list)
    for entry, player in members.values_list("entry", "player"):
        players[entry].append(player)
    return {entry: tuple(sorted(ids)) for entry, ids in players.items()}


def tick_members(
    event: Event, by: str, coming: Sequence[LineUp], not_coming: Collection[LineUp] = (), *, by_lot: bool = False
) -> tuple[int, int]:
    """Enters those who come, deletes the entries of those who do not, and says how many of each. Twice does no more.

    Where entries are pairs, two single players form one. More of them do only `by_lot`.
    """
    with changing(event, by) as change:
        change.refuse_if_finished()
        entered = {players: entry for entry, players in _line_ups(Member.objects.filter(entry__event=event)).items()}
        leaving = {entered.pop(players) for players in map(_in_order, not_coming) if players in entered}
        _refuse_if_paid(event.entries.filter(pk__in=leaving))
        playing = {pk for players in entered for pk in players}
        wanted = [
            players
            for players in dict.fromkeys(map(_in_order, coming))
            if players not in entered and not (len(players) == 1 and players[0] in playing)
        ]
        asked = {pk for players in wanted for pk in players}
        known = members_of(event.organisation_id, simulated=event.simulated).in_bulk(asked)
        if len(known) < len(asked):
            raise Conflict(
                _("One of these players has been merged or erased, or is not yours. Please look again."), "gone"
            )
        line_ups = [sorted((known[pk] for pk in players), key=lambda each: name_key(each.name)) for players in wanted]
        if event.has_teams:
            line_ups = _paired(line_ups, by_lot)
        # Those who come go first, or a player who only changes partner could be forgotten in between.
        Member.objects.filter(entry__in=leaving, player__in=asked).delete()
        added = create_entries(change, [NewEntry(players) for players in line_ups]) if line_ups else []
        for entry in added:
            change.log(gettext_noop("Entry added"), entry, after={"name": entry.name})
        for entry in event.entries.filter(pk__in=leaving):
            delete_entry(entry, by)
    return len(added), len(leaving)


def _refuse_if_paid(entries: QuerySet[Entry]) -> None:
    """A slip of the finger must not cost a payment."""
    if paid := list(entries.filter(Q(paid=True) | Q(half_paid=True))):
        message = _("Paid already: %(entries)s. Keep the tick, and withdraw or delete them on their own page.")
        raise Conflict(message % {"entries": short_list(paid)}, "paid")


def _in_order(players: LineUp) -> LineUp:
    return tuple(sorted(players))


def _paired(line_ups: list[list[Player]], by_lot: bool) -> list[list[Player]]:
    single = [players[0] for players in line_ups if len(players) == 1]
    if len(single) % 2:
        raise BadInput(_("An odd number of single players is ticked, so one of them has no partner."))
    if len(single) > 2:
        if not by_lot:
            raise BadInput(_("Tick two single players at a time, or have the partners drawn by lot."))
        random.SystemRandom().shuffle(single)
    return [players for players in line_ups if len(players) > 1] + [single[i : i + 2] for i in range(0, len(single), 2)]
