"""The machine's trouble is not blamed on a solver, and no two results are mixed."""

import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from driver import BUILD, PROGRAM, ROOT, SANITIZED, plugin, shell, wait_for
from programs import COUNTERS

unsanitized = pytest.mark.skipif(SANITIZED, reason="the sanitizers need memory, threads and their own preload")
# Its first call waits for the file `go`.
GATED = "echo >> calls; while [ ! -e go ]; do sleep 0.01; done; echo 2"


def start(qbench, **settings):
    process = qbench.start(qbench.config(**{"n": 4, "repetitions": 1, "min_time": 0, **settings}), "--out", "out")
    wait_for((qbench.folder / "calls").exists)
    return process


@pytest.mark.parametrize("timeout", [2, 60])
def test_a_suspended_sample_is_taken_again(qbench, timeout):
    process = start(qbench, commands=[shell("it", GATED)], solvers="it", timeout=timeout)
    qbench.signal_all(signal.SIGSTOP)
    time.sleep(2.1)
    qbench.write("go", "")
    qbench.signal_all(signal.SIGCONT)
    assert process.wait() == 0 and qbench.rows()[0]["status"] == "ok" and len(qbench.read("calls")) > 1


def test_a_suspended_search_for_a_solvers_files_is_made_again(qbench):
    qbench.write("table.txt", "2")
    script = 'until [ -e go ]; do sleep 0.05; done; sleep 0.3; name=table; cat "$name.txt"'
    process = qbench.start(qbench.config(commands=[shell("it", script)], solvers="it", n=4, timeout=2), "--out", "out")
    wait_for(lambda: "sleep" in dict(qbench.survivors()).values())
    qbench.signal_all(signal.SIGSTOP)
    time.sleep(2.1)
    qbench.write("go", "")
    qbench.signal_all(signal.SIGCONT)
    assert process.wait() == 0 and any(file.endswith("table.txt") for file in qbench.journal()[0]["plan"]["files"])


def test_ctrl_z_costs_no_budget(qbench):
    process = start(qbench, commands=[shell("it", GATED)], solvers="it", repetitions="auto", budget=2, precision="99%")
    process.send_signal(signal.SIGSTOP)
    qbench.write("go", "")
    time.sleep(2.1)
    process.send_signal(signal.SIGCONT)
    assert process.wait() == 0 and int(qbench.rows()[0]["samples"]) > 1


def test_a_solver_that_stops_or_kills_itself_is_still_blamed(qbench):
    commands = [shell("stops", "kill -STOP $$"), shell("dies", "kill -9 $$")]
    rows = qbench.bench(commands=commands, solvers="commands", n=4, timeout=0.5, code=1)
    assert [row["status"] for row in rows] == ["timeout", "crashed"]


def test_a_noexec_tmpdir(qbench):
    (qbench.folder / "tmp").mkdir()
    qbench.write("a.c", COUNTERS["a.c"])
    within = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o noexec none tmp && TMPDIR=tmp exec "$@"', "sh"]
    if subprocess.run([*within, "true"], cwd=qbench.folder, capture_output=True).returncode != 0:
        pytest.skip("no mounts in a user namespace")
    config = qbench.config(commands=[{"name": "it", "build": ["gcc", "-w", "a.c", "-o", "{build}/a"],
                                      "run": ["{build}/a"]}], solvers="it", n=4)
    for words in [[config], ["check", "a.c"], ["grade", "a.c"], ["check", ROOT / "configs/examples/plugin.c"]]:
        done = subprocess.run([*within, PROGRAM, *words], cwd=qbench.folder, capture_output=True, text=True)
        assert done.returncode == 2 and "set TMPDIR" in done.stderr, done.stderr


@pytest.mark.parametrize("limit, value, flag, words", [
    (resource.RLIMIT_FSIZE, 1 << 20, "-f", ["--task", "find", "--solver", "constructive", "--n", 999999]),
    pytest.param(resource.RLIMIT_AS, 200 << 20, "-v", ["--task", "find", "--solver", "constructive", "--n", "6e7"],
                 marks=unsanitized),
])
def test_a_limit_stops_the_run_and_leaves_the_case_open(qbench, limit, value, flag, words):
    words = ["run", *words, "--out", "out", "--repetitions", 1, "--timeout", 100]
    done = qbench(*words, code=2, preexec_fn=lambda: resource.setrlimit(limit, (value, value)))
    assert f"ulimit {flag}" in done.stderr and "--resume" in done.stderr
    qbench(*words, "--resume")
    assert qbench.rows()[0]["status"] == "ok"


@unsanitized
@pytest.mark.skipif(os.geteuid() != 0, reason="it needs a user without other processes")
def test_a_limit_on_processes():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.chmod(folder, 0o777)
        done = subprocess.run(
            [shutil.copy(PROGRAM, folder), *"run --solver bitmask-symmetric --n 12 --threads 2".split()], cwd=folder,
            env={}, user=54321, capture_output=True, text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NPROC, (3, 3)))
    assert done.returncode == 2 and "ulimit -u" in done.stderr


