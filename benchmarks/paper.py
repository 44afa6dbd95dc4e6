"""Typing games from paper: the keys that a move takes, and how often the first repair is right.

Run: python -m benchmarks.paper
"""

import random
import re
import statistics
import sys
import time
from dataclasses import replace

from games import engine
from games.engine.keyboard import BOX_KEYS, ENTER, Keyboard
from games.engine.moves import spelt_out
from games.engine.narrowing import FROM_THE_BOX, Narrowing

TABLES = [("keezen-club", 4), ("keezen", 4), ("keezen", 8), ("tock", 4), ("dog", 4), ("dog", 3), ("braendi", 6)]
GAMES, GAMES_OF_OTHER_RULES = 40, 8
MISCOPIES_A_GAME = 25
MOST_KEYS = 3
LEAST_RIGHT = 0.9


def keys_for(keyboard: Keyboard, line: engine.Line) -> str:
    """Types the line as somebody does who reads the prompts, and gives the keys."""
    table, pressed = keyboard.growing.table, []
    rules, position = table.rules, table.position

    def press(keys):
        pressed.append(keys)
        keyboard.press(keys)

    if line.kind not in ("play", "fold", "discard", "redraw"):
        press(f"/{line}{ENTER}")
        return pressed[0]
    if keyboard.draft.prompt.ask == "seat":
        press(line.seat)
    if line.kind != "play":
        press("P" + "".join(line.cards))
        if keyboard.waiting:
            press(ENTER)
        return "".join(pressed)
    press(line.card)
    for answer in answers_for(rules, position, line):
        prompt = keyboard.draft.prompt
        press(BOX_KEYS[0] if answer == FROM_THE_BOX else answer)
        if any(other != answer and other.startswith(answer) for other in prompt.answers):
            press(" ")
    return "".join(pressed)


def answers_for(rules: engine.Rules, position: engine.Position, line: engine.Line) -> list[str]:
    """What the questions about this move must be told."""
    wanted = engine.apply(rules, position, line.seat, line.card, line.move)
    parts = spelt_out(rules, position, line.seat, line.move).parts
    narrowing, answers = Narrowing.of(rules, position, line.seat, line.card), []
    while len(narrowing.examples(2)) > 1:
        prompt = narrowing.prompt()
        origin, target = parts[len(narrowing.parts)]
        if prompt.ask == "card":
            answer = next(card for card in prompt.answers if _ends_in(rules, position, line, card) == wanted)
        elif prompt.ask == "pawn":
            answer = FROM_THE_BOX if origin in rules.letters else origin
        else:
            answer = target if target in prompt.answers else str(rules.board.route(origin, target).steps)
        answers.append(answer)
        narrowing = narrowing.answered(answer)
    return answers


def _ends_in(rules, position, line, card):
    if not engine.why_not(rules, position, line.seat, card, line.move):
        return engine.apply(rules, position, line.seat, card, line.move)
    return None


def keys_of(game: engine.Game) -> list[str]:
    """The keys of each line. Fails unless they lead to the same end."""
    keyboard = Keyboard(engine.Game(game.rules), 1)
    keys = [keys_for(keyboard, line) for line in game.lines]
    typed, played = engine.replay(keyboard.growing.game), engine.replay(game)
    assert (typed.verdict, typed.position, keyboard.waiting) == ("ok", played.position, "")
    return keys


def miscopied(text: str, chance: random.Random) -> tuple[int, str]:
    """Changes one digit of one number in the moves, any as likely as another. Gives its line and the new text."""
    moves = text.index("\n\n")
    at = chance.choice(range(*chance.choice(list(re.compile(r"\d+").finditer(text, moves))).span()))
    digit = chance.choice([digit for digit in "0123456789" if digit != text[at]])
    return text.count("\n", 0, at) + 1, text[:at] + digit + text[at + 1 :]


def first_repairs(games: list[engine.Game], tries: int) -> tuple[list[bool], list[float]]:
    """For each miscopy that gives a finding: whether the first repair restores the line, and the seconds it took."""
    chance, right, seconds = random.Random(1), [], []
    for text in map(engine.write, games):
        for _ in range(tries):
            number, wrong = miscopied(text, chance)
            game = next(engine.read(wrong))
            if (verdict := engine.replay(game)).findings:
                began = time.process_time()
                offered = engine.repairs(game, verdict)
                seconds.append(time.process_time() - began)
                right.append(offered[:1] == [engine.Repair(number, text.split("\n")[number - 1])])
    return right, seconds


def main() -> int:
    met = True
    print(f"{'':<16}{'lines':>6}{'keys':>6}{'noticed':>9}{'right':>7}{'folds not noted':>17}{'median':>9}{'worst':>9}")
    for preset, seats in TABLES:
        seeds = range(GAMES if preset == "keezen-club" else GAMES_OF_OTHER_RULES)
        games = [engine.simulate(engine.make_rules(preset, seats), seed) for seed in seeds]
        unnoted = [replace(game, lines=[line._replace(cards=()) for line in game.lines]) for game in games]
        keys = statistics.mean(len(keys) for game in games for keys in keys_of(game))
        right, seconds = first_repairs(games, MISCOPIES_A_GAME)
        shares = statistics.mean(right), statistics.mean(first_repairs(unnoted, MISCOPIES_A_GAME)[0])
        print(
            f"{preset:<13}{seats:>3}{statistics.median(len(game.lines) for game in games):>6.0f}{keys:>6.2f}"
            f"{len(right) / len(games) / MISCOPIES_A_GAME:>9.1%}{shares[0]:>7.1%}{shares[1]:>17.1%}"
            f"{statistics.median(seconds) * 1000:>6.0f} ms{max(seconds) * 1000:>6.0f} ms",
            flush=True,
        )
        met = met and min(shares) >= LEAST_RIGHT and (preset != "keezen-club" or keys <= MOST_KEYS)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
