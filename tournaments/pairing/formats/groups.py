"""Groups: the field is split by seed, and each group plays a round robin."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from tournaments.text import Sentence, gettext_noop

from ..explaining import Explainer
from ..notes import Note
from ..seeding import assign_groups, group_count, group_name
from ..values import Draw, Request, Seating, Settings
from .round_robin import RoundRobin


class Groups(RoundRobin):
    name = "groups"
    title = Sentence(gettext_noop("Groups"))
    description = Sentence(gettext_noop("The field is split into groups, in which everyone meets everyone else."))

    def rounds_needed(self, entries: int, sides_per_table: int = 2, settings: Settings | None = None) -> int:
        groups = group_count(entries, (settings or Settings()).groups)
        smallest, largest = entries // groups, -(-entries // groups)
        return max(RoundRobin().rounds_needed(size, sides_per_table, settings) for size in (smallest, largest))

    def pools(self, request: Request) -> list[list[int]]:
        members = defaultdict(list)
        for number, group in _groups_of(request).items():
            members[group].append(number)
        return [members[group] for group in sorted(members)]

    def label(self, request: Request, draw: Draw) -> Draw:
        group_of = _groups_of(request)

        def labelled(table: Seating) -> Seating:
            group, *others = {group_of.get(number, 0) for number in table.entries}
            return replace(table, label="" if others else group_name(group))

        return replace(draw, tables=tuple(map(labelled, draw.tables)))

    def label_title(self, label: str) -> Sentence | None:
        return Sentence(gettext_noop("Group %(name)s"), name=label) if label else None

    def precedence(self, table: Seating) -> int:
        return int(table.label or "0", 36)  # A to Z, then AA

    def table_notes(self, table: Seating, explain: Explainer) -> Iterator[Note]:
        yield from super().table_notes(table, explain)
        if not table.label:
            yield Note("across-groups")


def _groups_of(request: Request) -> dict[int, int]:
    """Each entry's group, in starting order. Once some have a group, the others join the smallest."""
    numbers = [entrant.number for entrant in request.starting_order]
    given = {entrant.number: entrant.group for entrant in (*request.field, *request.entrants) if entrant.group}
    if not given:
        # Only the field up to the last who took part in round 1 is snaked, so a late entry regroups nobody.
        started = set(request.history[0].entries) if request.history else {each.number for each in request.entrants}
        starters = max((place for place, number in enumerate(numbers, 1) if number in started), default=len(numbers))
        given = assign_groups(numbers[:starters], request.settings.groups)
    sizes = Counter(given.values())
    for number in numbers:
        if number not in given:
            given[number] = min(sizes, key=lambda group: (sizes[group], group))
            sizes[given[number]] += 1
    return {number: given[number] for number in numbers}
