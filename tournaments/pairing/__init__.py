"""Draws: who sits where in the next round. Plain Python over frozen values; docs/draws.md is the manual."""

from .brackets import Berth, BracketRound, Slot, bracket, placings
from .drawing import annotate, draw
from .following import follow
from .format import Format
from .formats import FORMATS
from .notes import Note
from .parting import parted_groups, parted_seeds
from .seeding import assign_groups, crossed_seeds, group_name
from .values import Draw, Entrant, Request, Seating, Settings

__all__ = [
    "FORMATS",
    "Berth",
    "BracketRound",
    "Draw",
    "Entrant",
    "Format",
    "Note",
    "Request",
    "Seating",
    "Settings",
    "Slot",
    "annotate",
    "assign_groups",
    "bracket",
    "crossed_seeds",
    "draw",
    "follow",
    "group_name",
    "parted_groups",
    "parted_seeds",
    "placings",
]
