"""Boards with constraints."""

import csv
import subprocess
import sys

import pytest

from driver import ROOT, SHARED, TOTALS, lookup_table, plugin, shell

CSPLIB = SHARED / "data" / "csplib"
# Queens on b4 and d5, with the ranks as rows.
PUZZLE = "letting n = 8\nletting init = [[3, 1], [4, 3]]\n"


@pytest.mark.parametrize("text", [
    PUZZLE, "8\n0 0 0 2 4 0 0 0\n", "8 0 0 0 2 4 0 0 0", "language ESSENCE' 1.0 " + PUZZLE,
     "8\r\n0,0,0,2,4,0,0,0,\r\n",
    "\ufefflanguage ESSENCE' 1.0\r\n$ Nauck\r\nletting init be [ [4,3], # d5\r\n[3,1],\r\n]\r\nLetting N be 8",
    PUZZLE.encode("utf-16"), PUZZLE.replace(" ", "\u00a0"), PUZZLE.replace("[3, 1]", "[3, 1], [3, 1]"),
])
def test_the_puzzle_of_1850_has_two_completions(qbench, text):
    assert qbench("count", "--instance", qbench.write("a", text)).stdout == "2\n"


@pytest.mark.parametrize("text, words, board", [
    ("n = 4 init = [[0, 1]]", [], "2 4 1 3"),
    ("n = 4 blocks = [[1, 2]]", [], "3 1 4 2"),
    ("n = 5 numdiags = 2 diags = [[0, 1], [1, 1]]", ["--diagonals", 1], None),
    ("n = 4 diags = [[1, 1]]", [], "-1"),
    ("n = 4 diags = [[1, 1]]", ["--diagonals", 0], None),
])
def test_solve_and_verify(qbench, text, words, board):
    instance = ["--instance", qbench.write("a", text), *words]
    found = qbench("solve", *instance).stdout
    assert found.split() == board.split() if board else found != "-1\n"
    assert qbench("verify", *instance, input=found).stdout.startswith("valid")


@pytest.mark.parametrize("text, placement, reason", [
    ("n = 4 init = [[0, 1]]", "3 1 4 2", "placed queen at row 1, column 2 is missing"),
    ("n = 4 blocks = [[1, 2]]", "2 4 1 3", "row 1, column 2 is on a blocked square"),
    ("n = 4 diags = [[2, 0]]", "2 4 1 3", "row 1, column 2 is on an excluded diagonal"),
    ("n = 4 blocks = [[1, 2]]", "-1", "has one"),
])
def test_verify_names_the_broken_constraint(qbench, text, placement, reason):
    assert reason in qbench("verify", "--instance", qbench.write("a", text), input=placement, code=1).stdout


@pytest.mark.parametrize("text, words, line, message", [
    ("n = 8\ninit = [[0, 0],\n[8, 1]]", [], 3, "from 0 to 7"),
    ("n = 8\nblocks = [[0, 1]]", [], 2, "from 1 to 8"),
    ("n = 8\nblocks = [[-1, 1]]", [], 2, "out of range"),
    ("n = 8\ndiags = [[15, 0]]", [], 2, "from 0 to 14"),
    ("n = 8\nblocks = [[1, 1],\n[2,\n", [], 3, "the file ends"),
    ("n = 8\nblocks = [[1, 1],\n", [], 2, "the file ends"),
    ("n = 8\n", [], 1, "the file ends"),
    ("n = 8\nnumdiags = 2\ndiags = [[1, 0]]", [], 3, "lists 1"),
    ("n = 8\nnumdiags = 1\ndiags = [[1, 0]]", ["--diagonals", 2], 3, "at most 1"),
    ("n = 8\nn = 9", [], 2, "twice"),
    ("n = 8\nblock = []", [], 2, "blocks"),
    ("4\n0 0\n0", [], 3, "row 4 of 4"),
    ("4\n0 5 0 0", [], 2, "off the board"),
    ("4\n0 0 0 0\n1", [], 3, "follows the last"),
    ("", [], 1, "the file ends"),
])
def test_a_bad_instance_is_refused_with_its_line(qbench, text, words, line, message):
    qbench.write("a.param", text)
    error = qbench.refuses("solve", "--instance", "a.param", *words)
    assert f"a.param:{line}: " in error and message in error


def test_queens_that_attack_each_other_are_no_error(qbench):
    qbench.write("a", "n = 8 init = [[0, 0], [2, 2]]")
    pair = "row 1, column 1 and row 3, column 3"
    for command, answer in [("count", "0\n"), ("solve", "-1\n")]:
        done = qbench(command, "--instance", "a")
        assert done.stdout == answer and pair in done.stderr
    [row] = qbench.bench(solvers="dancing-links", instances="a")
    assert row["status"] == "ok" and pair in row["message"]


