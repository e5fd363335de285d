#!/usr/bin/env python3
"""Measures on this machine how often qbench reports a difference, where there is none and where
there is one. Run tools/test first, which builds the test plugin, and leave the machine idle."""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TUNING = ROOT / "configs/examples/tuning"

# Makes a solver of another's `find`, which it calls `times` times.
REPEATING = """
#include <qbench/solver.hpp>
#pragma push_macro("QBENCH_PLUGIN")
#undef QBENCH_PLUGIN
#define QBENCH_PLUGIN(...)
#include "%s"
#pragma pop_macro("QBENCH_PLUGIN")
static bool repeat(const qbench::Problem& problem, qbench::Columns columns) {
  for (auto left = problem.integer("times"); left > 1; --left) find(problem, columns);
  return find(problem, columns);
}
QBENCH_PLUGIN({.name = "salted", .find = repeat, .randomised = true,
               .parameters = {{"salt", QBENCH_INTEGER, "0"}, {"times", QBENCH_INTEGER, "1"}}})
"""


class Trials:
    """The solver counts one board `work` times in each call, so one more in 100 is exactly 1% more."""

    def __init__(self, build: Path, folder: Path, randomised: Path) -> None:
        self.build = build
        self.randomised = randomised
        self.salts = 0
        self.program = build / "qbench"
        self.plugin = build / "tests/plugins/libtunable.so"
        self.folder = folder

    def race(self, name: str, works: str, *flags: str) -> Path:
        out = self.folder / name
        subprocess.run([self.program, "race", "repeats", "--plugin", self.plugin, "--param", f"times={works}",
                        "--n", "8", "--out", out, "--force", "--quiet", *flags], check=True, stdout=subprocess.DEVNULL)
        return out

    def run(self, *words: str | Path) -> int:
        return subprocess.run([self.program, *words, "--out", "out", "--force", "--quiet"], cwd=self.folder,
                              stdout=subprocess.DEVNULL).returncode

    def slower(self, out: str = "out") -> dict[str, float]:
        """The factor of each solver that the leaderboard calls slower."""
        [summary] = json.loads((self.folder / out / "results.json").read_text())["summary"]
        return {line["solver"]: line["times_slower"] for line in summary["leaderboard"] if line["verdict"] == "slower"}

    def has_a_loser_at_any_size(self) -> bool:
        """Each solver that leads at a size has a mark in the table of times."""
        table = (self.folder / "out/report.md").read_text().split("all figures")[1].split("\n\n|")[1].split("\n\n")[0]
        return any("≈" not in cell for row in table.splitlines()[2:] for cell in row.split("|")[2:-1])

    def compare_fails(self, old: Path, new: Path, *flags: str) -> bool:
        code = subprocess.run([self.program, "compare", old, new, *flags], stdout=subprocess.DEVNULL).returncode
        if code not in (0, 1, 125):
            raise SystemExit(code)
        return code == 1

    def of_races(self) -> dict[str, bool]:
        self.race("out", "100,0100")
        return {"race calls a solver different from itself": bool(self.slower())}

    def of_gains(self) -> dict[str, bool]:
        self.race("out", "100,102")
        return {"race catches 2% more work": "repeats times=102" in self.slower()}

    def race_salts(self, works: list[int], more: dict[str, object]) -> dict[str, float]:
        """The seeds are the same in every run, so each trial takes new salts."""
        library = self.folder / "salted.so"
        if not library.exists():
            subprocess.run(["g++", "-std=c++20", "-O2", "-shared", "-fPIC", f"-I{self.build}/include", "-xc++", "-",
                            "-o", library], input=REPEATING % self.randomised, text=True, check=True)
        self.salts += len(works)
        solvers = [{"name": "salted", "label": str(index), "params": {"salt": self.salts + index, "times": times}}
                   for index, times in enumerate(works)]
        benchmark = {"task": "find", "n": 64, "solvers": solvers, "min_time": "2ms", **more}
        (self.folder / "salts.yaml").write_text(json.dumps({"plugins": [library.name], "benchmarks": [benchmark]}))
        if self.run("salts.yaml") != 0:
            raise SystemExit("the race of salts failed")
        return self.slower()

    def of_seeds(self) -> dict[str, bool]:
        drawn: dict[str, object] = {"budget": "0.4s"}
        listed: dict[str, object] = {"seeds": "1..10", "repetitions": 3}
        return {"one of four salts loses, without seeds": bool(self.race_salts([1] * 4, drawn)),
                "one of four salts loses, with ten seeds": bool(self.race_salts([1] * 4, listed)),
                "race catches four times the work under another salt": "1" in self.race_salts([1, 4], drawn)}

    def copies(self, source: Path, paddings: list[int]) -> list[str]:
        """Each starts with so many bytes that never run."""
        names = [f"copy{index}.c" for index in range(len(paddings))]
        for name, padding in zip(names, paddings):
            start = f'__asm__(".text\\n.fill {padding},1,0x90");\n' if padding else ""
            (self.folder / name).write_text(start + source.read_text())
        return names

    def eight_copies_differ(self, *flags: str) -> bool:
        if self.run("race", *self.copies(TUNING / "faster.c", [0] * 8), *flags) != 0:
            raise SystemExit("the race of copies failed")
        return self.has_a_loser_at_any_size()

    def of_copies(self) -> dict[str, bool]:
        return {"one of eight copies loses at one size": self.eight_copies_differ("--n", "11")}

    def of_sizes(self) -> dict[str, bool]:
        return {"one of eight copies loses at any of five sizes":
                self.eight_copies_differ("--n", "7..11", "--budget", "0.15s")}

    def of_paddings(self) -> dict[str, bool]:
        events = {}
        for name, size in [("slow.c", "10"), ("faster.c", "11")]:
            code = self.run("race", *self.copies(TUNING / name, [0, 16, 32, 48]), "--n", size, "--budget", "0.5s",
                            "--max-ratio", "1.05")
            events[f"a padded {name} is called over 1.02 times slower"] = max(self.slower().values(), default=1) > 1.02
            events[f"a gate of 1.05 does not pass a padded {name}"] = code != 0
        return events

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
        "races": Trials.of_races, "gains": Trials.of_gains, "gates": Trials.of_gates, "times": Trials.of_times,
        "instructions": Trials.of_instructions, "copies": Trials.of_copies, "sizes": Trials.of_sizes,
        "paddings": Trials.of_paddings, "seeds": Trials.of_seeds}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--randomised", type=Path, default=ROOT.parent / "shared/failing/timing/anneal.cpp",
                        help="a plugin's source whose function `find` shifts its seed by the parameter `salt`")
    parser.add_argument("--trials", type=int, default=40)
    parser.add_argument("--only", choices=parts, nargs="+", default=list(parts))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(arguments.build.resolve(), Path(folder), arguments.randomised.resolve())
        for name in arguments.only:
            if name == "seeds" and not arguments.randomised.exists():
                print(f"The trials of seeds are skipped, since {arguments.randomised} is absent.")
                continue
            results = [parts[name](trials) for _ in range(arguments.trials)]
            for event in results[0]:
                print(f"{sum(result[event] for result in results):3} of {len(results)}: {event}", flush=True)


if __name__ == "__main__":
    main()
