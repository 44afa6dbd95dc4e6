"""A result as pictures for a chat, and as a PDF."""

import hashlib
from dataclasses import asdict
from itertools import pairwise
from math import ceil
from threading import Condition
from typing import Any

from cachetools import TTLCache, cached
from django.utils.text import capfirst
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.documents import Document
from tournaments.domain.face import Face
from tournaments.domain.sharing.result import Line, Prize, Result

# A picture is at most about as tall as a phone's screen, and 1080 pixels wide.
ALL_ON_ONE, ON_THE_FIRST, ON_A_LATER_ONE = 20, 15, 22
MOST_PRIZES_ON_A_PICTURE = 3
# Further prizes get a line each.
MOST_PRIZE_LINES = 12
PIXELS_AN_INCH = 144
MOST_LINES_IN_A_PDF = 2_000
MOST_COLUMNS_IN_A_PDF = 24
KEPT_BYTES = 8_000_000
KEPT_SECONDS = 600


def picture_ranges(result: Result) -> list[range]:
    """Which of the lines each picture has. Those after the first are about equally full."""
    count = len(result.lines)
    if count <= ALL_ON_ONE:
        return [range(count)]
    rest = count - ON_THE_FIRST
    later = ceil(rest / ON_A_LATER_ONE)
    edges = [0, *(ON_THE_FIRST + ceil(rest * index / later) for index in range(later + 1))]
    return [range(start, stop) for start, stop in pairwise(edges)]


def picture(result: Result, face: Face, number: int = 1) -> bytes:
    """A PNG. The first opens with the winner, and has the prizes that the standings do not show."""
    return _set(picture_document(result, face, number), "png")


def picture_document(result: Result, face: Face, number: int = 1) -> Document:
    ranges = picture_ranges(result)
    shown = ranges[number - 1]
    lines = result.lines[shown.start : shown.stop]
    winners = result.winners if number == 1 else []
    if lines[: len(winners)] == winners:
        lines = lines[len(winners) :]
    prizes = result.other_prizes[:MOST_PRIZES_ON_A_PICTURE] if number == 1 else []
    shows_latest = result.is_of_a_round and result.unit is not None and len(result.columns) > 1
    data = _common(result, face) | {
        "winners": [_line(line) for line in winners],
        "lines": [_line(line) | {"latest": line.cells[-1].text if shows_latest else ""} for line in lines],
        "latest": result.columns[-1] if shows_latest else "",
        "prizes": [_prize(prize) for prize in prizes],
        "prize_lines": _prize_lines(result.other_prizes[MOST_PRIZES_ON_A_PICTURE:]) if number == 1 else [],
        "more": result.left_out(shown.stop),
        "number": f"{number}/{len(ranges)}" if len(ranges) > 1 else "",
    }
    return Document("tournaments/sharing/picture.typ", data)


def pdf(result: Result, face: Face) -> bytes:
    """The winner, the prizes, the standings with the players, and every round."""
    latest = slice(-MOST_COLUMNS_IN_A_PDF, None)
    data = _common(result, face) | {
        "winners": [_line(line) for line in result.winners],
        "lines": [_line(line) | {"cells": line.cells[latest]} for line in result.lines[:MOST_LINES_IN_A_PDF]],
        "columns": result.columns[latest],
        "prizes": [_prize(prize) for prize in result.prizes],
        "parts": result.parts,
        "more": result.left_out(MOST_LINES_IN_A_PDF),
        "legend": " ".join(result.legend),
        "words": {"prizes": _("Prizes"), "place": _("Place"), "name": result.name_heading},
    }
    return _set(Document("tournaments/sharing/result.typ", data), "pdf")


def _common(result: Result, face: Face) -> dict[str, Any]:
    names = ("name", "title", "dateline", "summary", "notes", "warning", "simulated", "winners_title", "total_heading")
    texts = {name: getattr(result, name) for name in names}
    return texts | {"is_final": result.is_final, "winners_total": capfirst(result.winners_total), "face": asdict(face)}


def _line(line: Line) -> dict[str, Any]:
    names = ("place", "medal", "name", "byline", "points", "remark", "tie", "group")
    return {name: getattr(line, name) for name in names}


def _prize(prize: Prize) -> dict[str, str]:
    return {name: getattr(prize, name) for name in ("kind", "title", "names", "players", "medal", "reason")}


def _prize_lines(prizes: list[Prize]) -> list[str]:
    lines = [f"{prize.title}: {prize.names}" for prize in prizes[:MOST_PRIZE_LINES]]
    rest = len(prizes) - len(lines)
    return [*lines, _("… and %(others)s more") % {"others": rest}] if rest else lines


def _key(document: Document, kind: str) -> bytes:
    return hashlib.blake2s(repr((document, kind, get_language())).encode()).digest()


# A file is kept under all that it shows, so none outlives a correction, a hold or an erasure in any process.
# With a condition, requests for the same file wait for the one that is setting it.
@cached(TTLCache(KEPT_BYTES, KEPT_SECONDS, getsizeof=len), key=_key, condition=Condition())
def _set(document: Document, kind: str) -> bytes:
    return document.pdf() if kind == "pdf" else document.pictures(PIXELS_AN_INCH)[0]


def forget_files() -> None:
    """Empties this process's memory of them at once."""
    _set.cache_clear()
