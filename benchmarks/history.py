"""Importing and counting a made-up history, and ten times as much: `python -m benchmarks.history`."""

import datetime
import time
from random import Random

from benchmarks.field import scratch_site

REPEATS = 3
# Players, evenings in a sheet, and sheets. Each of the others has ten times the results of the first.
SIZES = {
    "A club's history": (60, 15, 1),
    "Ten times the players": (600, 15, 1),
    "Ten times the evenings": (60, 150, 1),
    "Ten times the seasons": (60, 15, 10),
}


def sheet(players, evenings, season):
    """The same names in each season, of whom a fifth stay away on an evening."""
    chance = Random(0)
    syllables = [consonant + vowel for consonant in "bdgklmnprstvw" for vowel in "aeiou"]
    names = [" ".join("".join(chance.choices(syllables, k=3)).title() for _ in "ab") for _ in range(players)]
    chance.seed(season)
    first = datetime.date(2010 + season, 9, 1)
    rows = [["Naam", *(str(first + datetime.timedelta(days=2 * each)) for each in range(evenings)), "Totaal"]]
    for name in names:
        points = [chance.randrange(24, 79) if chance.random() < 0.8 else "" for _ in range(evenings)]
        rows.append([name, *points, sum(filter(None, points))])
    return "\n".join(";".join(map(str, row)) for row in rows).encode()


def measure(players, evenings, seasons):
    """Processor seconds from the files to counted standings and back to a second import, in an empty database."""
    from django.core.management import call_command

    from tournaments.domain.championships.compute import owed_counts
    from tournaments.domain.clubs.history import import_history
    from tournaments.domain.clubs.history_plan import Wishes
    from tournaments.entry_lists import read_sheet
    from tournaments.models import Entry, Organisation
    from tournaments.score_sheets import guess_columns, read_history

    call_command("flush", interactive=False)
    organisation = Organisation.objects.create(name="Made up")
    files = [sheet(players, evenings, season) for season in range(seasons)]

    def import_all():
        start = time.process_time()
        for read in (read_sheet(file, wide=True) for file in files):
            import_history(organisation, "benchmark", read_history(read, guess_columns(read)), Wishes())
        return time.process_time() - start

    first, again = import_all(), import_all()
    assert owed_counts() == []
    assert (organisation.championships.count(), organisation.players.count()) == (seasons, players)
    return first, again, Entry.objects.count()


def main():
    with scratch_site():
        from django.conf import settings

        # So that the tasks that follow an import run at once, and are timed with it.
        settings.TASK_RUNNER = "inline"
        runs = [{title: measure(*size) for title, size in SIZES.items()} for _ in range(REPEATS)]
    best = {title: [min(figures) for figures in zip(*(run[title] for run in runs), strict=True)] for title in SIZES}
    base = next(iter(best.values()))
    print(f"{'':<26}{'results':>8}{'import and count':>22}{'the same file again':>24}")
    for title, (first, again, results) in best.items():
        print(
            f"{title:<26}{results:>8}{first:>13.2f} s{first / base[0]:>6.1f}×{again:>15.2f} s{again / base[1]:>6.1f}×"
        )


if __name__ == "__main__":
    main()
