"""What all printouts share. Python fills the sheets, so they are counted, and the first is shown, without the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.utils.functional import lazy
from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.documents import Document, joined_pdf, qr_code
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.face import face_data
from tournaments.models import Event

Item = TypeVar("Item")
Data = dict[str, Any]

LAYOUTS = "tournaments/hall/paper"
MOST_AT_ONCE = 1000
SHEETS_A_PART = 25
PREVIEW_PPI = 120

# Only the codes on the sheets that are set get drawn.
lazy_qr_code = lazy(qr_code, str)


@dataclass(frozen=True)
class Printout:
    """The layout gets `data` with the `title`, the `event`'s name, its `face` and the `sheets`.

    `variant` tells files with the same title apart, and `rest_from` is the first number that was too much.
    """

    event: Event
    layout: str
    title: str
    sheets: Sequence[Any]
    data: Data = field(default_factory=dict)
    variant: str = ""
    rest_from: int | None = None

    @property
    def file_name(self) -> str:
        return slugify(f"{self.event.slug} {self.title} {self.variant}") + ".pdf"

    def pdf(self) -> bytes:
        if self.rest_from:
            message = _("That is too much to print at once. Ask for the numbers up to %(last)s, and then for the rest.")
            raise BadInput(message % {"last": self.rest_from - 1})
        return joined_pdf(self._parts(self.sheets))

    def preview(self) -> bytes:
        """The first sheet, as a PNG."""
        return self._parts(self.sheets[:1])[0].pictures(PREVIEW_PPI)[0]

    def _parts(self, sheets: Sequence[Any]) -> list[Document]:
        if not sheets:
            raise Conflict(_("There is nothing to print here yet."), "nothing-to-print")
        shared = {"title": self.title, "event": self.event.name, "face": face_data(self.event), **self.data}
        return [Document(self.layout, shared | {"sheets": part}) for part in in_sheets(sheets, SHEETS_A_PART)]


class Span(NamedTuple):
    """The numbers to print. Either end may be open."""

    first: int | None = None
    last: int | None = None

    def __str__(self) -> str:
        return f"{self.first or 1}-{self.last or ''}" if any(self) else ""

    def numbers(self, usual_last: int = limits.ENTRY_NUMBER) -> range:
        first = self.first or 1
        return range(first, (max(usual_last, first) if self.last is None else self.last) + 1)

    def rows(self, rows: QuerySet[Any], lists: int = 1) -> tuple[Sequence[Any], int | None]:
        """The `batch` of the tables or entries with these numbers."""
        numbers = self.numbers()
        found = list(rows.filter(number__gte=numbers.start, number__lt=numbers.stop)[: MOST_AT_ONCE + 1])
        return batch(found, lambda row: row.number, lists)


def batch(items: Sequence[Item], number: Callable[[Item], int], lists: int = 1) -> tuple[Sequence[Item], int | None]:
    """As many as one PDF holds of each of so many `lists`, and the number from which the rest goes on."""
    most = MOST_AT_ONCE // lists
    return items[:most], number(items[most]) if len(items) > most else None


def in_sheets(items: Sequence[Item], a_sheet: int) -> list[Sequence[Item]]:
    return [items[start : start + a_sheet] for start in range(0, len(items), a_sheet)]
