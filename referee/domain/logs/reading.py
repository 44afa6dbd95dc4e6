"""Whether a text can be a table's log, and who plays in it."""

from itertools import islice

from django.utils.translation import gettext as _

from games import engine
from games.language import language
from games.log_text import written_out
from games.seating import Seating
from tournaments.domain.errors import BadInput
from tournaments.formatting import short_list
from tournaments.models import Player, Side, Table

MOST_BYTES = 1_000_000
MOST_ERRORS_SHOWN = 5


def checked_text(rules: engine.Rules, data: bytes | str) -> str:
    """The text of one readable game under the table's rules, faults or not. Anything else is BadInput.

    Short lines, and those that name a colour, are written out.
    """
    if len(data) > MOST_BYTES:
        raise BadInput(_("This is too large for the log of one game: the limit is 1 MB."))
    try:
        text = engine.decode(data if isinstance(data, bytes) else data.encode("utf-8-sig", errors="replace"))
    except engine.NotationError as error:
        raise BadInput(error.message(language())) from None

    game, *more = islice(engine.read(text, rules, short=True), 2)
    game = engine.expand(game)
    if game.errors:
        errors = [at_line(error.line, error.message(language())) for error in game.errors[:MOST_ERRORS_SHOWN]]
        raise BadInput(" ".join([_("This log cannot be read."), *errors, *_first_repair(rules, text)]))
    if more:
        raise BadInput(_("This log holds more than one game. A table takes one, with all its tags at the top."))
    if game.rules != rules:
        message = _("This log was written under other rules than the event's: %(differences)s.")
        raise BadInput(message % {"differences": short_list(_differences(game.rules, rules), "; ")})
    return written_out(text, game)


def _first_repair(rules: engine.Rules, text: str) -> list[str]:
    game = next(engine.read(text, rules))
    return [repair.message(language()) for repair in engine.repairs(game, engine.replay(game))[:1] if repair.text]


def at_line(number: int, message: str) -> str:
    return _("Line %(line)s: %(message)s") % {"line": number, "message": message}


def _differences(of_log: engine.Rules, of_event: engine.Rules) -> list[str]:
    found, wanted = ({"seats": str(rules.seats), **rules.options} for rules in (of_log, of_event))
    template = _("%(option)s is %(found)s, not %(wanted)s")
    differences = [
        template % {"option": name, "found": found[name], "wanted": value}
        for name, value in wanted.items()
        if found[name] != value
    ]
    return differences or [f"{of_log.preset} ≠ {of_event.preset}"]


def sides_by_seat(table: Table) -> dict[str, Side]:
    """Which side of the table each seat belongs to. The first side has seat A."""
    seats_of_sides = table.rules.sides
    pairs = zip(seats_of_sides, table.sides, strict=False)
    return dict(sorted((seat, side) for seats, side in pairs for seat in seats))


def players_by_seat(table: Table) -> dict[str, Player]:
    """As they were drawn, substitutes included. At the table, partners may have taken each other's seat."""
    seated: dict[str, Player] = {}
    for seats, side in zip(table.rules.sides, table.sides, strict=False):
        players = [player for entry in side.entries for player in entry.people_in(table.round.number)]
        seated |= dict(zip(seats, players, strict=False))
    return dict(sorted(seated.items()))


def drawn_seating(table: Table) -> Seating:
    names = {seat: player.name for seat, player in players_by_seat(table).items()}
    return Seating(names).completed(table.rules)


def seating_of(table: Table, game: engine.Game) -> Seating:
    """For the board: as the log tells it, with the side's name for a seat that it does not name."""
    told = Seating.of(game)
    if len(told.names) == game.rules.seats:
        return told
    return Seating({seat: side.name for seat, side in sides_by_seat(table).items()} | dict(told.names), told.colours)
