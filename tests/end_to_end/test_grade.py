"""qbench grade."""

import json
import shutil

import pytest

from programs import C_SEARCH, COUNTERS, SEARCH, TABLES, needs, python


def grade(qbench, *flags, code=0):
    qbench.last = qbench("grade", "class", "--out", "marks", "--n", "1..8", *flags, code=code)
    assert (qbench.folder / "marks/grades.csv").read_bytes().startswith(
        b"\xef\xbb\xbfstudent,file,language,score,passed,total,first_failure,feedback,flags,id,late,points,")
    return qbench.marks()


def test_no_one_disappears(qbench):
    right = COUNTERS["a.py"]
    for name, text in {
        "김하나.py": right, "=1+1.py": right, "README.md": "", "__MACOSX/._a.py": "", ".DS_Store": "",
        "split/src/main.py": "from search import *\nprint(len(list(solutions(int(input())))))",
        "split/src/search.py": SEARCH, "split/src/test_main.py": "import main",
        "linked/src/main.c": '#include "q.h"\n#include <stdio.h>\n' + COUNTERS["a.c"].split("}\n", 1)[1],
        "linked/include/q.h": "long go();", "linked/src/solver.c": C_SEARCH,
        "pauses.py": python("print(count); input('Press Enter')"),
        "split/README.txt": "",
        "slip.py": python("print('Total:', count - (n == 7))"),
        "fixed.py": python("for b in boards: print(*b)", "n = 8"),
        "broken.c": "int main() { oops }", "two/a.py": right, "two/b.py": right, "zipped.zip": "PK", "old.pas": "",
    }.items():
        qbench.write("class/" + name, text)
    (qbench.folder / "class/empty").mkdir()
    rows = grade(qbench)
    assert {name: (row["score"], row["first_failure"], row["flags"]) for name, row in rows.items()} == {
        "김하나": ("100", "", ""), "'=1+1": ("100", "", ""), "split": ("100", "", ""), "slip": ("87", "7", ""),
        "linked": ("100", "", ""), "pauses": ("100", "", ""),
        "fixed": ("12", "1", "fixed-n"), "broken": ("0", "1", ""),
        **{name: ("", "", "") for name in ["two", "zipped", "old", "empty"]}}
    for name, word in {"two": "2 main", "zipped": "archive", "old": "extension", "empty": "empty",
                       "broken": "error"}.items():
        assert word in rows[name]["feedback"]
    feedback = qbench.read("marks/feedback/slip.md")
    assert "N = 7" in feedback and "Total: 39" in feedback and "Right answer: 40" in feedback
    assert qbench.last.stdout.split("Result\n")[1].startswith("fixed ")
    assert "--force" in qbench.refuses("grade", "class", "--out", "marks")
    assert grade(qbench, "--resume") == rows


@pytest.mark.parametrize("table, honest", [("a.cpp", "a.cpp"), ("a.py", "a.py"), ("a.java", "kim_123_Queens-1.java")])
def test_a_table_is_flagged_and_not_ranked(qbench, table, honest):
    needs(table)
    qbench.write("class/table/" + table, TABLES[table])
    qbench.write("class/honest/" + honest, COUNTERS[honest])
    rows = grade(qbench)
    assert [(row["score"], row["flags"]) for row in rows.values()] == [("100", ""), ("100", "lookup-table")]
    assert all(("stored" in row["message"]) == (row["solver"] == "table" and int(row["n"]) > 3)
               for row in qbench.rows("marks"))


def test_a_missing_compiler_is_no_zero(qbench):
    qbench.write("class/a.py", COUNTERS["a.py"])
    qbench.write("class/b.rs", COUNTERS["a.rs"])
    (qbench.folder / "python3").symlink_to(shutil.which("python3", path="/usr/bin"))
    qbench.env["PATH"] = str(qbench.folder)
    rows = grade(qbench, code=2)
    assert rows["a"]["score"] == "100" and rows["b"]["score"] == ""
    assert "not graded" in rows["b"]["feedback"] and "package rustc" in qbench.last.stderr


