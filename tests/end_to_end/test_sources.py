"""Source files as solvers: languages, ways of taking N, race, and hints."""

import json
import os
import subprocess

import pytest

from driver import PROGRAM, ROOT, plugin
from programs import CALL, COUNTERS, FUNCTIONS, c_program, java_program, needs, python

QUICK = ["--repetitions", 1, "--min-time", 0]


def check(qbench, name, text, *flags, code=0):
    needs(name)
    qbench.write(f"work/{name}", text)
    out = qbench("check", f"work/{name}", "--n", "4..8", *flags, code=code).stdout
    assert os.listdir(qbench.folder / "work") == [name]
    return out


@pytest.mark.parametrize("name", COUNTERS)
def test_every_language(qbench, name):
    out = check(qbench, name, COUNTERS[name])
    assert "reads N from standard input, and prints the count" in out and "ok at N = 1..8" in out


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_gets_a_driver(qbench, name):
    out = check(qbench, name, FUNCTIONS[name])
    assert "is a function of N" in out and ("enumerate: ok" if "51" in name else "count: ok") in out


READINGS = [
    ("n = int(input('Enter N (1 to 20): '))", "standard input"),
    ("n = int(sys.argv[1]) if len(sys.argv) > 1 else 15", "first argument"),
    ("n = int(open('input.txt').read()); sys.stdout = open('output.txt', 'w')", "input.txt"),
    ("for _ in range(int(input())):\n    n = int(input())", "number of cases"),
    ("while n := int(input()):", "until a 0"),
]


@pytest.mark.parametrize("reading, said", READINGS)
def test_every_input(qbench, reading, said):
    assert said in check(qbench, "a.py", python("print(count)", reading))
    out = check(qbench, "a.py", python("print(count + (n == 7))", reading), code=1)
    assert said in out and "wrong at N = 7" in out
    assert "wrong at N = 2" in check(qbench, "a.py", python("print(); print(n)", reading), code=1)


def test_a_wrong_function(qbench):
    text = FUNCTIONS["51.py"].replace("in solutions(n)]", "in solutions(n)][:30]")
    assert "listed 30 boards, but the count is 40" in check(qbench, "a.py", text, code=1)


@pytest.mark.parametrize("printing, code", [
    ("for b in boards: print(*grid(b), '', sep='\\n')", 0),
    ("print(*boards[0])", 0),
    ("for b in boards[1:]: print(*b)", 1),
    ("print(*boards[0]); print('Total solutions:', count - 52)", 1),
])
def test_a_fixed_size(qbench, printing, code):
    out = check(qbench, "a.py", python(printing, "n = 8"), code=code)
    assert code == 1 or ("is fixed at N = 8" in out and "ok at N = 8\n" in out)


def test_a_bare_count_of_a_fixed_size_needs_that_size(qbench):
    qbench.write("a.py", python("print(count, 'solutions in', time.time() % 1)", "n = 8"))
    assert "--input fixed" in qbench("check", "a.py", code=2).stdout
    assert "--n" in qbench("check", "a.py", "--input", "fixed", code=2).stdout
    assert "ok at N = 8\n" in qbench("check", "a.py", "--input", "fixed", "--n", 8).stdout
    assert "the count is 40" in qbench("check", "a.py", "--input", "fixed", "--n", 7, code=1).stdout
    assert "ignores its input" in check(qbench, "b.py", "print('Homework 4 is not done yet')", code=1)


def test_a_program_that_lists_boards_does_every_task(qbench):
    qbench.write("a.py", python("for b in boards: print(*b)"))
    for task, answer in [("count", "4"), ("find", "solution"), ("enumerate", "4")]:
        qbench("race", "a.py", "bitmask", "--task", task, "--n", 6, "--out", task, *QUICK)
        assert [(row["status"], row["answer"]) for row in qbench.rows(task)] == [("ok", answer)] * 2


def test_output_that_fits_nothing_names_the_way_out(qbench):
    out = check(qbench, "a.py", python("print('x' * count, 'done')"), code=2)
    assert "unreadable" in out and "xx done" in out and "print only the number" in out
    text = python("print(*range(50 + n), sep=';'); print('found', count); print(*range(50 + n), sep=';')")
    assert "ok at" in check(qbench, "a.py", text, "--pattern", r"found (\d+)")
    assert "regular expression" in qbench.refuses("check", "work/a.py", "--pattern", "(")


