"""What is read from a program's output, and what its author is told."""

import re
import shlex

import pytest

from driver import SHARED
from programs import CALL, SEARCH, c_program, check, python

FAULTS = SHARED / "faults"
FUNCTION = SEARCH + "def totalNQueens(n): return len(list(solutions(n)))\n"


@pytest.mark.parametrize("text", [
    python("print('debug', count); print('Answer:', 2 * count)"),
    python("print('h =', count); print('Answer:', n)"),
    python("print(4)"),
    python("for b in boards: print(*b)\nprint('No solution exists')"),
    python("for b in boards[:1]: print(*grid(b), sep='\\n')\nprint('Total solutions:', 1)"),
    FUNCTION + "print(totalNQueens(int(input()) - 1))",
    FUNCTION + "print(totalNQueens(input()))",
    FUNCTION + "print(totalNQueens(sys.argv[1]))",
])
def test_a_wrong_claim_fails_beside_a_right_one(qbench, text):
    check(qbench, text, code=1)


@pytest.mark.parametrize("text", [
    python("print(count); open('output.txt', 'w').write('7')"),
    python("print('done'); open('output.txt', 'w').write(str(count))"),
    python("print(f'{n} is large, wait 1-2 minutes' if n > 6 else '', f'N={n}: {count}', sep='\\n')"),
    python("print(f'Found {count} solutions' if count else f'{n} queens cannot be placed')"),
    python("print(count); input('Press Enter')"),
    python("print('At least 4' * (n < 4)); print(count, 'solutions')\n"
           "for b in boards: print(*grid(b, '1', '0'), sep='\\n')"),
    FUNCTION + "print(totalNQueens(8))",
])
def test_the_flags_that_are_printed_say_the_same(qbench, text):
    out = check(qbench, text)
    assert check(qbench, text, *shlex.split(re.search("as flags: (.*)", out)[1])) == out


@pytest.mark.parametrize("printing", [
    "print(count - 1, count, count + 1)",
    "for b in boards:\n    for r, c in enumerate(b): print(r, 'rank ->', c, 'file')",
])
def test_one_of_the_ready_flags_reads_it(qbench, printing):
    out = check(qbench, python(printing), code=2)
    ready = [shlex.split(line) for line in out.splitlines() if line.lstrip().startswith("--")]
    codes = [qbench.start("check", "a.py", "--n", 6, *flags).wait() for flags in ready]
    assert "unreadable" in out and codes.count(0) == 1
    assert "--pattern" in qbench("race", "a.py", "bitmask", "--n", 6, "--repetitions", 1, "--out", "out", code=2).stdout
    assert (qbench.rows()[0]["status"], qbench.rows()[0]["median_ns"]) == ("unreadable", "")


@pytest.mark.parametrize("name, text, code, told", [
    ("a.c", "#include <conio.h>\n" + c_program(CALL), 2, "only on Windows; remove line 1"),
    ("a.c", c_program(CALL).replace("scanf", "scanf_s"), 2, "leave the _s out in line 9"),
    ("a.cpp", "int f(int n) { if (n > 99) return 1; }\nint main() { return 3; }", 1, "[-Wreturn-type]"),
    ("a.c", "#include <absent/library.h>\n" + c_program(CALL), 2, "not installed"),
    ("a.py", "print 'Python 2'", 2, "Python 2"),
    ("a.py", "import no_such_library", 2, "not installed"),
    ("a.py", "import no_such_library\n" + FUNCTION, 2, "not installed"),
    ("a.c", "int count(int n) { return n; }", 2, "no main program"),
    ("a.py", python("for b in boards[:1] * 2: print(*b)"), 2, "one board twice"),
    ("a.py", python("print(*next((b for b in boards if b[0] == first % n), ['No solution']))",
                    "n, first = [*map(int, sys.stdin.read().split()), 0][:2]"), 2, "depends on more than N"),
    ("a.py", "def n_queens(state, x, y): pass", 2, "takes more than N"),
    ("a.js", "window.solve = 1", 2, "for a browser"),
    ("a.py", "import random; print('Total:', random.randrange(10**9))", 2, "ignores its input"),
    ("a.py", python("print(count)", "n = int(input()); input(); input()"), 2, "more input"),
    ("a.py", python("print(count, file=sys.stderr)"), 2, "standard error"),
    ("a.py", "while True: pass", 2, "never read N, and was still running"),
    ("a.py", python("print(count)", mistake="assert n > 3"), 1, "is right at N = 4..7"),
    ("a.c", c_program(CALL).replace("printf", f"while (!{CALL}) {{}} printf"), 1, "fails at N = 2..3"),
])
def test_explanations(qbench, name, text, code, told):
    assert told in check(qbench, text, "--timeout", 1, name=name, code=code)


def test_a_file_that_is_no_notebook(qbench):
    assert "notebook" in qbench.refuses("check", qbench.write("b.ipynb", "{"))


@pytest.mark.skipif(not FAULTS.exists(), reason="the shared programs are absent")
@pytest.mark.parametrize("folder", ["right", "projects"])
def test_the_shared_right_programs(qbench, folder):
    for path in sorted((FAULTS / folder).iterdir()):
        process = qbench.start("check", path, "--n", "4..9")
        out = process.communicate()[0].decode()
        assert process.returncode == (2 if re.search("needs (Java|Go) ", out) else 0), out


@pytest.mark.skipif(not FAULTS.exists(), reason="the shared programs are absent")
@pytest.mark.parametrize("name, code, verdict", [
    ("always-prints-4.py", 1, "wrong at N = 1"),
    ("boards-then-says-no-solution.py", 1, "wrong at N = 1"),
    ("crashing-main-beside-function.py", 1, "crashed at N = 1"),
    ("fixed-n-with-another-sizes-count.py", 2, "unreadable: it ignores its input"),
    ("one-board-with-wrong-total.py", 1, "wrong at N = 4"),
    ("right-debug-line-wrong-answer.py", 1, "wrong at N = 1"),
    ("several-numbers.py", 2, "unreadable: several of its numbers"),
    ("stub-with-stray-number.py", 1, "wrong: it ignores its input"),
    ("wrong-main-beside-function.py", 1, "wrong at N = 2")])
def test_the_shared_wrong_programs(qbench, name, code, verdict):
    assert verdict in qbench("check", FAULTS / "wrong" / name, "--n", "4..9", code=code).stdout
