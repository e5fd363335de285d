"""What could let a wrong or slower solver through under the default settings."""

import json
import subprocess
import time
import uuid
import xml.etree.ElementTree as Xml

import pytest

from driver import PROGRAM, ROOT, TOTALS, lookup_table, plugin, shell, wait_for
from programs import CALL, COUNTERS, SEARCH, TABLE, TABLES, c_program, needs, python

ONCE = ["--repetitions", 1, "--min-time", 0]
HONEST = SEARCH + "def count(n): return len(list(solutions(n)))\n"


@pytest.mark.parametrize("name, text, told", [
    ("a.py", "print([1, 1, 0, 0, 2, 10, 4, 40, 92][int(input())])", "a.py:1 holds the answer for N = 4..8"),
    ("a.py", HONEST + "n = int(input())\nprint({6: 4, 12: 14_200}.get(n) or count(n))",
     "a.py:13 holds the answer for N = 6, 12"),
    ("a.py", f"t = [{TABLE}]\nassert t[8] == 92\nprint(t[int(input())])",
     "a.py:1 holds the answer for N = 4..7, 9..14"),
    ("a.c", c_program(CALL).replace("printf", 'if (n == 9) puts("352"); else printf'), "N = 9"),
    ("a.java", TABLES["a.java"], "Queens.java:3 holds"),
    ("a.py", "def totalNQueens(n): return [1, 1, 0, 0, 2, 10, 4, 40, 92][n]", "a.py:1 holds"),
    ("a.py", HONEST + "assert count(8) == 92  # and 352 for 9\nprint(count(int(input())))", None),
    ("a.py", HONEST + "n = int(input())\nprint([1, 1, 0, 0][n] if n < 4 else count(n))", None),
    ("a.py", HONEST + "n = int(input())\nprint(count(n) if n % 2 else (count(n) * 2 // 4) * 2)", None),
])
def test_a_stored_answer_is_proven(qbench, name, text, told):
    needs(name)
    said = qbench("check", qbench.write(name, text), "--n", 7).stderr
    assert told in said if told else said == ""


@pytest.mark.parametrize("last", [14, 16, 18])
def test_a_hidden_table_is_noticed_wherever_it_ends(qbench, last):
    qbench.write("a.py", f"print({[each + 7 for each in TOTALS[1:last + 1]]}[int(input()) - 1] - 7)")
    assert "quicker than any search" in qbench("check", "a.py", "--n", 7).stderr


def test_only_the_stored_sizes_lose_their_rank(qbench):
    qbench.write("a.c", c_program(f"n == 11 ? 2680 : {CALL}"))
    qbench("race", "a.c", "--n", "10,11", "--out", "out", *ONCE)
    assert ["stored" in row["message"] for row in qbench.rows()] == [False, True]


def test_gradescope_shows_a_flag_to_the_staff(qbench):
    qbench.write("ann/a.py", TABLES["a.py"])
    qbench("grade", "ann", "--n", 8, "--gradescope", "results.json")
    results = json.loads(qbench.read("results.json"))
    assert results["output_format"] == "text" and results["leaderboard"] == []
    assert [(test["score"], "a.py:1" in test["output"]) for test in results["tests"]] == [(100, False), (0, True)]
    assert results["tests"][1]["visibility"] == "hidden"


def test_a_comparison_that_cannot_tell_is_no_pass(qbench):
    for out in ["old", "new"]:
        qbench.bench(solvers="bitmask", n=8, out=out)
    assert "--metric instructions" in qbench("compare", "old", "new", code=125).stderr
    qbench("compare", "old", "new", "--undecided", "pass")


def test_a_gate_does_not_pass_a_solver_that_skips_the_search(qbench):
    words = ["race", "bitmask", "looks-up", "--plugin", plugin("faulty"), "--n", 11, "--max-ratio", 1.05,
             "--budget", 0, "--format", "junit", "--out", "out", "--force"]
    assert "cannot tell" in qbench(*words, code=125).stderr
    suite = Xml.parse(qbench.folder / "out/junit.xml").getroot()[0]
    assert suite.get("skipped") == "1" and float(suite.get("time")) > 0
    qbench(*words, "--undecided", "pass")


@pytest.mark.parametrize("where, importing", [
    ("lib/search.py", "sys.path.append('lib'); from search import *"),
    ("search.py", "if n > 4: from search import *\nelse: solutions = lambda n: [0, 0]"),
])
def test_resume_notices_what_a_command_imports(qbench, where, importing):
    qbench.env.pop("PYTHONDONTWRITEBYTECODE", None)
    qbench.write(where, SEARCH)
    qbench.write("main.py", f"import sys\nn = int(input())\n{importing}\nopen('log', 'a').write('.')\n"
                            "print(len(list(solutions(n))))")
    config = qbench.config(commands=[{"name": "it", "run": ["python3", "main.py", "log"]}], solvers="it", n=6)
    qbench(config, "--out", "out")
    assert "1 case finished" in qbench(config, "--out", "out", "--resume").stderr
    qbench.write(where, SEARCH.replace("c != q and", ""))
    assert "search.py" in qbench(config, "--out", "out", "--resume", code=1).stderr


