"""Drives the built qbench program."""

import csv
import json
import os
import re
import subprocess
import sys
import time
import uuid
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("QBENCH_BUILD", ROOT / "build"))
PROGRAM = BUILD / "qbench"
FIXTURES = ROOT / "tests" / "fixtures"
SHARED = ROOT.parent / "shared"
SANITIZED = "QBENCH_SANITIZED" in os.environ
QUICK = {"repetitions": 2, "min_time": "1ms"}
TOTALS = [None, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512,
          95815104, 666090624]


def plugin(name):
    return str(BUILD / "tests" / "plugins" / f"lib{name}.so")


def shell(name, script, **more):
    """A command solver that is a shell script."""
    return {"name": name, "run": ["sh", "-c", script], **more}


def lookup_table(counts):
    """A shell script that prints counts[N]."""
    return f"read n; echo {' '.join(map(str, counts[1:]))} | cut -d ' ' -f $n"


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)


class Qbench:
    def __init__(self, folder):
        self.folder = folder
        self.program = PROGRAM
        # Every process that qbench starts inherits this, and can be found by it.
        self.mark = uuid.uuid4().hex
        self.env = {**os.environ, "QBENCH_TEST_MARK": self.mark, "TMPDIR": str(folder)}
        self.env.pop("QBENCH_PLUGIN_PATH", None)
        # A version manager's wrapper would slow every start of Python.
        self.env["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]

    def start(self, *words, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([self.program, *map(str, words)], cwd=self.folder, env=self.env,
                                **{**pipes, **options})

    def __call__(self, *words, code=0, input=b"", **options):
        """Runs to the end, and checks the exit code."""
        process = self.start(*words, **options)
        out, err = process.communicate(input.encode() if isinstance(input, str) else input, 600)
        done = subprocess.CompletedProcess(words, process.returncode, (out or b"").decode(),
                                           (err or b"").decode())
        assert done.returncode == code, done.stdout + done.stderr
        return done

    def refuses(self, *words, **options):
        """The one error message for bad input."""
        done = self(*words, code=2, **options)
        assert done.stdout == "" and done.stderr.count("error: ") == 1, done.stderr
        return done.stderr

    def commands(self):
        return re.findall(r"^  (\w+) ", self("--help").stdout, re.MULTILINE)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def config(self, *, plugins=(), commands=(), **benchmark):
        """Writes a config of one quick benchmark."""
        content = {"plugins": [plugin(each) if isinstance(each, str) else each for each in plugins],
                   "commands": list(commands), "defaults": QUICK, "benchmarks": [benchmark]}
        return self.write("config.yaml", json.dumps(content, ensure_ascii=False))

    def bench(self, *, code=0, out="out", **settings):
        """Runs one quick benchmark, and returns the rows of its CSV."""
        self.last = self(self.config(**settings), "--out", out, "--force", code=code)
        return self.rows(out)

    def rows(self, out="out"):
        with open(self.folder / out / "results.csv", newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def marks(self, out="marks"):
        """The rows of grades.csv, by student."""
        with open(self.folder / out / "grades.csv", encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def journal(self, out="out"):
        """The whole records so far."""
        path = self.folder / out / "journal.jsonl"
        lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
        return [json.loads(line) for line in lines]

    def units(self, name):
        """The whole unit lines of a checkpoint so far."""
        path = self.folder / name
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [line for line in lines if line.startswith("unit=")]

    def survivors(self, within=0):
        deadline = time.monotonic() + within
        while (found := self._marked_processes()) and time.monotonic() < deadline:
            time.sleep(0.02)
        return found

    def _marked_processes(self):
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if self.mark.encode() in (process / "environ").read_bytes():
                    found.append((int(process.name), (process / "comm").read_text().strip()))
            except OSError:
                pass  # it has just ended, or is another user's
        return found

    def signal_all(self, number):
        """Signals every process of the run, as a job scheduler does."""
        for _ in range(2):  # one may have started another meanwhile
            for pid, _name in self._marked_processes():
                try:
                    os.kill(pid, number)
                except ProcessLookupError:
                    pass
