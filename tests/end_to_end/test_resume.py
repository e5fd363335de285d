"""--resume, and journals that are damaged, old or cannot be written."""

import json
import resource
import shutil

import pytest

from driver import FIXTURES, plugin, shell, wait_for


def resume(qbench, *words, **options):
    """Resumes, and returns the label and N of every case that was sampled again."""
    qbench.last = qbench("config.yaml", "--out", "out", "--resume", *words, **options)
    records = qbench.journal()
    start = max(index for index, record in enumerate(records) if record["type"] == "header")
    cases = [records[start]["plan"]["cases"][record["case"]] for record in records[start:]
             if record["type"] == "sample"]
    return {(case["label"], case["problem"]["n"]) for case in cases}


def test_after_kill_9_and_a_torn_line(qbench):
    script = "read n; [ $n = 3 ] && [ $HANG ] && touch $HANG && sleep 600; echo 0"
    qbench.env["HANG"] = "started"
    config = qbench.config(commands=[shell("it", script)], solvers=["bitmask", "it"], n=[2, 3], timeout=600)
    process = qbench.start(config, "--out", "out")
    wait_for((qbench.folder / "started").exists)
    for flag in ["--resume", "--force"]:
        assert "in use" in qbench.refuses(config, "--out", "out", flag)
    process.kill()
    process.wait()
    with open(qbench.folder / "out/journal.jsonl", "a") as journal:
        journal.write('{"type":"sample","ca')
    del qbench.env["HANG"]
    assert resume(qbench) == {("bitmask", 3), ("it", 3)}
    assert [(row["status"], bool(row["ratio"])) for row in qbench.rows()] == 4 * [("ok", True)]
    assert resume(qbench) == set()


def test_from_every_point_of_a_run(qbench):
    qbench.bench(solvers=["bitmask", "visited-2d"], n=[4, 5])
    lines = qbench.read("out/journal.jsonl").splitlines(keepends=True)
    qbench.write("out/journal.jsonl", lines[0][:50])
    assert len(resume(qbench)) == 4
    qbench.write("empty/journal.jsonl", "")
    assert "no run to resume" in qbench("config.yaml", "--out", "empty", "--resume").stderr
    for kept in range(1, len(lines) + 1):
        qbench.write("out/journal.jsonl", "".join(lines[:kept]).rstrip("\n"))
        resume(qbench)
        assert [(row["answer"], row["nodes"], bool(row["ratio"])) for row in qbench.rows()] == \
            2 * [("2", "16", True)] + 2 * [("10", "53", True)]


def test_only_what_changed_runs_again(qbench):
    library = shutil.copy(plugin("tunable"), qbench.folder / "lib.so")
    qbench.write("it.sh", "echo 2")
    settings = {"plugins": [{"file": "lib.so"}], "commands": [{"name": "it", "run": ["sh", "it.sh"]}],
                "solvers": ["bitmask", "repeats", "it"], "n": 4}
    qbench.bench(**settings)
    with open(library, "ab") as file:
        file.write(b"changed")
    assert resume(qbench) == {("bitmask", 4), ("repeats", 4)}
    qbench.write("it.sh", "echo 3")
    resume(qbench, code=1)
    assert qbench.rows()[2]["answer"] == "3"
    assert resume(qbench, "--solver", "bitmask") == set()
    assert resume(qbench, code=1) == set()
    assert ("repeats", 4) in resume(qbench, "--timeout", 7, code=1)


def test_files_within_words_and_folders_count(qbench):
    commands = [shell("script", "sh a.sh"), {"name": "folder", "run": ["sh", "-c", "cat $0/b", "b"]}]
    for answer, code in [("2", 0), ("3", 1)]:
        qbench.write("a.sh", f"echo {answer}")
        qbench.write("b/b", answer)
        qbench(qbench.config(commands=commands, solvers=["bitmask", "script", "folder"], n=4), "--out", "out",
               "--resume", code=code)
        assert [row["answer"] for row in qbench.rows()] == ["2", answer, answer]
    assert "another name" in qbench("run", "--solver", "bitmask", "--n", 4, "--out", "out", "--resume", code=2).stderr


