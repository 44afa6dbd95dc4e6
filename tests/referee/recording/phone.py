"""A recorder's thumb."""

import math
import time

from playwright.sync_api import expect

from benchmarks.taps import taps_for
from tests.browser import PHONE
from tests.referee.recording.tables import address

# Somewhat more than the page takes for a bouncing finger.
BOUNCE_SECONDS = 0.88
BOUNCE_PIXELS = 26

CENTRE = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2, width];
}"""


class Phone:
    def __init__(self, visit, table=None, language="en", path=None):
        """It opens `path`, or else the link of the table's recorder."""
        self.page = visit(path or address(table), PHONE, language=language)
        self.last = (0, 0, 0.0)

    def touch(self, selector):
        """On a wide key the thumb lands beside its last place; otherwise it waits, as a person would."""
        # For a moment, the page covers the place of the tap that opened it.
        self.page.locator(".tap-shield").last.wait_for(state="detached")
        key = self.page.locator(f"{selector}:visible")
        x, y, width = key.evaluate(CENTRE)
        last_x, last_y, at = self.last
        if width > 40:
            x += 15 if last_x < x else -15
        is_weighty = key.get_attribute("data-weighty") is not None
        if is_weighty or math.dist((x, y), (last_x, last_y)) < BOUNCE_PIXELS:
            time.sleep(max(0, at + BOUNCE_SECONDS - time.monotonic()))
        self.page.touchscreen.tap(x, y)
        self.last = (x, y, time.monotonic())

    def card(self, card):
        self.touch(f'[data-card="{card}"]')

    def choose(self, *labels):
        for label in labels:
            self.touch(f'[data-choice="{label}"]')

    def do(self, *actions):
        for action in actions:
            self.touch(f'[data-do="{action}"]')

    def decide(self, action):
        """After reading what has just appeared, while the page takes no taps."""
        time.sleep(BOUNCE_SECONDS)
        self.do(action)

    def squares(self, *squares):
        for square in squares:
            self.touch(f'circle[data-square="{square}"]')

    def saved(self, revision):
        self.page.wait_for_selector(f'#recorder[data-revision="{revision}"][data-waiting="0"]')

    def says(self, where, words):
        expect(self.page.locator(where)).to_contain_text(words, timeout=20_000)

    def pawns(self):
        found = self.page.eval_on_selector_all(".board-pawn", "pawns => pawns.map(pawn => ({...pawn.dataset}))")
        return {pawn["square"]: pawn["seat"] for pawn in found if len(pawn["square"]) > 1}

    def offline(self, is_offline=True):
        self.page.context.set_offline(is_offline)

    def play(self, turn, line):
        """Enters a line of a simulated game. The page has to offer each tap that this takes."""
        if line.kind != "play":
            return self.do("stuck")
        cards = [choice.as_json() for choice in turn.cards()]
        card, *choices = taps_for(turn.rules, turn.position, line, cards, lambda *seven: turn.seven(*seven).as_json())
        self.card(card["label"])
        return self.choose(*(choice["label"] for choice in choices))
