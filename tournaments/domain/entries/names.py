"""Names: tidying a typed one, and listing those of thousands of entries cheaply."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import F
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.domain.errors import BadInput
from tournaments.entry_lists import name_key
from tournaments.models import Event, Substitution
from tournaments.models.anonymous import for_reader
from tournaments.models.entries import byline


@dataclass
class Listing:
    """An entry as a list shows it."""

    number: int
    name: str
    has_own_name: bool
    withdrawn: bool
    players: list[str] = field(default_factory=list)
    substitutes: list[str] = field(default_factory=list)

    @property
    def byline(self) -> str:
        """The players' names, unless the entry's name already says them, and the substitutes."""
        return byline(self.players if self.has_own_name else [], self.substitutes)

    @property
    def both_players(self) -> list[str]:
        """For two columns of a spreadsheet, which are empty until a team's names follow."""
        return self.players or ["", ""]

    def matches(self, search: str) -> bool:
        """By its number, or by parts of its names, whatever their case and accents."""
        if search.strip() == str(self.number):
            return True
        names = name_key(" ".join([self.name, *self.players, *self.substitutes]))
        words = name_key(search).split()
        return bool(words) and all(word in names for word in words)


def entry_names(event: Event, numbers: Collection[int] | None = None) -> dict[int, Listing]:
    """The names of all entries, or of those few, by number. Two queries."""
    entries = event.entries.all() if numbers is None else event.entries.filter(number__in=numbers)
    columns = ("number", "name", "has_own_name", "withdrawn_at", "members__player__name")
    listings: dict[int, Listing] = {}
    for number, name, has_own_name, withdrawn_at, player in entries.order_by("number", "members__position").values_list(
        *columns
    ):
        if number not in listings:
            listings[number] = Listing(
                number, name if has_own_name else for_reader(name), has_own_name, withdrawn_at is not None
            )
        if player is not None:
            listings[number].players.append(for_reader(player))
    stand_ins = Substitution.objects.filter(member__entry__in=entries).exclude(player=F("member__player"))
    for number, name in stand_ins.values_list("member__entry__number", "player__name"):
        if number in listings:
            listings[number].substitutes.append(for_reader(name))
    return listings


def tidy_name(typed: str) -> str:
    """The name with single spaces and nothing invisible. Raises BadInput if it is empty or too long."""
    name = "".join(character for character in " ".join(typed.split()) if character.isprintable()).strip()
    if not name or len(name) > limits.NAME_LENGTH:
        raise BadInput(_("A name has from 1 to %(most)s characters.") % {"most": limits.NAME_LENGTH})
    return name
