"""The discussion penalty."""

from dataclasses import dataclass

from .board import LANE_OWNER
from .messages import Message
from .position import Position, steps_from_home
from .rules import Rules


@dataclass(frozen=True)
class Penalty:
    """Which pawn goes back to its box, and why."""

    case: str  # own, partner or none
    square: str | None
    owner: str | None
    after: Position
    reason: Message

    def message(self, language: str = "en") -> str:
        return self.reason.text(language)


def discussion_penalty(rules: Rules, position: Position, seat: str) -> Penalty:
    """What it costs this seat to have started a discussion."""
    partner = rules.partner.get(rules.check_seat(seat))
    for case, owner in (("own", seat), ("partner", partner)):
        on_track = [square for square, its in position.pawns.items() if its == owner and square not in LANE_OWNER]
        if on_track:
            square = min(on_track, key=lambda square: steps_from_home(rules, position, square))
            reason = Message(f"penalty-{case}", seat=seat, owner=owner, square=square)
            return Penalty(case, square, owner, position.without(square), reason)
    reason = Message("penalty-none" if partner else "penalty-none-alone", seat=seat, partner=partner)
    return Penalty("none", None, None, position, reason)
