"""qbench check."""

import subprocess

import pytest

from driver import BUILD, TOTALS, lookup_table, plugin

UNIQUE = [None, 1, 0, 0, 1, 2, 1, 6, 12, 46]


def printing(counts):
    return ["--", "sh", "-c", lookup_table(counts)]


def test_a_right_solver_passes_both_tasks(qbench):
    out = qbench("check", "diagonal-arrays", "--n", 7).stdout
    assert "count: ok at N = 1..3, 6..7" in out and "find: ok at N = 1..3, 6..7" in out
    assert "99991" in qbench("check", "constructive").stdout


@pytest.mark.parametrize("counts, n, hint", [
    (UNIQUE, 4, "unique"),
    ([None] + [total // 2 for total in TOTALS[1:]], 1, "half"),
    ([None] + [total * 2 for total in TOTALS[1:]], 1, "double"),
    (TOTALS[1:], 1, "the count for N = 9"),
    (TOTALS + [4968057848 % 2**32], 19, "32 bits"),
    (TOTALS + [4968057848, 39029188884, 314666222712, 2691008701644 % 2**32 - 2**32], 22, "32 bits"),
])
def test_the_smallest_failure_and_its_hint(qbench, counts, n, hint):
    lines = qbench("check", "--n", f"1..{n}", *printing(counts), code=1).stdout.splitlines()
    assert lines[0].endswith(f"wrong at N = {n}")
    assert hint in lines[2] and ", or " not in lines[2]


@pytest.mark.parametrize("solver, first_line, text", [
    ("keeps-state", "wrong at N = 1", "state is not reset"),
    ("halves", "wrong at N = 1", "half"),
    ("fills-the-diagonal", "wrong at N = 2", "attack each other"),
    ("hangs-from-6", "timeout at N = 6", "no answer"),
    ("aborts", "crashed at N = 1", "signal 6"),
])
def test_the_printed_command_reproduces_the_failure(qbench, solver, first_line, text):
    out = qbench("check", solver, "--plugin", plugin("faulty"), "--timeout", 1, code=1).stdout
    assert out.splitlines()[0].endswith(first_line) and text in out
    again = subprocess.run(out.split("reproduce: ")[1], shell=True, capture_output=True,
                           env={**qbench.env, "PATH": str(BUILD)})
    assert again.returncode == 1 and b"usage" not in again.stderr


def test_a_program_with_zero_based_columns(qbench):
    out = qbench("check", "--task", "find", "--", "echo", "0", code=1).stdout
    assert "0-based" in out and "echo 1 | echo 0 | qbench verify --n 1" in out


def test_a_solver_that_answers_nothing_does_not_pass(qbench):
    out = qbench("check", "declines", "--plugin", plugin("faulty"), code=1).stdout
    assert "no answer" in out and out.count("note: ") == 1


def test_every_solver_of_a_plugin_is_checked(qbench):
    out = qbench("check", "--plugin", plugin("tunable"), "--n", 8).stdout
    assert "repeats, count: ok" in out and "echoes, count: ok at N = 6, 8" in out


def test_a_find_that_hangs_after_quick_answers(qbench):
    out = qbench("check", "finds-up-to-8", "--plugin", plugin("faulty"), "--timeout", 3, code=1).stdout
    assert "timeout at N = 9" in out


def test_a_late_wrong_call_is_caught(qbench):
    assert "wrong at N = 1" in qbench("check", "wrong-on-third-call", "--plugin", plugin("faulty"), code=1).stdout


def test_a_coincidence_on_a_tiny_board_is_no_hint(qbench):
    out = qbench("check", *printing([None, 1, 1, *TOTALS[3:]]), code=1).stdout
    assert "wrong at N = 2" in out and "hint" not in out


def test_the_words_after_the_dashes_reach_the_command_unchanged(qbench):
    words = ["-h", "--n=", "[a,b]", "", "--", "count", "--quiet"]
    script = f'printf "%s\\n" "$@" > {qbench.folder}/words; {lookup_table(TOTALS)}'
    qbench("check", "--n", 4, "--", "sh", "-c", script, "sh", *words)
    assert qbench.read("words").splitlines() == words
