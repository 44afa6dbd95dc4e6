"""Random without rematches."""

from dataclasses import replace
from random import Random

from tournaments.text import Sentence, gettext_noop

from ..format import Format, head_to_head
from ..mixing import mix
from ..past import Past
from ..planning import match_ahead, seat_ahead
from ..values import Draw, Request


class AtRandom(Format):
    name = "random"
    title = Sentence(gettext_noop("Random"))
    description = Sentence(gettext_noop("Every round is drawn by lot, without rematches while that is possible."))

    def seat(self, request: Request, past: Past, rng: Random) -> Draw:
        entrants = [replace(entrant, points=0) for entrant in request.entrants]
        if request.sides_per_table > 2:
            sides = [(entrant.number,) for entrant in entrants]

            def seat_after(past: Past) -> Draw:
                return Draw(mix(sides, entrants, past, rng, sides_per_table=request.sides_per_table))

            return seat_ahead(seat_after, request, past)
        matching = match_ahead(
            entrants, past.opponents, past.byes, rng, sitting_out=len(entrants) % 2, rounds_left=request.rounds_left
        )
        return Draw(head_to_head(matching.pairs), matching.byes)
