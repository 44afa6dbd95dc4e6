"""Import, draw and standings at 1,000 and 10,000 made-up teams, stored in SQLite: `python -m benchmarks.scale`."""

import time

from benchmarks.field import entry_list, fill_in_results, scratch_site

ROUNDS = 3
REPEATS = 3


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(organiser, teams):
    from django.db.models import F

    from tests.helpers import BY, draft_round, make_event, start_round
    from tournaments import entry_lists
    from tournaments.domain.entries.importing import import_entries
    from tournaments.domain.standings.compute import update_standings
    from tournaments.models import Event

    event, data = make_event(organiser, entries=0), entry_list(teams)

    def read_and_store():
        sheet = entry_lists.read_sheet(data)
        import_entries(event, BY, entry_lists.read_entries(sheet, entry_lists.guess_layout(sheet)))

    def count_again():
        event.standings.filter(after_round=ROUNDS).delete()
        Event.objects.filter(pk=event.pk).update(revision=F("revision") + 1)
        return seconds(lambda: update_standings(Event.objects.get(pk=event.pk)))

    times = {"Import": seconds(read_and_store)}
    for _ in range(ROUNDS):
        fill_in_results(start_round(event))
    times[f"Standings after {ROUNDS} rounds"] = min(count_again() for _ in range(REPEATS))
    times[f"Round {ROUNDS + 1} drawn and stored"] = seconds(lambda: draft_round(event))
    return times


def main():
    with scratch_site():
        from tests.helpers import make_organiser

        organiser = make_organiser()
        measure(organiser, 20)  # loads the libraries
        small, large = measure(organiser, 1_000), measure(organiser, 10_000)
    print(f"{'':<28}{'1,000 teams':>14}{'10,000 teams':>14}{'ratio':>8}")
    for name in small:
        print(f"{name:<28}{small[name]:>12.2f} s{large[name]:>12.2f} s{large[name] / small[name]:>8.1f}")


if __name__ == "__main__":
    main()
