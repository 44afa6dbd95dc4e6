"""How entries ended: the places that prizes go by, and the standings of several events at once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from tournaments.domain.standings.read import Ranking, prize_places
from tournaments.domain.standings.stage_ranking import StageRanking
from tournaments.models import Event, Member, Standings
from tournaments.ranking import Row, rows_from_json

# More than this in first place are not singled out.
MOST_WINNERS = 3


@dataclass(frozen=True)
class FinalPlaces:
    """The places that prizes, medals and certificates go by.

    They differ from the ranks below an entry that withdrew, which keeps its rank but wins nothing. `moved_up` has the
    entries that win a prize for a better place than their rank, and pages say so with `remark` and `note`.
    """

    by_entry: dict[int, int]
    moved_up: frozenset[int]

    def remark(self, row: Row) -> str:
        """What to say beside this entry's name, if anything."""
        if not row.competing:
            return _("Disqualified") if row.disqualified else _("Withdrawn")
        if row.entry in self.moved_up:
            return _("Place %(place)s for the prizes") % {"place": self.by_entry[row.entry]}
        return ""

    def explanation(self, row: Row) -> str:
        """The same for a page about this entry alone, if it has moved up."""
        return f"{self.remark(row)}. {self.note}" if row.entry in self.moved_up else ""

    @property
    def note(self) -> str:
        return _("Whoever withdrew wins no prize, so the others move up.") if self.moved_up else ""


def final_places(event: Event, ranking: Ranking, rows: Sequence[Row] | None = None, category: str = "") -> FinalPlaces:
    """The places in the overall ranking, or among the `rows` of a `category`, or of a stage or group without prizes."""
    if rows is None or rows is ranking.rows:
        places, by_entry, prizes = ranking.prize_places, ranking.by_entry, event.prize_places
    else:
        places, by_entry = prize_places(rows), {row.entry: row for row in rows}
        prizes = event.categories[category]["prizes"] if category else 0
    winners = takewhile(lambda entry: places[entry] <= prizes, places)
    return FinalPlaces(places, frozenset(entry for entry in winners if places[entry] != by_entry[entry].rank))


def latest_rankings(events: Collection[Event]) -> dict[int, Ranking]:
    """Each event's stored standings by its id, without the rankings of groups."""
    later = Standings.objects.filter(
        event=OuterRef("event"), stage_number=OuterRef("stage_number"), after_round__gt=OuterRef("after_round")
    )
    stored = Standings.objects.filter(~Exists(later), event__in=events)
    stages: dict[int, dict[int, StageRanking]] = defaultdict(dict)
    last_round = {}
    for event_id, stage, after_round, rows in stored.values_list("event", "stage_number", "after_round", "rows"):
        stages[event_id][stage] = StageRanking(rows_from_json(rows))
        last_round[event_id] = after_round
    return {event.pk: Ranking(last_round.get(event.pk, 0), stages[event.pk]) for event in events}


def line_ups(events: Collection[Event]) -> dict[tuple[int, int], list[int]]:
    """The ids of the players who entered, by event id and entry number. Substitutes are not among them."""
    members = Member.objects.filter(entry__event__in=events)
    players = defaultdict(list)
    for event_id, number, player_id in members.values_list("entry__event", "entry__number", "player"):
        players[event_id, number].append(player_id)
    return dict(players)


def took_part(row: Row) -> bool:
    """An entry that is on the list but never came did not attend."""
    return bool(row.played or row.wins)
