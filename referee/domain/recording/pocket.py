"""The pocket referee's three questions about a position."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import engine
from games.engine import Move, Position, Rules
from games.engine.cards import card_names
from games.engine.moves import spelt_out
from games.language import language
from referee.domain.cases.cases import attach_position, open_case
from referee.models import Case
from tournaments.domain.changes import changing
from tournaments.models import Table


@dataclass(frozen=True)
class Answer:
    question: str
    yes: bool  # a pawn goes back, the hand can play, or the move is allowed
    verdict: str
    reasons: tuple[str, ...] = ()
    squares: tuple[str, ...] = ()  # what the answer is about
    after: Position | None = None
    move: Move | None = None  # to draw on the board

    @property
    def text(self) -> str:
        return " ".join((self.verdict, *self.reasons))


def which_pawn_goes_back(rules: Rules, position: Position, seat: str) -> Answer:
    penalty = engine.discussion_penalty(rules, position, seat)
    question = _("%(seat)s started a discussion. Which pawn goes back?") % {"seat": seat}
    reasons = (penalty.message(language()),)
    if penalty.square is None:
        return Answer(question, False, _("No pawn goes back."), reasons, after=penalty.after)
    verdict = _("The pawn on %(square)s goes back.") % {"square": penalty.square}
    return Answer(question, True, verdict, reasons, (penalty.square,), penalty.after)


def can_hand_play(rules: Rules, position: Position, seat: str, hand: Sequence[str]) -> Answer:
    question = _("Can %(seat)s play with %(cards)s?") % {"seat": seat, "cards": card_names(hand, language())}
    examples = {card: move for card in dict.fromkeys(hand) if (move := _a_move(rules, position, seat, card))}
    if not examples:
        stuck = {
            "fold": _("No card can be played, so the hand is thrown in."),
            "discard": _("No card can be played, so one card is discarded."),
            "redraw": _("No card can be played, so one card is shown and a new one is drawn."),
        }
        return Answer(question, False, _("No, this hand cannot play."), (stuck[rules.when_stuck],))
    reasons = tuple(
        _("Card %(card)s can be played, for example %(move)s.") % {"card": card_names([card], language()), "move": move}
        for card, move in examples.items()
    )
    squares = tuple(dict.fromkeys(move.parts[0][0] for move in examples.values()))
    return Answer(question, True, _("Yes, this hand can play, so it must."), reasons, squares)


def is_move_allowed(rules: Rules, position: Position, seat: str, card: str, move: Move) -> Answer:
    values = {"seat": seat, "card": card_names([card], language()), "move": move}
    question = _("May %(seat)s play %(move)s with card %(card)s?") % values
    drawn = spelt_out(rules, position, seat, move)
    try:
        after = engine.apply(rules, position, seat, card, move)
    except engine.IllegalMoveError as error:
        return Answer(question, False, _("No, this move is not allowed."), (error.message(language()),), move=drawn)
    reasons = tuple(
        _("A pawn of %(seat)s goes back to the box.") % {"seat": owner}
        for owner in rules.letters
        if engine.in_box(rules, after, owner) > engine.in_box(rules, position, owner)
    )
    return Answer(question, True, _("Yes, this move is allowed."), reasons, after=after, move=drawn)


def _a_move(rules: Rules, position: Position, seat: str, card: str) -> Move | None:
    """Without listing the thousands of ways to split a burning 7."""
    if moves := engine.card_moves(rules, position, seat, card, sevens=False):
        return moves[0]
    if not engine.can_play(rules, position, seat, card):
        return None
    parts: list[tuple[str, str]] = []
    while next_parts := engine.seven_so_far(rules, position, seat, parts).next_parts:
        parts.append(next_parts[-1])
    return Move(tuple(parts))


def attach_answer(target: Case | Table, by: str, position: Position, answer: Answer) -> Case:
    """For a table it opens a case. Its teams read the description, so that leaves out the question and its cards."""
    event = target.event if isinstance(target, Case) else target.round.event
    with changing(event, by):
        case = (
            target
            if isinstance(target, Case)
            else open_case(target, by, _("A question about the position on the board."))
        )
        attach_position(case, by, position, answer.question, answer.text)
    return case