def test_older_solvers_are_unsupported_and_commands_get_the_judges_form(qbench):
    qbench.write("a.param", PUZZLE)
    commands = [shell("plain", "echo 92"), shell("table", "echo 92", placed_queens=True),
                shell("honest", "cat > seen; echo 2", placed_queens=True)]
    rows = qbench.bench(plugins=["first_release"], commands=commands, instances="*.param", code=1,
                        solvers=["fewest-options", "bitmask", "first-release", "plain", "table", "honest"])
    assert [row["status"] for row in rows] == ["ok", "unsupported", "unsupported", "unsupported", "wrong", "ok"]
    assert (rows[0]["instance"], rows[0]["n"], rows[0]["expected"]) == ("a.param", "8", "2")
    assert qbench.read("seen") == "8\n0 0 0 2 4 0 0 0\n" and "empty board" in rows[4]["message"]


def test_without_a_quick_referee_answers_are_unverified_and_must_agree(qbench):
    qbench.write("a", "n = 2000 init = [[5, 0]]")
    commands = [shell(f"says-{count}", f"echo {count}", placed_queens=True) for count in (1, 2)]
    [row] = qbench.bench(commands=commands, solvers="says-1", instances="a")
    assert row["status"] == "unverified" and row["median_ns"]
    rows = qbench.bench(commands=commands, solvers="says-*", instances="a", code=1)
    assert "answered 1, but says-2 answered 2" in qbench.last.stdout
    assert "contradiction" in qbench.last.stdout and not any(row["median_ns"] for row in rows)
    rows = qbench.bench(commands=[shell("none", "echo -1", task="find", placed_queens=True)], task="find",
                        solvers=["none", "min-conflicts"], instances="a", repetitions=1, code=1)
    assert [row["status"] for row in rows] == ["wrong", "ok"]


@pytest.mark.parametrize("table", [
    "instance,diagonals,solvable\nboards/a.param,1,yes\n",
    '\ufeffMy answers;;\r\n;;\r\n"Instance";"Diagonals";"Solvable"\r\n"boards\\a.param";"1";"YES"\r\n;;\r\n',
    "sep=\t\nsolvable\tnote\tinstance\tdiagonals\n\nTRUE\t\"a, \"\"b\"\"\nc\"\t./boards/a.param\t1.0".encode("utf-16"),
    "Instances,Diagonal,Counts\na.param,1,2,,\n",
    "instance, diagonals, count\na.param, 2, 0\na.param, 1, 2\n",
])
def test_answers_as_spreadsheets_save_them(qbench, table):
    qbench.write("boards/a.param", "n = 4 diags = [[0, 1], [1, 1]]")
    qbench.write("answers.csv", table)
    qbench.bench(solvers="fewest-options", task="find", instances="boards/*", diagonals=1, answers="answers.csv")
    assert qbench.journal()[0]["plan"]["cases"][0]["published"]["solvable"] is True


@pytest.mark.parametrize("table, message", [
    ("a,b\n1,2", "answers.csv:1: there is no header"),
    ("instance,count\na,13,700", "answers.csv:2: the comma in 13,700"),
    *[(f"instance,count\na,{count}", "answers.csv:2: count: a spreadsheet has rounded")
      for count in ["1.34E+04", "1.34e+04", "1.34e4", "1E+04"]],
    ("instance,count,,\na,13,700,", "answers.csv:2: the comma in 13,700"),
    ("instance,count,Count\na,1,2", "answers.csv:1: two columns"),
    ("PK\3\4", "save the table as CSV"),
    ("instance,solvable\na,maybe", "answers.csv:2: solvable"),
    ("instance,solvable\na,yes\nunused,maybe", "answers.csv:3: solvable"),
    ("instance,solvable\na,yes\na,no", "answers.csv:3: line 2"),
    ('instance,solvable\n"a,yes\n', "answers.csv:2: a quote"),
    ('instance,notes,count\na,"easy" one,1\nb,"hard, this",7', "answers.csv:2: a quote"),
    ('title\n"Hard" boards\ninstance,count\na,2', "correct the quotes in line 2"),
    ('\r\ninstance,notes,count\r\nb,"x\r\n\r\ny",1\r\n\r\na,,many', "answers.csv:7: count"),
    pytest.param("instance,count\n" + '"b",1\n' * 30000 + "a,many", "answers.csv:30002: count", id="long"),
])
def test_a_bad_answers_file(qbench, table, message):
    qbench.write("a", PUZZLE)
    qbench.write("answers.csv", table)
    assert message in qbench.refuses(qbench.config(solvers="all", instances="a", answers="answers.csv"))


def test_an_answers_file_that_a_board_disproves_fails_the_run(qbench):
    qbench.write("a", PUZZLE)
    qbench.write("answers.csv", "instance,solvable\na,no")
    rows = qbench.bench(commands=[shell("none", "echo -1", task="find", placed_queens=True)], task="find",
                        solvers=["dancing-links", "none"], instances="a", answers="answers.csv", code=1)
    assert [(row["status"], bool(row["median_ns"])) for row in rows] == [("ok", True), ("wrong", False)]
    assert "correct that file" in qbench.last.stdout


