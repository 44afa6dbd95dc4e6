"""A knock-out as a whole: the picture, the final order, and what a corrected winner changes."""

from collections import defaultdict
from dataclasses import dataclass, replace

from tournaments.text import Sentence, gettext_noop

from .drawing import annotate, draw
from .progress import Fixture, Progress
from .tree import Finisher, Seed, title_of
from .values import Draw, Request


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
    rounds = [progress.rounds[-1]]
    for _ in progress.rounds[:-1]:
        sources = (source for fixture in rounds[0] for source in fixture.node.sources)
        feeders = dict.fromkeys(source.label for source in sources if isinstance(source, Finisher))
        rounds.insert(0, [progress.by_label[label] for label in feeders])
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


def follow(request: Request) -> Draw:
    """The last round of `request.history` as it should be, now that a result of the round before was corrected.

    Whoever goes on now takes the seat of whoever did before, so all other seats and the table numbers stay. If that
    is not possible, as when one of the two has withdrawn, the round is drawn again.
    """
    *earlier, last = request.history
    before = replace(request, history=tuple(earlier))
    fresh = draw("knock-out", before)  # also refuses while a winner is missing
    progress = Progress(request)
    fixtures = progress.rounds[len(earlier)]
    main_line = [fixture for fixture in fixtures if not fixture.node.is_third_place]
    due = {number for fixture in main_line for number in fixture.due}
    for_third = {
        number for each in fixtures if each.node.is_third_place for number in (each.table.entries if each.table else ())
    }
    went_on = set(last.entries) - for_third
    exchange: dict[int, int] = {}
    for feeder in progress.rounds[len(earlier) - 1] if earlier else ():
        entries = feeder.table.entries if feeder.table else ()
        going_out = [number for number in entries if number in went_on and number not in due]
        coming_in = [number for number in entries if number in due and number not in went_on]
        for out, into in zip(going_out, coming_in, strict=False):
            exchange |= {out: into, into: out}

    def moved(numbers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(exchange.get(number, number) for number in numbers)

    tables = tuple(replace(table, sides=tuple(map(moved, table.sides)), order=()) for table in last.tables)
    followed = Draw(tables, moved(last.byes))
    present = {entrant.number for entrant in request.entrants}
    newcomers = set(followed.entries) - set(last.entries)
    still_due = {number for fixture in fixtures for number in fixture.due}
    lost = {number for number in due & present if number not in followed.entries}
    if lost or not present.issuperset(newcomers) or not still_due.issuperset(followed.entries):
        return fresh
    return annotate("knock-out", before, followed)
