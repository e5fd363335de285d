"""qbench new, and the ways of getting qbench into another project."""

import os
import re
import shutil
import subprocess
import time

import pytest

from driver import BUILD, ROOT

API_USER = """\
cmake_minimum_required(VERSION 3.22)
project(user C)
{get_qbench}
add_library(plain MODULE "{source}")
target_link_libraries(plain PRIVATE qbench::api)
"""


def run(*words, **options):
    return subprocess.run(list(map(str, words)), check=True, stdout=subprocess.PIPE, text=True,
                          **options).stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """An installed copy that has been moved."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def follow_new(qbench, name):
    printed = qbench("new", name, "--dir", "my project").stdout
    for line in printed.splitlines():
        if line.startswith("  "):
            run("sh", "-c", line + " --n 8", cwd=qbench.folder)
    [out] = qbench.folder.glob("reports/*/*")
    assert {(row["solver"], row["status"]) for row in qbench.rows(out)} == {("bitmask", "ok"), (name, "ok")}


def test_new_from_the_build_tree(qbench):
    follow_new(qbench, "여왕")


def test_new_from_an_installed_copy(qbench, installed):
    qbench.program = installed / "bin/qbench"
    follow_new(qbench, "my-solver")
    source = qbench.read("my project/solver.cpp")
    qbench.write("my project/solver.cpp", source.replace("return 1;", "return 2;"))
    assert "counted 184" in qbench("my project/race.yaml", "--n", 8, code=1).stdout


def test_the_cmake_project_takes_several_files_and_can_go_stale(qbench, installed):
    qbench.program = installed / "bin/qbench"
    qbench("new", "mine")
    source = qbench.read("mine/solver.cpp")
    qbench.write("mine/old.cpp", source)
    qbench.write("mine/solver.cpp", '#include "one.hpp"\n' + source.replace("return 1;", "return one();"))
    qbench.write("mine/one.hpp", "unsigned one();")
    helper = qbench.write("mine/one.cpp", "unsigned one() { return 1; }")
    run("cmake", "-S", "mine", "-B", "mine/build", cwd=qbench.folder)
    run("cmake", "--build", "mine/build", cwd=qbench.folder)
    assert str(installed) in qbench.read("mine/build/CMakeCache.txt")
    count = ["count", 8, "--plugin", "mine/build/libmine.so", "--solver", "mine"]
    later = (time.time() + 9,) * 2
    os.utime(qbench.folder / "mine/old.cpp", later)
    assert (qbench(*count).stdout, qbench(*count).stderr) == ("92\n", "")
    os.utime(helper, later)
    assert "older than its source (mine/one.cpp)" in qbench(*count).stderr


def test_new_overwrites_nothing(qbench):
    qbench.write("mine/solver.cpp", "precious")
    assert "not empty" in qbench.refuses("new", "mine")
    assert "--dir" in qbench.refuses("new", "../escape")
    assert qbench.read("mine/solver.cpp") == "precious"


def test_a_c_plugin_through_pkg_config(qbench, installed):
    [description] = installed.rglob("qbench.pc")
    flags = run("pkg-config", "--cflags", "qbench",
                env={**os.environ, "PKG_CONFIG_PATH": str(description.parent)}).split()
    run("cc", "-std=c99", "-Wall", "-Werror", "-shared", "-fPIC", *flags,
        installed / "share/qbench/configs/examples/plugin.c", "-o", qbench.folder / "libplain.so")
    qbench.program = installed / "bin/qbench"
    assert qbench("count", 8, "--plugin", "libplain.so", "--solver", "plain").stdout == "92\n"


def build_user(qbench, get_qbench, *flags):
    qbench.write("user/CMakeLists.txt",
                 API_USER.format(get_qbench=get_qbench, source=ROOT / "configs/examples/plugin.c"))
    run("cmake", "-S", "user", "-B", "user/build", *flags, cwd=qbench.folder)
    run("cmake", "--build", "user/build", cwd=qbench.folder)
    assert "ok" in qbench("check", "--plugin", "user/build/libplain.so", "--n", 8).stdout


def test_find_package(qbench, installed):
    build_user(qbench, "find_package(qbench 0.1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={installed}")


def test_fetch_content_needs_none_of_the_harness_libraries(qbench):
    origin = qbench.folder / "origin"
    shutil.copytree(ROOT / "solvers", origin / "solvers")
    shutil.copy(ROOT / "CMakeLists.txt", origin)
    for words in [["init"], ["add", "."], ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "."]]:
        run("git", *words, cwd=origin)
    commit = run("git", "rev-parse", "HEAD", cwd=origin).strip()
    build_user(qbench, f"include(FetchContent)\nFetchContent_Declare(qbench GIT_REPOSITORY file://{origin} "
                       f"GIT_TAG {commit})\nFetchContent_MakeAvailable(qbench)")


def test_the_deb(qbench):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", qbench.folder / "packages")
    [package] = (qbench.folder / "packages").glob(f"qbench_{qbench('--version').stdout.split()[1].split('+')[0]}_*.deb")
    is_debians = bool(re.search(r"=> (/usr)?/lib/\S*libyaml-cpp", run("ldd", qbench.program)))
    assert ("libyaml-cpp" in run("dpkg-deb", "--field", package, "Depends")) == is_debians
    run("dpkg-deb", "--extract", package, qbench.folder / "root")
    qbench.program = qbench.folder / "root/usr/bin/qbench"
    qbench("quick", "--repetitions", 1, "--out", "out")
    assert "ok" in {row["status"] for row in qbench.rows()}
    qbench("new", "mine")
    assert str(BUILD) not in qbench.read("mine/CMakeLists.txt") + qbench.read("mine/race.yaml")
    for file in ["qbench/qbench.schema.json", "man/man1/qbench-run.1", "bash-completion/completions/qbench",
                 "zsh/vendor-completions/_qbench"]:
        assert (qbench.folder / "root/usr/share" / file).is_file()