def test_a_run_goes_on_with_the_plugin_that_it_began_with(qbench):
    library = Path(shutil.copy(plugin("tunable"), qbench.folder / "lib.so"))
    process = start(qbench, plugins=[{"file": "lib.so"}], commands=[shell("it", GATED.replace("echo 2", "echo 0"))],
                    solvers=["it", "repeats"], n=[2, 3])
    library.write_text("half a library")
    qbench.write("go", "")
    assert process.wait() == 0 and [row["status"] for row in qbench.rows()] == ["ok"] * 4


def test_retry(qbench):
    qbench.bench(commands=[shell("flaky", "echo 2; exit ${BROKEN:-1}")],
                 solvers=["flaky", "bitmask"], n=4, code=1)
    qbench.env["BROKEN"] = "0"
    qbench("config.yaml", "--out", "out", "--retry", "timeout", code=1)
    qbench("config.yaml", "--out", "out", "--retry", "crashed")
    assert qbench.rows()[1]["ratio"] and "unknown status" in qbench.refuses("config.yaml", "--retry", "bad")


def test_boards_whose_names_differ_in_bytes_that_are_not_utf8(qbench):
    for byte, column in [(b"\xe9", 1), (b"\xe8", 2)]:
        qbench.write(os.fsdecode(b"in/" + byte + b".param"), f"letting n = 8\nletting init = [[3, {column}]]")
    rows = qbench.bench(commands=[{"name": "twelve", "run": ["echo", "12"], "placed_queens": True}],
                        solvers=["fewest-options", "twelve"], instances="in/*.param", code=1)
    assert sorted((row["expected"], row["status"]) for row in rows) == [
        ("12", "ok"), ("12", "ok"), ("8", "ok"), ("8", "wrong")]
    assert len({row["instance"] for row in rows}) == 2


@pytest.mark.parametrize("memory", ["150MB", "400MB", "4GB"])
def test_shared_pages_count_once(qbench, memory):
    script = ("import os, time\nheld = b'x' * (100 << 20)\nfor _ in range(8):\n"
              " if not os.fork(): time.sleep(0.3); os._exit(0)\nfor _ in range(8): os.wait()\nprint(2)")
    [row] = qbench.bench(commands=[{"name": "it", "run": ["python3", "-c", script]}], solvers="it", n=4, memory=memory)
    assert 100 < int(row["peak_memory_bytes"]) >> 20 < 135


def test_a_script_that_is_edited_during_a_run(qbench):
    qbench.write("it.sh", f"read n; [ $n = 2 ] && echo 0 && exit; {GATED}")
    process = start(qbench, commands=[{"name": "it", "run": ["sh", "it.sh"]}], solvers="it", n=[2, 4])
    qbench.write("new", "echo 2").replace(qbench.folder / "it.sh")
    qbench.write("go", "")
    assert "it.sh of it changed during the run" in process.communicate()[1].decode()
    assert [row["status"] for row in qbench.rows()] == ["wrong", "ok"]


@pytest.mark.parametrize("line", [["it"], ["env", "it"]])
def test_a_program_on_the_path_that_is_replaced(qbench, line):
    qbench.write("bin/it", f"#!/bin/sh\nread n; [ $n = 2 ] && echo 0 && exit; {GATED}").chmod(0o755)
    qbench.env["PATH"] += f":{qbench.folder}/bin"
    process = start(qbench, commands=[{"name": "mine", "run": line}], solvers="mine", n=[2, 4])
    new = qbench.write("new", "#!/bin/sh\necho 2")
    new.chmod(0o755)
    new.replace(qbench.folder / "bin/it")
    qbench.write("go", "")
    assert "it of mine changed during the run" in process.communicate()[1].decode()
    assert [row["status"] for row in qbench.rows()] == ["wrong", "ok"]
    qbench.write("bin/it", "#!/bin/sh\necho 0")
    assert "bin/it" in qbench("config.yaml", "--out", "out", "--resume", code=1).stderr
    assert [row["status"] for row in qbench.rows()] == ["ok", "wrong"]


def test_a_log_that_a_command_names_does_not_keep_the_run_from_ending(qbench):
    qbench.write("log", "")
    [row] = qbench.bench(commands=[shell("it", "echo call >> log; echo 2")], solvers="it", n=4)
    assert row["status"] == "ok"


