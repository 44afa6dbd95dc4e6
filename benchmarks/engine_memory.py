"""Peak memory and time of `keezen verify` as a file grows. Run: python -m benchmarks.engine_memory"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from games import engine

DIFFERENT_GAMES = 500
SIZES = (50, 500, 2_000, 10_000)
ALLOWED_GROWTH_MB = 5


def peak_megabytes(path: Path) -> float:
    command = [sys.executable, "-m", "games.cli", "verify", str(path), "--json"]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        try:
            peak = max(peak, process.memory_info().rss)
        except psutil.NoSuchProcess:
            break
        time.sleep(0.01)
    if process.wait():
        sys.exit(f"{path.name} did not verify")
    return peak / 1e6


def main() -> int:
    logs = [engine.write(engine.simulate(engine.make_rules(), seed)) for seed in range(DIFFERENT_GAMES)]
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        for games in SIZES:
            path = Path(folder, f"{games}.kgn")
            with path.open("w", encoding="utf-8") as file:
                file.writelines(logs[index % DIFFERENT_GAMES] for index in range(games))
            began = time.perf_counter()
            peaks.append(peak_megabytes(path))
            seconds = time.perf_counter() - began
            print(f"{games:>7,} games {path.stat().st_size / 1e6:>6.1f} MB  {seconds:>5.1f} s  peak {peaks[-1]:.1f} MB")
    return 0 if peaks[-1] - peaks[1] < ALLOWED_GROWTH_MB else 1


if __name__ == "__main__":
    sys.exit(main())
