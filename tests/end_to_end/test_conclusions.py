"""What a report concludes. The times are written into the journal, so that no test depends on the clock."""

import re

import pytest

from driver import TOTALS, lookup_table, plugin, shell


def report_with(qbench, times):
    """`times` gives a sample's fields from its solver's label, its N and its round within the case."""
    cases = qbench.journal()[0]["plan"]["cases"]
    rounds = [0] * len(cases)

    def change(record):
        if record["type"] == "sample":
            case = cases[record["case"]]
            record.update({"first_call_ns": 0, **times(case["label"], case["problem"]["n"], rounds[record["case"]])})
            rounds[record["case"]] += 1

    qbench.edit_journal(change)
    qbench("report", "out")
    return qbench.read("out/report.md")


@pytest.mark.parametrize("change, warning", [
    (lambda record: record.get("build", {}).update(optimised=False), "unoptimised"),
    (lambda record: record.update(other_load=0.5), "busy"),
    (lambda record: record.update(wall_ns=1000 * record.get("round", 1)), "Noisy"),
])
def test_warnings(qbench, change, warning):
    qbench.bench(solvers="bitmask", n=8, repetitions=8)
    qbench.edit_journal(lambda record: record.get("build", record).update(optimised=True, other_load=0, wall_ns=1000))
    assert warning not in qbench("report", "out").stderr
    qbench.edit_journal(change)
    assert warning in qbench("report", "out").stderr and warning in qbench.read("out/report.md")


def test_the_winner_is_chosen_by_pairs_and_not_by_medians(qbench):
    qbench.bench(solvers=["bitmask", "visited-2d"], n=4, repetitions=9)
    times = {"bitmask": [11, 11, 11, 11, 20, 100, 100, 100, 100], "visited-2d": [10, 10, 10, 10, 30, 90, 90, 90, 90]}
    text = report_with(qbench, lambda label, n, index: {"wall_ns": times[label][index]})
    assert re.search(r"^\| 4 \| 20.0 ns ±\d+% \| \*\*★ 30.0 ns", text, re.MULTILINE)


@pytest.mark.parametrize("spread, word", [(1.1, "tied ("), (10, "unclear (")])
def test_a_wide_interval_is_no_tie(qbench, spread, word):
    qbench.bench(solvers=["bitmask", "visited-2d"], n=4, repetitions=6)
    assert word in report_with(qbench, lambda label, n, index: {"wall_ns": 1 if label == "bitmask" else spread ** (-1) ** index})


def test_a_solver_that_remembers_its_answer_is_pointed_out_and_not_ranked(qbench):
    qbench.bench(plugins=["faulty"], solvers=["bitmask", "remembers"], n=[4, 12], min_time="0.2s")
    assert "after its first call" in qbench.last.stderr
    assert len(re.findall(r"★.*\(remembered\)", qbench.last.stdout)) == 2
    assert "keeps state" in qbench("check", "remembers", "--plugin", plugin("faulty"), "--n", 12).stderr


def test_a_first_call_that_waited_for_a_core_is_not_taken_for_solving(qbench):
    qbench.bench(solvers="bitmask", n=4, repetitions=1)
    assert qbench.journal()[1]["first_call_cpu_ns"] > 0
    for cpu, remembered in [(1e4, False), (5e6, True), (0, True)]:
        text = report_with(qbench, lambda *_: {"wall_ns": 50, "first_call_ns": 5e6, "first_call_cpu_ns": cpu})
        assert ("(remembered)" in text) == remembered


def remembering(label):
    return lambda each, n, index: {"wall_ns": 1 if each == label else 1000, "first_call_cpu_ns": 0, "other_load": 0,
                                   "first_call_ns": 1e7 if each == label else 1000, "calibration_ns": 1}


def test_a_remembered_time_is_marked_wherever_it_stands(qbench):
    qbench.write("a", "4 2 0 0 0")
    qbench.bench(solvers=["fewest-options", "dancing-links"], instances="a", max_ratio=1e6, repetitions=20)
    report_with(qbench, remembering(None))
    qbench.edit_journal(lambda record: None, to="honest")
    text = report_with(qbench, remembering("dancing-links"))
    assert "| dancing-links | 1/1 | 0 | remembered | remembered |" in text and "within (remembered)" in text
    assert ["remembered" in row["message"] for row in qbench.rows()] == [False, True]
    assert "1 same, 1 cannot tell" in qbench("compare", "honest", "out").stdout
    assert "within (baseline remembered)" in report_with(qbench, remembering("fewest-options"))


def test_there_is_no_speed_up_over_a_remembered_baseline(qbench):
    qbench.bench(solvers=["bitmask", "visited-2d"], n=4, repetitions=6)
    assert "0.00100×" in report_with(qbench, lambda label, n, index: {"wall_ns": 1 if label == "bitmask" else 1000})
    text = report_with(qbench, remembering("bitmask"))
    assert "0.00100×" not in text and "No speed-ups" in text


def test_a_gap_in_the_sizes_is_no_sign_of_a_lookup_table(qbench):
    qbench.bench(solvers="bitmask", n=[1, 2, 3, 6, 8, 13], repetitions=1)
    assert "does not grow" not in report_with(qbench, lambda label, n, index: {"wall_ns": 4**n})


@pytest.mark.parametrize("growth, warned", [(0, True), (1, False)])
def test_a_lookup_table_is_pointed_out(qbench, growth, warned):
    table = shell("table", lookup_table(TOTALS))
    qbench.bench(commands=[table], solvers="table", n="1..15", repetitions=1)
    text = report_with(qbench, lambda label, n, index: {"wall_ns": 1e7 + growth * 5**n})
    assert ("does not grow with N: table" in text) == warned


def test_no_estimate_contradicts_what_was_seen(qbench):
    qbench.bench(plugins=["faulty"], solvers=["bitmask", "hangs-from-6"], n="3..6", timeout="1s")
    text = report_with(qbench, lambda label, n, index: {"wall_ns": 10**n})
    assert "| 10.0× for each N | about 10.0 ms at N = 7 |" in text
    assert "| 10.0× for each N | timeout at N = 6 |" in text


def test_unsupported_cases_do_not_count_against_a_solver(qbench):
    qbench.bench(solvers="bitmask", task="find", n=[8, 100])
    assert "| bitmask | 1/1 (1 unsupported) |  |" in qbench.read("out/report.md")


def test_a_solver_keeps_its_colour_in_every_chart(qbench):
    text = "defaults: {repetitions: 1}\nbenchmarks: [{solvers: [bitmask, visited-2d], n: 4}, {solvers: visited-2d, n: 5}]"
    qbench(qbench.write("c.yaml", text), "--out", "out")
    assert set(re.findall(r'class="line (c\d)"><title>visited-2d', qbench.read("out/report.html"))) == {"c1"}
