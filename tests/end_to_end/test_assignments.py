"""Assignments: points, limits, feedback and regrading."""

import json
import shutil
import subprocess

import pytest

from driver import BUILD, ROOT, wait_for
from programs import CALL, COUNTERS, c_program, python

RIGHT = COUNTERS["a.py"]
HOMEWORK = """# Homework 3
name: homework
benchmarks:
  - {name: small, n: 4..6, points: 6}
  - name: large
    n: 7
    points: 2
    hidden: true
"""


def wrong_at(n):
    return python(f"print(count + 1000 * (n == {n}))")


def grade(qbench, *flags):
    qbench.last = qbench("grade", "class", "--out", "marks", *flags)
    return {name: row["score"] for name, row in qbench.marks().items()}


def test_the_student_and_the_teacher_see_the_same_points(qbench):
    qbench.write("hw.yaml", HOMEWORK)
    for name, text in {"right.py": RIGHT, "early.py": wrong_at(5), "late.py": wrong_at(7)}.items():
        qbench.write("class/" + name, text)
    assert grade(qbench, "--config", "hw.yaml") == {"early": "75", "late": "75", "right": "100"}
    assert qbench.marks()["early"]["points"] == "6"
    early, late = (qbench.read(f"marks/feedback/{name}.md") for name in ["early", "late"])
    for text in ["6 of 8 points", "Input: 5 on standard input", "1010", "Right answer: 10"]:
        assert text in early
    assert "hidden" in late and "N = 7" not in late and "1040" not in late
    assert " --" not in early.replace("| --", "")
    assert "6 of 8 points" in qbench("check", "class/early.py", "--config", "hw.yaml", code=1).stdout
    assert "8 of 8 points" in qbench("check", "class/right.py", "--config", "hw.yaml").stdout
    qbench("race", "class/right.py", "bitmask", "--config", "hw.yaml", "--repetitions", 1, "--out", "out")
    assert {(row["benchmark"], row["n"]) for row in qbench.rows()} == {
        ("small", "4"), ("small", "5"), ("small", "6"), ("large", "7")}


@pytest.mark.parametrize("saved", [
    b"\xef\xbb\xbf" + HOMEWORK.replace("\n", "\r\n").encode(), HOMEWORK.encode("utf-16"),
    HOMEWORK.replace("points: 6", 'Points: "6.0"').replace("true", "Yes").replace("4..6", "4-6").encode()],
    ids=["windows", "utf-16", "typed"])
def test_an_assignment_as_people_save_it(qbench, saved):
    qbench.write("hw.yaml", saved)
    qbench.write("a.py", wrong_at(7))
    assert "6 of 8 points" in qbench("check", "a.py", "--config", "hw.yaml", code=1).stdout


@pytest.mark.parametrize("old, new, message", [
    ("points: 6", "points: -6", "hw.yaml:4:"), ("    points: 2\n", "", "hw.yaml:5:")])
def test_bad_points_are_refused_with_their_line(qbench, old, new, message):
    qbench.write("hw.yaml", HOMEWORK.replace(old, new))
    qbench.write("a.py", RIGHT)
    error = qbench.refuses("check", "a.py", "--config", "hw.yaml")
    assert message in error and "points" in error


def test_a_language_gets_its_allowance(qbench):
    qbench.write("a.py", python("time.sleep(0.3); print(count)"))
    benchmarks = "benchmarks: [{n: 6, timeout: 0.2s}]\nstrict: true\n"
    qbench.write("hw.yaml", benchmarks)
    assert "timeout" in qbench("check", "a.py", "--config", "hw.yaml", code=1).stdout
    qbench.write("hw.yaml", benchmarks + "allowances: {python: {timeout: 2x + 9s}}")
    qbench("check", "a.py", "--config", "hw.yaml")


@pytest.mark.parametrize("old, new, reason", [
    ("", "", None),
    ("int n;", 'int n; printf("N? ");', "N?"),
    ("int n;", 'int n; if (!freopen("input.txt", "r", stdin)) return 1;', "input.txt"),
    ("printf(", "for (volatile int i = n; i == 14;); printf(", "timeout")], ids=["right", "prompt", "file", "slow"])
def test_the_judge_of_9663(qbench, old, new, reason):
    qbench.write("a.c", c_program(CALL).replace(old, new))
    done = qbench("check", "a.c", "--config", "baekjoon-9663", *["--timeout", "1s"] * (reason == "timeout"),
                  code=1 if reason else 0)
    assert (reason or "100 of 100") in done.stdout and "not the judge's" in done.stdout + done.stderr


def test_the_judge_of_3344(qbench):
    qbench("check", "constructive", "--config", "baekjoon-3344")
    qbench.write("a.py", "for row in range(int(input())): print(row + 1)")
    assert "0 of 100" in qbench("check", "a.py", "--config", "baekjoon-3344", code=1).stdout


