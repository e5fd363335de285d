"""qbench-mpi under a real mpirun, on this host."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from driver import BUILD, PROGRAM, TOTALS, plugin, wait_for

MPI_PROGRAM = BUILD / "qbench-mpi"
IS_OPEN_MPI_4 = shutil.which("mpirun") and " 4." in subprocess.getoutput("mpirun --version")
ON_THIS_HOST = ("--allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader" +
                (" --mca oob_tcp_if_include lo --mca plm isolated" if IS_OPEN_MPI_4 else "")).split()

pytestmark = pytest.mark.skipif(not MPI_PROGRAM.exists() or not shutil.which("mpirun"), reason="no MPI")


@pytest.fixture(autouse=True)
def open_mpi_leaks(qbench):
    qbench.env["LSAN_OPTIONS"] = "detect_leaks=0"


def mpirun(qbench, ranks, *words):
    # In the test's folder, so that a killed rank leaves nothing in /dev/shm.
    line = ["mpirun", *ON_THIS_HOST, "--mca", "btl_vader_backing_directory", qbench.folder, "-n", ranks,
            MPI_PROGRAM, *words]
    return subprocess.Popen(list(map(str, line)), cwd=qbench.folder, env=qbench.env, text=True,
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


@pytest.mark.parametrize("ranks, threads, n", [(1, 2, 16), (2, 1, 17), (3, 2, 16), (3, 1, 2)])
def test_ranks_count_together(qbench, ranks, threads, n):
    job = mpirun(qbench, ranks, n, "--threads", threads, "--checkpoint", "c")
    total, log = job.communicate(timeout=120)
    assert (total, job.returncode) == (f"{TOTALS[n]}\n", 0) and "abort" not in log.lower()
    assert qbench("merge", "c").stdout == f"{TOTALS[n]}\n"


@pytest.mark.parametrize("victim", [0, -1])
def test_a_job_continues_after_a_rank_is_killed(qbench, victim):
    slow = [12, "--plugin", plugin("tunable"), "--solver", "by-columns", "--checkpoint", "c"]
    job = mpirun(qbench, 3, *slow, "--threads", 1, "--param", "pause=1500")
    wait_for(lambda: len(qbench.units("c")) >= 3)
    os.kill(sorted(pid for pid, name in qbench.survivors() if name == "qbench-mpi")[victim], signal.SIGKILL)
    assert job.communicate(timeout=120)[0].count("14200") == 0 and job.returncode != 0
    assert qbench.survivors(within=10) == []
    kept = qbench.units("c")
    shutil.copy(qbench.folder / "c", qbench.folder / "copy")
    assert mpirun(qbench, 2, *slow).communicate(timeout=120)[0] == "14200\n"
    assert qbench.units("c")[:len(kept)] == kept and len(qbench.units("c")) == 12
    assert qbench("count", *slow[:-1], "copy").stdout == "14200\n"


def rank_of(pid):
    return int(re.search(rb"\0OMPI_COMM_WORLD_RANK=(\d+)", Path(f"/proc/{pid}/environ").read_bytes())[1])


def test_a_count_ends_although_a_rank_hangs(qbench):
    job = mpirun(qbench, 3, 12, "--plugin", plugin("tunable"), "--solver", "by-columns", "--checkpoint", "c",
                 "--threads", 1, "--param", "pause=500")
    wait_for(lambda: len(qbench.units("c")) >= 1)
    ranks = {rank_of(pid): pid for pid, name in qbench.survivors() if name == "qbench-mpi"}
    os.kill(ranks[2], signal.SIGSTOP)
    total, log = job.communicate(timeout=120)
    assert (total, job.returncode) == ("14200\n", 0) and "do not answer: 2\n" in log
    assert len(qbench.units("c")) == 12 and qbench("merge", "c").stdout == "14200\n"


def test_an_error_is_reported_once(qbench):
    qbench("count", 8, "--checkpoint", "c")
    for words in [[31], [9, "--checkpoint", "c"]]:
        job = mpirun(qbench, 2, *words)
        assert job.communicate(timeout=120)[1].count("error: ") == 1 and job.returncode == 2


def test_as_a_command_solver(qbench):
    command = {"name": "mpi", "run": ["mpirun", *ON_THIS_HOST, "-n", "{threads}", str(MPI_PROGRAM), "--threads", "1"]}
    rows = qbench.bench(commands=[command], solvers="mpi", n=12, threads=[1, 2], repetitions=1, timeout=120)
    assert [row["status"] for row in rows] == ["ok", "ok"]


def test_ranks_that_share_cores_share_them_out(qbench):
    log = mpirun(qbench, len(os.sched_getaffinity(0)), 8).communicate(timeout=120)[1]
    assert "the first with 1 thread" in log


def test_a_timeout_ends_every_rank_and_leaves_no_shared_memory(qbench):
    (qbench.folder / "shm").mkdir()
    run = ["mpirun", *ON_THIS_HOST, "--mca", "btl_vader_backing_directory", str(qbench.folder / "shm"), "-n", "2",
           str(MPI_PROGRAM), "--plugin", plugin("tunable"), "--solver", "by-columns", "--param", "pause=600000"]
    process = qbench.start(qbench.config(commands=[{"name": "mpi", "run": run}], solvers="mpi", n=8, timeout=15), "--out", "out")
    wait_for(lambda: list(qbench.folder.glob("shm/*")))
    assert process.wait() == 0 and qbench.rows()[0]["status"] == "timeout"
    assert qbench.survivors() == [] and list(qbench.folder.glob("shm/*")) == []


def test_qbench_itself_does_not_link_mpi():
    assert "libmpi" not in subprocess.run(["ldd", PROGRAM], capture_output=True, text=True, check=True).stdout
