"""The canonical form of a log."""

from .game import Game, Line
from .messages import NotationError
from .notation import play_line
from .replaying import Table, dashed
from .tags import DESCRIPTIVE, FORMAT, SET_UP, format_tag


def write(game: Game) -> str:
    """The log of one game; a file of many is these joined. Raises `NotationError` for an unreadable game."""
    if game.errors:
        raise NotationError(game.errors[0].reason)
    tags = [format_tag(name, value) for name, value in _tags(game).items()]
    lines = [str(line) for line in _canonical_lines(game)]
    return "\n".join([*tags, "", *lines]) + "\n"


def _tags(game: Game) -> dict[str, object]:
    rules = game.rules
    tags: dict[str, object] = {
        "Format": FORMAT,
        "Rules": rules.preset,
        "Seats": rules.seats,
        "Options": " ".join(f"{name}={value}" for name, value in rules.options.items()),
    }
    if dealer := game.first_dealer():
        tags["Dealer"] = dealer
    if game.result is not None:
        tags["Result"] = dashed(game.result)
    tags |= {name: game.tags[name] for name in DESCRIPTIVE if name in game.tags}
    return tags | {name: game.tags[name] for name in sorted(game.tags) if name not in DESCRIPTIVE + SET_UP}


def _canonical_lines(game: Game) -> list[Line]:
    """Whether a move can be written as `start` depends on the position, so the game is played through."""
    table = Table(game)
    lines = []
    for number, line in game.numbered():
        if line.kind == "play" and table.position is not None:
            lines.append(play_line(game.rules, table.position, line.seat, line.card, line.move))
        else:
            lines.append(line)
        table.follow([(number, line)])
    return lines
