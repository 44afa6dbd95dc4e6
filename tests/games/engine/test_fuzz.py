"""No input gives a traceback, and whatever can be read can be written and read back to the same verdict."""

import json
from functools import cache
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games import engine
from tests.games.engine.chance import random_rules

WORDS = [
    *'ABCDEH479JXQK?#;:*[]"\\-=',
    *["<>", "start", "fold", "discard", "redraw", "talk", "gap", "deal", "time", "position", "\n", "\r", "\0"],
    *["A0", "B0", "D15", "AH1", "AH4", "CH2", "A-A0", "C-B3", "٣", "²", "ß", "\ufeff", "\ud800", "{0}", "9" * 5000],
]


def survives(data):
    for game in engine.read(data):
        verdict = engine.replay(game)
        for language in engine.LANGUAGES:
            json.dumps(verdict.as_json(language), ensure_ascii=False).encode()
        timeline = engine.step_through(game)
        assert timeline.verdict == verdict
        numbers = [finding.line for finding in verdict.findings]
        assert numbers == sorted(set(numbers))
        if game.errors:
            continue
        if verdict.position is not None:
            assert all(engine.in_box(game.rules, verdict.position, seat) >= 0 for seat in game.rules.letters)
            assert verdict.position.finished == {seat for seat, home in verdict.home.items() if home == 4}
        text = engine.write(game)
        (again,) = engine.read(text.encode())
        assert engine.write(again) == text
        replayed = engine.replay(again)
        assert (replayed.position, replayed.ended) == (verdict.position, verdict.ended)
        assert sorted(f.code for f in replayed.findings) == sorted(f.code for f in verdict.findings)


@cache
def real_log(seed):
    return engine.write(engine.simulate(random_rules(Random(seed)), seed, max_lines=120))


def damaged(seed):
    random = Random(seed)
    lines = [line.split(" ") for line in real_log(seed % 20).splitlines()]
    for _ in range(random.choice([1, 1, 2, 6])):
        words = random.choice(lines if random.random() < 0.8 else lines[:7])
        at = random.randrange(len(words))
        match random.randrange(6):
            case 0:
                lines.remove(words)
            case 1:
                lines.insert(random.randrange(len(lines)), list(words))
            case 2:
                words[-1] = random.choice(lines)[-1]
            case 3:
                words[at] = random.choice(WORDS)
            case 4:
                cut = random.randint(0, len(words[at]))
                words[at] = words[at][:cut] + random.choice(WORDS) + words[at][cut:]
            case 5:
                lines.insert(random.randrange(len(lines)), random.choices(WORDS, k=random.randint(1, 3)))
    return "\n".join(" ".join(words) for words in lines)


def senseless(seed):
    """Lines that can all be read, between a few squares so that pawns are often there."""
    random = Random(seed)
    rules = random_rules(random)
    squares = [*rules.board.lanes["A"], "CH1", "A0", "A3", "C0", *rules.board.track[-2:]]
    lines = engine.write(engine.Game(rules)).splitlines()
    for _ in range(40):
        seat, card = random.choice("AC"), random.choice(["7", "J", *rules.cards])
        one, other, third = random.choices(squares, k=3)
        moves = ["start", f"{seat}-{one}", f"{one}-{other}", f"{one}<>{other}", f"{one}-{other} {other}-{third}"]
        others = [f"{seat} fold", f"{seat} discard {card}", f"{seat} redraw", f"talk {seat}", f"talk {seat} {one}"]
        repairs = ["gap", f"deal {seat}", *[f"position A: AH2 AH3 AH4 {random.choice(['A0', 'A0*'])}; C: A3 C0"] * 3]
        lines.append(random.choice([f"{seat} {card} {move}" for move in moves] * 2 + others + repairs))
    return "\n".join(lines)


def test_damaged_logs(seeds=range(400)):
    for seed in seeds:
        survives(damaged(seed))


def test_readable_but_senseless_logs(seeds=range(300)):
    for seed in seeds:
        survives(senseless(seed))


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.binary() | st.text() | st.lists(st.sampled_from([*WORDS, " "])).map(" ".join))
def test_any_bytes_or_text(data):
    survives(data)
