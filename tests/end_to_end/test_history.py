"""qbench report on several runs."""

import json
import re
import subprocess

from programs import COUNTERS


def made_up_runs(qbench, edits):
    """Copies of one real run, each with its records changed by one of the edits."""
    qbench.bench(solvers=["bitmask", "visited-2d"], n=10, repetitions=12)
    for number, edit in enumerate(edits):
        records = qbench.journal()
        for record in records:
            edit(record)
        qbench.write(f"runs/{number:02}/journal.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    return sorted(f"runs/{each.name}" for each in (qbench.folder / "runs").iterdir())


def counting(instructions):
    def edit(record):
        if record["type"] == "outcome":
            record["counted"] = {"instructions": instructions if record["case"] == 0 else 5000}
    return edit


def test_only_the_planted_step_is_marked(qbench):
    runs = made_up_runs(qbench,
                        [counting(1_000_000 + number % 3 * 100 + 20_000 * (number >= 31)) for number in range(50)])
    done = qbench("report", *runs, "--out", "history")
    assert done.stdout.startswith("The largest change is in run 32: count: bitmask, N = 10 is 1.02× slower")
    assert "1 change in 2 cases over 50 runs." in done.stdout
    assert re.search(r"bitmask, N = 10 +32: runs/31 +\+2\.01% +slower", done.stdout)
    charts = [qbench.read("history/" + link) for link in re.findall(r"\]\((.*svg)\)", qbench.read("history/report.md"))]
    assert [chart.count(">slower<") for chart in charts] == [1, 0] and all("instructions" in chart for chart in charts)
    assert qbench.read("history/report.html").count('class="mark ') == 200
    assert qbench("report", *runs, "--out", "history", "--threshold", "5%").stdout.startswith("No sure change")


def test_a_run_without_instructions_hides_no_step(qbench):
    runs = made_up_runs(qbench, [counting(1000), lambda record: None, counting(1020)])
    assert re.search(r"3: runs/02 +\+2.00% +slower", qbench("report", *runs, "--out", "history").stdout)


def test_times_a_broken_case_and_another_machine(qbench):
    def edit(factor, cpu="a", status="ok"):
        def apply(record):
            if record["type"] == "header":
                record["machine"]["cpu"] = cpu
            elif record["type"] == "sample":
                record.update(wall_ns=factor * (1e6 + record["round"]), calibration_ns=1000, other_load=0)
            elif record["case"] == 1:
                record["status"] = status
        return apply
    runs = made_up_runs(qbench, [edit(1), edit(1.01), edit(0.5, "b"), edit(0.5, "b", "wrong")])
    out = qbench("report", *runs, "--out", "history").stdout
    assert re.findall(r"(\S+), N = 10 +(\d):.* (\w+)$", out, re.MULTILINE) == [
        ("bitmask", "3", "faster"), ("visited-2d", "3", "faster"), ("visited-2d", "4", "broken")]
    assert out.count("The machines differ") == 1 and "at run 3" in out
    assert re.search(r"\| Case \| Against \| a with .* \| b with ", qbench.read("history/report.md"))
    assert [(row["run"], row["machine"][0]) for row in qbench.rows("history")][::2] == list(zip(runs, "aabb"))
    assert ">broken<" in qbench.read("history/charts/chart-2-history.svg")


def test_refusals_lose_nothing(qbench):
    qbench.bench(solvers="bitmask", n=4, out="a")
    qbench.bench(solvers="bitmask", n=5, out="b")
    qbench.write("mine/report.md", "mine")
    assert "no case in common" in qbench.refuses("report", "a", "b", "--out", "history")
    assert "--out" in qbench.refuses("report", "a", "b")
    for folder in "b", "mine":
        before = qbench.read(folder + "/report.md")
        assert "another folder" in qbench.refuses("report", "a", "a", "--out", folder)
        assert qbench.read(folder + "/report.md") == before
    assert not (qbench.folder / "history").exists()


def test_a_run_records_the_commit_of_its_source(qbench):
    def git(*words):
        return subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *words],
                              cwd=qbench.folder / "mine", check=True, capture_output=True, text=True).stdout

    qbench.write("mine/src/a.c", COUNTERS["a.c"])
    for words in ["init"], ["add", "."], ["commit", "-m", "first"]:
        git(*words)
    for out in "clean", "edited":
        qbench("race", "mine/src/a.c", "--n", 4, "--repetitions", 1, "--out", out)
        qbench.write("mine/src/a.c", COUNTERS["a.c"] + "\n")
    qbench("report", "clean", "edited", "--out", "history")
    qbench("race", qbench.write("mine/untracked.c", COUNTERS["a.c"]), "--n", 4, "--repetitions", 1, "--out", "out")
    assert qbench.journal()[0]["plan"]["solvers"][0]["commit"] == ""
    commit = git("rev-parse", "HEAD")[:12]
    assert re.findall(commit + r"\+?", qbench.read("history/report.md"))[-2:] == [commit, commit + "+"]
