"""Ranking an event: by points, then by its tie-breaks in their order."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tournaments.ranking.exact import Exact, plain
from tournaments.ranking.rows import RoundScore, Row
from tournaments.ranking.scheme import MAX_SIDES, Scheme, check_tie_breaks, default_tie_breaks
from tournaments.ranking.scoring import Outcome
from tournaments.ranking.tally import ByeRule, Entry, Round, Tally, tally

_FIGURES: dict[str, Callable[[Tally], Exact | None]] = {
    "wins": attrgetter("wins"),
    "pawn-difference": lambda own: own.pawns_for - own.pawns_against,
    "pawns-home": attrgetter("pawns_for"),
    "fewest-conceded": attrgetter("pawns_against"),
    "opponents-points": attrgetter("opponents_points"),
    "head-to-head": attrgetter("head_to_head"),
    "play-off": attrgetter("entry.play_off"),
}
_NO_TOTALS = ("head-to-head", "play-off")
_LOWEST_FIRST = ("fewest-conceded", "play-off")


class _Level(NamedTuple):
    """Entries that nothing has separated so far, and the tie-break that put them behind those above."""

    tallies: list[Tally]
    behind_on: str = ""


def rank(
    entries: Iterable[Entry],
    rounds: Iterable[Round],
    scheme: Scheme,
    tie_breaks: Sequence[str] | None = None,
    count_best: int | None = None,
    *,
    byes: ByeRule = "scored",
    per_game: bool = False,
) -> list[Row]:
    """The standings, best first. Level entries share a rank (1, 2, 2, 4); disqualified ones come last.

    `per_game` compares averages, for entries that have not played equally often. The rows still have the totals.
    """
    tie_breaks = default_tie_breaks(scheme) if tie_breaks is None else check_tie_breaks(tie_breaks)
    rounds = sorted(rounds, key=attrgetter("number"))
    tallies = tally(sorted(entries, key=attrgetter("number")), rounds, scheme, count_best, byes)

    def by_points(own: Tally) -> tuple[bool, Exact]:
        return own.entry.disqualified, -(own.per_game(own.points) if per_game else own.points)

    tallies.sort(key=by_points)
    levels = [_Level(list(level)) for _, level in groupby(tallies, by_points)]
    for name in tie_breaks:
        levels = [part for level in levels for part in _split(level, name, per_game)]

    round_numbers = [round_.number for round_ in rounds]
    rows: list[Row] = []
    for index, level in enumerate(levels):
        ahead_on = levels[index + 1].behind_on if index + 1 < len(levels) else ""
        place = len(rows) + 1
        rows += [_row(own, place, level, ahead_on, tie_breaks, round_numbers) for own in level.tallies]
    return rows


def _split(level: _Level, name: str, per_game: bool) -> list[_Level]:
    if len(level.tallies) == 1:
        return [level]
    if name == "head-to-head":
        _count_meetings(level.tallies)
    sign = 1 if name in _LOWEST_FIRST else -1

    def key(own: Tally) -> tuple[bool, Exact]:
        figure = _FIGURES[name](own)
        if figure and per_game and name not in _NO_TOTALS:
            figure = own.per_game(figure)
        return figure is None, sign * (figure or 0)

    parts = [list(part) for _, part in groupby(sorted(level.tallies, key=key), key)]
    return [_Level(parts[0], level.behind_on), *(_Level(part, name) for part in parts[1:])]


def _count_meetings(level: Sequence[Tally]) -> None:
    """Head to head: +1 for each time an entry finished ahead of one it is level with, -1 for each time behind."""
    rivals = {own.entry.number for own in level}
    for own in level:
        for game in own.scored:
            own_place = game.score.place or MAX_SIDES + 1
            places = [
                other.place or MAX_SIDES + 1
                for side, other in zip(game.sides, game.scores, strict=True)
                for number in side
                if number in rivals and number in game.opponents
            ]
            if places:
                game.head_to_head = sum((own_place < place) - (own_place > place) for place in places)
                own.head_to_head += game.head_to_head


def _row(
    own: Tally, place: int, level: _Level, ahead_on: str, tie_breaks: Sequence[str], round_numbers: Sequence[int]
) -> Row:
    figures = {}
    for name in tie_breaks:
        figure = _FIGURES[name](own)
        figures[name] = None if figure is None else plain(figure)
    return Row(
        rank=place,
        entry=own.entry.number,
        points=plain(own.points),
        wins=own.wins,
        draws=own.draws,
        losses=own.losses,
        played=own.played,
        pawns_for=own.pawns_for,
        pawns_against=own.pawns_against,
        adjustment=own.entry.adjustment,
        withdrawn=own.entry.withdrawn,
        disqualified=own.entry.disqualified,
        shared=len(level.tallies) > 1,
        behind_on=level.behind_on,
        ahead_on=ahead_on,
        tie_breaks=figures,
        rounds=tuple([_round_score(own, number) for number in round_numbers]),
    )


def _round_score(own: Tally, number: int) -> RoundScore:
    game = own.games.get(number)
    if game is None:
        has_left = own.entry.withdrawn and number > max(own.games, default=0)
        return RoundScore(number, Outcome.WITHDRAWN if has_left else Outcome.NOT_DRAWN)
    score = game.score
    if score.outcome is Outcome.NO_RESULT:
        return RoundScore(number, score.outcome, game.table, game.partner, game.opponents)
    return RoundScore(
        number,
        score.outcome,
        game.table,
        game.partner,
        game.opponents,
        plain(game.points),
        score.pawns_for,
        score.pawns_against,
        score.place,
        score.points is None,
        game.dropped,
        None if game.opponents_points is None else plain(game.opponents_points),
        game.head_to_head,
    )
