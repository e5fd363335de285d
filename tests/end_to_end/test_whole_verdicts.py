"""A verdict rests on all that a program did, and never on the grader's machine."""

import importlib.util
import json
import os
import re
import shlex
import shutil
import subprocess

import pytest

from programs import C_SEARCH, CALL, COUNTERS, FUNCTIONS, JS_SEARCH, SEARCH, c_program, check, needs, python


def offered_flags(out):
    return [shlex.split(line) for line in out.splitlines() if line.lstrip().startswith("--")]


@pytest.mark.parametrize("otherwise, code", [
    ("'Total solutions: 1'", 1), ("'Found 2 solutions'", 1), ("'Got 7'", 2), ("[0, 2, 1][:n], 'is best'", 2),
    ("'Total solutions: 0'", 0), ("'No solution for 2 or 3 queens'", 0), ("f'{n} is too small'", 0),
    ("'Solution found:', [-1] * n, sep='\\n'", 1), ("'Found one solution'", 1),
    ("'It took 5 ms and 12 steps'", 0),
])
def test_a_number_where_there_is_no_solution(qbench, otherwise, code):
    printing = f"print('There are', count, 'ways') if count else print({otherwise})"
    check(qbench, python(printing, "n = int(input('N (1 to 20)? ')); print()"), code=code)


@pytest.mark.parametrize("board", ["[-1] * n", "[0] * n", "[n - 1] * n", "boards[0]", "[]",
                                   "'\\n'.join(['. ' * n] * n) + '\\n'"])
def test_boards_that_were_saved_without_a_copy(qbench, board):
    assert "save a copy" in check(qbench, python(f"for b in boards: print({board})\nprint('Total:', count)"), code=1)


def test_the_board_before_the_search_is_no_claim(qbench):
    check(qbench, python("print([-1] * n)\nfor b in boards: print(list(b))"))


LOOPS = {"cases": "for _ in range(int(input())):\n    n = int(input())\n",
         "until-zero": "while n := int(input()):\n"}


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize("printing", ["print(len(found))", "print(*found, 'Done', sep='\\n')",
                                      "print(len(found), end=' ')",
                                      "print(len(found), 'ways in', time.time() % 1, 's')"])
def test_state_between_cases(qbench, loop, printing):
    def program(sign):
        return f"{SEARCH}found = []\n{LOOPS[loop]}    found {sign} solutions(n)\n    {printing}\n"

    assert "--input " + loop in check(qbench, program("[:] ="))
    assert "state is not reset" in check(qbench, program("+="), code=1)


def test_earlier_lines_may_change_their_length(qbench):
    check(qbench, f"{SEARCH}cases = int(input())\nfor _ in range(cases):\n"
                  "    print(len([*solutions(int(input()))]), 'ways in 0.' + '1' * (9 - cases), 's')")


def test_answers_that_change_with_a_later_case_do_not_pass(qbench):
    program = (f"{SEARCH}cases = int(input()); total = 0\n"
               "for _ in range(cases): total += len([*solutions(int(input()))])\n"
               "print(*[total * cases] * cases, sep='\\n')")
    assert "does not start with that answer" in check(qbench, program, code=2)


@pytest.mark.parametrize("printing", [r'printf("#%d %d\n", i, CALL)', r'printf("%d\n", CALL)'])
def test_cases_are_found_although_c_reads_past_its_input(qbench, printing):
    main = 'int main() { int t; scanf("%d", &t); for (int i = 1; i <= t; i++) { scanf("%d", &n); PRINT; } }'
    text = f"{C_SEARCH}\nint n;\n" + main.replace("PRINT", printing.replace("CALL", CALL))
    assert "--input cases" in check(qbench, text, name="a.c")