def test_without_a_folder_the_newest_run_is_resumed(qbench):
    config = qbench.config(solvers="bitmask", n=4)
    qbench(config)
    qbench(config)
    qbench(config, "--resume")
    headers = [[record["type"] for record in qbench.journal(run)].count("header")
               for run in sorted(qbench.folder.glob("reports/config/*"))]
    assert headers == [1, 2]


@pytest.mark.parametrize("damage", ["garbage", '{"type":"sample","case":1,"round":7e72,"wall_ns":1}',
                                     '{"type":"sample","case":99}', '{"type":"sample","case":1,"wall_ns":"x"}'])
def test_the_records_before_damage_are_usable(qbench, damage):
    qbench.bench(solvers="bitmask", n=[4, 5])
    lines = qbench.read("out/journal.jsonl").splitlines()
    lines[4] = damage
    qbench.write("out/journal.jsonl", "\n".join(lines) + "\n")
    assert "journal.jsonl:5:" in qbench("report", "out", code=2).stderr
    assert [row["n"] for row in qbench.rows()] == ["4"]
    assert resume(qbench) == {("bitmask", 5)}
    [copy] = qbench.folder.glob("out/journal.jsonl.damaged*")
    assert copy.read_text().splitlines() == lines


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_journal_that_an_editor_saved(qbench, ending):
    qbench.bench(solvers="bitmask", n=[4, 5])
    before = qbench.rows()
    qbench.write("out/journal.jsonl", "\ufeff" + qbench.read("out/journal.jsonl").rstrip().replace("\n", ending))
    qbench("config.yaml", "--out", "out", "--resume")
    assert qbench.rows() == before


def test_a_newer_format_is_refused_by_name(qbench):
    qbench.bench(solvers="bitmask", n=4)
    newer = json.dumps({**qbench.journal()[0], "format_version": 99}) + "\n"
    qbench.write("out/journal.jsonl", newer)
    assert "format version 99" in qbench.refuses("report", "out")
    assert "format version 99" in qbench("config.yaml", "--out", "out", "--resume", code=2).stderr
    assert qbench.read("out/journal.jsonl") == newer


def test_a_full_disk_spoils_no_report(qbench):
    qbench.bench(solvers="bitmask", n="4..8")
    before = {path: path.read_bytes() for path in qbench.folder.glob("out/**/*.*")}
    def limit(size):
        return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    assert "free some space" in qbench.refuses("report", "out", preexec_fn=limit(100))
    assert {path: path.read_bytes() for path in qbench.folder.glob("out/**/*.*")} == before
    done = qbench("config.yaml", "--out", "out", "--force", "--repetitions", 20, code=2, preexec_fn=limit(12000))
    assert "free some space" in done.stderr
    resume(qbench, "--repetitions", 20)
    assert len(qbench.rows()) == 5


def test_a_journal_of_format_1_opens_whole(qbench):
    shutil.copytree(FIXTURES / "run-format-1", qbench.folder / "kept")
    expected = qbench.rows("kept")
    qbench("report", "kept")
    assert len(expected) > 10
    assert [{key: row[key] for key in expected[0]} for row in qbench.rows("kept")] == expected
    assert "FAIL" not in qbench("compare", "kept", "kept", code=125).stdout


def test_a_journal_of_source_files_from_before_the_roster_opens_whole(qbench):
    shutil.copytree(FIXTURES / "sources-format-1", qbench.folder / "kept")
    expected = qbench.rows("kept")
    qbench("report", "kept")
    assert {row["status"] for row in expected} == {"ok", "wrong"}
    assert [{key: row[key] for key in expected[0]} for row in qbench.rows("kept")] == expected
