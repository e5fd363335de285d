"""max_ratio and qbench compare. Differences here are huge, so that no test depends on the clock."""

import pytest

from driver import plugin, shell


def repeats(times, label):
    return {"name": "repeats", "label": label, "params": {"times": times}}


def gate(qbench, old, new, code, **more):
    return qbench.bench(plugins=["tunable"], solvers=[repeats(old, "old"), repeats(new, "new")], n=8,
                        max_ratio=1.5, repetitions=1, code=code, **more)


def test_a_gate_takes_the_samples_that_its_verdict_needs(qbench):
    assert int(gate(qbench, 30, 1, code=0)[1]["samples"]) >= 9
    assert gate(qbench, 1, 20, code=1)[1]["status"] == "ok"
    assert "surely more than max_ratio 1.5" in qbench.last.stdout


@pytest.mark.parametrize("solvers", [["bitmask", "hangs-from-6"], ["hangs-from-6", "bitmask"], ["bitmask", "declines"]])
def test_a_gate_never_passes_without_times(qbench, solvers):
    qbench.bench(plugins=["faulty"], solvers=solvers, n=6, timeout="1s", max_ratio=100, code=1)
    assert "under a gate" in qbench.last.stdout


def test_a_gate_cannot_lose_its_baseline(qbench):
    gate(qbench, 1, 20, code=1)
    qbench("config.yaml", "--solver", "new", code=1)
    assert "two or more" in qbench.refuses(qbench.config(solvers="bitmask", n=4, max_ratio=1.1))


def run(qbench, out, times=1, n=8, **more):
    qbench.bench(plugins=["tunable"], solvers=[repeats(times, "it")], n=n, out=out, **{"repetitions": 20, **more})


def test_compare_finds_slower_and_faster(qbench):
    run(qbench, "old")
    run(qbench, "new", times=200)
    slower = qbench("compare", "old", "new", "--markdown", "pr.md", code=1).stdout
    assert "slower: FAILS" in slower and "nodes 1 → 200" in slower
    assert "| **slower: FAILS** |" in qbench.read("pr.md")
    assert "| **slower: FAILS** |" in qbench("compare", "old", "new", "--markdown", "-", code=1).stdout
    assert "1 faster" in qbench("compare", "new", "old").stdout
    assert "1 same" in qbench("compare", "old", "old", "--threshold", "900%").stdout


def test_compare_fails_on_cases_that_broke_or_went_missing(qbench):
    run(qbench, "old", n=[6, 8], repetitions=1)
    run(qbench, "fewer", n=6, repetitions=1)
    run(qbench, "broken", times=0, n=[6, 8], code=1)
    run(qbench, "other", name="other", repetitions=1)
    assert "1 cannot tell, 1 missing" in qbench("compare", "old", "fewer", code=1).stdout
    assert "Inconclusive: 1 cannot tell, 1 new" in qbench("compare", "fewer", "old", code=125).stdout
    assert "2 broken" in qbench("compare", "fewer", "broken", code=1).stdout
    assert "2 broken" in qbench("compare", "old", "broken", code=1).stdout
    assert "no cases match" in qbench("compare", "old", "other", code=1).stdout
    assert "holds no run" in qbench.refuses("compare", "old", "absent")


def test_compare_notices_another_board_under_one_name(qbench):
    for out, text in [("old", "4 2 0 0 0"), ("new", "4 3 0 0 0")]:
        qbench.write("a", text)
        qbench.bench(solvers="dancing-links", instances="a", out=out)
    assert "another board" in qbench("compare", "old", "new", code=1).stdout


def test_a_gate_that_gains_cases_takes_more_samples_on_resume(qbench):
    config = qbench.config(plugins=["tunable"], solvers=[repeats(30, "old"), repeats(1, "new")], n="5..8", max_ratio=2)
    qbench(config, "--n", 8, "--out", "out")
    assert qbench(config, "--resume", "--out", "out").stdout.count("within") == 4


def test_compare_notices_another_unverified_answer(qbench):
    for answer in (7, 8):
        qbench.bench(commands=[shell("it", f"echo {answer}")], solvers="it", n=30, out=str(answer))
    assert "answer 7 → 8" in qbench("compare", 7, 8, code=1).stdout


def test_a_gate_on_libraries_drops_no_other_entrant(qbench):
    words = ["race", f"old={plugin('tunable')}", f"new={plugin('tunable')}", "bitmask", "--max-ratio", 2, "--dry-run"]
    assert "bitmask has no namesake" in qbench.refuses(*words)
