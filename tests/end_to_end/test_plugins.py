"""Shared-library plugins."""

import shutil
import subprocess

import pytest

from driver import ROOT, plugin, shell
from programs import CALL, c_program


def test_a_plugin_of_the_first_release_still_works(qbench):
    [row] = qbench.bench(plugins=["first_release"], solvers="first-release", n=8)
    assert [row[key] for key in ["status", "nodes", "message"]] == ["ok", "2056", "context"]
    rows = qbench.bench(plugins=["first_release"], solvers="first-release", task="find", n=[3, 8, 21])
    assert [(row["status"], row["answer"]) for row in rows] == [
        ("ok", "none"), ("ok", "solution"), ("unsupported", "")]


def test_the_three_ways_to_load(qbench):
    (qbench.folder / "lib").mkdir()
    shutil.copy(plugin("tunable"), qbench.folder / "lib")
    assert "How often to count" in qbench("list", "--plugin", "lib/libtunable.so").stdout
    config = qbench.write("lib/c.yaml", "plugins: libtunable.so\nbenchmarks: {solvers: repeats, n: 4}")
    assert "repeats" in qbench(config, "--dry-run").stdout
    qbench.env["QBENCH_PLUGIN_PATH"] = "absent.so::lib"
    done = qbench("count", 8, "--solver", "repeats")
    assert done.stdout == "92\n" and "absent.so" in done.stderr
    qbench(config, "--dry-run")  # one library, named twice, is no clash


def test_a_solver_gets_its_threads_seed_and_parameters(qbench):
    given = {"name": "echoes", "label": "given", "params": {"Share": "1e-1", "loud": True, "mode": "FANCY"}}
    rows = qbench.bench(plugins=["tunable"], solvers=["echoes", given], n=5, threads=3, seeds=7)
    assert [row["message"] for row in rows] == ["3 7 0.500000 soft plain", "3 7 0.100000 loud fancy"]
    assert rows[1]["params"] == "loud=true mode=fancy share=0.1"


@pytest.mark.parametrize("params, message", [
    ({"shar": 1}, "did you mean 'share'"), ({"share": "much"}, "not a number"),
    ({"mode": "loud"}, "choose from plain, fancy"), ({"loud": 2}, "true or false"),
])
def test_a_bad_parameter_is_refused(qbench, params, message):
    config = qbench.config(plugins=["tunable"], solvers=[{"name": "echoes", "params": params}], n=5)
    error = qbench.refuses(config)
    assert "config.yaml:1:" in error and message in error


@pytest.mark.parametrize("name, message", [
    ("absent", "No such file"), ("unloadable_no_entry", "no entry point"),
    ("unloadable_newer", "version 2"), ("unloadable_crashes", "crashed while loading"),
    ("unloadable_hangs", "hung while loading"), ("unloadable_twins", "two solvers named 'twin'"),
])
def test_a_library_that_cannot_be_loaded(qbench, name, message):
    error = qbench.refuses("list", "--plugin", plugin(name))
    assert f"lib{name}.so" in error and message in error


def test_a_file_that_is_no_library(qbench):
    assert "-shared" in qbench.refuses("list", "--plugin", qbench.write("solver.txt", "int x;"))


def test_two_builds_of_one_plugin_need_a_prefix(qbench):
    shutil.copy(plugin("tunable"), qbench.folder / "old.so")
    error = qbench.refuses("list", "--plugin", "old.so", "--plugin", plugin("tunable"))
    assert "old.so" in error and "libtunable.so" in error
    rows = qbench.bench(plugins=[{"file": "old.so", "prefix": "old-"}, "tunable"], solvers="*repeats", n=6)
    assert [(row["solver"], row["status"]) for row in rows] == [("old-repeats", "ok"), ("repeats", "ok")]


def test_a_users_solver_hides_a_built_in_one(qbench):
    [row] = qbench.bench(commands=[shell("bitmask", "echo 5")], solvers="bitmask", n=8, code=1)
    assert row["answer"] == "5"


def test_each_time_says_how_its_plugin_was_built(qbench):
    def race(out, *flags):
        subprocess.run(["gcc", *flags, "-shared", "-fPIC", f"-I{ROOT}/solvers/api/include",
                        ROOT / "configs/examples/plugin.c", "-o", "a.so"], cwd=qbench.folder, check=True)
        return qbench("race", "a.so", "old=" + plugin("first_release"), "--n", 8, "--repetitions", 1, "--out", out)

    assert "(unoptimised)" in race("slow", "-O0").stdout and "(unoptimised)" not in race("quick", "-O2").stdout
    assert "its compiler: GCC" in qbench.read("quick/report.md")
    assert "its compiler: unknown" in qbench.read("quick/report.md")
    assert "unoptimised' → 'GCC" in qbench("compare", "slow", "quick", "--undecided", "pass").stdout


def test_every_function_of_a_source_starts_a_cache_line(qbench):
    qbench.write("a.c", '__asm__(".text\\n.fill 16,1,0x90");\n'
                 + c_program(f"(size_t)go % 64 + (size_t)main % 64 + {CALL}"))
    qbench("check", "a.c", "--n", 6, "--only")
