"""Nothing of the user's is replaced or removed without being asked for."""

import pytest

RUN = ["run", "--solver", "bitmask", "--n", 5, "--repetitions", 1]


def test_a_run_is_kept(qbench):
    qbench(*RUN, "--out", "out")
    kept = qbench.read("out/journal.jsonl")
    assert "--force" in qbench.refuses(*RUN, "--out", "out")
    assert "takes no value" in qbench.refuses(*RUN, "--out", "out", "--force=false")
    assert "would replace a journal" in qbench.refuses("compare", "out", "out", "--markdown", "out/journal.jsonl")
    assert qbench.read("out/journal.jsonl") == kept


def test_runs_without_a_folder_get_one_each(qbench):
    qbench(*RUN)
    qbench(*RUN)
    assert len(list(qbench.folder.glob("reports/run/*/results.csv"))) == 2


@pytest.mark.parametrize("name", ["report.md", "results.json", "charts/chart-1-time.svg"])
@pytest.mark.parametrize("flags", [[], ["--resume"]])
def test_a_file_with_the_name_of_a_report(qbench, name, flags):
    qbench.write(f"work/{name}", "precious")
    assert name in qbench.refuses(*RUN, "--out", "work", *flags)
    assert [path.read_text() for path in qbench.folder.glob("work/**/*.*")] == ["precious"]


def test_an_empty_journal_does_not_make_a_report_a_runs(qbench):
    qbench.write("work/journal.jsonl", "")
    qbench.write("work/report.md", "precious")
    assert "report.md" in qbench.refuses(*RUN, "--out", "work")


def test_force_leaves_other_files_alone(qbench):
    qbench.write("work/charts/chart-2024-sales.svg", "precious")
    qbench(*RUN, "--out", "work")
    qbench(*RUN, "--out", "work", "--force=True")
    assert qbench.read("work/charts/chart-2024-sales.svg") == "precious"


def test_the_report_of_a_stray_journal(qbench):
    qbench(*RUN, "--out", "out")
    qbench.write("old.jsonl", qbench.read("out/journal.jsonl"))
    qbench.write("report.md", "precious")
    assert "folder of its own" in qbench.refuses("report", "old.jsonl")
    assert qbench.read("report.md") == "precious"
    assert "not a journal" in qbench.refuses("report", "out/results.csv")


@pytest.mark.parametrize("text", ['{"mood":"good"}', '{"mood":"go', "dear diary"])
def test_resume_keeps_a_journal_that_is_not_a_runs(qbench, text):
    qbench.write("out/journal.jsonl", text)
    qbench(*RUN, "--out", "out", "--resume", code=2)
    assert qbench.read("out/journal.jsonl") == text


def test_a_link_is_written_through(qbench):
    qbench(*RUN, "--out", "out")
    (qbench.folder / "link.md").symlink_to(qbench.write("target.md", ""))
    qbench("compare", "out", "out", "--markdown", "link.md", code=125)
    assert (qbench.folder / "link.md").is_symlink() and "Verdict" in qbench.read("target.md")


def test_all_formats_are_the_four_reports_and_no_export(qbench):
    qbench.write("out/junit.xml", "mine")
    qbench.write("c.yaml", "reports: {formats: all}\nbenchmarks: [{solvers: bitmask, n: 4, repetitions: 1}]")
    qbench("c.yaml", "--out", "out")
    assert qbench.read("out/junit.xml") == "mine" and "bitmask" in qbench.read("out/report.html")


@pytest.mark.parametrize("words", [
    ["generate", "bash", "--out"], ["merge", "part.txt", "--audit"], ["count", 12, "--checkpoint"],
    ["new", "mine", "--dir"], ["grade", "class", "--gradescope"]])
def test_a_dash_never_becomes_the_name_of_a_file(qbench, words):
    assert f"{words[-1]} needs a path" in qbench.refuses(*words, "-")
    assert not (qbench.folder / "-").exists()
