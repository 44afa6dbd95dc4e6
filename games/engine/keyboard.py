"""Typing a game key by key: one key for the card, and the pawn only when it is asked for.

What comes out depends on the keys and their order alone, not on how they are spread over calls.
"""

from dataclasses import dataclass, replace

from .cards import OTHER_NAMES, UNKNOWN, a_card
from .colours import with_letters
from .expanding import GrowingGame
from .game import Game, Line
from .messages import EngineError, Message, NotationError, quoted
from .narrowing import FROM_THE_BOX, Narrowing, Prompt
from .notation import parse_short_line, play_line

ENTER, BACKSPACE, ESCAPE = "\n", "\b", "\x1b"
WHOLE_LINE = "/"
STUCK_KEYS = ("P", "F")
# "OP" is read whole, as it stands on a Dutch sheet: its P alone would start a pass.
BOX_KEYS = ("S", "OP")
_BETWEEN_WORDS = f" -<>\t{ENTER}"
# A 1 is not the ace here, so that a 10 can be typed as it is written.
_CARD_KEYS = {"0": "10"} | {key: OTHER_NAMES[key] for key in ("B", "V", "H", "12", "13")}


@dataclass(frozen=True)
class Draft:
    """What the keys of an unfinished line have said."""

    prompt: Prompt  # also: seat, play (a card or a fold), shown (the cards of a fold) or line (a whole one)
    seat: str = ""
    card: str = ""
    refusal: Message | None = None  # why these keys can never make a line


class _UnfinishedError(Exception):
    """The keys have run out."""


class Keyboard:
    """Adds lines to a game. `waiting` has the keys that are not part of a line yet."""

    def __init__(self, game: Game, next_number: int) -> None:
        self.growing = GrowingGame(game)
        self.waiting = ""
        self._rules, self._tags = game.rules, game.tags
        self._next_number = next_number
        self.draft = Draft(Prompt("play", ()))
        self._read()

    def press(self, keys: str) -> None:
        """After a key that is refused the others wait, so that none is lost or lands on the wrong turn.

        Backspace takes back the last key or else the last line, and Escape all keys that wait.
        """
        for key in keys:
            if key == BACKSPACE and not self.waiting:
                self.growing.take_back()
            elif key not in (BACKSPACE, ESCAPE):
                self.waiting += key
                if self.draft.refusal:
                    continue
            else:
                self.waiting = self.waiting[:-1] if key == BACKSPACE else ""
            self._read()

    def _read(self) -> None:
        while True:
            self.waiting = self._unread = self.waiting.lstrip(_BETWEEN_WORDS)
            self.draft = Draft(Prompt("play", ()))
            try:
                line = self._line()
            except _UnfinishedError:
                return
            except EngineError as error:
                self.draft = replace(self.draft, refusal=error.reason)
                return
            self.growing.add(self._next_number, line)
            self._next_number += 1
            self.waiting = self._unread

    def _line(self) -> Line:
        if self._unread.startswith(WHOLE_LINE):
            return self._whole_line()
        table = self.growing.table
        if not self._unread and (table.ended != "open" or table.position is None):
            self._ask(Prompt("line", ()))
            raise _UnfinishedError
        position = self.growing.position()
        seat = table.turns.turn or self._answer(Prompt("seat", self._rules.letters))
        self.draft = replace(self.draft, seat=seat)
        card = self._card(Prompt("play", ()), *STUCK_KEYS)
        if card in STUCK_KEYS:
            return self.growing.stuck(seat, self._shown(seat))
        self.draft = replace(self.draft, card=card)
        narrowing = Narrowing.of(self._rules, position, seat, card)
        while len(moves := narrowing.examples(2)) > 1:
            narrowing = narrowing.answered(self._answer(narrowing.prompt()))
        if not moves:
            raise NotationError(Message("no-move", seat=seat, card=a_card(card)))
        return play_line(self._rules, position, seat, card, moves[0])

    def _whole_line(self) -> Line:
        self._ask(Prompt("line", ()))
        text, enter, self._unread = self._unread[1:].partition(ENTER)
        if not enter:
            raise _UnfinishedError
        return self.growing.in_full(parse_short_line(self._rules, with_letters(self._rules, self._tags, text)))

    def _shown(self, seat: str) -> list[str]:
        """Reads cards up to Enter, or until there can be no more."""
        turns = self.growing.table.turns
        most = (turns.hand(seat) or max(self._rules.deal_turns)) if turns.when_stuck() == "fold" else 1
        cards: list[str] = []
        while len(cards) < most and (card := self._card(Prompt("shown", ()), UNKNOWN, ENTER)) != ENTER:
            cards.append(card)
        return cards

    def _ask(self, prompt: Prompt) -> None:
        self.draft = replace(self.draft, prompt=prompt)

    def _card(self, prompt: Prompt, *others: str) -> str:
        self._ask(prompt)
        keys = {card: card for card in (*self._rules.cards, *others)} | _CARD_KEYS
        return self._word(keys, "not-a-card-key")

    def _answer(self, prompt: Prompt) -> str:
        self._ask(prompt)
        keys = {answer: answer for answer in prompt.answers if answer != FROM_THE_BOX}
        if FROM_THE_BOX in prompt.answers:
            keys |= dict.fromkeys(BOX_KEYS, FROM_THE_BOX)
        if prompt.ask == "card":
            keys |= {key: card for key, card in _CARD_KEYS.items() if card in prompt.answers}
        return self._word(keys, "not-an-answer")

    def _word(self, meanings: dict[str, str], refusal: str) -> str:
        """Reads keys for as long as they can become one of these words. So `C1` waits only if there is a `C12` too."""
        keys = self._unread.lstrip(_BETWEEN_WORDS.replace(ENTER, "") if ENTER in meanings else _BETWEEN_WORDS)
        word = ""
        while any(known != word and known.startswith(word) for known in meanings):
            if not keys:
                raise _UnfinishedError
            longer = word + keys[0].upper()
            if not any(known.startswith(longer) for known in meanings):
                if word in meanings:
                    break
                raise NotationError(Message(refusal, text=quoted(longer)))
            word, keys = longer, keys[1:]
        self._unread = keys
        return meanings[word]
