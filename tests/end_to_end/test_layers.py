"""Dependencies run one way. The compiler sees every header, so only this can tell."""

import re

from driver import ROOT


def included(folder):
    return {name for path in folder.rglob("*.[ch]*") for name in re.findall(r'#include [<"](\w+)/', path.read_text())}


def test_a_folder_of_the_harness_includes_only_what_its_target_uses():
    allowed = {}
    for folder, rest in re.findall(r"^qbench_add_layer\((\w+)([^)]*)\)", (ROOT / "harness/CMakeLists.txt").read_text(), re.M):
        direct = rest.split("LIBRARIES")[0].split()[1:]
        allowed[folder] = {folder}.union(*(allowed[name] for name in direct))
    allowed["mpi"] = allowed["cli"] | {"mpi"}
    assert allowed.keys() == {path.name for path in (ROOT / "harness").iterdir() if path.is_dir()}
    for folder, names in allowed.items():
        assert included(ROOT / "harness" / folder) & allowed.keys() <= names, folder


def test_no_solver_includes_the_harness_and_its_references():
    assert not included(ROOT / "solvers") & {path.name for path in (ROOT / "harness").iterdir()}