@unsanitized
def test_a_cache_shows_on_small_boards(qbench):
    qbench.write("cache.cpp", """#include <qbench/solver.hpp>
        #include <map>
        long go(int a, int c, int l, int r) { long t = c == a;
          for (int f = a & ~(c | l | r); f; f &= f - 1)
            t += go(a, c | (f & -f), (l | (f & -f)) * 2, (r | (f & -f)) / 2);
          return t; }
        std::uint64_t count(const qbench::Problem& p) { static std::map<int, long> known;
          auto [at, is_new] = known.try_emplace(p.n());
          return is_new ? at->second = go((1 << p.n()) - 1, 0, 0, 0) : at->second; }
        QBENCH_PLUGIN({.name = "cache", .count = count})""")
    done = qbench("race", "bitmask", "cache.cpp", "--n", "4..8", "--repetitions", 3, "--out", "out")
    assert "quicker than any search" in done.stderr
    assert ["looked up" in row["message"] for row in qbench.rows()] == [False, True] * 5


def test_the_csv_says_which_cases_failed_the_run(qbench):
    rows = qbench.bench(commands=[shell("a", "echo 1"), shell("b", "echo 2")], solvers="commands", n=4, code=1)
    assert [(row["status"], row["failure"]) for row in rows][:2] == [("wrong", "wrong"), ("ok", "")]
    qbench.write("big.param", "letting n = 27\nletting init = [[0, 0]]")
    commands = [shell(name, f"echo {count}", placed_queens=True) for name, count in [("a", 1), ("b", 2)]]
    rows = qbench.bench(commands=commands, solvers="commands", instances="big.param", code=1)
    assert [(row["status"], row["failure"]) for row in rows] == [("unverified", "contradiction")] * 2
    assert "Google Benchmark" not in qbench.read("out/report.md") and "wait4" in qbench.read("out/report.md")


def test_resume_keeps_a_cmake_build_and_names_what_changed(qbench):
    qbench.write("src/a.c", COUNTERS["a.c"])
    qbench.write("src/CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(a C)\nadd_executable(a a.c)")
    commands = [{"name": "cmake", "build": [["cmake", "-S", "src", "-B", "{build}"], ["cmake", "--build", "{build}"]],
                 "run": ["{build}/a"]},
                {"name": "dated", "build": ["sh", "-c", "date +%N > $0/a.jar", "{build}"], "run": ["echo", "2"]}]
    qbench.bench(commands=commands, solvers="commands", n=4)
    log = qbench("config.yaml", "--out", "out", "--resume").stderr
    assert "1 case finished" in log and "{build}/a.jar of dated" in log


def test_resume_passes_over_a_run_that_never_began(qbench):
    config = qbench.config(solvers="bitmask", n=4)
    qbench(config)
    qbench.write("reports/config/99990101T000000Z/journal.jsonl", "")
    assert "1 case finished" in qbench(config, "--resume").stderr


def test_a_signal_leaves_no_draft_of_a_report(qbench):
    qbench.bench(solvers="bitmask", n="4..9")
    for _ in range(10):
        process = qbench.start("report", "out")
        while process.poll() is None and not list(qbench.folder.glob("out/*.tmp")):
            pass
        process.terminate()
        process.communicate()
        assert list(qbench.folder.glob("out/**/*.tmp")) == []


@unsanitized
def test_a_large_answers_file_needs_little_memory(qbench):
    qbench.write("a.param", "letting n = 8\nletting init = [[3, 1]]")
    qbench.write("a.csv", "instance,count\n" + "".join(f"{i}.param,5\n" for i in range(1_000_000)) + "a.param,8")
    config = qbench.config(solvers="fewest-options", instances="a.param", answers="a.csv")
    # This leaves room for the file's 15 MB as bytes and as text, but not for its rows.
    done = qbench(config, "--dry-run", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (45 << 20,) * 2))
    assert "no answer" not in done.stderr


@unsanitized
def test_a_share_whose_locks_refuse_other_descriptors(qbench):
    qbench.env["LD_PRELOAD"] = plugin("smb_locks")
    qbench.bench(solvers="bitmask", n=4)
    assert "1 case finished" in qbench("config.yaml", "--out", "out", "--resume").stderr
    for _ in range(2):
        assert qbench("count", 12, "--checkpoint", "c").stdout == "14200\n"


def test_variables_that_google_benchmark_reads(qbench):
    qbench.env.update(V="yes", BENCHMARK_LIST_TESTS="true")
    assert qbench("count", 8).stdout == "92\n"
    rows = qbench.bench(commands=[shell("it", "[ $V = yes ] && echo 2")], solvers=["bitmask", "it"], n=4)
    assert [row["status"] for row in rows] == ["ok", "ok"]


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="these kernels are for x86")
def test_march_drops_no_kernel():
    [line] = [line for line in (BUILD / "compile_commands.json").read_text().splitlines()
              if '"command"' in line and "vector_kernels.cpp" in line]
    words = [word for word in line.split('"')[3].split() if word.startswith(("-D", "-I", "-isystem", "/"))][:-1]
    words = [word for word in words if "pch" not in word]
    text = subprocess.run([*words, "-std=c++20", "-march=sapphirerapids", "-E",
                           ROOT / "solvers/color-join/vector_kernels.cpp"], capture_output=True, check=True).stdout
    assert b"N_AVX3_DL::kKernel" in text and b"N_AVX2::kKernel" in text
