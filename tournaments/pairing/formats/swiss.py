"""Swiss: entries on similar points meet."""

from collections.abc import Iterator
from random import Random

from tournaments.text import Sentence, gettext_noop

from ..explaining import Explainer
from ..format import Format, head_to_head
from ..matching import match
from ..mixing import mix
from ..notes import Note
from ..past import Past
from ..values import Draw, Request, Seating


class Swiss(Format):
    name = "swiss"
    title = Sentence(gettext_noop("Swiss"))
    description = Sentence(gettext_noop("The first round is random; after that, entries on similar points meet."))

    def seat(self, request: Request, past: Past, rng: Random) -> Draw:
        entrants = list(request.entrants)
        if request.sides_per_table > 2:
            sides = [(entrant.number,) for entrant in entrants]
            return Draw(mix(sides, entrants, past, rng, sides_per_table=request.sides_per_table))
        if not request.history and len({entrant.points for entrant in entrants}) == 1:
            rng.shuffle(entrants)  # nobody is low in the standings yet, so the bye is drawn by lot
        matching = match(entrants, past.opponents, past.byes, rng, sitting_out=len(entrants) % 2)
        return Draw(head_to_head(matching.pairs), matching.byes)

    def table_notes(self, table: Seating, explain: Explainer) -> Iterator[Note]:
        yield from super().table_notes(table, explain)
        yield from explain.large_gap(table)
