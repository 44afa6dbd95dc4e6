"""What a score slip says, and its JSON form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tournaments.ranking.exact import MAX_POINTS, Number, exact, is_points, is_whole, plain
from tournaments.ranking.scheme import MAX_SIDES
from tournaments.text import Invalid, Sentence, gettext_noop

Side = tuple[int, ...]

ENDINGS = {
    "won": gettext_noop("Won inside the time"),
    "time": gettext_noop("Time was called"),
    "no-show": gettext_noop("No-show"),
}

_MAX_ENTRY = 999_999_999
_ENTRY_KEY = re.compile(r"0|[1-9][0-9]{0,8}")
_FIELDS = ("ended", "pawns", "absent", "points", "order")
# These travel in the same request body, but are about the report and not about the game.
_REPORT_FIELDS = ("reason", "replaces", "version")


@dataclass(frozen=True)
class Slip:
    """Every number that names a side is its first entry. `ended` is empty on a slip of points."""

    ended: str = ""
    pawns: Mapping[int, int] = field(default_factory=dict)
    absent: tuple[int, ...] = ()
    points: Mapping[int, Number] = field(default_factory=dict)
    order: tuple[int, ...] = ()

    def to_json(self) -> dict[str, Any]:
        body = {
            "ended": self.ended,
            "pawns": {str(entry): pawns for entry, pawns in self.pawns.items()},
            "absent": list(self.absent),
            "points": {str(entry): points for entry, points in self.points.items()},
            "order": list(self.order),
        }
        return {name: value for name, value in body.items() if value}

    @classmethod
    def from_json(cls, data: object) -> "Slip":
        """Checks the form only; `check_slip` says whether it can have happened at a table."""
        if not isinstance(data, Mapping):
            raise Invalid(Sentence(gettext_noop("A result must be a JSON object.")))
        for name in data:
            if name not in _FIELDS and name not in _REPORT_FIELDS:
                raise Invalid(Sentence(gettext_noop("A result has no field %(name).40s."), name=ascii(name)))
        return cls(
            ended=_ending(data),
            pawns={entry: _pawns(entry, value) for entry, value in _by_entry(data, "pawns").items()},
            absent=_entries(data, "absent"),
            points={entry: _points(entry, value) for entry, value in _by_entry(data, "points").items()},
            order=_entries(data, "order"),
        )


def finish_order(slip: Slip, sides: Sequence[Side]) -> list[list[Side]]:
    """The sides of a checked slip, best first. Level sides share a list; absent sides are left out."""
    counts = slip.points or slip.pawns
    winner = slip.order[0] if slip.order and slip.ended == "won" else None
    places: dict[tuple[bool, Number, int], list[Side]] = {}
    for side in sides:
        entry = side[0]
        if entry not in slip.absent:
            named_as = slip.order.index(entry) if entry in slip.order else MAX_SIDES
            places.setdefault((entry != winner, -counts.get(entry, 0), named_as), []).append(side)
    return [places[key] for key in sorted(places)]


def _ending(data: Mapping[Any, object]) -> str:
    ended = data.get("ended")
    if isinstance(ended, str) and ended in ENDINGS:
        return ended
    if ended is None and data.get("points"):
        return ""
    raise Invalid(Sentence(gettext_noop("“ended” must be one of: %(choices)s."), choices=", ".join(ENDINGS)))


def _by_entry(data: Mapping[Any, object], name: str) -> dict[int, object]:
    values = data.get(name)
    if values is None:
        return {}
    if isinstance(values, Mapping) and len(values) <= MAX_SIDES and all(map(_is_entry_key, values)):
        return {int(entry): value for entry, value in values.items()}
    template = gettext_noop("“%(name)s” must hold one number for each side, under its entry's number.")
    raise Invalid(Sentence(template, name=name))


def _is_entry_key(key: object) -> bool:
    return bool(_ENTRY_KEY.fullmatch(key)) if isinstance(key, str) else is_whole(key, 0, _MAX_ENTRY)


def _entries(data: Mapping[Any, object], name: str) -> tuple[int, ...]:
    entries = data.get(name)
    if entries is None:
        return ()
    if isinstance(entries, list | tuple) and len(entries) <= MAX_SIDES and all(map(_is_entry_key, entries)):
        return tuple(map(int, entries))
    raise Invalid(Sentence(gettext_noop("“%(name)s” must be a list of entry numbers at this table."), name=name))


def _pawns(entry: int, value: object) -> int:
    if is_points(value) and value == int(value):
        return int(value)
    raise Invalid(Sentence(gettext_noop("The pawns of no. %(entry)s must be a whole number from 0 to 8."), entry=entry))


def _points(entry: int, value: object) -> Number:
    if is_points(value):
        return plain(exact(value))
    template = gettext_noop("The points of no. %(entry)s must be a number from 0 to %(most)s.")
    raise Invalid(Sentence(template, entry=entry, most=MAX_POINTS))
