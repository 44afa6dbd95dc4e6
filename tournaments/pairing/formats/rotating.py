"""Rotating partners: individuals, with partners and opponents drawn anew each round."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from tournaments.text import Sentence, gettext_noop

from ..explaining import Explainer
from ..format import Format
from ..matching import match
from ..mixing import mix
from ..notes import Note
from ..past import Past
from ..planning import can_dead_end, match_ahead, seat_ahead
from ..values import Draw, Request, Seating
from .at_random import AtRandom
from .swiss import Swiss


class Rotating(Format):
    name = "rotating"
    title = Sentence(gettext_noop("Rotating partners"))
    description = Sentence(gettext_noop("Players enter alone and get a new partner and new opponents each round."))

    def fits(self, sides_per_table: int, entries_per_side: int) -> bool:
        return entries_per_side in (1, 2) and sides_per_table >= 2 and sides_per_table * entries_per_side <= 8

    def seat(self, request: Request, past: Past, rng: Random) -> Draw:
        by_standing = request.settings.by_standing
        if request.entries_per_side == 1 or len(request.entrants) < 4:
            return (Swiss() if by_standing else AtRandom()).seat(request, past, rng)
        if by_standing:
            return self._seat_in_pairs(request, past, rng)
        return seat_ahead(lambda past: self._seat_in_pairs(request, past, rng), request, past)

    def _seat_in_pairs(self, request: Request, past: Past, rng: Random) -> Draw:
        by_standing = request.settings.by_standing
        entrants = [entrant if by_standing else replace(entrant, points=0) for entrant in request.entrants]
        if not (by_standing and request.history):
            rng.shuffle(entrants)
        sitting_out = len(entrants) % (4 if request.sides_per_table == 2 else 2)
        # With few players for the rounds, partners are planned ahead and only the tables are left to choose.
        planned = can_dead_end(len(entrants) - sitting_out, request.rounds)
        if planned:
            partners = match_ahead(
                entrants, past.partners, past.byes, rng, sitting_out=sitting_out, rounds_left=request.rounds_left
            )
        else:
            partners = match(entrants, past.partners, past.byes, rng, sitting_out)
        tables = mix(
            partners.pairs, entrants, past, rng, sides_per_table=request.sides_per_table, keep_partners=planned
        )
        return Draw(tables, partners.byes)

    def table_notes(self, table: Seating, explain: Explainer) -> Iterator[Note]:
        yield from super().table_notes(table, explain)
        if explain.request.settings.by_standing:
            yield from explain.large_gap(table)