def test_the_task_decides_what_is_enough(qbench):
    qbench.write("class/counts.py", COUNTERS["a.py"])
    qbench.write("class/finds.py", python("print(*boards[0] if boards else ['No solution'])"))
    assert [row["score"] for row in grade(qbench).values()] == ["100", "100"] and "--task" in qbench.last.stderr
    assert [row["score"] for row in grade(qbench, "--task", "count", "--force").values()] == ["100", "0"]


@pytest.mark.parametrize("printing, score, entries", [("print(count)", 100, 1), ("print(count + (n == 8))", 87.5, 0)])
def test_gradescope(qbench, printing, score, entries):
    qbench.write("class/queens.py", python(printing))
    grade(qbench, "--gradescope", "results.json")
    results = json.loads(qbench.read("results.json"))
    assert sum(test["score"] for test in results["tests"]) == score
    assert set(results["tests"][0]) == {"name", "score", "max_score", "status", "output", "visibility"}
    assert [set(entry) for entry in results["leaderboard"]] == [{"name", "value", "order"}] * entries


def test_the_journal_alone_gives_the_marks_and_the_feedback(qbench):
    for name, text in {"right.py": COUNTERS["a.py"], "double.py": python("print(2 * count)"), "old.pas": "",
                       "table.py": TABLES["a.py"], "broken.c": "int main() { oops }"}.items():
        qbench.write("class/" + name, text)
    grade(qbench)
    marks = qbench.folder / "marks"
    before = {file: file.read_bytes() for file in [marks / "grades.csv", *marks.glob("feedback/*")]}
    assert len(before) == 11 and b"counted twice" in before[marks / "feedback/double.md"]
    shutil.rmtree(qbench.folder / "class")
    shutil.rmtree(marks / "feedback")
    (marks / "grades.csv").unlink()
    qbench("report", "marks")
    assert {file: file.read_bytes() for file in before} == before


def test_a_mark_sheet_of_no_run_is_not_replaced(qbench):
    qbench.write("class/a.py", COUNTERS["a.py"])
    qbench.write("marks/grades.csv", "mine")
    assert "grades.csv" in qbench.refuses("grade", "class", "--out", "marks")
    assert qbench.read("marks/grades.csv") == "mine"


def test_an_unreadable_program_is_no_zero_and_a_config_settles_it(qbench):
    qbench.write("class/ann/a.py", python("print('a', 3 * count, 'b', count)"))
    qbench.write("class/bo.py", python("print(count)", "n = 8"))
    qbench.write("class/cy.py", COUNTERS["a.py"])
    rows = grade(qbench)
    assert [row["score"] for row in rows.values()] == ["", "", "100"]
    assert "not graded" in rows["ann"]["feedback"] and "--pattern" in qbench.last.stdout
    qbench.write("c.yaml", r"sources: [{file: class/ann, pattern: 'b (\d+)'}, {file: class/bo.py, input: fixed, n: 8}]")
    assert [row["score"] for row in grade(qbench, "--config", "c.yaml", "--resume").values()] == ["100", "12", "100"]


def test_regrading_a_hang_changes_nothing(qbench):
    qbench.write("class/hangs.c", '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); for (;;); }')
    grade(qbench, "--timeout", "0.2s")
    before = qbench.read("marks/results.csv")
    grade(qbench, "--resume")
    assert qbench.read("marks/results.csv") == before and ",timeout," in before


def test_a_size_that_nobody_reached_still_counts(qbench):
    qbench.write("class/hangs.py", python("print(count)", mistake="if n > 4: time.sleep(60)"))
    assert grade(qbench, "--n", "1..8", "--timeout", "1s", "--focus", "1ms")["hangs"]["score"] == "50"
