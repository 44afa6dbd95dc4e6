"""Edits to the text of one game's log that leave its comments, and all else that was typed, as they are."""

from collections.abc import Iterable, Mapping

from games import engine
from games.engine.colours import COLOURS_TAG
from games.engine.notation import INVISIBLE
from games.engine.tags import format_tag, parse_tag
from games.seating import Seating

RULES_TAGS = ("Rules", "Seats", "Options")


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this counts lines as the engine does."""
    return text.removesuffix("\n").split("\n") if text else []


def join_lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def tag_of(line: str) -> tuple[str, str] | None:
    """The name and value, if the line is a tag."""
    if "[" not in line:
        return None
    try:
        return parse_tag(line.strip().strip(INVISIBLE).strip())
    except engine.NotationError:
        return None


def with_tags(text: str, tags: Mapping[str, str | None]) -> str:
    """Sets these tags in place, or after the last tag. One that is None is taken out."""
    unplaced = dict(tags)
    lines: list[str] = []
    end_of_tags = 0
    for line in split_lines(text):
        tag = tag_of(line)
        if tag is None or tag[0] not in unplaced:
            lines.append(line)
        elif (value := unplaced.pop(tag[0])) is not None:
            lines.append(format_tag(tag[0], value))
        if tag:
            end_of_tags = len(lines)
    lines[end_of_tags:end_of_tags] = [format_tag(name, value) for name, value in unplaced.items() if value is not None]
    return join_lines(lines)


def with_rules(text: str, rules: engine.Rules) -> str:
    """With tags that say these rules in full, so that the log means the same outside its event."""
    options = " ".join(f"{name}={value}" for name, value in rules.options.items())
    return with_tags(text, {"Rules": rules.preset, "Seats": str(rules.seats), "Options": options})


def read_under(text: str, rules: engine.Rules) -> engine.Game:
    """The game under these rules, whatever its tags say. Line numbers are those of the text."""
    game = next(engine.read(text, rules))
    if game.rules == rules and not game.errors:
        return game
    lines = ['[Format "1"]'] if not text.strip() else split_lines(text)
    silenced = ("" if (tag := tag_of(line)) and tag[0] in RULES_TAGS else line for line in lines)
    return next(engine.read(join_lines(silenced), rules))


def written_out(text: str, game: engine.Game) -> str:
    """With the lines of the expanded game for those that are short or name a colour, so that each stands alone."""
    lines = split_lines(text)
    for number, line in game.numbered():
        try:
            engine.parse_line(game.rules, lines[number - 1])
        except engine.NotationError:
            lines[number - 1] = _rewritten(lines[number - 1], str(line))
    return join_lines(lines)


def with_repair(text: str, repair: engine.Repair) -> str:
    lines, at = split_lines(text), repair.line - 1
    if repair.change == "insert":
        lines.insert(at, repair.text)
    elif repair.change == "delete":
        del lines[at]
    else:
        lines[at] = _rewritten(lines[at], repair.text)
    return join_lines(lines)


def _rewritten(line: str, new: str) -> str:
    comment = line.partition("#")[2]
    return f"{new}  #{comment}" if comment else new


def turned(text: str, rules: engine.Rules, seats: int = 1) -> str:
    """With everybody so many seats further, which swaps two sides. Raises `EngineError` where that cannot be."""
    game = read_under(text, rules)
    if game.errors:
        raise engine.NotationError(game.errors[0].reason)
    moved = engine.turn_game(game, seats)
    lines = split_lines(text)
    for number, line in moved.numbered():
        lines[number - 1] = _rewritten(lines[number - 1], str(line))

    tags = {seat: moved.tags.get(seat) for seat in rules.board.sections}
    tags["Dealer"] = moved.dealer
    tags["Result"] = None if moved.result is None else "-".join(map(str, moved.result))
    if COLOURS_TAG in game.tags:
        colours = Seating.of(game).colours
        shifted = {seat: colours[rules.letters[(at - seats) % rules.seats]] for at, seat in enumerate(rules.letters)}
        tags |= Seating(colours=shifted).as_tags()
    return with_tags(join_lines(lines), tags)