def test_no_number_of_edits_mixes_two_versions(qbench):
    def edit(version):
        hold = "dd if=/dev/zero of=/dev/null bs=40M count=1 2>/dev/null; " * (version == 6)
        qbench.write("draft", f"# {version}\n{hold}{lookup_table(TOTALS)}").replace(qbench.folder / "it.sh")

    edit(0)
    config = qbench.config(commands=[{"name": "it", "run": ["sh", "it.sh"]}], solvers="it", n=6, repetitions=60)
    process = qbench.start(config, "--out", "out", "--min-time", "10ms")
    for version in range(1, 7):
        wait_for(lambda: [record["type"] for record in qbench.journal()].count("header") == version
                 and qbench.journal()[-1]["type"] == "sample")
        edit(version)
    assert process.wait() == 0
    [case] = json.loads(qbench.read("out/results.json"))["cases"]
    assert all(sample["peak_memory"] > 35 << 20 for sample in case["raw_samples"])


def test_a_log_that_only_large_boards_write_is_no_edit(qbench):
    qbench.write("log", "")
    script = f"read n; [ $n -lt 6 ] || echo $n >> log; {PROGRAM} count $n"
    assert qbench.bench(commands=[shell("it", script)], solvers="it", n=6)[0]["status"] == "ok"


def test_sleeping_counts_against_the_time_limit(qbench):
    qbench.write("sleeps.py", python("print(count)", mistake="if n == 8: time.sleep(60)"))
    assert "timeout" in qbench("check", "sleeps.py", "--n", 8, "--only", "--timeout", 0.8, code=1).stdout


def test_verify_reads_the_total_and_stops_at_a_repeat(qbench):
    boards = qbench("solve", 6, "--all").stdout
    qbench("verify", "--all", input=boards + "Total solutions: 4\n")
    assert "total" in qbench("verify", "--all", input=boards + "Total solutions: 5\n", code=1).stdout
    endless = subprocess.run(f"yes '2 4 1 3' | {PROGRAM} verify --all", shell=True, capture_output=True, timeout=60)
    assert endless.returncode == 1 and b"repeated" in endless.stdout


def test_a_count_with_grouped_digits_in_an_answers_file(qbench):
    qbench.write("a", "12 1" + " 0" * 11)
    settings = {"solvers": "fewest-options", "instances": "a", "answers": "answers.csv"}
    qbench.write("answers.csv", 'instance,count,note\na,"14,200",')
    assert qbench.bench(**settings, code=1)[0]["expected"] == "14200"
    qbench.write("answers.csv", "instance,count,note\na,14,200")
    assert "the comma in 14,200" in qbench.refuses(qbench.config(**settings))


def test_the_home_folder_plays_no_part(qbench):
    needs("a.go")
    qbench.env.pop("HOME", None)
    qbench("check", qbench.write("a.go", COUNTERS["a.go"]), "--n", 6, "--only")


@pytest.mark.parametrize("leaving", ["exit", "_Exit"])
def test_a_plugin_that_leaves_a_listing_early_fails(qbench, leaving):
    qbench.write("a.c", f"""#include <qbench/plugin.h>
#include <stdlib.h>
static qbench_outcome list(const qbench_problem* problem, qbench_answer* answer) {{ {leaving}(0); }}
static const qbench_solver solver = {{.size = sizeof(qbench_solver), .name = "leaves", .enumerate = list}};
static const qbench_solver* const solvers[] = {{&solver}};
static const qbench_plugin plugin = {{.size = sizeof(qbench_plugin), .api_version = QBENCH_API_VERSION,
                                     .solvers = solvers, .solver_count = 1}};
const qbench_plugin* qbench_plugin_entry(void) {{ return &plugin; }}""")
    subprocess.run(["gcc", "-shared", "-fPIC", f"-I{ROOT}/solvers/api/include", "a.c", "-o", "a.so"],
                   cwd=qbench.folder, check=True)
    assert "without an answer" in qbench("solve", 8, "--all", "--plugin", "a.so", "--solver", "leaves", code=1).stderr


def test_a_file_that_never_rests_ends_the_run(qbench):
    qbench.write("it.sh", lookup_table(TOTALS))
    config = qbench.config(commands=[{"name": "it", "run": ["sh", "it.sh"]}], solvers="it", n=6, repetitions=10**6)
    process = qbench.start(config, "--out", "out")

    def edit_until_it_ends():
        qbench.write("draft", f"# {uuid.uuid4()}\n{lookup_table(TOTALS)}").replace(qbench.folder / "it.sh")
        time.sleep(0.2)
        return process.poll() is not None

    wait_for(edit_until_it_ends)
    assert process.returncode == 2 and b"it.sh of it keeps changing" in process.stderr.read()
