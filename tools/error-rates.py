#!/usr/bin/env python3
"""Measures on this machine how often qbench reports a difference, where there is none and where
there is one. Run tools/test first, which builds the test plugin, and leave the machine idle."""

import argparse
import csv
import json
import subprocess
import tempfile
from pathlib import Path

# The solver counts N = 9 this many times in each call, so that one more is exactly 5% more work.
WORK = 20


class Trials:
    def __init__(self, build: Path, folder: Path) -> None:
        self.program = build / "qbench"
        self.plugin = build / "tests/plugins/libtunable.so"
        self.folder = folder

    def run(self, name: str, *works: int) -> Path:
        solvers = [{"name": "repeats", "label": f"solver-{index}", "params": {"times": work}}
                   for index, work in enumerate(works)]
        config = self.folder / "config.yaml"
        config.write_text(json.dumps({"plugins": str(self.plugin),
                                      "benchmarks": {"solvers": solvers, "n": 9, "budget": "2s"}}))
        out = self.folder / name
        subprocess.run([self.program, config, "--out", out, "--force", "--quiet"], check=True,
                       stdout=subprocess.DEVNULL)
        return out

    def ratio_interval(self, work: int) -> tuple[float, float]:
        with open(self.run("race", WORK, work) / "results.csv", encoding="utf-8") as file:
            row = list(csv.DictReader(file))[1]
        return float(row["ratio_low"]), float(row["ratio_high"])

    def compare_fails(self, old: Path, new: Path) -> bool:
        code = subprocess.run([self.program, "compare", old, new], stdout=subprocess.DEVNULL).returncode
        if code not in (0, 1):
            raise SystemExit(code)
        return code == 1

    def once(self) -> dict[str, bool]:
        old = self.run("old", WORK)
        low, high = self.ratio_interval(WORK)
        return {
            "one run calls a solver different from itself": not low <= 1 <= high,
            "one run catches 5% more work": self.ratio_interval(WORK + 1)[0] > 1,
            "compare fails on the same config": self.compare_fails(old, self.run("new", WORK)),
            "compare catches 25% more work": self.compare_fails(old, self.run("new", WORK * 5 // 4)),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[1] / "build")
    parser.add_argument("--trials", type=int, default=40)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(arguments.build.resolve(), Path(folder))
        results = [trials.once() for _ in range(arguments.trials)]
    for event in results[0]:
        print(f"{sum(result[event] for result in results):3} of {len(results)}: {event}")


if __name__ == "__main__":
    main()
