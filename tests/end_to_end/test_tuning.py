"""Flags, compilers, threads and profiles."""

import json
import os
import re
import shlex
import shutil

import pytest

from driver import ROOT, SANITIZED, plugin
from programs import CALL, COUNTERS, c_program, needs, python

EXAMPLES = ROOT / "configs/examples"
ONCE = ["--repetitions", 1, "--min-time", 0, "--out", "out", "--force"]
CORES = len(os.sched_getaffinity(0))
needs_valgrind = pytest.mark.skipif(SANITIZED or not shutil.which("valgrind"), reason="Valgrind cannot run here")
needs_two_cores = pytest.mark.skipif(CORES < 2, reason="one core")
needs_clang = pytest.mark.skipif(not shutil.which("clang++-19"), reason="no clang")


def results(qbench):
    return json.loads(qbench.read("out/results.json"))


def profiles(qbench):
    return {case["solver"]: case["profile"] for case in results(qbench)["cases"] if "profile" in case}


@needs_clang
def test_compilers_and_flags_reach_only_their_language(qbench):
    qbench.write("a.cpp", COUNTERS["a.cpp"])
    qbench.write("a.py", COUNTERS["a.py"])
    done = qbench("race", "a.cpp", "a.py", "--n", 6, "--compiler", "c++:g++", "--compiler", "cpp:clang++-19",
                  "--flags=c++:-O1", "--flags=C++: -O3", *ONCE)
    builds = [f"{compiler} {flags}" for compiler in ["g++", "clang++-19"] for flags in ["-O1", "-O3"]]
    assert [(row["solver"], row["status"]) for row in qbench.rows()] == [
        *[("a.cpp " + build, "ok") for build in builds], ("a.py", "ok")]
    for build, solver in zip(builds, results(qbench)["solvers"]):
        assert re.match(re.escape(build).replace(r"\ ", " .*"), solver["source"]["build"])
        assert ("clang" in solver["source"]["compiler"]) == ("clang" in build)
    assert "best of a.cpp" in " ".join(done.stdout.split())


@pytest.mark.parametrize("keys", ["flags: [c:-DA, c:-DB]\ncompiler: python:./snake",
                                  "flags: {c: [-DA, -DB]}\ncompiler: [{python: ./snake}]"])
def test_a_config_has_the_same_keys(qbench, keys):
    qbench.write("a.c", "#ifdef B\n#error no\n#endif\n" + COUNTERS["a.c"])
    qbench.write("a.py", python("import os; print(count + ('SNAKE' not in os.environ))"))
    qbench.write("snake", '#!/bin/sh\nSNAKE=1 exec /usr/bin/python3 "$@"').chmod(0o755)
    qbench(qbench.write("c.yaml", keys + "\nsources: [a.c, a.py]\nbenchmarks: [{solvers: sources, n: 6}]"), *ONCE,
           code=1)
    assert {row["solver"]: row["status"] for row in qbench.rows()} == {"a.c -DA": "ok", "a.c -DB": "crashed",
                                                                       "a.py": "ok"}


@pytest.mark.parametrize("flags, message", [
    (["--compiler", "c:no-such-cc"], "no-such-cc, which is not on PATH"), (["--compiler", "c:./gone"], "is no program"),
    (["--compiler", "gcc"], "as in c++:clang++"), (["--flags=cobol:-O"], "unknown language 'cobol'"),
    (["--threads", CORES + 1], "ask for at most"), (["--profile"], "package valgrind")])
def test_a_bad_choice_is_refused_before_any_build(qbench, flags, message):
    qbench.write("a.c", COUNTERS["a.c"])
    qbench.write("bin/gcc", '#!/bin/sh\n[ "$1" = --version ] && echo 1 || echo >"$LOG"').chmod(0o755)
    qbench.env |= {"PATH": str(qbench.folder / "bin"), "LOG": str(qbench.folder / "built")}
    assert message in qbench.refuses("race", "a.c", "--unconfined", *flags)
    assert not (qbench.folder / "built").exists()


