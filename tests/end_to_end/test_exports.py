"""Classes as course systems export them, and archives that cannot be trusted."""

import io
import tarfile
import zipfile

import pytest

from programs import COUNTERS, SEARCH, python

RIGHT = COUNTERS["a.py"]
WRONG = python("print(count + 1)")
MAIN = "from search import *\nprint(len(list(solutions(int(input())))))"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def tarred(name, text):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(text)
        archive.addfile(entry, io.BytesIO(text.encode()))
    return content.getvalue()


def marks_of(qbench, files, form="folder"):
    if form == "folder":
        for name, text in files.items():
            qbench.write("class/" + name, text)
    else:
        prefix = "Homework 3/" if form == "zip of a folder" else ""
        qbench.write("class.zip", zipped({prefix + name: text for name, text in files.items()}))
    qbench("grade", "class" if form == "folder" else "class.zip", "--out", "marks", "--n", "4..6")
    return qbench.marks()


EXPORTS = {
    "canvas": ({"ann_1_10_main.py": MAIN, "ann_1_11_search.py": WRONG, "ann_1_12_search-1.py": SEARCH,
                "bo_LATE_2_13_work.zip": zipped({"hw/a.py": RIGHT}), "bo_LATE_2_14_report.pdf": "",
                "bo_3_15_a.tar.gz": tarred("a.py", RIGHT)},
               {"ann": ("1", ""), "bo (2)": ("2", "yes"), "bo (3)": ("3", "")}),
    "canvas groups": ({"group_1_1001_50001_main.py": MAIN, "group_1_1001_50002_search.py": SEARCH,
                       "LATE_anon_x7Kq2_50003_a.py": RIGHT, "cy_1003_50004_hw-1.py": RIGHT},
                      {"group_1": ("1001", ""), "anon_x7Kq2": ("x7Kq2", "yes"), "cy": ("1003", "")}),
    "brightspace": ({"11-5 - Ann Abel - Oct 9, 2026 1022 AM - a.py": WRONG, "index.html": "",
                     "11-5 - Ann Abel - Oct 10, 2026 905 AM - a.py": WRONG,
                     "11-5 - Ann Abel - Oct 10, 2026 105 PM - a.py": RIGHT,
                     "12-5 - Bo - Oct 10, 2026 1130 AM - a.py": RIGHT},
                    {"Ann Abel": ("11", ""), "Bo": ("12", "")}),
    "plain": ({"hw1_2026_001_ann.py": RIGHT, "hw1_2026_002_bob.py": RIGHT},
              {"hw1_2026_001_ann": ("", ""), "hw1_2026_002_bob": ("", "")}),
    "one canvas group": ({"a_team_1001_50001_main.py": MAIN, "a_team_1001_50002_search.py": SEARCH},
                         {"a_team": ("1001", "")}),
    "plain with one id": ({"hw_101_2026_a.py": RIGHT, "hw_101_2026_b.py": RIGHT},
                          {"hw_101_2026_a": ("", ""), "hw_101_2026_b": ("", "")}),
    "moodle": ({"Zoë Roe_7_assignsubmission_file_/a.py": RIGHT,
                "Zoë Roe_7_assignsubmission_onlinetext_/onlinetext.html": "",
                "김하나_8_assignsubmission_file_main.py": MAIN, "김하나_8_assignsubmission_file_search.py": SEARCH},
               {"Zoë Roe": ("7", ""), "김하나": ("8", "")}),
    "blackboard": ({"Lab 4_aa1_attempt_2026-03-01-10-00-00_old.py": WRONG,
                    "Lab 4_aa1_attempt_2026-03-02-10-00-00_new.py": RIGHT,
                    "Lab 4_aa1_attempt_2026-03-02-10-00-00.txt": "Name: Ann (aa1)\r\n",
                    "Lab 4_bb2_attempt_2026-03-02-10-00-00_a.py": RIGHT},
                   {"Ann": ("aa1", ""), "bb2": ("bb2", "")}),
    "gradescope": ({"submission_11/a.py": RIGHT, "submission_12/a.py": RIGHT,
                    "submission_metadata.yml": "submission_11:\n  :submitters:\n  - {':name': Ann, ':sid': '5'}\n"
                                               "  - {':name': Bo, ':sid': '6'}\n"},
                   {"Ann": ("5", ""), "Bo": ("6", ""), "submission_12": ("12", "")}),
}


@pytest.mark.parametrize("form", ["folder", "zip", "zip of a folder"])
@pytest.mark.parametrize("system", EXPORTS)
def test_each_student_has_one_row(qbench, system, form):
    files, expected = EXPORTS[system]
    rows = marks_of(qbench, files, form)
    assert {name: (row["id"], row["late"]) for name, row in rows.items()} == expected
    assert {row["score"] for row in rows.values()} == {"100"}


