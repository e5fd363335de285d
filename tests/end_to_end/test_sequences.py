"""Random sequences of run, kill, pause, edit and report, checked against a model.

QBENCH_SEQUENCES=0..499 runs more of them.
"""

import json
import os
import random
import signal
import time

import pytest

from driver import TOTALS, lookup_table

FIRST, LAST = map(int, os.environ.get("QBENCH_SEQUENCES", "0..9").split(".."))
SOLVERS = ["base", "other"]
SIZES = [4, 5, 6]
TIMEOUT = 1


class Model:
    """Each version of a solver is right, and holds an amount of memory that marks its samples."""

    def __init__(self, qbench, seed):
        self.qbench = qbench
        # The leak check stops a process as it exits, and waits for ever if a SIGCONT undoes that.
        qbench.env["LSAN_OPTIONS"] = "detect_leaks=0"
        self.random = random.Random(seed)
        self.versions = dict.fromkeys(SOLVERS, 0)
        self.finished = {}  # the samples of each case, by the versions that they depend on
        for name in SOLVERS:
            self.edit(name)
        commands = [{"name": name, "run": ["sh", f"{name}.sh"]} for name in SOLVERS]
        self.config = qbench.config(commands=commands, solvers=SOLVERS, n=SIZES, timeout=TIMEOUT, min_time=0)

    def edit(self, name=None):
        name = name or self.random.choice(SOLVERS)
        self.versions[name] += 1
        version = self.versions[name]
        hold = "dd if=/dev/zero of=/dev/null bs=40M count=1 2>/dev/null; " if version % 2 else ""
        self.qbench.write("draft", f"# version {version}\n{hold}{lookup_table(TOTALS)}").replace(
            self.qbench.folder / f"{name}.sh")

    def key(self, label, n):
        return label, n, self.versions[label], self.versions["base"]

    def disturbed_run(self, disturb):
        process = self.qbench.start(self.config, "--out", "out", "--resume")
        time.sleep(self.random.uniform(0, 0.2))
        disturb(process)
        errors = process.communicate(timeout=60)[1]
        assert process.returncode in (0, 128 + signal.SIGTERM, -signal.SIGTERM, -signal.SIGKILL), errors
        assert self.qbench.survivors(within=10) == []
        return process.returncode

    def run(self):
        self.qbench(self.config, "--out", "out", "--resume")
        self.check(complete=True)

    def kill(self):
        self.disturbed_run(lambda process: process.send_signal(self.random.choice([signal.SIGTERM, signal.SIGKILL])))

    def pause(self):
        def suspend(process):
            self.qbench.signal_all(signal.SIGSTOP)
            time.sleep(TIMEOUT * self.random.choice([0.1, 1.1]) if process.poll() is None else 0)
            self.qbench.signal_all(signal.SIGCONT)
        assert self.disturbed_run(suspend) == 0
        self.check(complete=True)

    def edit_during_run(self):
        name = self.random.choice(SOLVERS)
        old = self.versions[name] % 2
        assert self.disturbed_run(lambda _: self.edit(name)) == 0
        # The edit may have come too late, but no report mixes the two versions.
        marks = {self.mark(row) for row in self.qbench.rows() if row["solver"] == name}
        assert marks in ({old}, {1 - old})

    def report(self):
        if any(record["type"] == "header" for record in self.qbench.journal()):
            self.qbench("report", "out")
            assert {row["status"] for row in self.qbench.rows()} <= {"ok"}

    def kill_and_note(self):
        """What a killed run had finished must be there later."""
        headers = sum(record["type"] == "header" for record in self.qbench.journal())
        self.kill()
        if sum(record["type"] == "header" for record in self.qbench.journal()) > headers:
            self.qbench("report", "out")
            self.check(complete=False)

    @staticmethod
    def mark(row):
        return int(int(row["peak_memory_bytes"]) > 35 << 20)

    def samples(self, label, n):
        [case] = [case for case in json.loads(self.qbench.read("out/results.json"))["cases"]
                  if (case["solver"], case["n"]) == (label, n)]
        return case["raw_samples"]

    def check(self, complete):
        rows = self.qbench.rows()
        assert not complete or len(rows) == len(SOLVERS) * len(SIZES)
        for row in rows:
            label, n = row["solver"], int(row["n"])
            assert row["status"] == "ok", "a right solver was blamed"
            samples = self.samples(label, n)
            assert {int(sample["peak_memory"] > 35 << 20) for sample in samples} == {self.versions[label] % 2}, \
                "a stale time survived"
            kept = self.finished.setdefault(self.key(label, n), samples)
            assert samples[:len(kept)] == kept, "a finished case was lost"


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_a_sequence(qbench, seed):
    model = Model(qbench, seed)
    actions = [model.run, model.kill_and_note, model.kill_and_note, model.pause, model.edit, model.edit_during_run,
               model.report]
    sequence = [*model.random.choices(actions, k=6), model.run]
    print("sequence:", *(action.__name__ for action in sequence))
    for action in sequence:
        print("now:", action.__name__)
        action()
