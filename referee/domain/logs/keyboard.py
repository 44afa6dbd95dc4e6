"""Typing a log key by key. Nothing is stored here: the typist holds the text, and saves it as an upload."""

from typing import Any

from games import engine
from games.descriptions import describe_state
from games.engine.keyboard import Keyboard
from games.language import language
from games.log_text import join_lines, split_lines
from games.picture import Scene
from referee.domain.logs.reading import at_line, checked_text, seating_of
from tournaments.models import Table

MOST_KEYS = 2000
FINDINGS_SHOWN = 3


def type_keys(table: Table, text: str, keys: str) -> dict[str, Any]:
    """Gives the log after these keys, the keys that still wait, what is asked next and the board.

    BadInput if the text could not be uploaded. The same call gives the same answer, so it can safely be repeated.
    """
    rules = table.rules
    text = checked_text(rules, text) if _has_content(text) else text
    game = next(engine.read(text, rules)) if _has_content(text) else engine.Game(rules)
    lines = split_lines(text)
    keyboard = Keyboard(game, len(lines) + 1)
    keyboard.press(keys)
    typed, draft = keyboard.growing.game, keyboard.draft

    taken_back = set(game.numbers) - set(typed.numbers)
    kept = [line for number, line in enumerate(lines, 1) if number not in taken_back]
    added = [str(line) for number, line in typed.numbered() if number > len(lines)]
    text = join_lines([*kept, *added])

    timeline = engine.step_through(next(engine.read(text, rules)) if typed.lines else typed)
    scene = Scene.after(rules, timeline.steps[-1]) if timeline.steps else Scene.at(rules, timeline.start)
    on_the_board = [answer for answer in draft.prompt.answers if answer in rules.board.squares]
    findings = timeline.verdict.findings[:FINDINGS_SHOWN]
    return {
        "text": text,
        "waiting": keyboard.waiting,
        "refusal": draft.refusal.text(language()) if draft.refusal else "",
        "ask": draft.prompt.ask,
        "answers": draft.prompt.answers,
        "moves": len(typed.lines),
        "last_line": str(typed.lines[-1]) if typed.lines else "",
        "outlook": describe_state(timeline.end, seating_of(table, typed)),
        "findings": [at_line(finding.line, finding.message(language())) for finding in findings],
        "scene": scene.as_json() | {"highlights": on_the_board, "card": draft.card or scene.card},
    }


def _has_content(text: str) -> bool:
    return any(line.partition("#")[0].strip() for line in split_lines(text))
