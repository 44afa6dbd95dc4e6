"""The rules of Keezen, DOG and Tock, and their game log. Plain Python; docs/library.md shows how to use it.

Seats, cards and squares are the strings of the log: "A", "10", "B7", "AH2". A box has its seat's letter.
`str()` of a line, move or position is its canonical notation.
"""

from .coverage import accuracy
from .decoding import MAX_BYTES, decode
from .expanding import expand
from .game import Finding, Game, Line
from .hints import SevenSoFar, apply, can_play, card_moves, legal_moves, seven_so_far, why_not
from .messages import LANGUAGES, EngineError, IllegalMoveError, NotationError, RulesError
from .moves import Move
from .notation import parse_card, parse_line, parse_move, parse_position, play_line
from .penalty import Penalty, discussion_penalty
from .position import Position, in_box, is_guarded, make_position, opening_position, pawns_home, progress, winner
from .presets import OPTIONS, PRESETS
from .questions import PresetText, Question, describe_preset, option_questions
from .reading import MAX_GAME_LINES, read
from .repairing import Repair, repairs
from .replaying import replay
from .rules import Rules, make_rules
from .sheet import Section, rule_sheet
from .simulation import simulate
from .stepping import State, Step, Timeline, step_through
from .turning import turn_game
from .verdict import Verdict
from .writing import write

__all__ = [
    "LANGUAGES",
    "MAX_BYTES",
    "MAX_GAME_LINES",
    "OPTIONS",
    "PRESETS",
    "EngineError",
    "Finding",
    "Game",
    "IllegalMoveError",
    "Line",
    "Move",
    "NotationError",
    "Penalty",
    "Position",
    "PresetText",
    "Question",
    "Repair",
    "Rules",
    "RulesError",
    "Section",
    "SevenSoFar",
    "State",
    "Step",
    "Timeline",
    "Verdict",
    "accuracy",
    "apply",
    "can_play",
    "card_moves",
    "decode",
    "describe_preset",
    "discussion_penalty",
    "expand",
    "in_box",
    "is_guarded",
    "legal_moves",
    "make_position",
    "make_rules",
    "opening_position",
    "option_questions",
    "parse_card",
    "parse_line",
    "parse_move",
    "parse_position",
    "pawns_home",
    "play_line",
    "progress",
    "read",
    "repairs",
    "replay",
    "rule_sheet",
    "seven_so_far",
    "simulate",
    "step_through",
    "turn_game",
    "why_not",
    "winner",
    "write",
]
