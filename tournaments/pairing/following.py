"""What a corrected winner changes in the next round of a knock-out."""

from collections.abc import Mapping
from dataclasses import replace

from .drawing import annotate, draw
from .progress import Fixture, Progress
from .values import Draw, Request


def follow(request: Request) -> Draw:
    """The last round of `request.history` as it should be, now that a result of the round before was corrected.

    Whoever goes on now takes the seat of whoever did before, so all other seats and the table numbers stay. If that
    is not possible, as when one of the two has withdrawn, the round is drawn again.
    """
    *earlier, last = request.history
    before = replace(request, history=tuple(earlier))
    fresh = draw("knock-out", before)  # also refuses while a winner is missing
    rounds = Progress(request).rounds
    fixtures = rounds[len(earlier)]
    home = {number: fixture.node.label for fixture in fixtures for number in fixture.due}
    going_on = {number for fixture in fixtures if not fixture.node.is_third_place for number in fixture.due}
    went_on = set(last.entries)
    for fixture in fixtures:
        if fixture.node.is_third_place:
            went_on -= set(fixture.table.entries if fixture.table else ())

    followed = last
    for feeder in rounds[len(earlier) - 1] if earlier else ():
        followed = _moved(followed, _exchanges(feeder, went_on, going_on))
        followed = _moved(followed, _changes_of_table(feeder, followed, home))

    present = {entrant.number for entrant in request.entrants}
    seated = set(followed.entries)
    newcomers = seated - set(last.entries)
    if going_on & present <= seated <= set(home) and newcomers <= present:
        return annotate("knock-out", before, followed)
    return fresh


def _exchanges(feeder: Fixture, went_on: set[int], going_on: set[int]) -> dict[int, int]:
    entries = set(feeder.table.entries if feeder.table else ())
    pairs = list(zip(sorted(entries & went_on - going_on), sorted(entries & going_on - went_on), strict=False))
    return dict(pairs) | {coming_in: going_out for going_out, coming_in in pairs}


def _changes_of_table(feeder: Fixture, seated: Draw, home: Mapping[int, str]) -> dict[int, int]:
    """Where several go on from one table, their order there says which table each goes to."""
    going_on = home.keys() & feeder.finish[: feeder.node.going_on]
    sitting_at = {number: table.label for table in seated.tables for number in table.entries if number in going_on}
    misplaced = [number for number, label in sitting_at.items() if label != home[number]]
    leaving, arriving = sorted(misplaced, key=sitting_at.__getitem__), sorted(misplaced, key=home.__getitem__)
    if [sitting_at[number] for number in leaving] != [home[number] for number in arriving]:
        return {}  # they were moved by hand
    return dict(zip(leaving, arriving, strict=True))


def _moved(seated: Draw, successors: Mapping[int, int]) -> Draw:
    if all(old == new for old, new in successors.items()):
        return seated

    def renamed(numbers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(successors.get(number, number) for number in numbers)

    tables = (
        replace(table, sides=tuple(map(renamed, table.sides)), order=renamed(table.order)) for table in seated.tables
    )
    return Draw(tuple(tables), renamed(seated.byes))
