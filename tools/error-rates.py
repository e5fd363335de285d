#!/usr/bin/env python3
"""Measures on this machine how often qbench reports a difference, where there is none and where
there is one. Run tools/test first, which builds the test plugin, and leave the machine idle."""

import argparse
import csv
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path


class Trials:
    """The solver counts one board `work` times in each call, so one more in 100 is exactly 1% more."""

    def __init__(self, build: Path, folder: Path) -> None:
        self.program = build / "qbench"
        self.plugin = build / "tests/plugins/libtunable.so"
        self.folder = folder

    def race(self, name: str, works: str, *flags: str) -> Path:
        out = self.folder / name
        subprocess.run([self.program, "race", "repeats", "--plugin", self.plugin, "--param", f"times={works}",
                        "--n", "8", "--out", out, "--force", "--quiet", *flags], check=True, stdout=subprocess.DEVNULL)
        return out

    def interval(self, works: str) -> tuple[float, float]:
        with open(self.race("race", works) / "results.csv", encoding="utf-8") as file:
            row = list(csv.DictReader(file))[1]
        return float(row["ratio_low"]), float(row["ratio_high"])

    def compare_fails(self, old: Path, new: Path, *flags: str) -> bool:
        code = subprocess.run([self.program, "compare", old, new, *flags], stdout=subprocess.DEVNULL).returncode
        if code not in (0, 1, 125):
            raise SystemExit(code)
        return code == 1

    def of_races(self) -> dict[str, bool]:
        low, high = self.interval("100,0100")
        return {"race calls a solver different from itself": not low <= 1 <= high,
                "race catches 2% more work": self.interval("100,102")[0] > 1}

    def of_times(self) -> dict[str, bool]:
        old, same, more = [self.race(str(index), work, "--budget", "1s") for index, work in
                           enumerate(["100", "100", "125"])]
        return {"compare on time fails an equal pair": self.compare_fails(old, same),
                "compare on time catches 25% more work": self.compare_fails(old, more)}

    def of_gates(self) -> dict[str, bool]:
        code = subprocess.run([self.program, "race", "repeats", "--plugin", self.plugin, "--param", "times=100,0100",
                               "--n", "8", "--max-ratio", "1.05", "--budget", "0.1s", "--out", self.folder / "gate",
                               "--force", "--quiet"], stdout=subprocess.DEVNULL).returncode
        return {"a gate of 1.05 fails an equal pair": code not in (0, 125),
                "a gate of 1.05 stays undecided on an equal pair": code == 125}

    def of_instructions(self) -> dict[str, bool]:
        busy = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in os.sched_getaffinity(0)]
        try:
            old, same, more = [self.race(str(index), work, "--metric", "instructions", "--repetitions", "1")
                               for index, work in enumerate(["100", "100", "101"])]
        finally:
            for process in busy:
                process.kill()
                process.wait()
        return {"compare on instructions fails an equal pair": self.compare_fails(old, same, "--threshold", "0.5%"),
                "compare on instructions catches 1% more work": self.compare_fails(old, more, "--threshold", "0.5%")}


def main() -> None:
    parts: dict[str, Callable[[Trials], dict[str, bool]]] = {
        "races": Trials.of_races, "gates": Trials.of_gates, "times": Trials.of_times,
        "instructions": Trials.of_instructions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[1] / "build")
    parser.add_argument("--trials", type=int, default=40)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(arguments.build.resolve(), Path(folder))
        for name in [arguments.only] if arguments.only else parts:
            results = [parts[name](trials) for _ in range(arguments.trials)]
            for event in results[0]:
                print(f"{sum(result[event] for result in results):3} of {len(results)}: {event}", flush=True)


if __name__ == "__main__":
    main()