def test_strict(qbench):
    assert "not a count" in check(qbench, "a.py", python("print('Total:', count)"), "--strict", code=1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_source_as_people_save_it(qbench, encoding):
    text = ("// 퀸 문제\n" + java_program(CALL)).replace("\n", "\r\n")
    flags = ["--encoding", encoding] if encoding == "cp949" else []
    assert "ok at" in check(qbench, "과제 1.java", text.encode(encoding), *flags)
    if flags:
        assert "--encoding" in check(qbench, "과제 1.java", text.encode(encoding), code=2)
        assert "known encoding" in qbench.refuses("check", "work/과제 1.java", "--encoding", "klingon")


def test_the_files_that_a_source_refers_to(qbench):
    qbench.write("search.h", "long total(int n);")
    qbench.write("search.c", c_program(CALL, "int unused(void)") + f"long total(int n) {{ return {CALL}; }}")
    qbench.write("other.c", "does not compile")
    qbench.write("main.c", '#include "search.h"\n' + c_program("total(n)").replace("go(", "own("))
    assert "ok at" in qbench("check", "main.c", "--n", 8).stdout


def test_bad_files(qbench):
    assert "a.cpp:2:" in check(qbench, "a.cpp", "int main() {\n  return oops;\n}", code=1)
    assert ".cpp, " in qbench.refuses("check", qbench.write("a.pas", "begin end."))
    assert "No such file" in qbench.refuses("race", "bitmask", "missing.py")
    qbench.env["PATH"] = str(qbench.folder)
    assert "package default-jdk-headless" in qbench.refuses("check", qbench.write("A.java", "class A {}"))


def test_a_source_with_a_qbench_header_is_a_plugin(qbench):
    assert "count: ok" in qbench("check", ROOT / "configs/examples/plugin.c", "--n", 8).stdout


def test_race_takes_every_kind_of_solver(qbench):
    qbench.write("a.c", COUNTERS["a.c"])
    subprocess.run(["gcc", "-w", "a.c"], cwd=qbench.folder, check=True)
    qbench("race", "a.c", "./a.out", "old=" + plugin("first_release"), "base=bitmask", "--n", 6, "--out", "out", *QUICK)
    rows = qbench.rows()
    assert [row["solver"][:3] for row in rows][:3] == ["a.c", "a.o", "old"] and rows[-1]["solver"] == "base"
    assert {row["status"] for row in rows} == {"ok"}
    record = json.loads(qbench.read("out/results.json"))["solvers"][0]
    assert record["convention"]["input"] == "stdin" and record["source"]["compiler"].startswith("gcc")
    assert "-O2" in record["source"]["build"] and len(record["source"]["checksum"]) == 16
    assert "qbench race" in qbench.refuses("run", "--n", 8, "--", "./a.out")


def test_sizes_rise_until_a_solver_gets_slow(qbench):
    qbench("race", "column-array", "--slow", "1ms", "--out", "out", *QUICK)
    statuses = [row["status"] for row in qbench.rows()]
    assert set(statuses) == {"ok"} and 6 <= len(statuses) < 12


def test_sources_and_languages_in_a_config(qbench):
    qbench.write("subs/a.py", COUNTERS["a.py"])
    qbench.write("subs/b.js", COUNTERS["a.js"])
    qbench.write("odd.sh", f"echo found $({PROGRAM} count $1) of 7")
    config = qbench.write("c.yaml", r"""
        languages: [{name: shell, extensions: [sh], run: [sh, "{file}"]}]
        sources: [subs/*.py, {file: odd.sh, name: odd, input: argument, output: count, pattern: 'found (\d+)'}]
        benchmarks: [{solvers: sources, n: 5..6, repetitions: 1}]""")
    assert "subs/b.js" in qbench(config, "--out", "out").stderr
    assert [(row["solver"], row["status"]) for row in qbench.rows()] == [("a.py", "ok"), ("odd", "ok")] * 2
    assert "4 cases finished" in qbench(config, "--out", "out", "--resume").stderr
    qbench.write("subs/a.py", python("print(count + 1)"))
    qbench(config, "--out", "out", "--resume", code=1)


@pytest.mark.parametrize("script, hint", [
    ("echo 92", "the same for every N"),
    (f"{PROGRAM} count ${{0#sh}} </dev/null || echo 0", "add {n}"),
    (f"{PROGRAM} count; exit 2", "return 0 from main"),
    (f"{PROGRAM} count; sleep 9", "answered but did not exit"),
    (f"read n; echo $(( $({PROGRAM} count $n) * (2 - n % 2) / 2 ))", "odd N only"),
])
def test_hints_are_true(qbench, script, hint):
    assert hint in qbench("check", "--timeout", 2, "--", "sh", "-c", script, code=1).stdout


def test_void_main_has_no_exit_code(qbench):
    assert "ok at" in check(qbench, "a.c", c_program(CALL, "void main()"))
    assert "crashed" in check(qbench, "a.c", c_program(CALL).replace("); }\n", "); return 3; }\n"), code=1)


def test_the_stack_may_fill_the_memory(qbench):
    text = c_program(f"deep(400000) + {CALL}").replace(
        "int main", "int deep(int k) { volatile char a[99] = {0}; return k ? deep(k - 1) + a[0] : 0; }\nint main")
    assert "ok at" in check(qbench, "a.c", text)


def test_only_the_given_sizes(qbench):
    finder = ["--task", "find", "--n", "8,26", "--", "sh", "-c", f"read n; [ $n -lt 4 ] || {PROGRAM} solve $n"]
    assert "ok at N = 8, 26" in qbench("check", "--only", *finder).stdout
    qbench("check", *finder, code=1)


def test_what_java_says_is_kept(qbench):
    text = "class A { public static void main(String[] a) { new Thread(() -> { int x = 1 / a.length * 0 / 0; })" \
           ".start(); } }"
    out = check(qbench, "A.java", text, code=1)
    assert "crashed" in out and "ArithmeticException" in out
    qbench.env["JAVA_TOOL_OPTIONS"] = "-Xms512m"
    assert "heap size" in check(qbench, "A.java", java_program(CALL), "--memory", "256MB", code=1)


@pytest.mark.parametrize("flags", [["--n", "x"], ["--baseline", "nobody"], ["--param", "no=1"], ["missing.c"],
                                   ["--out", "file"]])
def test_usage_errors_come_before_any_compiling(qbench, flags):
    qbench.write("file", "")
    qbench.write("a.c", COUNTERS["a.c"])
    qbench.write("bin/gcc", '#!/bin/sh\n[ "$1" = --version ] || touch "$TMPDIR/compiled"\n').chmod(0o755)
    qbench.env["PATH"] = f"{qbench.folder}/bin:{qbench.env['PATH']}"
    qbench.refuses("race", "a.c", "bitmask", *flags)
    assert not (qbench.folder / "compiled").exists()
