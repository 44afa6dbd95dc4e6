"""What a draw is made from, and what it gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .notes import Note

Side = tuple[int, ...]
"""Entry numbers: one team, one individual, or two individuals who are partners this round."""


@dataclass(frozen=True)
class Entrant:
    number: int
    points: float = 0
    keep_apart: str = ""
    """A family or club. Entries that name the same one meet as little as possible."""
    fixed_table: int | None = None
    group: int | None = None
    """The group in a group stage, counted from 1. None leaves the choice to the draw."""


@dataclass(frozen=True)
class Seating:
    """One table. Its first side has seat A and deals first."""

    number: int
    sides: tuple[Side, ...]
    label: str = ""
    """A machine code for a group or a place in a bracket. Store it, and hand it back in the history."""
    notes: tuple[Note, ...] = ()
    order: tuple[int, ...] = ()
    """In the history only: the first entry of each side, best first. Empty while undecided."""

    @property
    def entries(self) -> tuple[int, ...]:
        return tuple(number for side in self.sides for number in side)


@dataclass(frozen=True)
class Draw:
    tables: tuple[Seating, ...]
    byes: tuple[int, ...] = ()
    bye_notes: Mapping[int, tuple[Note, ...]] = field(default_factory=dict, hash=False)
    """By entry number, for the byes that need explaining."""

    @property
    def entries(self) -> tuple[int, ...]:
        return tuple(number for table in self.tables for number in table.entries) + tuple(self.byes)

    def swapped(self, first: int, second: int) -> "Draw":
        """With two entries in each other's place. Its notes must be made again."""

        def changed(numbers: tuple[int, ...]) -> tuple[int, ...]:
            return tuple({first: second, second: first}.get(number, number) for number in numbers)

        tables = tuple(replace(table, sides=tuple(map(changed, table.sides))) for table in self.tables)
        return Draw(tables, tuple(sorted(changed(self.byes))))


@dataclass(frozen=True)
class Settings:
    legs: int = 1
    """How often two entries meet in a round robin or a group."""
    groups: int = 2
    third_place: bool = False
    by_standing: bool = False
    """With rotating partners: seat players with others on similar points."""


@dataclass(frozen=True)
class Request:
    """Everything that decides one round's draw."""

    entrants: tuple[Entrant, ...]
    """Those present, best first: by standings, or by seed in a stage's first round."""
    field: tuple[Entrant, ...] = ()
    """All entries of the stage in their starting order, present or not, late entries last."""
    history: tuple[Draw, ...] = ()
    """The stage's earlier rounds, as they were played."""
    seed: int = 0
    plan_seed: int = 0
    """The same all through the stage."""
    sides_per_table: int = 2
    entries_per_side: int = 1
    rounds: int = 1
    """How many rounds are planned for the stage."""
    settings: Settings = Settings()
    late: frozenset[int] = frozenset()
    """Entrants who have missed every earlier round. They get a bye only if nobody else can have it."""
    tables_by_lot: bool = False
    """Numbers the tables by lot, so that they do not give away who leads."""
    seeded: bool = False
    """In a first Swiss round of two sides, the stronger half of the entrants meets the weaker half."""

    @property
    def starting_order(self) -> tuple[Entrant, ...]:
        """The field, followed by any entrants that it does not list."""
        listed = {entrant.number for entrant in self.field}
        return (*self.field, *(entrant for entrant in self.entrants if entrant.number not in listed))

    @property
    def rounds_left(self) -> int:
        """This round and the planned ones after it."""
        return max(1, self.rounds - len(self.history))
