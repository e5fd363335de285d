"""No student, mark or hidden test is lost."""

import json
import os
import random
import shutil
import time

import pytest

from driver import BUILD, ROOT, SANITIZED, wait_for
from programs import CALL, c_program, python

SCORES = {CALL: "100", CALL + " + (n == 6)": "50", CALL + " + 1": "0"}
ASSIGNMENT = "name: hw\nbenchmarks: [{name: all, n: 5..6, points: 10}]\n"
HIDDEN = """name: hw
benchmarks: [{name: open, n: 4..6, points: 100}, {name: secret, n: 9, points: 50, hidden: true}]"""


def scores(qbench):
    return {name: row["score"] for name, row in qbench.marks().items()}


def regrade(qbench, folder):
    return qbench("grade", folder, "--config", "hw.yaml", "--out", "marks", "--resume").stdout


@pytest.mark.parametrize("seed", range(3))
def test_every_student_ever_graded_has_the_right_row(qbench, seed):
    chance = random.Random(seed)
    earned, set_by_teacher = {}, {}
    qbench.write("hw.yaml", ASSIGNMENT)
    for step in range(8):
        action = chance.choice(["add", "change", "override", "kill"]) if earned else "add"
        folder = f"week{step}"
        names = {f"s{step}"} if action == "add" else set(chance.sample(sorted(earned), 1))
        for name in names | ({f"t{step}"} if action == "kill" else set()):
            answer = chance.choice(sorted(SCORES))
            qbench.write(f"{folder}/{name}.c", c_program(answer))
            earned[name] = SCORES[answer]
        if action == "override":
            set_by_teacher[chance.choice(sorted(earned))] = chance.randrange(11)
            entries = [{"student": name, "points": points} for name, points in set_by_teacher.items()]
            qbench.write("hw.yaml", f"{ASSIGNMENT}sources: {json.dumps(entries)}")
        if action == "kill":
            process = qbench.start("grade", folder, "--config", "hw.yaml", "--out", "marks", "--resume")
            time.sleep(chance.random() / 2)
            process.kill()
            process.communicate()
            assert qbench.survivors(within=5) == []
        regrade(qbench, folder)
        assert scores(qbench) == {**earned, **{name: str(10 * points) for name, points in set_by_teacher.items()}}
        assert {row["solver"] for row in qbench.rows("marks")} == set(earned)
        assert all(f"Score: {score}." in qbench.read(f"marks/feedback/{name}.md")
                   for name, score in scores(qbench).items())
        assert list(qbench.folder.glob("qbench-*.scratch")) == []


def test_late_work_is_added_and_only_force_starts_anew(qbench):
    qbench.write("hw.yaml", ASSIGNMENT)
    qbench.write("class/ann_1_10_a.c", c_program(CALL))
    qbench.write("late/ann_2_11_a.c", c_program("7"))
    regrade(qbench, "class")
    assert "marks of 1 student are kept" in regrade(qbench, "late")
    assert scores(qbench) == {"ann": "100", "ann (2)": "0"}
    qbench.write("hw.yaml", ASSIGNMENT.replace("5..6", "4..7"))
    regrade(qbench, "late")
    assert [row["total"] for row in qbench.marks().values()] == ["2", "4"]
    qbench("grade", "late", "--out", "marks", "--force")
    assert scores(qbench) == {"ann": "0"}


@pytest.mark.parametrize("fixture", ["class-format-1", "class-without-a-roster"])
def test_a_class_of_an_earlier_release_keeps_its_marks(qbench, fixture):
    shutil.copytree(ROOT / "tests/fixtures" / fixture, qbench.folder / "marks")
    qbench.write("late/cy.c", c_program(CALL))
    qbench("grade", "late", "--out", "marks", "--resume")
    assert scores(qbench) == {"ann": "100", "bo": "50", "cy": "100"}


def test_no_mark_falls_in_silence(qbench):
    qbench.write("hw.yaml", ASSIGNMENT)
    for name, answer in {"class/ann.c": CALL, "class/bo.c": CALL, "late/ann.pdf": "", "late/bo.c": "7"}.items():
        qbench.write(name, c_program(answer))
    regrade(qbench, "class")
    qbench.write("hw.yaml", ASSIGNMENT.replace("points", "hidden: true, points"))
    said = qbench("grade", "late", "--resume", "--out", "marks").stderr
    assert "ann keeps the earlier mark" in said and "bo fell from 100 to 0" in said
    assert scores(qbench) == {"ann": "100", "bo": "0"} and "N = 5" not in qbench.read("marks/feedback/ann.md")


def test_the_teachers_decisions_last(qbench):
    qbench.write("class/Ann Abel.c", c_program(CALL + " + (n == 6)"))
    qbench.write("class/bo.pas", "")
    qbench.write("hw.yaml", ASSIGNMENT)
    regrade(qbench, "class")
    qbench.write("marks/grades.csv", qbench.read("marks/grades.csv").replace(",50,", ",90,"))
    assert "{student: NAME, points" in qbench("grade", "--resume", "--out", "marks").stderr
    qbench.write("hw.yaml", ASSIGNMENT + "sources: [{student: Ann Abel, points: 9, comment: '=Nearly *right*'}, "
                                         "{student: bo, points: 2.5}]")
    regrade(qbench, "class")
    assert [(row["score"], row["points"], row["qbench_points"]) for row in qbench.marks().values()] == [
        ("90", "9", "5"), ("25", "2.5", "")]
    feedback = qbench.read("marks/feedback/Ann Abel.html")
    assert "where qbench gave 5 points" in feedback and "=Nearly *right*" in feedback


