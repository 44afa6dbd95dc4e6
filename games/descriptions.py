"""The lines of a log in plain words."""

from django.utils.translation import gettext as _

from games.engine import Move, Rules, State, Step
from games.engine.cards import card_names
from games.language import language
from games.seating import Seating


def describe_step(rules: Rules, step: Step, seating: Seating, *, show_hands: bool = True) -> str:
    """Without `show_hands` it names no card of a fold, discard or redraw."""
    line = step.line
    card = card_names([line.card] if line.card else [], language())
    values = {"player": seating.player(line.seat), "card": card, "deal": line.deal}
    templates = {
        "play": _("%(player)s plays the %(card)s"),
        "fold": _("%(player)s throws in the hand"),
        "discard": _("%(player)s discards a card"),
        "redraw": _("%(player)s exchanges a card"),
        "talk": _("%(player)s gets a discussion penalty"),
        "position": _("The pawns are set as they stand on the table"),
        "gap": _("Some turns were not recorded"),
        "deal": _("%(player)s deals: deal %(deal)s of the cycle"),
        "time": _("Time is called"),
    }
    what = templates[line.kind] % values
    if step.move:
        what += f": {_describe_move(rules, step.move)}"
    elif show_hands and line.cards:
        what += f": {card_names(line.cards, language())}"
    beaten = _("The pawn of %(seat)s on %(square)s goes back to the box.")
    return " ".join([f"{what}.", *(beaten % {"seat": seat, "square": square} for seat, square in step.beaten)])


def _describe_move(rules: Rules, move: Move) -> str:
    def part(origin: str, target: str) -> str:
        if move.swap:
            template = _("%(origin)s swaps with %(target)s")
        elif origin in rules.letters:
            template = _("a pawn from the box to %(target)s")
        else:
            template = _("%(origin)s to %(target)s")
        return template % {"origin": origin, "target": target}

    return ", ".join(part(origin, target) for origin, target in move.parts) or _("a pawn from the box")


def describe_state(state: State, seating: Seating) -> str:
    """Whose turn it is, or how the game ended."""
    if state.ended == "won":
        names = dict.fromkeys(seating.names.get(seat) or seat for seat in state.winner)
        return _("Won by %(players)s.") % {"players": " & ".join(names)}
    if state.ended == "time":
        return _("The game ended on time.")
    if state.position is None:
        return _("The log does not show where the pawns stand now.")
    return _("%(player)s is to play.") % {"player": seating.player(state.turn)} if state.turn else ""
