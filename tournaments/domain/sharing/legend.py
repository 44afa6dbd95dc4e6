"""The small print under the standings of a result. It explains only what occurs in them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.domain.sharing.result import Line
from tournaments.domain.standings.labels import about_ties


def legend_of(lines: Sequence[Line]) -> list[str]:
    cells = {cell for line in lines for cell in line.cells}
    signs = {
        "*": _("A score with * is for a bye or a no-show."),
        "…": _("A game with … has no result yet."),
        "–": _("Whoever has – did not take part that time."),
        ")": _("A score in brackets is for a missed event that still counts."),
    }
    sentences = [meaning for sign, meaning in signs.items() if any(cell.text.endswith(sign) for cell in cells)]
    if any(cell.dropped for cell in cells):
        sentences.append(_("A score that is struck out does not count."))
    return about_ties(lines) + sentences
