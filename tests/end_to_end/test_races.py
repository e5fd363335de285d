"""The default race, and what it tells the author of a source file."""

import json
import re

from driver import ROOT
from programs import CALL, c_program


def summary(qbench):
    return json.loads(qbench.read("out/results.json"))["summary"][0]


def test_a_gap_is_told_in_one_line(qbench):
    qbench.write("a.c", c_program(CALL))
    done = qbench("race", "a.c", "color-join", "--n", 13, "--repetitions", 6, "--out", "out")
    [line] = summary(qbench)["advice"]
    assert line.startswith("a.c: its start-up takes")
    assert line in done.stdout and "docs/solvers.md" in done.stdout


def test_the_manual_explains_every_built_in_solver(qbench):
    listing = qbench("list").stdout
    names = re.findall(r"^([\w-]+) +(?:count|find)", listing, re.MULTILINE)
    page = (ROOT / "docs/solvers.md").read_text()
    assert len(names) >= 11 and "docs/solvers.md" in listing
    assert [name for name in names if f"## `{name}`" not in page or f"../solvers/{name}/" not in page] == []
