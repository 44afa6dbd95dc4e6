"""Numbers, lists and sentences as people read them, for any layer."""

from collections.abc import Iterable
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext

from tournaments.text import Sentence

MOST_NAMED = 12
CURRENCY_SIGNS = {"EUR": "€", "GBP": "£"}


def figure(number: float | str | None) -> str:
    """Points or pawns: whole where they are, otherwise to two decimals, and a dash for none."""
    if number is None or isinstance(number, str):
        return "–"
    if number == int(number):
        return str(int(number))
    return number_format(f"{number:.2f}".rstrip("0").rstrip("."))


def money(amount: Decimal | int, currency: str) -> str:
    """An amount as the reader's language writes it: “€25.00”, “€ 25,00” or “CHF 25.00”."""
    number = number_format(amount, 2, force_grouping=True)
    if sign := CURRENCY_SIGNS.get(currency):
        return gettext("%(sign)s%(amount)s") % {"sign": sign, "amount": number}
    return f"{currency}\N{NO-BREAK SPACE}{number}"


def translated(text: Sentence | str) -> str:
    """Translates a sentence or a title that plain-Python code made."""
    return text.render(gettext) if isinstance(text, Sentence) else gettext(text)


def short_list(items: Iterable[object], separator: str = ", ") -> str:
    """Names the first few items, and counts the rest."""
    names = [str(item) for item in items]
    shown = separator.join(names[:MOST_NAMED])
    if len(names) <= MOST_NAMED:
        return shown
    return gettext("%(first)s and %(count)s more") % {"first": shown, "count": len(names) - MOST_NAMED}


Cell = str | int | float | None
