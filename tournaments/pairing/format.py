"""The interface of a format."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from random import Random

from tournaments.text import Sentence

from .explaining import Explainer
from .notes import Note
from .past import Past
from .values import Draw, Request, Seating, Settings


class Format(ABC):
    """Decides who plays whom. Checking the request, numbering tables and the first deal are done for it."""

    name: str
    title: Sentence
    description: Sentence
    fewest_present = 2
    chooses_dealer = False
    """Whether `seat` already puts the side that deals first in front."""

    @abstractmethod
    def seat(self, request: Request, past: Past, rng: Random) -> Draw:
        """The tables, in any order and with any numbers, and the byes."""

    def fits(self, sides_per_table: int, entries_per_side: int) -> bool:
        return 2 <= sides_per_table <= 8 and entries_per_side == 1

    def rounds_needed(self, entries: int, sides_per_table: int = 2, settings: Settings | None = None) -> int | None:
        """None where the organiser chooses."""
        return None

    def label(self, request: Request, draw: Draw) -> Draw:
        """The draw with each table's group or place in the bracket."""
        return draw

    def label_title(self, label: str) -> Sentence | None:
        """What to call a table with this label."""
        return None

    def precedence(self, table: Seating) -> int:
        """Tables with a lower precedence get the lower numbers; among equals the leaders do."""
        return 0

    def table_notes(self, table: Seating, explain: Explainer) -> Iterator[Note]:
        yield from explain.rematches(table)
        yield from explain.reunions(table)
        yield from explain.relatives(table)

    def bye_notes(self, number: int, explain: Explainer) -> Iterable[Note]:
        return [Note("second-bye", {"entry": number})] if explain.past.byes[number] else []


def head_to_head(pairs: Iterable[tuple[int, int]]) -> tuple[Seating, ...]:
    return tuple(Seating(0, ((first,), (second,))) for first, second in pairs)
