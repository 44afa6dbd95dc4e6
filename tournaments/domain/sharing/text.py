"""A result as plain text for a chat."""

from itertools import groupby
from operator import attrgetter

from tournaments.domain.sharing.result import Line, Result
from tournaments.formatting import short_list

MOST_LINES = 250
MOST_GAMES = 20
MEDALS = {"first": "🥇", "second": "🥈", "third": "🥉"}


def chat_text(result: Result) -> str:
    """The winner and the other prizes come first, since a chat folds a long message. It has no chat's markup."""
    heading = [result.name, " · ".join(filter(None, (result.title, result.dateline))), result.warning]
    news = [f"🎁 {prize.title}: {prize.names}" for prize in result.other_prizes]
    if result.is_final and result.winners:
        news.insert(0, f"🏆 {result.winners_title}: {short_list(line.name for line in result.winners)}")
    tables = [[group, *map(_line, lines)] for group, lines in groupby(result.lines[:MOST_LINES], attrgetter("group"))]
    ending = [result.left_out(MOST_LINES), *result.notes, result.summary, result.simulated]
    paragraphs = ("\n".join(filter(None, lines)) for lines in (heading, news, *tables, _latest_round(result), ending))
    return "\n\n".join(filter(None, paragraphs))


def _latest_round(result: Result) -> list[str]:
    if not (result.is_of_a_round and result.parts and len(result.parts[-1].games) <= MOST_GAMES):
        return []
    title, games = result.parts[-1]
    sides = (" – ".join(f"{side.name} {side.score}" for side in game.sides) for game in games)
    return [title, *(f"{game.title}: {text}" for game, text in zip(games, sides, strict=True))]


def _line(line: Line) -> str:
    place = f"{line.place}." if line.place.isdigit() else line.place
    asides = "; ".join(filter(None, (line.remark, line.tie)))
    parts = (place, MEDALS.get(line.medal), line.name, line.points and f"– {line.points}", asides and f"({asides})")
    return " ".join(filter(None, parts))
