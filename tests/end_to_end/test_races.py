"""The default race, and what it tells the author of a source file."""

import json
import re

import pytest

from driver import ROOT
from programs import CALL, COUNTERS, c_program, python

COLUMNS = """#include <stdio.h>
#include <stdlib.h>
int n, c[30];  /* the search takes O(n^n) */
int possible(int r) {
  for (int i = 0; i < r; i++)
    if (c[i] == c[r] || abs(c[i] - c[r]) == r - i) return 0;
  return 1;
}
long go(int r) {
  long total = r == n;
  for (c[r] = 0; r < n && c[r] < n; c[r]++) if (possible(r)) total += go(r + 1);
  return total;
}
int main(void) { scanf("%d", &n); printf("%ld\\n", go(0)); }
"""


def summary(qbench):
    return json.loads(qbench.read("out/results.json"))["summary"][0]


def test_everyone_gets_a_margin_on_the_board_of_the_headline(qbench):
    qbench.write("a.c", c_program(CALL))
    done = qbench("race", "a.c", "column-array", "--slow", "5ms", "--focus", "1ms", "--out", "out")
    found, rows = summary(qbench), qbench.rows()
    assert found["conclusion"].startswith(f"a.c is fastest at N = {found['n']},")
    assert "margin" in found["leaderboard"][1]
    assert all(int(row["samples"]) >= 6 for row in rows if int(row["n"]) == found["n"]) and "†" not in done.stdout
    assert {row["n"] for row in rows} == {row["n"] for row in rows if row["status"] == "ok"}
    assert "docs/solvers.md" in qbench.read("out/report.md")


def test_start_up_ends_no_climb(qbench):
    # Its start-up varies by far more than `slow`, and it stops itself at N = 10.
    qbench.write("a.c", "#include <unistd.h>\n" + c_program(f"usleep(n == 10 ? 9e7 : n > 6 ? 3e5 : 2e5), {CALL}"))
    qbench("race", "a.c", "--slow", "1ms", "--repetitions", 1, "--timeout", "1.5s", "--strict", "--out", "out")
    assert [row["status"] for row in qbench.rows()] == ["ok"] * 6 + ["timeout"]


@pytest.mark.parametrize("name, text, idea", [
    ("a.c", COLUMNS, "bitmask .* as fast as column-array"),
    ("a.py", python("print(count)"), "bitmask .* as fast as column-array"),
    ("a.c", COUNTERS["a.c"], "bitmask-symmetric .* as fast as bitmask"),
    ("a.py", (ROOT / "configs/examples/count/queens.py").read_text(), "color-join .* as fast as bitmask-symmetric")],
    ids=["columns", "tuples", "masks", "mirror"])
def test_the_next_idea_is_one_that_it_does_not_take(qbench, name, text, idea):
    qbench.write(name, text)
    done = qbench("race", name, "--n", 6, "--repetitions", 1, "--out", "out")
    assert re.search("that makes " + idea, summary(qbench)["advice"][0]) and "Why, and what next" in done.stdout
    assert qbench("report", "out").stdout == done.stdout


@pytest.mark.parametrize("text, advice", [
    (python("print(count)", mistake="import itertools; itertools.permutations([])"), "as soon as it is placed"),
    (python("print(*boards[0])"), "One size cannot show its growth.$")], ids=["permutations", "finds at once"])
def test_other_next_steps(qbench, text, advice):
    qbench("race", qbench.write("a.py", text), "--n", 4, "--repetitions", 1, "--out", "out")
    assert re.search(advice, summary(qbench)["advice"][0])


def test_the_tree_that_growth_is_compared_with(qbench):
    source = (ROOT / "harness/analysis/growth.cpp").read_text().replace("'", "")
    table = re.findall(r"\d+", re.search(r"kNodes =.*?\{(.*?)\}", source, re.DOTALL)[1])
    assert [row["nodes"] for row in qbench.bench(solvers="bitmask", n="1..14", repetitions=1)] == table[1:15]


def test_the_manual_explains_every_built_in_solver(qbench):
    listing = qbench("list").stdout
    names = re.findall(r"^([\w-]+) +(?:count|find)", listing, re.MULTILINE)
    page = (ROOT / "docs/solvers.md").read_text()
    assert len(names) >= 11 and "docs/solvers.md" in listing
    assert [name for name in names if f"## `{name}`" not in page or f"../solvers/{name}/" not in page] == []