@pytest.mark.parametrize("form", ["folder", "zip"])
def test_a_bad_archive_affects_no_one_else(qbench, form):
    encrypted = bytearray(zipped({"a.py": RIGHT}))
    encrypted[6] |= 1
    encrypted[encrypted.index(b"PK\1\2") + 8] |= 1
    bad = {"damaged": zipped({"a.py": RIGHT})[:60], "encrypted": bytes(encrypted),
           "too large": zipped({"a.py": RIGHT, "zeros": bytes(257 << 20)}),
           "leaves its folder": zipped({"../../../escaped.py": RIGHT})}
    rows = marks_of(qbench, {"right.py": RIGHT, **{cause + ".zip": each for cause, each in bad.items()}}, form)
    assert rows.pop("right")["score"] == "100" and set(rows) == set(bad)
    for cause, row in rows.items():
        assert row["score"] == "" and cause in row["feedback"].split("the archive")[1]
    assert not list(qbench.folder.rglob("escaped.py"))


def test_a_damaged_class_is_refused(qbench):
    qbench.write("class.zip", zipped({"a.py": RIGHT})[:60])
    assert "damaged" in qbench.refuses("grade", "class.zip")


def test_odd_folders_are_students_like_any_other(qbench):
    long = "n" * 230
    rows = marks_of(qbench, {"journal/a.py": RIGHT, "journal/journal.jsonl": '{"type":"header"}',
                             "deep/" + "d/" * 20 + "a.py": RIGHT, long + "a.py": RIGHT, long + "b.py": WRONG})
    assert {name: row["score"] for name, row in rows.items()} == {
        "journal": "100", "deep": "100", long + "a": "100", long + "b": "0"}
    assert len(list(qbench.folder.glob("marks/feedback/*.md"))) == 4


def test_names_that_only_look_like_canvas_merge_nobody(qbench):
    rows = marks_of(qbench, {"cs1_2026_1001_a.py": WRONG, "cs1_2026_1002_a.py": RIGHT})
    assert [row["score"] for row in rows.values()] == ["0", "100"]


def test_an_archive_beside_a_source_is_not_ignored(qbench):
    rows = marks_of(qbench, {"copy/a.py": RIGHT, "copy/a.zip": zipped({"a.py": RIGHT}), "copy/data.gz": "",
                             "other/scrap.py": "print(1)", "other/work.zip": zipped({"a.py": RIGHT})})
    assert [row["score"] for row in rows.values()] == ["100", "100"]


def test_an_export_is_found_in_its_folder(qbench):
    assert list(marks_of(qbench, {"hw/all/ann_1_10_a.py": RIGHT, "hw/all/bo_2_11_a.py": RIGHT})) == ["ann", "bo"]


def test_every_file_is_accounted_for_and_a_flag_overrules_the_guess(qbench):
    marks_of(qbench, {**EXPORTS["brightspace"][0], "README.md": ""})
    report = qbench.read("marks/report.md")
    assert "from Brightspace, with 2 students in 6 files" in report
    assert all(name in report for name in ("index.html", "README.md", "Oct 9, 2026", "905 AM"))
    qbench("grade", "class", "--export", "plain", "--n", 4, "--out", "marks", "--force")
    assert len(qbench.marks()) == 4
    assert "canvas" in qbench.refuses("grade", "class", "--export", "canvs")


def test_two_numbered_files_are_both_kept(qbench):
    marks = marks_of(qbench, {"ann_1_10_hw3-1.py": RIGHT, "ann_1_11_hw3-2.py": WRONG})
    assert "2 main programs" in marks["ann"]["feedback"]
    qbench.write("a.yaml", "sources: [{student: ann, file: hw3-1.py}]")
    qbench("grade", "--resume", "--config", "a.yaml", "--out", "marks")
    assert qbench.marks()["ann"]["score"] == "100"


def test_zips_of_other_packers(qbench):
    name = "김하나".encode("cp949")
    content = zipped({"/": "", "NNNNNN\\main.py": MAIN, "NNNNNN\\search.py": SEARCH, "bo/a.py": WRONG})
    qbench.write("class.zip", content.replace(b"NNNNNN", name))
    qbench("grade", "class.zip", "--out", "marks", "--n", "4..6", "--encoding", "cp949")
    assert {name: row["score"] for name, row in qbench.marks().items()} == {"김하나": "100", "bo": "0"}


def test_names_that_differ_only_in_case(qbench):
    marks_of(qbench, {"Änn.py": RIGHT, "änn.py": WRONG})
    assert len({file.name.lower() for file in qbench.folder.glob("marks/feedback/*.md")}) == 2
