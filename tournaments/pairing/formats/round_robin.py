"""Round robin: everyone meets everyone, once or twice."""

from collections.abc import Iterable, Iterator
from random import Random

from tournaments.text import Sentence, gettext_noop

from ..explaining import Explainer
from ..format import Format, head_to_head
from ..notes import Note
from ..past import Past
from ..schedule import next_meetings, rounds_in_a_leg
from ..values import Draw, Request, Seating, Settings


class RoundRobin(Format):
    name = "round-robin"
    title = Sentence(gettext_noop("Round robin"))
    description = Sentence(gettext_noop("Everyone meets everyone else, once or twice."))
    chooses_dealer = True

    def fits(self, sides_per_table: int, entries_per_side: int) -> bool:
        return (sides_per_table, entries_per_side) == (2, 1)

    def rounds_needed(self, entries: int, sides_per_table: int = 2, settings: Settings | None = None) -> int:
        return rounds_in_a_leg(entries) * (settings or Settings()).legs

    def pools(self, request: Request) -> list[list[int]]:
        """The sets of entries that play a round robin among themselves."""
        return [[entrant.number for entrant in request.starting_order]]

    def seat(self, request: Request, past: Past, rng: Random) -> Draw:
        present = [entrant.number for entrant in request.entrants]
        pools = self.pools(request)
        if all(len(set(pool).intersection(present)) < 2 for pool in pools):
            pools = [present]
        pairs: list[tuple[int, int]] = []
        legs = request.settings.legs
        while not pairs:  # a round beyond the schedule starts another leg
            pairs = [pair for pool in pools for pair in next_meetings(pool, legs, request, past, rng)]
            legs += 1
        seated = {number for pair in pairs for number in pair}
        return Draw(head_to_head(pairs), tuple(number for number in present if number not in seated))

    def table_notes(self, table: Seating, explain: Explainer) -> Iterator[Note]:
        return explain.rematches(table, planned_meetings=explain.request.settings.legs)

    def bye_notes(self, number: int, explain: Explainer) -> Iterable[Note]:
        return [Note("no-opponent", {"entry": number})]
