"""The options, the packs and the presets: the whole game family as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

# Each option's values. The first is what a preset has unless it says otherwise.
OPTIONS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "teams": ("yes", "no"),
        "section": ("16", "18"),
        "entrance": ("1", "0", "2"),
        "overshoot": ("stop", "lap"),
        "guard": ("any", "fresh"),
        "back_from_home": ("no", "yes"),
        "swap_from_start": ("no", "yes"),
        "ace": ("plain", "eleven"),
        "king": ("plain", "thirteen"),
        "queen": ("plain", "oust-start", "oust-any"),
        "four": ("back", "both"),
        "five": ("plain", "push"),
        "seven": ("two", "any", "burn"),
        "ten": ("plain", "back"),
        "help": ("finished", "never", "always"),
        "win": ("both", "first"),
        "deals": ("5-4-4", "draw", "6-5-4-3-2", "6-5-4-3-2-1"),
        "dealer": ("shuffle", "deal"),
        "head_start": ("no", "yes"),
        "direction": ("clockwise", "anticlockwise"),
        "turns": ("clockwise", "anticlockwise"),
    }
)

PAIRED_SEATS = (4, 6, 8)


@dataclass(frozen=True, eq=False)
class Family:
    """What comes in the box, and no option changes: the boards and the pack."""

    name: str
    sections: Mapping[int, int]  # by the number of seats
    narrows: Mapping[str, tuple[str, ...]]  # the options of which only some values fit this pack
    copies: int | None  # of each card; None is one suit a player, which each cycle of deals uses up
    jokers: int = 0
    pawns_alone: int = 4
    head_start_alone: bool = False
    redraw_alone: bool = False
    exchange: bool = False


SUITS = Family(
    name="keezen",
    sections={2: 4, 3: 4, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8},
    narrows={"deals": ("5-4-4", "draw")},
    copies=None,
)
DOG = Family(
    name="dog",
    sections={2: 4, 3: 4, 4: 4, 5: 6, 6: 6},
    narrows={"deals": ("6-5-4-3-2", "6-5-4-3-2-1"), "dealer": ("deal",)},
    copies=8,
    jokers=6,
    pawns_alone=5,
    head_start_alone=True,
    redraw_alone=True,
    exchange=True,
)


@dataclass(frozen=True, eq=False)
class Preset:
    """A named set of options, and the numbers of players it is for."""

    family: Family
    seats: tuple[int, ...]
    departures: Mapping[str, str]

    def values(self, option: str) -> tuple[str, ...]:
        """The values of an option that can be played with this preset's pack."""
        return self.family.narrows.get(option, OPTIONS[option])

    def defaults(self, teams: bool) -> dict[str, str]:
        options = {name: self.values(name)[0] for name in OPTIONS} | dict(self.departures)
        if not teams:
            options["teams"] = "no"
            if self.family.head_start_alone:
                options["head_start"] = "yes"
        return options


_DOG = {"entrance": "0", "overshoot": "lap", "ace": "eleven", "king": "thirteen", "four": "both", "seven": "burn"}
_BRAENDI = _DOG | {"guard": "fresh", "direction": "anticlockwise", "turns": "anticlockwise"}
_TOCK = {
    "section": "18",
    "entrance": "2",
    "overshoot": "lap",
    "guard": "fresh",
    "swap_from_start": "yes",
    "king": "thirteen",
    "five": "push",
    "seven": "burn",
}

PRESETS: Mapping[str, Preset] = MappingProxyType(
    {
        "keezen": Preset(SUITS, tuple(SUITS.sections), {"back_from_home": "yes"}),
        "keezen-club": Preset(SUITS, tuple(SUITS.sections), {"swap_from_start": "yes", "dealer": "deal"}),
        "dog": Preset(DOG, tuple(DOG.sections), _DOG),
        "braendi": Preset(DOG, (4, 6), _BRAENDI),
        "tock": Preset(SUITS, tuple(SUITS.sections), _TOCK),
    }
)
