"""What a replay concludes."""

from dataclasses import dataclass
from typing import Any

from .game import Finding
from .position import Position, pawns_home
from .rules import Rules


@dataclass(frozen=True)
class Verdict:
    rules: Rules
    verdict: str  # ok, faults or unreadable
    findings: tuple[Finding, ...]
    warnings: tuple[Finding, ...] = ()
    ended: str = "open"  # won, time or open
    winner: tuple[str, ...] = ()
    position: Position | None = None  # None if the replay could not reach the end
    stopped: int | None = None  # then, the line where it stopped
    repaired: bool = False  # the log has a position, gap or deal line

    @property
    def home(self) -> dict[str, int] | None:
        """Pawns home for each seat."""
        if self.position is None:
            return None
        return {seat: self.position.home(seat) for seat in self.rules.letters}

    @property
    def result(self) -> tuple[int, ...] | None:
        """Pawns home for each side, in the order of `rules.sides`."""
        return None if self.position is None else pawns_home(self.rules, self.position)

    def as_json(self, language: str = "en") -> dict[str, Any]:
        """The keys of `keezen verify --json`, but for `file` and `game`."""
        position, result = self.position, self.result
        return {
            "verdict": self.verdict,
            "ended": self.ended,
            "winner": list(self.winner),
            "stopped": self.stopped,
            "home": self.home,
            "position": None if position is None else {seat: position.squares(seat) for seat in self.rules.letters},
            "findings": [finding.as_json(language) for finding in self.findings],
            "warnings": [warning.as_json(language) for warning in self.warnings],
            "result": None if result is None else list(result),
            "repaired": self.repaired,
        }
