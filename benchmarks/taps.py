"""Finds the taps that enter a line, by walking the same choices that the recording page gets."""

from collections import deque

from games import engine


def taps_for(rules, position, line, cards, go_on):
    """The fewest choices, card first, that lead to a line with the same effect; None if there are none.

    `cards` is the JSON that the server offers, and `go_on(card, parts)` asks it how a 7 continues.
    """
    wanted = engine.apply(rules, position, line.seat, line.card, line.move)
    waiting = deque(([choice], choice) for choice in cards if choice["label"] == line.card)
    while waiting:
        taps, choice = waiting.popleft()
        if "line" in choice:
            offered = engine.parse_line(rules, choice["line"])
            after = engine.apply(rules, position, offered.seat, offered.card, offered.move)
            if (offered.seat, offered.card, after) == (line.seat, line.card, wanted):
                return taps
        elif "parts" not in choice:
            waiting.extend(([*taps, further], further) for further in choice["choices"])
        elif [tuple(part) for part in choice["parts"]] == list(line.move.parts[: len(choice["parts"])]):
            waiting.appendleft((taps, go_on(line.card, choice["parts"])))
    return None
