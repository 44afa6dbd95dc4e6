"""Collects times, and prints figures with their aims."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

ROW = "  {:<52}{:>12}{:>22}  {}"


def quantile(values: Iterable[float], share: float) -> float:
    """The lowest value that this share of the values does not exceed. Without values it is infinite."""
    ordered = sorted(values)
    return ordered[math.ceil(share * len(ordered)) - 1] if ordered else math.inf


@dataclass
class Tally:
    """What some browsers met, by kind of request."""

    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    asked_to_wait: Counter[str] = field(default_factory=Counter)
    heard: Counter[str] = field(default_factory=Counter)

    def take(self) -> "Tally":
        """Gives all that was collected, and starts afresh."""
        taken = Tally(**vars(self))
        vars(self).update(vars(Tally()))
        return taken

    def of(self, *kinds: str) -> list[float]:
        return [each for kind in kinds for each in self.seconds.get(kind, ())]


class Sheet:
    """Prints each figure as it comes, and keeps those with an aim for the summary."""

    def __init__(self) -> None:
        self.began = time.monotonic()
        self.title = ""
        self.health: Sequence[float] = ()
        self.all_health: list[float] = []
        self.aims: list[tuple[str, str, bool]] = []

    def start(self, title: str, health: Sequence[float] | None = None) -> None:
        """`health` has the times of /healthz that go with the next figures; by default those of all runs."""
        self.all_health += health or ()
        self.title, self.health = title, self.all_health if health is None else health
        print(f"\n{title} (at {time.monotonic() - self.began:.0f} s)")
        print(ROW.format("", "", "/healthz median, 95%", "aim"))

    def figure(self, name: str, value: float, unit: str, most: float | None = None, note: str = "") -> None:
        shown = f"{value:.{1 if unit in ('%', 'x') else 0}f} {unit}" if math.isfinite(value) else "never"
        health = "{:.1f}, {:.1f} ms".format(*(1000 * quantile(self.health, share) for share in (0.5, 0.95)))
        verdict = "" if most is None else f"{most:g} {unit}".strip() + (": held" if value <= most else ": NOT HELD")
        row = ROW.format(name, shown, health, verdict + note).rstrip()
        print(row, flush=True)
        if most is not None:
            self.aims.append((self.title, row, value <= most))

    def time(self, name: str, seconds: float, most: float | None = None) -> None:
        self.figure(name, 1000 * seconds, "ms", most and 1000 * most)

    def details(self, *tallies: Tally) -> None:
        """Every kind of request, and what went wrong. Any error is a missed aim."""
        if errors := sum((tally.errors for tally in tallies), Counter()):
            self.figure("errors", errors.total(), "", 0, f" {dict(errors)}")
        print(f"    {'milliseconds':<34}{'count':>8}{'median':>8}{'95%':>8}{'worst':>8}")
        for tally in tallies:
            for kind, seconds in sorted(tally.seconds.items()):
                spread = "".join(f"{1000 * quantile(seconds, share):>8.0f}" for share in (0.5, 0.95, 1))
                print(f"    {kind:<34}{len(seconds):>8}{spread}")
        waits = sum((tally.asked_to_wait for tally in tallies), Counter())
        heard = sum((tally.heard for tally in tallies), Counter())
        print(f"    asked to wait: {dict(waits) or 'nobody'}; events heard: {dict(heard) or 'none'}", flush=True)

    def sum_up(self, set_up: str) -> bool:
        """Lists the aims once more, and gives whether all held."""
        print(f"\n{set_up}\n{sum(held for _title, _row, held in self.aims)} of {len(self.aims)} aims held")
        for title in dict.fromkeys(title for title, _row, _held in self.aims):
            print(title, *(row for other, row, _held in self.aims if other == title), sep="\n", flush=True)
        return all(held for _title, _row, held in self.aims)
