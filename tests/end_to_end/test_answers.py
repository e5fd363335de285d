"""count, solve, verify, list and the command line itself."""

import subprocess

import pytest

from driver import TOTALS, shell


@pytest.mark.parametrize("n", range(1, 15))
def test_count(qbench, n):
    assert qbench("count", input=f"{n}\n").stdout == f"{TOTALS[n]}\n"


def test_count_answers_before_its_input_is_closed(qbench):
    process = qbench.start("count")
    process.stdin.write(b"8\n")
    process.stdin.flush()
    assert process.stdout.readline() == b"92\n"
    assert process.wait() == 0


@pytest.mark.parametrize("n", [1, 2, 3, 8, 26, 213, 99999])
def test_solve_passes_verify(qbench, n):
    board = qbench("solve", input=f"{n}\n").stdout
    assert board == "-1\n" if n in (2, 3) else len(board.splitlines()) == n
    assert qbench("verify", "--n", n, input=board).stdout.startswith("valid")


def test_solve_draws_a_board(qbench):
    assert qbench("solve", 4, "--board").stdout == ". Q . .\n. . . Q\nQ . . .\n. . Q .\n"
    blocked = qbench("solve", "--instance", "-", "--board", input="n = 4 blocks = [[1, 3]]").stdout
    assert blocked.startswith(". Q x .\n")


@pytest.mark.parametrize("text, words, reason", [
    ("2 4 3 1", [], "row 2, column 4 and row 3, column 3 attack each other along a diagonal"),
    ("2 4 1 2", [], "row 1, column 2 and row 4, column 2 attack each other along a column"),
    ("1 3 0 2", [], "0-based"),
    ("2 5 1 3", [], "row 2, column 5 is off the board"),
    ("2 4 1 -3", [], "off the board"),
    ("2 4 1 3", ["--n", 5], "needs 5 columns"),
    ("2 4 1 3", ["--n", 3], "has more"),
    ("4\n2 4 1 3", [], "if the first number is N"),
    ("4\n2 4 1 3", ["--n", 4], "if the first number is N"),
    ("-1", ["--n", 4], "has one"),
])
def test_verify_explains_an_invalid_placement(qbench, text, words, reason):
    assert reason in qbench("verify", *words, input=text, code=1).stdout


def test_verify_names_an_attacker_millions_of_rows_back(qbench):
    n = 9_000_000
    board = qbench("solve", n).stdout
    spoilt = board[:board.rindex("\n", 0, -1)] + "\n4\n"
    assert f"row 2, column 4 and row {n}, column 4" in qbench("verify", input=spoilt, code=1).stdout


@pytest.mark.parametrize("words, text, message", [
    (["count", 0], "", "from 1 to 30"),
    (["count", 31], "", "from 1 to 30"),
    (["count", -1], "", "from 1 to 30"),
    (["count", "eight"], "", "whole number"),
    (["count"], "", "N is missing"),
    (["count"], "8 9", "whole number"),
    (["count", 8, 9], "", "unexpected argument '9'"),
    (["count", 8, "--threads", -1], "", "--threads"),
    (["count", 8, "--threads", 1, "--threads", 2], "", "--threads"),
    (["count", 8, "--threads"], "", "--threads needs a value"),
    (["run", "--solver", "bitmask", "--n", 8, "--out", "--force"], "", "--out needs a value"),
    (["run", "--solver", "bitmask", "--n", 8, "--out=", "--dry-run"], "", "--out needs a value"),
    (["run", "--out=", "config.yaml"], "", "--out needs a value"),
    (["run", "--out", "--froce"], "", "--out needs a value"),
    (["check", "--n", "--", "true"], "", "--n needs a value"),
    (["check", "bitmask", "--", "true", "-h"], "", "not both"),
    (["count", 8, "--unique="], "", "takes no value"),
    (["count", 8, "--checkpoint", "-v"], "", "--checkpoint needs a value"),
    (["count", 8, "--seed", 1, "--seed", 2], "", "given more than once"),
    (["count", 8, "--unique=false"], "", "takes no value"),
    (["count", __file__], "", "--instance"),
    (["count", 8, "--solver", __file__], "", "qbench check"),
    (["solve", "1,000"], "", "write '1000'\n"),
    (["solve", 8, "--solver", "min-conflicts", "--param", "restarts=-1"], "", "0 or more"),
    (["run", "--solver", "bitmask", "--n", 8, 9], "", "repeat the flag"),
    (["new", "a", "--dir", ""], "", "--dir is empty"),
    (["count", 8, "--thread", 1], "", "did you mean '--threads'"),
    (["count", 8, "--solver", "bitmsk"], "", "did you mean 'bitmask'"),
    (["count", 8, "--solver", "constructive"], "", "does not do the task"),
    (["count", 8, "--solver", "bitmask", "--param", "a=1"], "", "takes no parameters"),
    (["solve", "1000000001"], "", "1,000,000,000"),
    (["solve", 100000, "--solver", "column-array"], "", "takes N from"),
    (["verify"], "", "empty"),
    (["verify"], "-1", "--n"),
    (["verify"], "1\n2\nx", "standard input:3"),
    (["verify", "absent.txt"], "", "absent.txt"),
    (["cuont"], "", "did you mean 'count'"),
    ([], "", "--help"),
    (["run"], "", "--solver and --n"),
    (["report", "."], "", "holds no run"),
])
def test_bad_usage_is_refused(qbench, words, text, message):
    assert message in qbench.refuses(*words, input=text)


def test_common_flags_work_everywhere(qbench):
    commands = qbench.commands()
    assert len(commands) >= 6
    for command in commands:
        assert "--verbose" in qbench(command, "--help").stdout
        assert qbench(command, "--version").stdout.startswith("qbench ")
    assert qbench("--quiet", "count", 8).stdout == qbench("count", 8, "--verbose").stdout


def test_output_that_cannot_be_written(qbench):
    with open("/dev/full", "w") as full:
        assert "standard output" in qbench.refuses("solve", 8, stdout=full)


def test_a_closed_pipe_ends_solve_quietly(qbench):
    process = qbench.start("solve", 1_000_000, stdin=subprocess.DEVNULL)
    assert process.stdout.readline() == b"2\n"
    process.stdout.close()
    assert process.stderr.read() == b""
    process.wait()


def test_list(qbench):
    line = next(each for each in qbench("list").stdout.splitlines() if each.startswith("bitmask "))
    assert "count, find" in line and " 64 " in line and "lowest set bit" in line


def test_the_references_are_the_published_ones(qbench):
    # OEIS A000170. The solvers' tests count the smaller ones themselves.
    published = TOTALS[1:] + [4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440,
                              227514171973736, 2207893435808352, 22317699616364044, 234907967154122528]
    rows = qbench.bench(commands=[shell("mute", "true")], solvers="mute", n="1..27", code=1)
    assert [int(row["expected"]) for row in rows] == published
