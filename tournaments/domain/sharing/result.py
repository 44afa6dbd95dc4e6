"""One reading of a result, in the reader's language. Every form that is shared is made from this alone."""

import datetime
import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.domain.standings.final_places import MOST_WINNERS
from tournaments.domain.standings.labels import MEDALS, medal_of
from tournaments.formatting import figure, short_list
from tournaments.models.anonymous import ANONYMOUS
from tournaments.ranking import Number

Unit = Literal["points", "average", "places"]
# Writes a count in figures or in words.
Written = Callable[[int], str]


class Cell(NamedTuple):
    """What one round or one event gave."""

    text: str
    dropped: bool = False


@dataclass(frozen=True)
class Line:
    """A row of the standings.

    `prize_place` is its place among those who can win. `players` is empty where the name says them, and `byline` has
    the substitutes too. `tie` words the tie-breaks that it is `parted_by`, and `behind_on` put it below the row above.
    """

    place: str
    prize_place: int | None
    medal: str
    name: str
    total: Number
    cells: list[Cell]
    players: tuple[str, ...] = ()
    substitutes: tuple[str, ...] = ()
    byline: str = ""
    remark: str = ""
    tie: str = ""
    parted_by: tuple[str, ...] = ()
    behind_on: str = ""
    group: str = ""
    has_total: bool = True

    @property
    def points(self) -> str:
        return figure(self.total) if self.has_total else ""


@dataclass(frozen=True)
class Prize:
    """`kind` and `value` are an `Award`'s. `name` is the organiser's for it. An exact score may have no winners."""

    kind: str
    value: Number
    title: str
    winners: list[Line]
    name: str = ""
    category: str = ""
    reason: str = ""

    @property
    def names(self) -> str:
        return short_list(line.name for line in self.winners) or _("Nobody!")

    @property
    def players(self) -> str:
        return self.winners[0].byline if len(self.winners) == 1 else ""

    @property
    def medal(self) -> str:
        return medal_of(int(self.value) if self.kind == "place" else None)


class Side(NamedTuple):
    name: str
    score: str
    won: bool = False


class Game(NamedTuple):
    title: str
    sides: list[Side]


class Part(NamedTuple):
    """A round with its tables, or a season's events with their winners."""

    title: str
    games: list[Game]


class Feat(NamedTuple):
    """The best score of one game or one event, and who made it."""

    points: Number
    names: list[str]


class Win(NamedTuple):
    winner: str
    loser: str
    score: str


@dataclass(frozen=True)
class Numbers:
    """`rounds` counts the events of a season. `final` is the game with which the winner won a knock-out.

    `biggest_wins` all have the same score. Those with `only_wins` played several games, and won them all.
    """

    entrants: int = 0
    rounds: int = 0
    games: int = 0
    pawns: int = 0
    top_score: Feat | None = None
    biggest_wins: Sequence[Win] = ()
    only_wins: Sequence[str] = ()
    final: Win | None = None


