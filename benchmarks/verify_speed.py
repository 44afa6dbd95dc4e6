"""`keezen verify` on clean games, against an earlier release. Run: python -m benchmarks.verify_speed FOLDER

FOLDER is a checkout of that release. Both run as a command, so their start counts too.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from games import engine

ROOT = Path(__file__).resolve().parent.parent
GAMES = 1000
ROUNDS = 11
# The same code differs from itself by about this much.
NOISE = 0.02


def seconds(code: Path, log: Path) -> float:
    """Gives the processor time that the code in this folder takes. Fails unless every game is ok."""
    began = os.times()
    command = [sys.executable, "-m", "games.cli", "verify", "--json", str(log)]
    # Both keep their compiled code beside the log, since one of the folders may be read-only.
    environment = os.environ | {"PYTHONPATH": str(code), "PYTHONPYCACHEPREFIX": str(log.parent)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    subprocess.run(command, cwd=code, env=environment, stdout=subprocess.DEVNULL, check=True)
    ended = os.times()
    return ended.children_user + ended.children_system - began.children_user - began.children_system


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, metavar="FOLDER")
    release = parser.parse_args().release.resolve()
    if not (release / "games" / "cli.py").is_file():
        parser.error(f"{release} is not a checkout of Keezen")
    rules = engine.make_rules("keezen-club")
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "clean.kgn")
        log.write_text("\n".join(engine.write(engine.simulate(rules, seed)) for seed in range(GAMES)), "utf-8")
        # They take turns, so that a busy moment does not fall on one of them. The first round compiles.
        _first, *rounds = [(seconds(release, log), seconds(ROOT, log)) for _ in range(ROUNDS + 1)]
    ratios = sorted(now / then for then, now in rounds)
    then, now = map(statistics.median, zip(*rounds, strict=True))
    print(f"{GAMES} games: the release takes {then:.2f} s and this code {now:.2f} s")
    print(f"Ratio {statistics.median(ratios):.2f}, from {ratios[0]:.2f} to {ratios[-1]:.2f} in {ROUNDS} rounds")
    return 0 if statistics.median(ratios) <= 1 + NOISE else 1


if __name__ == "__main__":
    sys.exit(main())
