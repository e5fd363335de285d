"""Faulty solvers get their status and exit code, and never a time."""

import os
import signal

import pytest

from driver import plugin, shell, wait_for

TIMES = ["median_ns", "ci_low_ns", "ci_high_ns", "min_ns", "cpu_ns", "ratio"]


@pytest.mark.parametrize("solver, task, status, code, message", [
    ("off-by-one", "count", "wrong", 1, "counted 93, but the count is 92"),
    ("keeps-state", "count", "wrong", 1, "state is not reset"),
    ("wrong-then-hangs", "count", "wrong", 1, "1234"),
    ("fills-the-diagonal", "find", "wrong", 1, "row 1, column 1 and row 2, column 2"),
    ("counts-from-one", "find", "wrong", 1, "1-based"),
    ("writes-only-once", "find", "wrong", 1, "no queen"),
    ("says-none", "find", "wrong", 1, "there is one"),
    ("writes-too-far", "find", "crashed", 1, "past the last row"),
    ("aborts", "count", "crashed", 1, "signal 6"),
    ("exits", "count", "crashed", 1, "without an answer"),
    ("throws", "count", "crashed", 1, "no luck"),
    ("hangs-from-6", "count", "timeout", 0, "within 1 s"),
    ("eats-memory", "count", "out-of-memory", 0, "100 MB"),
    ("gives-up", "count", "gave-up", 0, "tired"),
    ("declines", "count", "unsupported", 0, "odd"),
    ("constructive", "count", "unsupported", 0, "does not do"),
])
def test_status(qbench, solver, task, status, code, message):
    good, bad = qbench.bench(plugins=["faulty"], solvers=["bitmask", solver], task=task, n=8,
                             timeout="1s", memory="100MB", min_time="5ms", code=code)
    assert (good["status"], bad["status"]) == ("ok", status)
    assert message in bad["message"]
    assert float(good["median_ns"]) > 0 and not any(bad[column] for column in TIMES)


def test_one_wrong_answer_among_the_timed_calls_is_caught(qbench):
    [row] = qbench.bench(plugins=["faulty"], solvers="wrong-once", n=4, min_time="20ms", code=1)
    assert (row["status"], row["answer"], row["median_ns"]) == ("wrong", "3", "")


@pytest.mark.parametrize("solver", ["prints", "leaves-a-child"])
def test_bad_manners_do_not_spoil_a_right_answer(qbench, solver):
    [row] = qbench.bench(plugins=["faulty"], solvers=solver, n=6)
    assert row["status"] == "ok"
    assert "noise" not in qbench.last.stdout + qbench.last.stderr


def test_larger_counts_are_skipped_after_a_limit(qbench):
    rows = qbench.bench(plugins=["faulty"], solvers="hangs-from-6", n=[7, 5, 6], timeout="1s")
    assert [(row["n"], row["status"]) for row in rows] == [("5", "ok"), ("6", "timeout"),
                                                           ("7", "skipped")]


def test_fail_on(qbench):
    qbench.bench(plugins=["faulty"], solvers="gives-up", n=6, fail_on="timeout")
    qbench.bench(plugins=["faulty"], solvers="gives-up", n=6, fail_on="gave_up", code=1)


def test_a_count_without_a_reference_is_unverified(qbench):
    [row] = qbench.bench(plugins=["faulty"], solvers="says-seven", n=30)
    assert (row["status"], row["answer"], row["expected"]) == ("unverified", "7", "")
    assert row["median_ns"]


def test_a_negative_count_is_wrong_even_without_a_reference(qbench):
    [row] = qbench.bench(commands=[shell("it", "echo -5")], solvers="it", n=30, code=1)
    assert (row["status"], row["median_ns"]) == ("wrong", "")
    count = ["count", 30, "--plugin", plugin("faulty"), "--solver"]
    assert qbench(*count, "says-minus-one", code=1).stdout == ""
    assert "no reference" in qbench(*count, "says-seven").stderr


def test_the_timeout_is_for_one_call_and_not_for_a_sample(qbench):
    [row] = qbench.bench(solvers="bitmask", n=6, timeout="1s", min_time="1.5s", repetitions=1)
    assert row["status"] == "ok"


def test_huge_boards_never_overflow_a_stack(qbench):
    rows = qbench.bench(solvers="all", task="find", n=[4096, 1_000_000], timeout="0.1s", repetitions=1)
    assert {row["status"] for row in rows} <= {"ok", "timeout", "unsupported", "gave-up"}


def test_count_does_not_print_a_wrong_answer(qbench):
    for solver in ["off-by-one", "aborts"]:
        assert qbench("count", 8, "--plugin", plugin("faulty"), "--solver", solver, code=1).stdout == ""
    assert qbench("count", 8, "--plugin", plugin("faulty"), "--solver", "prints").stdout == "92\n"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_ends_every_process_and_keeps_what_finished(qbench, number):
    script = "read n; [ $n = 1 ] && exec echo 1; setsid sleep 600 & touch started; sleep 600"
    config = qbench.config(commands=[shell("slow", script)], solvers="slow", n=[1, 4], timeout=600)
    process = qbench.start(config, "--out", "out", start_new_session=True)
    wait_for((qbench.folder / "started").exists)
    os.killpg(process.pid, number)
    assert process.wait() == (-number if number == signal.SIGKILL else 128 + number)
    assert qbench.survivors(within=3) == []
    if number == signal.SIGKILL:
        qbench("report", "out")
    assert [(row["n"], row["status"]) for row in qbench.rows()] == [("1", "ok")]
    assert "incomplete" in qbench.read("out/report.md")


def test_a_worker_that_dies_of_the_same_signal_is_no_crash_of_its_solver(qbench):
    config = qbench.config(commands=[shell("slow", "touch started; exec sleep 600")], solvers="slow", n=4, timeout=600)
    process = qbench.start(config, "--out", "out")
    wait_for((qbench.folder / "started").exists)
    process.send_signal(signal.SIGSTOP)
    [keeper] = [pid for pid, name in qbench.survivors() if name == "solver-keeper"]
    os.kill(keeper, signal.SIGINT)
    wait_for(lambda: qbench.survivors() == [(process.pid, "qbench")])
    process.send_signal(signal.SIGINT)
    process.send_signal(signal.SIGCONT)
    assert process.wait() == 130 and "crashed" not in qbench.read("out/journal.jsonl")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_worker_that_is_killed_from_outside_is_no_crash_of_its_solver(qbench, number):
    script = "[ -e started ] && exec echo 2; touch started; exec sleep 600"
    process = qbench.start(qbench.config(commands=[shell("it", script)], solvers="it", n=4, timeout=600), "--out", "out")
    wait_for((qbench.folder / "started").exists)
    [keeper] = [pid for pid, name in qbench.survivors() if name == "solver-keeper"]
    os.kill(keeper, number)
    assert process.wait() == 0 and qbench.rows()[0]["status"] == "ok"


def test_a_solver_that_always_kills_its_worker_has_crashed(qbench):
    [row] = qbench.bench(commands=[shell("it", "kill -KILL $PPID; sleep 600")], solvers="it", n=4, code=1)
    assert row["status"] == "crashed" and "its worker" in row["message"]
