"""A made-up game of a few taps, in which a newcomer learns to record. Nothing of it is stored."""

from dataclasses import dataclass
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games import engine
from games.running import running_game
from games.seating import Seating
from referee.domain.recording.screen import game_screen

RULES = engine.make_rules("keezen-club")
SEATING = Seating({"A": "Anna", "B": "Bram", "C": "Cis", "D": "Daan"}).completed(RULES)
OPENING = ('[Dealer "D"]', "position A: A6; C: C2 C10; D: D4")


@dataclass(frozen=True)
class Lesson:
    """One thing to tap. `key` is a card, `stuck` or `undo`, and `line` is what it adds to the log."""

    key: str
    line: str
    text: Promise


LESSONS = (
    Lesson("K", "A K start", _("Anna plays a king. Tap the king.")),
    Lesson("stuck", "B fold", _("The keys have turned to Bram. He cannot play, and folds.")),
    Lesson("5", "C 5 C10-C15", _("Cis plays a 5. Tap the 5, and then her pawn in front on the board.")),
    Lesson("9", "D 9 D4-D13", _("Daan taps the 9.")),
    Lesson("undo", "", _("A slip of the finger: it was an 8. Undo it.")),
    Lesson("8", "D 8 D4-D12", _("Everybody sees that. Now Daan taps the 8.")),
)


def practice_screens() -> list[dict[str, Any]]:
    """The screen before the first lesson, and after each."""
    lines = list(OPENING)
    screens = [_screen(lines, 0, [])]
    for revision, lesson in enumerate(LESSONS, 1):
        lines = [*lines, lesson.line] if lesson.line else lines[:-1]
        screens.append(_screen(lines, revision, [{"revision": revision, "kind": "line" if lesson.line else "undo"}]))
    return screens


def _screen(lines: list[str], revision: int, changes: list[dict[str, Any]]) -> dict[str, Any]:
    shown = game_screen(running_game("\n".join([*lines, ""]), RULES), SEATING)
    return shown | {"revision": revision, "changes": changes, "result": None, "call": "none", "penalty": None}
