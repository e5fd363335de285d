"""What a run writes, and the flags that steer it."""

import json
import re

from driver import ROOT, plugin

COLUMNS = ("benchmark,task,solver,params,n,instance,diagonals,threads,seed,status,answer,expected,"
           "samples,median_ns,ci_low_ns,ci_high_ns,min_ns,cpu_ns,ratio,ratio_low,ratio_high,nodes,"
           "peak_memory_bytes,message,failure,instructions,instruction_ratio,simulated_branch_misses,call_memory_bytes")


def test_the_csv(qbench):
    slow, fast = qbench.bench(solvers=["column-array", "bitmask"], n=9, repetitions=7)
    assert (qbench.folder / "out/results.csv").read_bytes().startswith(COLUMNS.encode() + b"\r\n")
    assert [fast[key] for key in ["answer", "expected", "samples", "nodes"]] == ["352", "352", "7", "8393"]
    times = [float(fast[key]) for key in ["min_ns", "ci_low_ns", "median_ns", "ci_high_ns"]]
    assert times == sorted(times)
    assert float(slow["ratio"]) == 1
    assert float(fast["ratio_low"]) <= float(fast["ratio"]) <= float(fast["ratio_high"])


def test_the_json_has_raw_samples_and_counts_as_strings(qbench):
    qbench.bench(solvers="bitmask", n=8, repetitions=3)
    report = json.loads(qbench.read("out/results.json"))
    [case] = report["cases"]
    assert (case["answer"], case["nodes"], len(case["raw_samples"])) == ("92", "2056", 3)
    assert report["machine"]["cores"] >= 1 and "bitmask" in report["config"]


def test_the_markdown_puts_failures_first(qbench):
    qbench.bench(plugins=["faulty"], solvers=["bitmask", "visited-2d", "off-by-one"], n=[6, 10], code=1)
    text = qbench.read("out/report.md")
    headings = re.findall(r"<summary>(.*)<", text, re.MULTILINE)
    assert text.splitlines()[2].startswith("**off-by-one failed 2 cases;") and headings[-2:] == ["Machine", "Method"]
    assert "| N | bitmask | visited-2d | off-by-one |" in text
    assert re.search(r"^\| 10 \|.*[★≈] [\d.]+ [nµm]s.*\*\*wrong\*\* \|$", text, re.MULTILINE)
    assert "Against bitmask" in text


def test_reports_are_pure_functions_of_the_journal(qbench):
    qbench.bench(solvers=["bitmask", "visited-2d"], n="4..6")
    files = [path for path in (qbench.folder / "out").rglob("*.*") if path.name != "journal.jsonl"]
    before = [path.read_bytes() for path in files]
    for path in files:
        path.unlink()
    qbench("report", "out")
    assert len(files) >= 3 and [path.read_bytes() for path in files] == before


def test_samples_are_interleaved_in_random_order(qbench):
    qbench.bench(solvers=["bitmask", "visited-2d"], n=5, repetitions=30)
    order = [record["case"] for record in qbench.journal() if record["type"] == "sample"]
    assert set(zip(order[::2], order[1::2])) == {(0, 1), (1, 0)}


def test_flags_select_and_override(qbench):
    qbench(ROOT / "configs/full.yaml", "--solver", "bitmask*", "--n", "10..11", "--task", "count",
           "--threads", "1, 2", "--repetitions", 1, "--baseline", "bitmask-symmetric", "--out", "out")
    rows = qbench.rows()
    assert [(row["solver"], row["threads"]) for row in rows] == 2 * [
        ("bitmask", "1"), ("bitmask-symmetric", "1"), ("bitmask-symmetric", "2")]
    assert {row["samples"] for row in rows} == {"1"} and rows[1]["ratio"] == "1"


def test_the_full_config_has_every_built_in_solver(qbench):
    table = qbench("list").stdout.split("\n\n")[0].splitlines()[1:]
    planned = qbench(ROOT / "configs/full.yaml", "--dry-run").stdout.split()
    assert len(table) >= 7 and all(line.split()[0] in planned for line in table)
    assert list(qbench.folder.iterdir()) == []


def test_google_benchmark_variables_change_nothing(qbench):
    qbench.env.update(BENCHMARK_LIST_TESTS="true", BENCHMARK_REPETITIONS="5", BENCHMARK_OUT="stray")
    assert qbench.bench(solvers="bitmask", n=6)[0]["status"] == "ok"
    assert not (qbench.folder / "stray").exists()


def test_a_solver_that_remembers_its_answer_is_pointed_out_and_not_ranked(qbench):
    qbench.bench(plugins=["faulty"], solvers=["bitmask", "remembers"], n=[4, 12], min_time="0.2s")
    assert qbench.journal()[1]["first_call_cpu_ns"] > 0
    assert "after its first call" in qbench.last.stderr
    assert len(re.findall(r"\d .s \(remembered\)", qbench("report", "out", "--details").stdout)) == 2
    assert "keep state" in qbench("check", "remembers", "--plugin", plugin("faulty"), "--n", 12).stderr


def test_unsupported_cases_do_not_count_against_a_solver(qbench):
    qbench.bench(solvers="bitmask", task="find", n=[8, 100])
    assert "| bitmask | 1/1 (1 unsupported) |" in qbench.read("out/report.md")


def test_a_solver_keeps_its_colour_in_every_chart(qbench):
    text = "defaults: {repetitions: 1}\nbenchmarks: [{solvers: [bitmask, visited-2d], n: 4}, {solvers: visited-2d, n: 5}]"
    qbench(qbench.write("c.yaml", text), "--out", "out")
    assert set(re.findall(r'>visited-2d</text>\n<rect class="(c\d)', qbench.read("out/report.html"))) == {"c1"}


def test_every_setting_has_a_flag(qbench):
    qbench(qbench.config(solvers="bitmask", n=4, fail_on="skipped"), "--out", "out", "--min-time", "3ms", "--precision", "7%",
           "--fail-on", "timeout", "--fail-on", "gave-up")
    settings = qbench.journal()[0]["plan"]["benchmarks"][0]["settings"]
    assert (settings["min_time"], settings["precision"], settings["fail_on"]) == (0.003, 0.07, ["timeout", "gave-up"])
