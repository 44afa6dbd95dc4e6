"""Measures a simulated hall on loopback, and says for each aim whether it held. The exit status is 1 if one did not.

The hosted set-up needs KEEZEN_TEST_POSTGRES and KEEZEN_TEST_REDIS: `eval "$(.ci/services start)"`.
"""

import argparse
import os
import sys

from benchmarks.hall.scenarios import SCENARIOS
from benchmarks.hall.set_ups import SET_UPS, measure_set_up

FEWEST_TEAMS = 10


def team_count(typed: str) -> int:
    if int(typed) < FEWEST_TEAMS or int(typed) % 2:
        raise argparse.ArgumentTypeError(f"give an even number of at least {FEWEST_TEAMS}")
    return int(typed)


def positive(typed: str) -> int:
    if int(typed) < 1:
        raise argparse.ArgumentTypeError("give a number of at least 1")
    return int(typed)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hall", description=__doc__)
    option = parser.add_argument
    option("--set-up", choices=SET_UPS, help="default: both")
    option("--scenarios", nargs="+", choices=SCENARIOS, default=list(SCENARIOS), help="default: all")
    option("--teams", type=team_count, default=1_000, help="each has two phones; the rest scales along (default: 1000)")
    option("--runs", type=positive, help="of each scenario (default: 3 of publishing, the clock and reports, else 1)")
    option("--seconds", type=positive, help="of a run (default: idle 30, silent 5, reports 60, recording 40)")
    options = parser.parse_args()

    set_ups = [options.set_up] if options.set_up else list(SET_UPS)
    if "hosted" in set_ups and not (os.environ.get("KEEZEN_TEST_POSTGRES") and os.environ.get("KEEZEN_TEST_REDIS")):
        missing = "The hosted set-up is not measured: KEEZEN_TEST_POSTGRES and KEEZEN_TEST_REDIS are not set."
        if options.set_up:
            parser.error(missing)
        print(missing)
        set_ups.remove("hosted")
    held = [measure_set_up(name, options) for name in set_ups]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
