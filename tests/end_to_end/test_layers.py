"""Dependencies run one way. The compiler sees every header, so only this can tell."""

import re
import subprocess

from driver import BUILD, ROOT


def included(folder):
    return {name for path in folder.rglob("*.[ch]*") for name in re.findall(r'#include [<"](\w+)/', path.read_text())}


def test_a_folder_of_the_harness_includes_only_those_before_it_in_the_manual():
    table = (ROOT / "docs/architecture.md").read_text().split("| Folder |")[1].split("\n\n")[0]
    layers = re.findall(r"^\| `(\w+)`", table, re.MULTILINE)
    assert set(layers) == {path.name for path in (ROOT / "harness").iterdir() if path.is_dir()}
    for position, folder in enumerate(layers):
        assert not included(ROOT / "harness" / folder) & set(layers[position + 1:]), folder


def test_no_solver_includes_the_harness_and_its_references():
    assert not included(ROOT / "solvers") & {path.name for path in (ROOT / "harness").iterdir()}


def test_the_reader_links_nothing_that_knows_the_counts():
    def symbols(flag, *libraries):
        listing = subprocess.run(["nm", "-C", flag, *(BUILD / f"harness/libqbench_{each}.a" for each in libraries)],
                                 capture_output=True, text=True, check=True).stdout
        return set(re.findall(r" [TUW] (qb::.*)", listing))

    reachable = symbols("--defined-only", "base", "reader")
    assert symbols("--undefined-only", "base", "reader") <= reachable
    assert not any("reference_for" in each for each in reachable)
    assert any("reference_for" in each for each in symbols("--defined-only", "harness"))


def test_the_plumbing_knows_nothing_of_queens():
    for folder in ["process", "document"]:
        assert included(ROOT / "harness" / folder) & {path.name for path in (ROOT / "harness").iterdir()} <= {
            folder, "util"}


def test_only_grading_knows_of_students():
    def speaks_of_them(path):
        return re.search(r"(?i)student(?!_tails|_factor|'s interval|'s distribution)|roster|#include \"grade/",
                         path.read_text())

    files = [path.relative_to(ROOT / "harness") for path in (ROOT / "harness").rglob("*.[ch]pp")
             if speaks_of_them(path)]
    # A config passes the entries with that key on unread.
    assert {str(path) for path in files if path.parts[0] != "grade"} == {"cli/grade.cpp", "config/solver_entries.cpp"}