@pytest.mark.parametrize("config, message", [
    (ASSIGNMENT + "sources: [{student: Ann Able, points: 1}]", "did you mean 'Ann Abel'"),
    (ASSIGNMENT + "sources: [{student: Ann Abel, points: 11}]", "from 0 to 10"),
    (ASSIGNMENT + "sources: [{student: Ann Abel, name: Ann}]", "'name'"),
    (ASSIGNMENT + "sources: [{file: class/Ann Abel.c, points: 1}]", "'points'"),
    ("# to do\n", "is empty"),
])
def test_what_would_have_no_effect_is_refused(qbench, config, message):
    qbench.write("class/Ann Abel.c", c_program(CALL))
    assert message in qbench.refuses("grade", "class", "--config", qbench.write("hw.yaml", config))


def gradescope(qbench, program, name="a.c"):
    shutil.rmtree(qbench.folder / "work", ignore_errors=True)
    qbench.write("work/" + name, program)
    qbench("grade", "work", "--config", "hw.yaml", "--gradescope", "results.json", "--out", "marks", "--force")
    return json.loads(qbench.read("results.json"))


def test_an_earlier_mark_is_never_sent_to_gradescope_for_new_work(qbench):
    qbench.write("hw.yaml", HIDDEN)
    gradescope(qbench, c_program(CALL))
    (qbench.folder / "work/a.c").rename(qbench.folder / "work/a.pdf")
    assert "--force" in qbench("grade", "--out", "marks", "--resume", code=2).stderr


def test_nothing_that_a_student_sees_depends_on_a_hidden_group(qbench):
    qbench.write("hw.yaml", HIDDEN)
    right, wrong = [gradescope(qbench, c_program(answer)) for answer in (CALL, CALL + " + (n == 9)")]
    assert (right["score"], wrong["score"], right["tests"][0]["score"]) == (150, 100, 33.33)
    for results in right, wrong:
        assert "Score: 100. work/a.c has 100 of 100" in results["output"] and "secret" not in results["output"]
        assert len(results["leaderboard"]) == 1
    out = qbench("check", "work/a.c", "--config", "hw.yaml", code=1).stdout
    assert "0 of 50" in out and "N = 9" not in out and "353" not in out and "would not pass" in out


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can run a submission as another user")
@pytest.mark.skipif(SANITIZED, reason="a sanitized library cannot be preloaded into Python")
def test_without_namespaces_a_submission_cannot_read_the_assignment(qbench):
    qbench.env.update(LD_PRELOAD=str(next(BUILD.glob("**/*no_namespaces.so"))), TMPDIR="/tmp", PATH="/usr/bin:/bin")
    assignment = qbench.folder.parent.parent.parent / f"hw-{qbench.mark}.yaml"
    assignment.write_text(HIDDEN)
    try:
        assignment.chmod(0o644)
        (qbench.folder / "hw.yaml").symlink_to(assignment)
        results = gradescope(qbench, python(f"open({str(assignment)!r}); print(count)"), "a.py")
        assert results["score"] == 0 and "PermissionError" in results["output"]
        assert "may write only there" not in results["output"] and assignment.stat().st_mode & 0o777 == 0o644
    finally:
        assignment.unlink()


def test_the_next_run_removes_what_a_killed_one_left(qbench):
    qbench.write("class/ann.py", "input()\nwhile True: pass")
    process = qbench.start("grade", "class", "--out", "marks")
    wait_for(lambda: list(qbench.folder.glob("qbench-*.scratch/*/ann.py")))
    process.kill()
    process.communicate()
    assert qbench.survivors(within=5) == [] and list(qbench.folder.glob("qbench-*.scratch"))
    qbench.refuses("grade", "absent")
    assert list(qbench.folder.glob("qbench-*.scratch")) == []


def test_the_limits_are_those_of_the_students_language(qbench):
    qbench.write("hw.yaml", "allowances: {c: {timeout: 2x + 1s}}\nbenchmarks: [{n: 6, timeout: 3s}]")
    out = " ".join(qbench("check", qbench.write("a.c", c_program(CALL)), "--config", "hw.yaml").stdout.split())
    assert "It would pass. It came nearest to the time limit at N = 6" in out and out.count("7 s") == 2


def test_one_size_is_no_evidence_for_a_hint(qbench):
    assert "hint" not in qbench("check", qbench.write("a.c", c_program(CALL + " + (n == 1)")), code=1).stdout


def test_the_table_names_the_size_of_a_crash(qbench):
    qbench.write("class/ann.c", c_program(CALL))
    qbench.write("class/bo.c", c_program(CALL).replace("printf", "if (n == 2) return 3; printf"))
    qbench("grade", "class", "--n", "1..11", "--out", "marks")
    assert "| bo | **crashed** |" not in qbench.read("marks/report.md")
