"""The points or the place in one cell. Each reader raises `Unclear` with the cause if the cell cannot be used."""

import re
from decimal import Decimal

from tournaments.entry_lists import cells, name_key
from tournaments.entry_lists.cells import Unclear
from tournaments.text import Sentence, gettext_noop

MOST_POINTS = 1_000_000
CENT = Decimal("0.01")

_ABSENT = re.compile(
    r"(a|afw|afwezig|afg|afgemeld|afm|abs|absent|abw|abwesend|ziek|ill|sick|krank|vak|vakantie|holiday|urlaub"
    r"|verhinderd|niet (aanwezig|gespeeld|geweest)|n\.?[ag]|dnp|dns|x|/)\.?"
)
_UNIT = re.compile(r" ?(p|pt|pts|pnt|ptn|punt|punten|points?|pkt|punkte?)\.?$")
_PLAIN = re.compile(r"[-+]?([0-9]{1,9}([.,][0-9]{0,20})?|[.,][0-9]{1,20})(e[-+][0-9]{1,2})?")
_GROUPED = re.compile(r"([-+]?[1-9][0-9]{0,2})([ '.,])([0-9]{3}(?:\2[0-9]{3})?)(?:(?!\2)[.,]([0-9]{1,20}))?")
_THOUSAND_OR_DECIMALS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_PLACE = re.compile(r"(?:[=t] ?|gedeeld )?(.+?)(?: ?(?:e|ste|de|st|nd|rd|th))?(?: (?:plaats|place|platz))?(?: ?=)?")


def is_absence(cell: str) -> bool:
    return cells.is_blank(cell) or bool(_ABSENT.fullmatch(name_key(cell)))


def number(cell: str) -> Decimal | None:
    """The cell as a number with either decimal sign, or None if it is not one."""
    text = _bare(cell)
    if _PLAIN.fullmatch(text):
        return Decimal(text.replace(",", "."))
    if found := _GROUPED.fullmatch(text):
        return Decimal(f"{found[1]}{found[3].replace(found[2], '')}.{found[4] or 0}")
    return None


def points(cell: str) -> Decimal | None:
    """None is an absence, and 0 is a score."""
    if is_absence(cell):
        return None
    found, text = number(cell), cells.text(cell)
    if found is None:
        template = gettext_noop("“%(text)s” is neither points nor an absence. Type a number, or empty the cell.")
        raise Unclear(template, text=text)
    if _THOUSAND_OR_DECIMALS.fullmatch(_bare(cell)):
        template = gettext_noop("“%(text)s” may be thousands or decimals. Write thousands without a sign in between.")
        raise Unclear(template, text=text)
    # A spreadsheet's 62.3 may arrive as 62.300000000000004.
    if abs(found) > MOST_POINTS or abs(found - found.quantize(CENT)) > Decimal("1e-9"):
        template = gettext_noop("“%(text)s” has more than two decimals, or is more than %(most)s.")
        raise Unclear(template, text=text, most=MOST_POINTS)
    return found.quantize(CENT) + 0


def place(cell: str) -> int | None:
    """Also from "2.", "2e" and "=2"."""
    found = _PLACE.fullmatch(name_key(cells.text(cell)))
    return cells.number(found[1]) if found else None


def is_place(cell: str) -> bool:
    try:
        return place(cell) is not None
    except Unclear:
        return False


def written(figure: Decimal) -> Sentence | str:
    """For a sentence: to two decimals at most, with the reader's decimal sign."""
    whole, _point, decimals = f"{figure:.2f}".rstrip("0").partition(".")
    return Sentence(gettext_noop("%(whole)s.%(decimals)s"), whole=whole, decimals=decimals) if decimals else whole


def _bare(cell: str) -> str:
    return _UNIT.sub("", name_key(cell[:100]).replace("−", "-").removeprefix("'"))