def test_a_wrong_answer_names_who_says_so(qbench):
    qbench.write("a", PUZZLE)
    qbench.write("answers.csv", "instance,count\na,7")
    [row] = qbench.bench(solvers="dancing-links", instances="a", answers="answers.csv", code=1)
    assert row["message"] == "counted 2, but the count is 7, says answers.csv:2"


def test_seeds_and_instances_in_the_report(qbench):
    qbench.write("boards/a", PUZZLE)
    qbench.write("boards/b", "n = 4 diags = [[1, 1]]")
    qbench.bench(solvers=["dancing-links", "min-conflicts"], task="find", instances="boards/*", seeds="1..4")
    text = qbench.read("out/report.md")
    assert "| dancing-links | 2/2 |" in text and "| min-conflicts | 1/2 |" in text
    assert "| 4/4 (100%) |" in text and "| 0/4 (0%) |  | gave-up |" in text
    assert "boards solved" in qbench.read("out/charts/chart-1-solved.svg")


def test_a_changed_instance_is_run_again(qbench):
    qbench.write("a", PUZZLE)
    qbench.bench(solvers="dancing-links", instances="a")
    qbench.write("a", "8 1 0 0 0 0 0 0 0")
    qbench("config.yaml", "--out", "out", "--resume")
    assert qbench.rows()[0]["answer"] == "4"


def test_check_catches_lookup_tables(qbench):
    table = ["--n", "1..18", "--", "sh", "-c", lookup_table(TOTALS)]
    out = qbench("check", "--placed-queens", *table, code=1).stdout
    assert "with placed queens" in out and "empty board" in out and "printf '5\\n" in out
    assert "quicker than any search" in qbench("check", "looks-up", "--plugin", plugin("faulty"), "--n", "1..14").stderr
    honest = qbench("check", "fewest-options", "--n", 8)
    assert honest.stdout.count("24 random boards") == 2
    assert qbench("check", "color-join", "--n", "1..14").stderr == ""


def test_the_shipped_boards_come_from_the_tool(qbench):
    subprocess.run([sys.executable, ROOT / "tools/make-boards.py", qbench.folder / "made"], check=True)
    contents = [{path.name: path.read_text() for path in folder.iterdir()}
                for folder in (qbench.folder / "made", ROOT / "configs/boards")]
    assert contents[0] == contents[1] and len(contents[0]) == 9


def test_every_published_answer(qbench):
    if not CSPLIB.exists():
        pytest.skip("../shared is absent")
    with open(CSPLIB / "answers.csv") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 110
    for row in rows:
        words = ["--diagonals", row["diagonals"]] if row["diagonals"] else []
        found = qbench("solve", "--instance", CSPLIB / row["instance"], *words).stdout
        assert (found != "-1\n") == (row["solvable"] == "yes"), row


@pytest.mark.parametrize("table", ["instance,count,\na,2,from a book", "instance;count\na;2;700", "instance,count\na,2E+00"])
def test_an_untitled_remark_and_an_exact_exponent_are_no_mistakes(qbench, table):
    qbench.write("a", "4 0 0 0 0")
    qbench.write("answers.csv", table)
    [row] = qbench.bench(solvers="dancing-links", instances="a", answers="answers.csv")
    assert qbench.journal()[0]["plan"]["cases"][0]["published"]["count"] == 2 and row["status"] == "ok"


def test_a_quote_within_a_plain_cell(qbench):
    for name in "ab":
        qbench.write(name, "4 2 0 0 0")
    qbench.write("t.csv", 'The "small" boards\ninstance,notes,count\na,a 5" board,1\nb,"hard, this",7\n')
    rows = qbench.bench(solvers="dancing-links", instances=["a", "b"], answers="t.csv", code=1)
    assert [row["expected"] for row in rows] == ["1", "7"]


def test_answers_may_come_through_a_pipe(qbench):
    qbench.write("a", PUZZLE)
    config = qbench.config(solvers="dancing-links", instances="a", answers="/dev/stdin")
    qbench(config, "--out", "out", input="instance;count\na;3\n", code=1)
    assert qbench.rows()[0]["expected"] == "3"


def test_count_chooses_color_join_for_a_loose_board(qbench):
    # The two estimates differ about a hundredfold here, and the count itself is not needed.
    process = qbench.start("count", "--instance", qbench.write("board", "21 11" + " 0" * 20), "-v")
    estimates = [process.stderr.readline().decode() for _ in range(2)]
    process.kill()
    process.communicate()
    assert "fewest-options would take" in estimates[0] and "color-join would take" in estimates[1]


def test_count_chooses_fewest_options_for_a_tight_board(qbench):
    blocks = [[row, column] for row in range(1, 27) for column in range(1, 27) if (row + 3 * column) % 7 > 0]
    board = f"letting n = 26\nletting blocks = {blocks}"
    assert "fewest-options ran" in qbench("count", "--instance", "-", "-v", input=board).stderr


def test_count_chooses_a_solver_that_has_the_parameter(qbench):
    done = qbench("count", "--instance", "-", "-v", "--param", "kernel=portable", input="8 1 5 8 6 0 0 0 0")
    assert done.stdout == "1\n" and "color-join ran" in done.stderr
