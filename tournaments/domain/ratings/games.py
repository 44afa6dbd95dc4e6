"""The games that count over the years, with the people who really sat at the table."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from tournaments.models import Event, Member, Placement, Player, Report, Substitution
from tournaments.ranking import Slip, finish_order
from tournaments.ranking.ratings import PlayedSide


@dataclass(frozen=True)
class Game:
    event_id: int
    round_number: int
    table_number: int
    is_recorded: bool
    sides: list[PlayedSide]

    def side_of(self, player: int) -> PlayedSide | None:
        return next((side for side in self.sides if player in side.players), None)


def settled_events() -> QuerySet[Event]:
    """The events that are finished and whose standings are not held, oldest first.

    Ratings, players' pages and the roll of honour read no others. So they cost a hall in play nothing, and are the same
    for staff as for the public.
    """
    return Event.objects.filter(finished_at__isnull=False, standings_held=False).order_by("date", "pk")


class _People:
    """Who sat in for an entry in a round."""

    def __init__(self, entries: QuerySet[Placement, int], events: Collection[Event]) -> None:
        self.size = {event.pk: event.players_per_entry for event in events}
        self.members: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for entry, member, player in Member.objects.filter(entry__in=entries).values_list("entry", "pk", "player"):
            self.members[entry].append((member, player))
        self.substitutions: dict[int, list[Substitution]] = defaultdict(list)
        for substitution in Substitution.objects.filter(member__entry__in=entries):
            self.substitutions[substitution.member_id].append(substitution)

    def of(self, event: int, entry: int, round_number: int) -> Sequence[int | None]:
        players = [
            next((each.player_id for each in self.substitutions[member][::-1] if each.covers(round_number)), player)
            for member, player in self.members[entry]
        ]
        return players or [None] * self.size[event]


def games_in(events: Sequence[Event], only_of: Player | None = None) -> list[Game]:
    """These events' games in the order of play, in a fixed number of queries. Byes and no-shows are no games."""
    results = Report.objects.filter(table__round__event__in=events, state=Report.State.COUNTED)
    if only_of:
        own = Member.objects.filter(Q(player=only_of) | Q(pk__in=only_of.substitutions.values("member")))
        results = results.filter(table__in=Placement.objects.filter(entry__in=own.values("entry")).values("table"))
    placements = Placement.objects.filter(table__in=results.values("table"))
    people = _People(placements.values_list("entry", flat=True), events)
    seats: dict[int, dict[int, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))
    for table, side, entry, number in placements.values_list("table", "side", "entry", "entry__number"):
        seats[table][side].append((entry, number))

    games = []
    where = ("table__round__event", "table__round__number", "table__number")
    for event, round_, number, table, log, stored in results.values_list(
        *where, "table", "table__verification", "slip"
    ):
        players = {
            side[0][1]: tuple(player for entry, _number in side for player in people.of(event, entry, round_))
            for side in seats[table].values()
        }
        if sides := _played_sides(Slip.from_json(stored), players):
            games.append(Game(event, round_, number, bool(log), sides))
    turn = {event.pk: index for index, event in enumerate(events)}
    games.sort(key=lambda game: (turn[game.event_id], game.round_number, game.table_number))
    return [game for game in games if game.side_of(only_of.pk)] if only_of else games


def _played_sides(slip: Slip, players: dict[int, tuple[int | None, ...]]) -> list[PlayedSide]:
    """`players` has each side's by its key on the slip. Empty unless at least two sides played."""
    sides: list[PlayedSide] = []
    for level in finish_order(slip, [(key,) for key in players]):
        place = len(sides) + 1
        sides += [PlayedSide(players[key], place) for (key,) in level]
    return sides if len(sides) > 1 and (slip.pawns or slip.points) else []