def test_the_steps_of_a_hill_climb_are_not_taken_for_solutions(qbench):
    # Each step has a solution's columns in reading order, but its first two queens share a row.
    printing = """def draw(rows): print(*['\\t'.join('_Q'[c in r] for c in range(n)) for r in rows], '', sep='\\n')
for b in [b for b in boards if b[0] < b[1]][:3]: draw([b[:2], [], *[[c] for c in b[2:]]])
if boards: draw([[c] for c in boards[0]])"""
    assert "--output last-board" in check(qbench, python(printing), code=2)


def test_a_square_on_each_line(qbench):
    printing = "for b in boards:\n    for q in b: print(*['.Q'[c == q] for c in range(n)], '', sep='\\n')"
    assert "every board as a grid" in check(qbench, python(printing))


def test_a_menu_is_not_accused_of_dropping_a_case(qbench):
    check(qbench, python("print(count)", "method = int(input()); n = int(input())"), code=2)


@pytest.mark.parametrize("name, text", [
    ("a.c", f"{C_SEARCH}int total; int NAME(int n) {{ return total += {CALL}; }}"),
    ("a.js", f"{JS_SEARCH}let total = 0; function NAME(n) {{ return total += {CALL}; }}"),
    ("a.java", f"class Solution {{ {C_SEARCH} static int total; int NAME(int n) {{ return total += {CALL}; }} }}"),
])
def test_only_leetcode_calls_a_function_twice(qbench, name, text):
    assert "state is not reset" in check(qbench, text.replace("NAME", "totalNQueens"), name=name, code=1)
    check(qbench, text.replace("NAME", "solution"), name=name)


def test_an_answer_that_is_right_only_at_first_is_unreliable(qbench):
    lapse = f"""
with open({str(qbench.folder / 'calls')!r}, 'a+') as log:
    log.write('x' * (n == 8)); log.seek(0); count += len(log.read()) == 4"""
    qbench.write("class/ann.py", python("print(count)", mistake=lapse))
    qbench("grade", "class", "--n", "4..8", "--unconfined", "--out", "marks")
    assert [row["status"] for row in qbench.rows("marks")].count("wrong") == 1
    assert re.search("counted 93.*unreliable.*It printed:\\W*93", qbench.read("marks/feedback/ann.md"), re.DOTALL)


def test_wrong_answers_that_vary_are_unreliable(qbench):
    program = python("print(count)", mistake="import random; count += random.randrange(1, 10**6) * (n == 7)")
    assert "unreliable" in check(qbench, program, "--input", "stdin", code=1)


@pytest.mark.parametrize("text, told", [
    (SEARCH + "for n in range(1, int(input()) + 1): print(n, len(list(solutions(n))))", "every size up to N"),
    (SEARCH + "for n in range(1, int(input()) + 1): print(f'N={n}: {len(list(solutions(n)))} in 0.1 s')", "every size"),
    (python("print(count)", "len(sys.argv) == 3 or sys.exit('usage: a.py <size> <threads>'); n = int(sys.argv[1])"),
     "--arguments '{n} {threads}'"),
    (python("print(count)", "import argparse; p = argparse.ArgumentParser()\n"
                            "p.add_argument('-n', type=int, required=True); n = p.parse_args().n"), "'-n {n}'"),
    (python("print(count)", "n, threads = map(int, sys.argv[1:])"), "--arguments '{n} {threads}'"),
    (python("print([0] + [-1] * (n - 1)); print(list(boards[0]) if boards else 'No solution')"), "last-board"),
])
def test_every_flag_that_is_offered_works(qbench, text, told):
    out = check(qbench, text, code=2)
    assert told in out and offered_flags(out)
    for flags in offered_flags(out):
        check(qbench, text, *flags)


def test_without_a_flag_that_works_it_shows_the_output(qbench):
    out = check(qbench, python("for b in boards: print(*(chr(97 + c) for c in b))"), code=2)
    assert "b d a c" in out and "Make it" in out and "--" not in out