@dataclass(frozen=True)
class Result:
    """The standings of an event or a season at one moment.

    `podium` has the first three places, if anybody leads, and `passed_over` those who withdrew from among them.
    `unit` says what a total is, and is None where the totals did not decide.
    `warning` says that these standings are not fit to pass on yet.
    """

    name: str
    title: str
    date: datetime.date | None
    location: str
    is_final: bool
    is_season: bool
    has_teams: bool
    total_heading: str
    unit: Unit | None
    columns: list[str]
    lines: list[Line]
    podium: dict[int, list[Line]]
    numbers: Numbers
    passed_over: list[Line] = field(default_factory=list)
    prizes: list[Prize] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    legend: list[str] = field(default_factory=list)
    warning: str = ""
    simulated: str = ""

    @property
    def dateline(self) -> str:
        if self.is_season:
            return _("Up to and including %(date)s") % {"date": date_format(self.date)} if self.date else ""
        date = capfirst(date_format(self.date, "l j F Y")) if self.date else ""
        return " · ".join(filter(None, (date, self.location)))

    @property
    def is_of_a_round(self) -> bool:
        return not (self.is_final or self.is_season)

    @property
    def leaders(self) -> list[Line]:
        return self.podium.get(1, [])

    @property
    def winners(self) -> list[Line]:
        """The leaders, if they are few enough to open with."""
        return self.leaders if len(self.leaders) <= MOST_WINNERS else []

    @property
    def winners_title(self) -> str:
        return ngettext("The winner", "The winners", len(self.winners)) if self.is_final else _("In the lead")

    @property
    def winners_total(self) -> str:
        return self.total_of(self.winners[0]) if self.winners else ""

    @property
    def other_prizes(self) -> list[Prize]:
        """Those that were won and that the standings do not show at a glance."""
        return [prize for prize in self.prizes if (prize.kind != "place" or prize.name) and prize.winners]

    @property
    def name_heading(self) -> str:
        return _("Team") if self.has_teams else _("Player")

    @property
    def summary(self) -> str:
        numbers = self.numbers
        entrants, games = self.counted(numbers.entrants), games_in_words(numbers.games)
        parts = ((entrants, numbers.entrants), (self.rounds(), numbers.rounds), (games, numbers.games))
        return " · ".join(text for text, count in parts if count)

    @property
    def digest(self) -> str:
        """Differs when a place, a score, a name or a prize does, and is the same in every language."""
        anonymous = _(ANONYMOUS)

        def who(line: Line) -> list[str]:
            return [name.replace(anonymous, "") for name in (line.name, *line.players)]

        rows = [(line.place, who(line), line.total) for line in self.lines]
        prizes = [
            (prize.kind, prize.value, [who(line) for line in prize.winners], prize.name, prize.category, prize.reason)
            for prize in self.prizes
        ]
        numbers = self.numbers
        counts = (numbers.rounds, numbers.games, numbers.pawns, numbers.top_score and numbers.top_score.points)
        return hashlib.blake2s(repr((self.is_final, rows, prizes, counts)).encode(), digest_size=16).hexdigest()

    def counted(self, count: int, written: Written = str) -> str:
        """So many of what is ranked: "8 teams"."""
        if self.has_teams:
            return ngettext("%(count)s team", "%(count)s teams", count) % {"count": written(count)}
        return ngettext("%(count)s player", "%(count)s players", count) % {"count": written(count)}

    def rounds(self, written: Written = str) -> str:
        count = self.numbers.rounds
        if self.is_season:
            return ngettext("%(count)s event", "%(count)s events", count) % {"count": written(count)}
        return ngettext("%(count)s round", "%(count)s rounds", count) % {"count": written(count)}

    def total_of(self, line: Line) -> str:
        """Such as "78 points", or nothing if that does not explain its place."""
        match self.unit:
            case "points":
                return points_in_words(line.total)
            case "average":
                return _("an average of %(points)s") % {"points": points_in_words(line.total)}
            case "places":
                return _("a total of %(total)s in places") % {"total": line.points}
        return ""

    def left_out(self, shown: int) -> str:
        """Says how many lines follow the first so many, if any do."""
        rest = len(self.lines) - shown
        return _("… and %(others)s more") % {"others": rest} if rest > 0 else ""


def points_in_words(points: Number) -> str:
    return ngettext("%(points)s point", "%(points)s points", 1 if points == 1 else 2) % {"points": figure(points)}


def games_in_words(count: int, written: Written = str) -> str:
    return ngettext("%(count)s game", "%(count)s games", count) % {"count": written(count)}


def podium_of(lines: Iterable[Line]) -> dict[int, list[Line]]:
    podium: dict[int, list[Line]] = {}
    for line in lines:
        if line.prize_place in MEDALS:
            podium.setdefault(line.prize_place, []).append(line)
    return podium


def best_of(scores: list[tuple[Number, str]]) -> Feat | None:
    """The highest of these scores, each of which comes with the name of who made it."""
    best = max((points for points, _name in scores), default=0)
    if best <= 0:
        return None
    return Feat(best, list(dict.fromkeys(name for points, name in scores if points == best)))
