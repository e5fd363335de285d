"""All solutions, and the notations of verify."""

import subprocess

import pytest

from driver import PROGRAM, ROOT, SANITIZED, TOTALS, shell


@pytest.mark.parametrize("n, unique", [(1, 1), (2, 0), (5, 2), (8, 12), (9, 46)])
def test_solve_lists_what_verify_accepts(qbench, n, unique):
    boards = qbench("solve", n, "--all").stdout
    assert len(set(boards.splitlines())) == TOTALS[n]
    assert "valid" in qbench("verify", "--all", "--n", n, input=boards).stdout
    assert len(qbench("solve", n, "--unique").stdout.splitlines()) == unique
    qbench("verify", "--all", "--n", n, input=qbench("solve", n, "--all", "--board").stdout)


@pytest.mark.parametrize("change, why", [
    (lambda lines: lines[1:], "listed 91 boards"),
    (lambda lines: lines[1:] + lines[1:2], "is repeated"),
    (lambda lines: lines[1:] + ["1 2 3 4 5 6 7 8"], "in board 92, the queens"),
    (lambda lines: lines + ["1 2 3"], "3 columns"),
])
def test_a_wrong_list(qbench, change, why):
    lines = change(qbench("solve", 8, "--all").stdout.splitlines())
    assert why in qbench("verify", "--all", input="\n".join(lines), code=1).stdout


@pytest.mark.parametrize("right, wrong", [
    ("[2, 4, 1, 3]", "[2, 4, 3, 1]"),
    ("[1, 3, 0, 2]", "[1, 3, 2, 0]"),
    ("a2 b4 c1 d3", "a2 b4 c3 d1"),
    ('[".Q..","...Q","Q...","..Q."]', '[".Q..","...Q","..Q.","Q..."]'),
    ("0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 0 0"),
    (". Q . .\n. . . Q\nQ . . .\n. . Q .", ". Q . .\n. . . Q\nQ . . .\nQ . Q ."),
    ("(1, 2) (2, 4) (3, 1) (4, 3)", "(1, 2) (2, 4) (3, 3) (4, 1)"),
])
def test_verify_reads_every_notation(qbench, right, wrong):
    assert "4 queens" in qbench("verify", input=right).stdout
    assert "invalid" in qbench("verify", input=wrong, code=1).stdout


def test_bare_columns_count_from_1_unless_told(qbench):
    qbench("verify", input="1 3 0 2", code=1)
    qbench("verify", "--zero-based", input="1 3 0 2")


@pytest.mark.parametrize("name", ["blocked-12", "completion-12"])
def test_an_instance(qbench, name):
    instance = ["--instance", ROOT / f"configs/boards/{name}.param"]
    boards = qbench("solve", "--all", "--board", *instance).stdout
    assert f"all {int(qbench('count', *instance).stdout):,} solution" in qbench(
        "verify", "--all", *instance, input=boards).stdout


def test_every_backtracker_enumerates_in_a_run(qbench):
    commands = [shell("right", f"{PROGRAM} solve --all", task="enumerate"),
                shell("short", f"{PROGRAM} solve --all | sed 1d", task="enumerate")]
    rows = qbench.bench(commands=commands, task="enumerate", solvers="all", n=[3, 8], code=1)
    assert len(rows) >= 18
    assert [(row["solver"], row["n"]) for row in rows if row["status"] != "ok"] == [("short", "8")]
    assert "16" in qbench.refuses("run", "--solver", "bitmask", "--task", "enumerate", "--n", 17)


@pytest.mark.skipif(SANITIZED, reason="the sanitizers reserve terabytes")
def test_fourteen_queens_are_checked_in_100_mb(qbench):
    script = f"ulimit -d 100000; {PROGRAM} solve 14 --all --board | {PROGRAM} verify --all"
    assert b"365,596" in subprocess.run(["sh", "-c", script], capture_output=True, check=True).stdout


def test_check_tries_all_three_tasks(qbench):
    out = qbench("check", "column-array").stdout
    assert all(f"{task}: ok at N = 1.." in out for task in ["count", "find", "enumerate"])


def test_the_first_lines_do_not_decide_how_a_list_is_read(qbench):
    lines = qbench("solve", 10, "--all").stdout.splitlines(keepends=True)
    wrapped = lines[:500] + [lines[500].replace(" ", "\n", 1)] + lines[501:]
    examples = ["Example: 2 4 1 3 5\n", "Example: 3 1 4 2 5\n"] + ["a line of the program's log\n"] * 100
    for text in [wrapped, examples + lines]:
        assert qbench("verify", "--all", input="".join(text)).stdout.startswith("valid")
    for wrong in [lines[0], "1 2 3 4 5 6 7 8 9 10\n", lines[700][:-4] + "\n"]:
        qbench("verify", "--all", input="".join(lines[:700] + [wrong] + lines[701:]), code=1)