def test_arguments_in_a_config(qbench):
    qbench.write("a.py", python("print(count)", "n = int(sys.argv[2]); assert sys.argv[1] == '1'"))
    qbench.write("a.yaml", "sources: [{file: a.py, arguments: '{threads} {n}'}]\n"
                           "benchmarks: [{solvers: [sources], n: 6, threads: 1, repetitions: 1}]")
    qbench("a.yaml", "--out", "out")
    assert [row["status"] for row in qbench.rows()] == ["ok"]
    assert "{size}" in qbench.refuses("check", "a.py", "--arguments", "{size}")


@pytest.mark.parametrize("text, way", [
    (python("print(*grid(boards[0], '1', '0'), sep='\\n')", "n = 6"), "fixed --n 6"),
    (python("print(json.dumps([grid(b, between='') for b in boards]))", "import json; n = 5"), "fixed --n 5"),
    (python("print(*grid(random.choice(boards)), sep='\\n')", "import random; n = 7"), "fixed --n 7"),
    (python("print(count)", "if sys.argv[1:]: print('Unknown option', sys.argv[1]); sys.exit()\nn = int(input())"),
     "stdin"),
])
def test_an_argument_that_is_not_n(qbench, text, way):
    assert "--input " + way in check(qbench, text)


def test_the_newest_standard(qbench):
    text = COUNTERS["a.cpp"].replace("int n;", "int n = std::string().contains('a');")
    check(qbench, text, name="a.cpp")


@pytest.mark.parametrize("last_cell", ["count", "%time total = count\nprint(total)", "[list(b) for b in boards]"])
def test_a_notebook_runs_as_in_jupyter(qbench, last_cell):
    cells = [{"cell_type": "code", "source": [each]} for each in
             ("!pip install numpy", python("text = '''a \\\\ b''';"), last_cell)]
    has_ipython = importlib.util.find_spec("IPython") is not None
    out = check(qbench, json.dumps({"cells": cells}), "--only", name="a.ipynb", code=0 if has_ipython else 2)
    assert ("ok at" if has_ipython else "install the package python3-ipython") in out


def test_a_toolchain_that_is_too_old_leaves_a_student_ungraded(qbench):
    needs("a.go")
    qbench.write("class/ann/main.go", COUNTERS["a.go"])
    qbench.write("class/ann/go.mod", "module queens\n\ngo 1.99.2\n")
    qbench.start("grade", "class", "--n", "4..6", "--out", "marks").communicate()
    assert re.search("not graded.*newer Go.*install", qbench.read("marks/feedback/ann.md"))


def test_a_toolchain_behind_a_linked_folder(qbench):
    needs("a.java")
    (qbench.folder / "current").symlink_to(os.path.dirname(os.path.dirname(os.path.realpath(shutil.which("javac")))))
    qbench.write("class/ann.java", FUNCTIONS["52.java"])
    qbench.env["PATH"] = f"{qbench.folder}/current/bin:{qbench.env['PATH']}"
    qbench("grade", "class", "--n", "4..6", "--out", "marks")
    assert "Score: 100" in qbench.read("marks/feedback/ann.md")


def test_a_colon_in_tmpdir_is_the_fault_of_the_machine(qbench):
    needs("a.java")
    (qbench.folder / "a:b").mkdir()
    qbench.env["TMPDIR"] = str(qbench.folder / "a:b")
    assert "TMPDIR" in qbench.refuses("check", qbench.write("a.java", FUNCTIONS["52.java"]))


def test_a_failed_build_is_never_called_a_crash(qbench):
    qbench.write("class/ann.c", c_program(CALL).replace("int n;", "int n"))
    out = qbench("grade", "class", "--n", "4..6", "--out", "marks").stdout
    compiler = subprocess.run(["gcc", "--version"], capture_output=True, text=True).stdout.split("\n")[0].split()[-1]
    for text in out, qbench.read("marks/report.md"), qbench.read("marks/feedback/ann.md"):
        assert "does not build" in text and "crashed" not in text and compiler in text
    assert "does not build with gcc" in qbench.read("marks/report.md").split("attention")[1].split("## Marks")[0]