@needs_two_cores
def test_a_program_gets_its_cores(qbench):
    # It is right only with exactly two.
    answer = CALL + " + (omp_get_num_procs() != 2) + (omp_get_max_threads() != 2)"
    qbench.write("a.c", "#include <omp.h>\n" + c_program(answer))
    qbench.env["OMP_NUM_THREADS"] = "7"
    qbench("race", "a.c", "--n", 6, "--threads", "1,2", "--strict", *ONCE, code=1)
    assert [(row["threads"], row["answer"]) for row in qbench.rows()] == [("1", "6"), ("2", "4")]


@needs_two_cores
def test_the_gain_from_threads_is_drawn(qbench):
    qbench.write("a.c", COUNTERS["a.c"])
    done = qbench("race", "a.c", "bitmask-symmetric", "--n", 11, "--threads", "1,2", *ONCE)
    assert len(re.findall(r"N = 11 +1 → 2 .* \d+%", done.stdout)) == 2
    assert all(f">{name}<" in qbench.read("out/charts/chart-1-threads.svg")
               for name in ["a.c", "bitmask-symmetric", "ideal"])
    assert "take turns" in qbench("race", "bitmask-symmetric", "--n", 6, "--threads", CORES + 1, *ONCE).stderr


@needs_valgrind
def test_the_hottest_line_checks_earlier_queens(qbench):
    qbench.write("a.py", COUNTERS["a.py"])
    done = qbench("race", "column-array", EXAMPLES / "tuning/slow.c", "a.py", "--n", 9, "--profile", *ONCE)
    found = profiles(qbench)
    assert "column_difference" in found["column-array"]["lines"][0]["text"]
    hottest = found["slow.c"]["lines"][0]
    assert hottest["place"] == "slow.c:10" and "abs(columns[above]" in hottest["text"] and hottest["branch_misses"] > 0
    assert "cannot be profiled" in found["a.py"]["problem"] and all(row["median_ns"] for row in qbench.rows())
    for text in done.stdout, qbench.read("out/report.md"), qbench.read("out/report.html"):
        assert "slow.c:10" in text and "changed from" not in text
    kept = qbench.read("out/" + found["slow.c"]["file"])
    assert f"fl={EXAMPLES}/tuning/slow.c" in kept and f"totals: {found['slow.c']['total']['instructions']} " in kept
    assert "-g" not in results(qbench)["solvers"][1]["source"]["build"]


@needs_valgrind
@pytest.mark.parametrize("name", ["a.cpp", "a.rs"])
def test_other_languages_name_their_lines(qbench, name):
    needs(name)
    qbench("race", qbench.write(name, COUNTERS[name]), "--n", 10, "--profile", *ONCE)
    assert any(line["place"].startswith(name + ":") and line["text"] for line in profiles(qbench)[name]["lines"][:5])


@needs_valgrind
def test_plugins_with_and_without_lines(qbench):
    done = qbench("race", EXAMPLES / "plugin.c", plugin("first_release"), "--n", 8, "--task", "count", "--profile",
                  *ONCE)
    assert re.search(r"^plugin\.c:\d+ ", done.stdout, re.MULTILINE) and "-gdwarf-4" in done.stdout


@needs_valgrind
@needs_clang
@needs_two_cores
def test_the_manuals_loop(qbench):
    shutil.copytree(EXAMPLES / "tuning", qbench.folder, dirs_exist_ok=True)
    page = (ROOT / "docs/tuning.md").read_text().replace("../count", str(EXAMPLES / "count")).replace(":clang",
                                                                                                      ":clang-19")
    out = ""
    for command in re.findall(r"^qbench (.*)", page, re.MULTILINE):
        out += qbench(*shlex.split(command), *["--repetitions", 1] * command.startswith("race")).stdout
    assert "slow.c:10" in out and re.search(r"changed from old to new\n.*\ncount.* -[\d,]+\n", out)
    assert "1 change in 1 case over 2 runs" in out
