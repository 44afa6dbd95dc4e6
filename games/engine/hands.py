"""What the players held, as far as later play showed it."""

from .cards import UNKNOWN
from .stepping import Step, Timeline

Hands = dict[str, list[str]]


def revealed_hands(timeline: Timeline) -> list[Hands | None]:
    """At the start and after each step, in the order of play. None where the log has lost count of the cards."""
    known: Hands = {}
    hands = [_filled(known, timeline.end.cards_left)]
    for step in reversed(timeline.steps):
        known = _known_before(step, known)
        hands.append(_filled(known, step.before.cards_left))
    return hands[::-1]


def _known_before(step: Step, known: Hands) -> Hands:
    line, before, after = step.line, step.before, step.after
    same_deal = before.deal_count == after.deal_count and line.kind != "deal"
    if before.cards_left is None or before.ended != "open":
        return {}
    if after.cards_left is None or not same_deal:
        known = {}
    if line.kind not in ("play", "fold", "discard", "redraw"):
        return known
    shown = [line.card] if line.kind == "play" else [card for card in line.cards if card != UNKNOWN]
    # After a turn on which a card was drawn, any card that is shown later may be that new one.
    drew = after.cards_left is not None and after.cards_left[line.seat] >= before.cards_left[line.seat]
    return known | {line.seat: shown if drew else shown + known.get(line.seat, [])}


def _filled(known: Hands, cards_left: dict[str, int] | None) -> Hands | None:
    if cards_left is None:
        return None
    return {seat: (known.get(seat, []) + [UNKNOWN] * count)[:count] for seat, count in cards_left.items()}
