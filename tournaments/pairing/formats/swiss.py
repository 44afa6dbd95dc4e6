"""Swiss: entries on similar points meet."""

from collections.abc import Iterator
from random import Random

from tournaments.text import Sentence, gettext_noop

from ..costs import circle_of
from ..explaining import Explainer
from ..format import Format, head_to_head
from ..matching import match
from ..mixing import mix
from ..notes import Note
from ..past import Past
from ..values import Draw, Entrant, Request, Seating


class Swiss(Format):
    name = "swiss"
    title = Sentence(gettext_noop("Swiss"))
    description = Sentence(gettext_noop("The first round is random; after that, entries on similar points meet."))

    def seat(self, request: Request, past: Past, rng: Random) -> Draw:
        entrants = list(request.entrants)
        if request.sides_per_table > 2:
            sides = [(entrant.number,) for entrant in entrants]
            return Draw(mix(sides, entrants, past, rng, sides_per_table=request.sides_per_table))
        if request.seeded and not request.history:
            return _half_against_half(entrants, rng)
        if not request.history and len({entrant.points for entrant in entrants}) == 1:
            rng.shuffle(entrants)  # nobody is low in the standings yet, so the bye is drawn by lot
        matching = match(entrants, past.opponents, past.byes, rng, sitting_out=len(entrants) % 2)
        return Draw(head_to_head(matching.pairs), matching.byes)

    def table_notes(self, table: Seating, explain: Explainer) -> Iterator[Note]:
        yield from super().table_notes(table, explain)
        yield from explain.large_gap(table)


def _half_against_half(entrants: list[Entrant], rng: Random) -> Draw:
    """The bye and the opponents are drawn by lot. Two of a keep-apart group trade opponents with another table."""
    byes = (entrants.pop(rng.randrange(len(entrants))).number,) if len(entrants) % 2 else ()
    half = len(entrants) // 2
    strong, weak = entrants[:half], rng.sample(entrants[half:], half)

    def clash(one: int, other: int) -> bool:
        return circle_of(strong[one]) == circle_of(weak[other]) != ""

    for table in range(half):
        if clash(table, table):
            other = next((other for other in range(half) if not clash(table, other) and not clash(other, table)), table)
            weak[table], weak[other] = weak[other], weak[table]
    return Draw(head_to_head([(one.number, other.number) for one, other in zip(strong, weak, strict=True)]), byes)
