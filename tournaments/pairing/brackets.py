"""A knock-out as a whole: the picture, and the final order."""

from collections import defaultdict
from dataclasses import dataclass

from tournaments.text import Sentence, gettext_noop

from .progress import Fixture, Progress
from .tree import Finisher, Seed, title_of
from .values import Request


@dataclass(frozen=True)
class Berth:
    """One side of a slot: its entry if that is known, and otherwise where it will come from."""

    entry: int | None
    origin: Sentence | None = None


@dataclass(frozen=True)
class Slot:
    label: str
    title: Sentence
    table: int | None
    """The table's number, once it is drawn. A bye has none."""
    sides: tuple[Berth, ...]
    order: tuple[int, ...]
    """Best first. Empty while undecided."""
    going_on: int
    is_bye: bool


@dataclass(frozen=True)
class BracketRound:
    title: Sentence
    slots: tuple[Slot, ...]


def bracket(request: Request) -> tuple[BracketRound, ...]:
    """The whole tree after `request.history`. Slots that feed the same table are next to each other."""
    progress = Progress(request)
    if len(progress.seeding) < 2:
        return ()
    rounds = progress.rounds
    titles = {
        fixture.node.label: title_of(fixture.node.label)
        or Sentence(gettext_noop("Game %(round)s.%(number)s"), round=index, number=position)
        for index, fixtures in enumerate(rounds, 1)
        for position, fixture in enumerate(fixtures, 1)
    }
    return tuple(
        BracketRound(_round_title(index, len(rounds)), tuple(_slot(each, progress, titles) for each in fixtures))
        for index, fixtures in enumerate(rounds, 1)
    )


def _round_title(number: int, rounds: int) -> Sentence:
    last_three = (gettext_noop("Final"), gettext_noop("Semi-finals"), gettext_noop("Quarter-finals"))
    if rounds - number < len(last_three):
        return Sentence(last_three[rounds - number])
    return Sentence(gettext_noop("Knock-out round %(number)s"), number=number)


def _slot(fixture: Fixture, progress: Progress, titles: dict[str, Sentence]) -> Slot:
    def berth(source: Seed | Finisher, entry: int | None) -> Berth:
        if entry is not None or isinstance(source, Seed):
            return Berth(entry)
        if fixture.node.is_third_place:
            template = gettext_noop("Loser of %(game)s")
        elif progress.by_label[source.label].node.going_on == 1:
            template = gettext_noop("Winner of %(game)s")
        else:
            return Berth(
                None,
                Sentence(
                    gettext_noop("Place %(place)s in %(game)s"), place=source.place + 1, game=titles[source.label]
                ),
            )
        return Berth(None, Sentence(template, game=titles[source.label]))

    node, table = fixture.node, fixture.table
    if fixture.is_drawn:
        # In the order of the tree, not of the seats, so that the lines of a picture do not cross.
        entries = table.entries if table else fixture.byes
        in_tree_order = [number for number in fixture.due if number in entries]
        sides = tuple(map(Berth, dict.fromkeys([*in_tree_order, *entries])))
    else:
        sides = tuple(map(berth, node.sources, fixture.expected))
    is_bye = not table and (fixture.is_drawn or len(node.sources) == 1)
    number = table.number if table else None
    return Slot(node.label, titles[node.label], number, sides, fixture.finish, node.going_on, is_bye)


def placings(request: Request) -> tuple[tuple[int, ...], ...]:
    """The order of the whole field after `request.history`, as groups of level entries.

    Those still in come first. The others rank by the round they reached, then by their place at that table.
    """
    progress = Progress(request)
    still_in = (-len(progress.rounds), False, 0)
    reached = dict.fromkeys(progress.seeding, (1, False, 0))
    for index, fixtures in enumerate(progress.rounds):
        for fixture in fixtures:
            if fixture.is_drawn:  # whoever stayed away comes after those who played
                last = max(1, len(fixture.finish), len(fixture.node.sources) - 1)
                reached.update(dict.fromkeys(fixture.due, (-index, fixture.node.is_third_place, last)))
        for fixture in fixtures:
            is_third_place = fixture.node.is_third_place
            taking_part = (
                (fixture.table.entries if fixture.table else fixture.byes) if fixture.is_drawn else fixture.due
            )
            finish = fixture.finish if fixture.is_drawn else ()
            for number in taking_part:
                place = finish.index(number) if number in finish else len(finish)
                reached[number] = (-index, is_third_place, place) if finish or is_third_place else still_in
    level = defaultdict(list)
    for number, key in reached.items():
        level[key].append(number)
    return tuple(tuple(level[key]) for key in sorted(level))