def test_a_hang_costs_only_its_own_sizes_and_marks_do_not_depend_on_jobs(qbench):
    for name, condition in {"some": "n == 2 || n == 3", "all": "n", "none": "0"}.items():
        qbench.write(f"class/{name}.c", c_program(CALL).replace("printf(", f"while ({condition}) getchar(); printf("))
    sheets = []
    for jobs in 1, 3:
        assert grade(qbench, "--timeout", "0.3s", "--jobs", jobs, "--force") == {
            "some": "80", "all": "0", "none": "100"}
        assert sum(row["status"] == "timeout" for row in qbench.rows("marks") if row["solver"] == "all") <= 4
        sheets.append(qbench.read("marks/grades.csv"))
    assert sheets[0] == sheets[1]


def test_resuming_remembers_the_assignment_and_runs_only_what_is_new(qbench):
    for name, text in {"bo.py": wrong_at(6), "cy.py": RIGHT, "di.py": RIGHT}.items():
        qbench.write("class/" + name, text)
    assert grade(qbench, "--n", "4..7") == {"bo": "75", "cy": "100", "di": "100"}
    qbench.write("class/ann.py", RIGHT)
    (qbench.folder / "class/di.py").unlink()
    for name in "grades.csv", "feedback/bo.md":
        qbench.write("marks/" + name, qbench.read("marks/" + name) + "See me.\n")
    before = len(qbench.journal("marks"))
    done = qbench("grade", "--resume", "--out", "marks")
    assert {name: row["total"] for name, row in qbench.marks().items()} == dict.fromkeys(["ann", "bo", "cy", "di"], "4")
    header, *records = qbench.journal("marks")[before:]
    assert {header["plan"]["cases"][each["case"]]["label"] for each in records} == {"ann"}
    assert sorted(file.name for file in qbench.folder.glob("marks/feedback/*.md")) == [
        "ann.md", "bo.edited.md", "bo.md", "cy.md", "di.md"]
    for name in "grades.edited.csv", "feedback/bo.edited.md":
        assert "See me." in qbench.read("marks/" + name) and name in done.stderr


def test_a_killed_regrading_leaves_no_old_marks(qbench):
    qbench.write("class/a.py", python("time.sleep(60 * (n == 7)); print(count)"))
    grade(qbench, "--n", "6")
    process = qbench.start("grade", "class", "--out", "marks", "--n", "5, 7", "--force", "--timeout", 100)
    wait_for(lambda: any(len(each["plan"]["cases"]) == 2 for each in qbench.journal("marks")[:1]))
    process.kill()
    process.communicate()
    assert not (qbench.folder / "marks/grades.csv").exists()


def test_one_students_folder_has_their_name(qbench):
    qbench.write("class/ann/a.py", RIGHT)
    qbench("grade", "class/ann", "--out", "marks", "--n", 4, "--gradescope", "results.json")
    assert list(qbench.marks()) == ["ann"]


def test_a_table_in_a_data_file_is_flagged_for_the_staff_alone(qbench):
    qbench.write("class/t.json", "[0, 1, 0, 0, 2, 10, 4, 40, 92]")
    qbench.write("class/a.py", "import json, sys\nprint(json.load(open(sys.path[0] + '/t.json'))[int(input())])")
    grade(qbench, "--n", "4..8", "--gradescope", "new/results.json")
    results = json.loads(qbench.read("new/results.json"))
    assert "t.json:1" in results["tests"][-1]["output"] and "t.json" not in results["output"]
    assert results["leaderboard"] == []


def test_the_autograder_script(qbench):
    shutil.copy(ROOT / "configs/gradescope/run_autograder", qbench.folder)
    qbench.write("source/assignment.yaml", (ROOT / "configs/assignments/homework.yaml").read_text())
    (qbench.folder / "source/qbench").mkdir()
    (qbench.folder / "source/qbench/build").symlink_to(BUILD)
    (qbench.folder / "results").mkdir()
    qbench.write("submission/a.c", c_program(CALL + " + (n == 12)"))
    subprocess.run([qbench.folder / "run_autograder"], env=qbench.env, check=True)
    results = json.loads(qbench.read("results/results.json"))
    assert sum(test["score"] for test in results["tests"]) == 80
    assert [test["visibility"] for test in results["tests"]] == ["visible"] * 11 + ["after_published"]
    assert "14201" not in results["output"].replace(",", "")


def test_the_autograders_setup_builds_the_program_that_the_script_runs(qbench):
    shutil.copy(ROOT / "configs/gradescope/setup.sh", qbench.folder)
    for tool in "qbench/tools/setup", "bin/cmake":
        qbench.write(tool, '#!/bin/sh\necho "$@" >>calls').chmod(0o755)
    subprocess.run([qbench.folder / "setup.sh"], env={"PATH": f"{qbench.folder}/bin:/usr/bin:/bin"}, check=True)
    groups, configure, build = qbench.read("calls").splitlines()
    assert all(f"{group})" in (ROOT / "tools/setup").read_text() for group in groups.split())
    assert "-B qbench/build" in configure and build.endswith("--target qbench")
