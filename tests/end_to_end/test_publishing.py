"""Sizes that are only checked, parts of a run, and the chart that fits."""

import json
import re
from xml.etree import ElementTree

from driver import TOTALS, lookup_table, shell
from programs import COUNTERS

WRONG_AT_2 = shell("wrong-at-2", lookup_table([None, 1, 5, *TOTALS[3:12]]))


def chart_texts(qbench, out="out"):
    [link] = re.findall(r"!\[.*\]\((.*)\)", qbench.read(out + "/report.md").split("<details>")[0])
    return [each.text for each in ElementTree.parse(qbench.folder / out / link).findall(".//{*}text")]


def test_a_checked_size_has_no_time_but_can_fail_a_solver(qbench):
    rows = qbench.bench(commands=[WRONG_AT_2], solvers=["bitmask", "wrong-at-2"], check="1..4", n="4", code=1)
    assert [(row["n"], row["status"], bool(row["median_ns"])) for row in rows if row["solver"] == "bitmask"] == [
        ("1", "ok", False), ("2", "ok", False), ("3", "ok", False), ("4", "ok", True)]
    assert "| wrong-at-2 | **wrong at N = 2** |" in qbench.read("out/report.md")
    journal = qbench.journal()
    qbench("config.yaml", "--out", "out", "--resume", code=1)
    assert len(qbench.journal()) == len(journal) + 1


def test_checked_sizes_pass_a_gate_and_a_comparison(qbench):
    qbench.bench(solvers="bitmask", n="4..5", out="timed")
    qbench.bench(solvers=["column-array", "bitmask"], check="4..5", max_ratio=1)
    assert qbench.last.stdout.startswith("Every answer was right: qbench checked 4 cases of 2 solvers")
    assert "broken" not in qbench("compare", "timed", "out", "--undecided", "pass").stdout


def test_an_assignment_may_only_check(qbench):
    qbench.write("class/ann.c", COUNTERS["a.c"])
    qbench("grade", "class", "--config", qbench.write("hw.yaml", "benchmarks: [{check: 1..5}]"), "--out", "marks")
    assert qbench.marks()["ann"]["score"] == "100"


def test_a_part_of_a_run(qbench):
    qbench.bench(commands=[WRONG_AT_2], solvers=["bitmask", "column-array", "visited-2d", "wrong-at-2"],
                 n=[2, 10, 11], code=1)
    before = {path: path.read_bytes() for path in (qbench.folder / "out").rglob("*.*")}
    cut = ["report", "out", "--out", "post", "--solver", "bitmask", "--baseline", "column-array", "--n", 11]
    qbench(*cut, "--title", "My <post>")
    text = qbench.read("post/report.md")
    assert text.startswith("# My &lt;post&gt;\n\n**Every answer was right") and "visited-2d" not in text
    assert [(row["solver"], float(row["ratio"]) < 1) for row in qbench.rows("post")] == [
        ("bitmask", True), ("column-array", False)]
    assert re.search(r"\d× faster than column-array", text) and not re.search(r"\|  \|.*\n\| ---|\b0\.\d+×", text)
    assert "count: time of one call at N = 11" in chart_texts(qbench, "post")

    qbench.write("post/report.md", "edited")
    assert "wrong at N = 2" in qbench(*cut, "--solver", "wrong*").stdout
    assert qbench.read("post/report.edited.md") == "edited"
    assert "did you mean 'bitmask'" in qbench.refuses(*cut, "--solver", "bitmsk")
    assert "--out DIR" in qbench.refuses("report", "out", "--n", 11)
    assert "another folder" in qbench.refuses("report", "out", "--out", "out")
    assert before == {path: path.read_bytes() for path in (qbench.folder / "out").rglob("*.*")}


def test_a_solver_that_is_wrong_in_one_benchmark_wins_no_other(qbench):
    qbench.write("a.yaml", json.dumps({"commands": [WRONG_AT_2], "defaults": {"repetitions": 1}, "benchmarks": [
        {"name": name, "solvers": ["bitmask", "wrong-at-2"], "n": n} for name, n in [("a", 2), ("b", 10)]]}))
    qbench("a.yaml", "--out", "out", code=1)
    out = qbench("report", "out", "--out", "post", "--benchmark", "b").stdout
    assert out.startswith("wrong-at-2 failed 1 case") and "wrong at N = 2" in out
    assert "Run 1: wrong-at-2 failed 1 case" in qbench("report", "out", "out", "--out", "both").stdout


def test_a_part_keeps_what_larger_boards_have_shown(qbench):
    qbench.bench(commands=[shell("table", lookup_table(TOTALS))], solvers="table", n=[4, 10, 18])
    assert "looked up" in qbench("report", "out", "--out", "post", "--n", 10).stdout


def test_a_numeric_sweep_is_drawn_against_its_parameter(qbench):
    qbench.bench(task="find", n=50, solvers=[{"name": "min-conflicts", "params": {"restarts": "1000..1e5 x10"}}])
    assert {"restarts", "100,000", "min-conflicts"} <= set(chart_texts(qbench))


def test_files_of_one_name_get_their_folders_names(qbench):
    files = [qbench.write(f"deep/class/{name}/src/a.c", COUNTERS["a.c"]) for name in ("ann", "bo")]
    qbench("race", *files, "--n", 4, "--repetitions", 1, "--out", "out")
    assert [row["solver"] for row in qbench.rows()] == ["ann/a.c", "bo/a.c"]
