"""Where a library's or the system's own behaviour would give a wrong result."""

import json
import platform
import shutil
import subprocess

import pytest

from driver import PROGRAM, SANITIZED


def test_a_failure_in_the_middle_of_a_batch_ends_it(qbench):
    [row] = qbench.bench(plugins=["faulty"], solvers="tires", n=4, min_time="50ms")
    assert (row["status"], row["median_ns"]) == ("gave-up", "")


def test_a_cold_first_call_does_not_fix_the_batch_at_one_call(qbench):
    qbench.bench(solvers="bitmask", n=4, min_time="50ms")
    assert all(record["calls"] > 100 for record in qbench.journal() if record["type"] == "sample")
    assert "DEBUG" not in qbench.last.stdout + qbench.last.stderr


def test_threads_count_as_processor_time_and_their_stacks_not_as_memory(qbench):
    [row] = qbench.bench(plugins=["faulty"], solvers="starts-threads", n=4, memory="200MB")
    assert row["status"] == "ok" and float(row["cpu_ns"]) >= 64e6


def test_a_count_never_travels_in_a_double(qbench):
    [row] = qbench.bench(plugins=["faulty"], solvers="says-2-to-the-53-plus-1", n=28)
    assert row["answer"] == json.loads(qbench.read("out/results.json"))["cases"][0]["answer"] == str(2**53 + 1)


def test_a_leading_zero_is_not_octal(qbench):
    assert qbench("count", "010", "--threads", "09").stdout == "724\n"


def test_the_kernel_that_ran_is_reported(qbench):
    [row] = qbench.bench(solvers=[{"name": "color-join", "params": {"kernel": "portable"}}], n=12)
    assert row["message"] == "kernel portable" and "kernel portable" in qbench.read("out/report.md")


@pytest.mark.skipif(platform.machine() != "x86_64" or not shutil.which("qemu-x86_64") or SANITIZED,
                    reason="needs qemu-x86_64 and a plain build")
def test_the_program_runs_on_the_oldest_processors():
    done = subprocess.run(["qemu-x86_64", "-cpu", "qemu64", PROGRAM, "count", "13", "--verbose"],
                          capture_output=True, text=True)
    assert done.stdout == "73712\n" and "kernel portable" in done.stderr
