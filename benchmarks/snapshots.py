"""What 30 draws cost in snapshots, with ten times the data: `python -m benchmarks.snapshots`."""

import statistics
import threading
import time

from benchmarks.field import entry_list, fill_in_results, scratch_site

TEAMS, ROUNDS = 1_000, 5
EVENTS = (2, 20)
DRAWS = 30


def add_event(organiser):
    from tests.helpers import BY, make_event, start_round
    from tournaments.domain.changes import changing
    from tournaments.domain.entries.entries import NewEntry, create_entries

    event = make_event(organiser, 0)
    rows = [line.split(";") for line in entry_list(TEAMS).decode().splitlines()[1:]]
    with changing(event, BY) as change:
        create_entries(change, [NewEntry(players, name) for name, *players in rows])
    for _ in range(ROUNDS):
        fill_in_results(start_round(event))
    return event


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def measure(event):
    from django.conf import settings

    from keezen_site.backup import snapshots
    from tournaments.domain.changes import changing

    def write():
        with changing(event, "simulated") as change:
            change.show()

    def draw():
        event.revision += 1
        snapshots.before_draw(event)

    seconds = [timed(draw) for _ in range(DRAWS)]
    sizes = [path.stat().st_size / 1e6 for path in (settings.DATA_FOLDER / "snapshots").iterdir()]
    again = timed(snapshots.before_draw, event)
    idle, during = [timed(write) for _ in range(50)], []
    for _ in range(5):
        taking = threading.Thread(target=draw)
        taking.start()
        while taking.is_alive():
            during.append(timed(write))
            time.sleep(0.002)
    return {
        "Database, MB": max(sizes),
        "Snapshots kept": len(sizes),
        "Their size, MB": sum(sizes),
        f"The size of all {DRAWS}, MB": DRAWS * max(sizes),
        "Taking one, median, ms": statistics.median(seconds) * 1000,
        "Drawing that round again, ms": again * 1000,
        "A write when idle, median, ms": statistics.median(idle) * 1000,
        "A write during a snapshot, median, ms": statistics.median(during) * 1000,
        "A write during a snapshot, worst, ms": max(during) * 1000,
    }


def main():
    with scratch_site():
        from django.db import transaction

        from tests.helpers import make_organiser

        organiser, events, columns = make_organiser(), [], []
        for size in EVENTS:
            with transaction.atomic():
                events += [add_event(organiser) for _ in range(size - len(events))]
            columns.append(measure(events[-1]))
    print(f"{f'Events of {TEAMS} teams and {ROUNDS} rounds':<42}{EVENTS[0]:>10}{EVENTS[1]:>10}{'Ratio':>8}")
    for title, small in columns[0].items():
        print(f"{title:<42}{small:10.1f}{columns[1][title]:10.1f}{columns[1][title] / small:8.1f}")


if __name__ == "__main__":
    main()
