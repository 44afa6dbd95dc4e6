"""Draws: who sits where in the next round. Plain Python over frozen values; docs/draws.md is the manual."""

from .drawing import annotate, draw
from .format import Format
from .formats import FORMATS
from .notes import Note
from .values import Draw, Entrant, Request, Seating, Settings

__all__ = ["FORMATS", "Draw", "Entrant", "Format", "Note", "Request", "Seating", "Settings", "annotate", "draw"]
