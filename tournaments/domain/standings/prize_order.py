"""The prizes that an event has, whoever wins them, in the order in which they are revealed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import takewhile

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.domain.changes import assign
from tournaments.domain.standings.visibility import Visibility
from tournaments.formatting import figure
from tournaments.models import Event
from tournaments.ranking import Number


@dataclass(frozen=True)
class Slot:
    """One prize. `kind` is `exact-score`, `poedelprijs`, `jury`, `category` or `place`.

    `value` is the place or the score. `owner` is the key of its category or jury prize, and `category` the label.
    """

    kind: str
    value: Number = 0
    owner: str = ""
    category: str = ""
    name: str = ""

    @property
    def key(self) -> str:
        """Such as `place-1`. It is stored with the prize's name."""
        value = "" if self.kind in ("poedelprijs", "jury") else f"{self.value:.10g}"
        return "-".join(filter(None, (self.kind, self.owner, value)))

    @property
    def earned_by(self) -> str:
        """What it is for, such as "First place"."""
        if self.kind == "poedelprijs":
            return _("Poedelprijs")
        if self.kind == "jury":
            return _("Jury prize")
        if self.kind == "exact-score":
            return _("Exact score: %(points)s") % {"points": figure(self.value)}
        podium = {
            1: pgettext("prize", "First place"),
            2: pgettext("prize", "Second place"),
            3: pgettext("prize", "Third place"),
        }
        place = podium.get(int(self.value)) or _("Place %(number)s") % {"number": self.value}
        return _("%(place)s in %(category)s") % {"place": place, "category": self.category} if self.category else place


def prize_order(event: Event) -> list[Slot]:
    """Exact scores, the poedelprijs, the jury's prizes, each category's, and then the places up to the first."""
    slots = [Slot("exact-score", score) for score in dict.fromkeys(event.prize_scores)]
    slots += [Slot("poedelprijs")] if event.poedelprijs else []
    slots += [Slot("jury", owner=prize["key"], name=prize["name"]) for prize in event.jury_prizes]
    for key, category in event.categories.items():
        slots += [Slot("category", place, key, category["label"]) for place in range(category["prizes"], 0, -1)]
    slots += [Slot("place", place) for place in range(event.prize_places, 0, -1)]
    return [replace(slot, name=event.prize_names.get(slot.key, slot.name)) for slot in slots]


@contextmanager
def keeping_the_step(event: Event) -> Iterator[None]:
    """For a block that adds or removes prizes: a prize-giving goes on from the first that the hall has not seen."""
    revealed = {slot.key for slot in prize_order(event)[: event.prizes_revealed]}
    yield
    if Visibility(event).is_held:
        still_revealed = takewhile(lambda slot: slot.key in revealed, prize_order(event))
        assign(event, {"prizes_revealed": len(list(still_revealed))})
