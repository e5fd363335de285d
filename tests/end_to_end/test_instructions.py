"""Counted instructions, sweeps and exports."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from driver import PROGRAM, SANITIZED, plugin, shell
from programs import COUNTERS

counts = pytest.mark.skipif(SANITIZED or not shutil.which("valgrind"), reason="Valgrind cannot run here")
COMPARE_PY = Path("/usr/share/benchmark/compare.py")


def repeats(times, label="it"):
    return {"name": "repeats", "label": label, "params": {"times": times}}


@counts
def test_a_gate_on_instructions_sees_one_percent(qbench):
    solvers = [repeats(100, "old"), repeats(100, "same"), repeats(101, "more")]
    rows = qbench.bench(plugins=["tunable"], solvers=solvers, n=7, metric="instructions", max_ratio=1.005, code=1)
    assert [(round(float(row["instruction_ratio"]), 3), row["failure"]) for row in rows] == [
        (1, ""), (1, ""), (1.01, "gate")]
    assert int(rows[0]["simulated_branch_misses"]) > 0 and rows[2]["samples"] == "2"
    assert "1.0100" in qbench.last.stdout


@counts
def test_compare_on_instructions(qbench):
    qbench.env["HOME"] = str(qbench.write("home/.valgrindrc", "--leak-check=full").parent)
    for out, times, metric in [("a", 100, "instructions"), ("b", 101, "instructions"), ("c", 100, "time")]:
        qbench.bench(plugins=["tunable"], solvers=[repeats(times)], n=7, metric=metric, out=out)
    assert "1 slower" in qbench("compare", "a", "b", "--threshold", "0.5%", code=1).stdout
    assert "1 same" in qbench("compare", "a", "a", "--threshold", "0.5%", "--undecided", "fail").stdout
    assert "compared on time" in qbench("compare", "a", "c", code=125).stdout
    qbench("compare", "a", "c", "--undecided", "fail", code=1)
    qbench("compare", "a", "c", "--undecided", "pass")
    assert qbench.rows("c")[0]["instructions"] == ""


@counts
@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one core")
def test_programs_and_threads_are_counted_whole(qbench):
    qbench.write("a.c", COUNTERS["a.c"])
    qbench("race", "a.c", "bitmask-symmetric", "--n", 11, "--threads", "1,2", "--metric", "instructions",
           "--timeout", "0.4s", "--repetitions", 1, "--out", "out")
    program, _, one_thread, two_threads = [int(row["instructions"]) for row in qbench.rows()]
    assert program > 166_925 * 5 and 0.95 < two_threads / one_thread < 1.05


@counts
def test_what_cannot_be_counted_is_said(qbench):
    commands = [shell("varies", "echo >> calls; for i in $(seq $(wc -l < calls)0); do :; done; echo 2"),
                shell("refuses", "[ -z $PYTHONHASHSEED ] && echo 2"),
                shell("lies", "[ -z $PYTHONHASHSEED ] && echo 2 || echo 3")]
    qbench.env.pop("PYTHONHASHSEED", None)
    rows = qbench.bench(commands=commands, solvers="commands", n=4, metric="instructions", code=1)
    assert [(row["status"], row["instructions"]) for row in rows] == [("ok", ""), ("ok", ""), ("wrong", "")]
    assert "does not repeat" in qbench.last.stderr and "does not run under Valgrind" in qbench.last.stderr


def test_without_valgrind_nothing_runs(qbench):
    qbench.env["PATH"] = str(qbench.folder)
    assert "package valgrind" in qbench.refuses("race", "bitmask", "--metric", "instructions")
    assert os.listdir(qbench.folder) == []


@counts
def test_the_shipped_script_bisects_a_real_history(qbench):
    qbench("new", "mine")
    project = qbench.folder / "mine"
    env = {**qbench.env, "PATH": f"{PROGRAM.parent}:{qbench.env['PATH']}"}

    def git(*words):
        return subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@localhost", *words], cwd=project,
                              env=env, check=True, capture_output=True, text=True).stdout.strip()

    git("init")
    source = (project / "solver.cpp").read_text().replace(
        "  return completions((Mask", "  for (volatile int left = WORK; left > 0;) left = left - 1;\n"
        "  return completions((Mask")
    # The search at N = 10 takes about 700,000 instructions, and a pass of the loop six.
    for number, work in enumerate([0, 0, 1200, 1200, 1200]):
        (project / "solver.cpp").write_text(f"// {number}\n#define WORK {work}\n{source}")
        git("add", "-A")
        git("commit", "-m", f"change {number}")
    assert {".gitignore", ".github/workflows/gate.yml"} <= set(git("ls-files").split())
    good = git("rev-parse", "HEAD~4")
    git("bisect", "start", "HEAD", good)
    git("bisect", "run", "./bisect.sh", good)
    assert git("log", "-1", "--format=%s", "refs/bisect/bad") == "change 2"


def test_a_sweep_of_parameters(qbench):
    rows = qbench.bench(plugins=["tunable"], solvers=[repeats([1, "50..51"])], n=10)
    assert [(row["solver"], row["params"]) for row in rows] == [(f"it times={k}", f"times={k}") for k in (1, 50, 51)]
    assert "The best of it at N = 10 is times=1." in qbench.last.stdout
    words = ["race", "bitmask", "echoes", "--plugin", plugin("tunable"), "--n", 8, "--dry-run"]
    assert "5 cases" in qbench(*words, "--param", "mode=plain,fancy", "--param", "share=0.1,0.2").stderr
    assert "none of the solvers" in qbench.refuses(*words, "--param", "depth=1")
    assert "limit of 100,000" in qbench.refuses("race", "repeats", *words[3:5], "--param", "times=1..99999")


def test_a_sweep_of_flags(qbench):
    qbench.write("a.c", COUNTERS["a.c"].replace("(long)(", "(long)(EXTRA + "))
    qbench(qbench.write("c.yaml", """
        sources: [{file: a.c, flags: [-DEXTRA=0, "-O0 -DEXTRA=1"]}]
        benchmarks: [{solvers: a.c, n: 6, repetitions: 1}]"""), "--out", "out", code=1)
    assert [(row["solver"], row["answer"]) for row in qbench.rows()] == [
        ("a.c -DEXTRA=0", "4"), ("a.c -O0 -DEXTRA=1", "5")]


def test_a_junit_reader_takes_the_export(qbench):
    junitparser = pytest.importorskip("junitparser")
    qbench.bench(commands=[shell("<&\"퀸>", "printf '\\033'"), shell("slow", "sleep 9")], n=4, timeout=0.5,
                 solvers=["bitmask", "commands"], code=1)
    qbench("report", "out", "--format", "junit")
    [suite] = junitparser.JUnitXml.fromfile(str(qbench.folder / "out/junit.xml"))
    assert (suite.tests, suite.failures, suite.skipped) == (3, 1, 1)
    assert [case.name for case in suite][1] == "<&\"퀸>, N = 4"


def test_another_tools_export_is_left_alone(qbench):
    qbench.write("out/junit.xml", "<testsuites/>")
    assert "would replace" in qbench.refuses("race", "bitmask", "--out", "out", "--format", "junit")
    qbench.bench(solvers="bitmask", n=4)
    assert qbench.read("out/junit.xml") == "<testsuites/>"


def test_google_benchmarks_compare_takes_the_export(qbench):
    for out, times in [("old", 1), ("new", 100)]:
        qbench("race", "repeats", "--plugin", plugin("tunable"), "--param", f"times={times}", "--n", "7..8",
               "--repetitions", 9, "--out", out, "--format", "gbench,gbench-median")
    medians = json.loads(qbench.read("old/gbench-median.json"))
    assert [row["name"] for row in medians["benchmarks"]] == [f"count/repeats/{n}/real_time" for n in (7, 8)]
    if not COMPARE_PY.exists():
        pytest.skip("libbenchmark-tools is not installed")
    subprocess.run([sys.executable, COMPARE_PY, "-d", "diff.json", "benchmarks", "old/gbench.json", "new/gbench.json"],
                   cwd=qbench.folder, check=True, capture_output=True)
    first = json.loads(qbench.read("diff.json"))[0]
    assert first["utest"]["have_optimal_repetitions"] and len(first["measurements"]) == 9


@counts
def test_work_before_a_fork_or_an_exec_counts_once(qbench):
    ends = {"plain": "", "forks": "if (!fork()) _exit(0); wait(0);", "execs": 'execl("/bin/true", "", NULL);'}
    for name, end in ends.items():
        text = COUNTERS["a.c"].removesuffix("}\n") + "fflush(stdout); " + end + "}"
        qbench.write(f"{name}.c", "#include <sys/wait.h>\n#include <unistd.h>\n" + text)
    qbench("race", "plain.c", "forks.c", "execs.c", "--n", 11, "--metric", "instructions", "--repetitions", 1,
           "--out", "out")
    assert all(0.99 < float(row["instruction_ratio"]) < 1.1 for row in qbench.rows())


def test_a_gate_pairs_the_solvers_of_two_libraries(qbench):
    library = plugin("tunable")
    lines = qbench("race", f"old={library}", f"new={library}", "--n", 8, "--max-ratio", 2, "--dry-run").stdout
    assert [line.split()[:3:2] for line in lines.splitlines() if "repeats" in line] == [
        ["count-repeats", "old-repeats"], ["count-repeats", "new-repeats"]]
