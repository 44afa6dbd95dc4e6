"""Ranking, reading a list and matching names, at 1,000 and 10,000 made-up teams: `python -m benchmarks.standings`."""

import io
import json
import random
import string
import time
from collections.abc import Callable

import xlsxwriter

from tournaments.entry_lists import guess_layout, likely_matches, read_entries, read_sheet
from tournaments.ranking import SCHEMES, Entry, Round, Slip, Table, rank, rows_to_json

ROUNDS = 5


def simulated_rounds(teams: int, rng: random.Random) -> list[Round]:
    rounds = []
    for number in range(1, ROUNDS + 1):
        order = rng.sample(range(1, teams + 1), teams)
        tables = [
            Table(table, [(first,), (second,)], Slip("won", {first: 8, second: rng.randint(0, 7)}))
            for table, (first, second) in enumerate(zip(order[::2], order[1::2], strict=True), 1)
        ]
        rounds.append(Round(number, tables))
    return rounds


def made_up_names(count: int, rng: random.Random) -> list[str]:
    def word() -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=6)).title()

    return [f"{word()} van {word()}" for _ in range(count)]


def as_xlsx(rows: list[list[str]]) -> bytes:
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    return data.getvalue()


def read(data: bytes) -> object:
    sheet = read_sheet(data)
    return read_entries(sheet, guess_layout(sheet))


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times) * 1000


def measure(teams: int) -> dict[str, float]:
    rng = random.Random(teams)
    entries = [Entry(number) for number in range(1, teams + 1)]
    rounds = simulated_rounds(teams, rng)
    rows = rank(entries, rounds, SCHEMES["nk"])
    firsts, seconds = made_up_names(teams, rng), made_up_names(teams, rng)
    cells = [["Nr", "Team", "Player 1", "Player 2", "E-mail"]]
    cells += [[str(i + 1), f"Team {i}", firsts[i], seconds[i], f"team{i}@example.org"] for i in range(teams)]
    csv, xlsx = "\n".join(map(";".join, cells)).encode("utf-8"), as_xlsx(cells)
    return {
        f"rank {ROUNDS} rounds": milliseconds(lambda: rank(entries, rounds, SCHEMES["nk"])),
        "rows to JSON text": milliseconds(lambda: json.dumps(rows_to_json(rows))),
        "read a CSV list": milliseconds(lambda: read(csv)),
        "read an xlsx list": milliseconds(lambda: read(xlsx)),
        "match as many names": milliseconds(lambda: likely_matches(firsts, seconds)),
    }


def main() -> None:
    small, large = measure(1_000), measure(10_000)
    print(f"{'best of 3, ms':22}{'1,000':>8}{'10,000':>8}{'ratio':>7}")
    for name in small:
        print(f"{name:22}{small[name]:8.0f}{large[name]:8.0f}{large[name] / small[name]:7.1f}")


if __name__ == "__main__":
    main()
