"""Solvers that are programs."""

import sys

import pytest

from driver import shell


def run_script(qbench, script, code=0, task="count", n=4, **settings):
    [row] = qbench.bench(commands=[shell("it", script, task=task)], solvers="it", task=task, n=n,
                         code=code, **settings)
    return row


@pytest.mark.parametrize("task, output", [
    ("count", r"2"), ("count", r"\r\n 2 \r\n\r\n"), ("find", r"2\r\n4\r\n1\r\n3\r\n"),
    ("find", r"\n2 4\t1  3 "),
])
def test_any_whitespace_is_accepted(qbench, task, output):
    assert run_script(qbench, f"printf '{output}'", task=task)["status"] == "ok"
    assert "start-up" in qbench.read("out/report.md")


@pytest.mark.parametrize("task, script, status, message", [
    ("count", "true", "wrong", "printed nothing"),
    ("count", "echo Answer: 2", "wrong", "not a count"),
    ("count", "echo 2 2", "wrong", "not a count"),
    ("count", "yes", "wrong", "output limit"),
    ("count", "echo 2; echo oops >&2; exit 3", "crashed", "code 3: oops"),
    ("count", "kill -SEGV $$", "crashed", "signal 11"),
    ("count", "kill -KILL 0", "crashed", "signal 9"),
    ("find", "echo 2 4 1", "wrong", "3 columns"),
    ("find", "echo 1 3 0 2", "wrong", "0-based"),
    ("find", "echo -1", "wrong", "there is one"),
])
def test_a_bad_program(qbench, task, script, status, message):
    row = run_script(qbench, script, code=1, task=task)
    assert row["status"] == status and message in row["message"] and row["median_ns"] == ""


def test_only_the_end_of_standard_error_is_kept(qbench):
    row = run_script(qbench, "seq 500000 >&2; exit 1", code=1)
    assert row["message"].endswith("500000") and len(row["message"]) < 4200


def test_children_are_ended_even_in_a_new_session(qbench):
    assert run_script(qbench, "setsid sleep 600 & sleep 600 & echo 2")["status"] == "ok"
    assert run_script(qbench, "setsid sleep 600 & sleep 600", timeout="0.2s")["status"] == "timeout"
    assert qbench.survivors() == []


def test_a_missing_program(qbench):
    [row] = qbench.bench(commands=[{"name": "it", "run": "no-such-program"}], solvers="it", n=4, code=1)
    assert row["status"] == "crashed" and "cannot run no-such-program" in row["message"]


@pytest.mark.parametrize("command, message", [
    ({"name": "it", "run": "python3 mine.py"}, "[python3, mine.py]"),
    ({"name": "it"}, "needs 'run'"),
    ({"files": "absent/*.cpp", "run": "x"}, "no file matches"),
    ({"name": "it", "build": ["cc", "-DN={n}"], "run": "x"}, "runs once"),
    ({"name": "it", "files": "*.*", "run": "{file}"}, "two solvers are named 'it'"),
    ({"files": "*.*", "run": "x"}, "every file would run the same program"),
    ({"name": "it", "run": "{file}"}, "add 'files'"),
])
def test_a_bad_command_is_refused(qbench, command, message):
    qbench.write("other.txt", "")
    assert message in qbench.refuses(qbench.config(commands=[command], solvers="all", n=4))


def test_placeholders_and_input(qbench):
    script = 'read n; echo "$n {n} {threads} {seed} {other}" >> seen; echo 2'
    qbench.bench(commands=[shell("it", script)], solvers="it", n=4, threads=[1, 2], seeds=9)
    assert set(qbench.read("seen").splitlines()) == {"4 4 1 9 {other}", "4 4 2 9 {other}"}


def test_a_build_runs_once_in_steps(qbench):
    steps = [["sh", "-c", "echo built >> log"], ["sh", "-c", "echo 0 > '{build}/answer'"]]
    rows = qbench.bench(commands=[{"name": "it", "build": steps, "run": ["cat", "{build}/answer"]}],
                        solvers="it", n=[2, 3])
    assert [row["status"] for row in rows] == ["ok", "ok"] and qbench.read("log") == "built\n"
    assert list(qbench.folder.glob("qbench-*")) == []


def test_grading_a_class(qbench):
    for student, body in {"right": "puts(n == 1 ? \"1\" : \"0\");", "always one": "puts(\"1\");",
                          "typo": "oops"}.items():
        qbench.write(f"class [a]/{student}.c", '#include <stdio.h>\nint main() { int n; scanf("%d", &n); '
                     + body + " }")
    command = {"name": "s-{stem}", "files": "class*/*.c", "build": ["cc", "{file}", "-o", "{build}/a"],
               "run": ["{build}/a"]}
    qbench.bench(commands=[command], solvers="s-*", n="1..3", code=1)
    marks = qbench.read("out/report.md").split("Cases passed</summary>")[1].splitlines()[6:9]
    assert marks[0].startswith("| s-always one | 1/3 | wrong at N = 2")
    assert marks[1] == "| s-right | 3/3 |  |"
    assert marks[2].startswith("| s-typo | 0/3 | does not build: cc")
    assert "oops" in qbench.rows()[2]["message"]


def touching(name, megabytes):
    return {"name": name, "run": [sys.executable, "-S", "-c", f"x = b'x' * ({megabytes} << 20); print(2)"]}


def test_peak_memory_is_each_commands_own(qbench):
    rows = qbench.bench(commands=[touching("m400", 400), touching("m100", 100), touching("m0", 0)],
                        solvers="m[0-9]*", n=4, repetitions=3)
    large, small, interpreter = (int(row["peak_memory_bytes"]) / 2**20 for row in rows)
    assert 400 <= large <= 440 and 100 <= small <= 110 + interpreter / 2


def test_the_memory_limit_covers_children(qbench):
    child = f"{sys.executable} -c 'import time; x = b\"x\" * (60 << 20); time.sleep(60)'"
    assert run_script(qbench, f"{child} & {child} & wait", memory="100MB")["status"] == "out-of-memory"


def test_pages_that_forked_processes_share_count_once(qbench):
    script = "import os, time; x = b'x' * (60 << 20); first = os.fork() and os.fork(); time.sleep(0.2); first and print(2)"
    [row] = qbench.bench(commands=[{"name": "it", "run": [sys.executable, "-c", script]}], solvers="it", n=4,
                         memory="128MB")
    assert row["status"] == "ok"


def test_java_garbage_stays_within_the_limit_and_no_student_vanishes(qbench):
    qbench.write("class/a/Main.java", """public class Main { static volatile byte[] kept;
        public static void main(String[] words) {
          for (int i = 0; i < 200000; i++) kept = new byte[10000];
          System.out.println(2); } }""")
    qbench.write("class/b/Other.java", "")
    command = {"name": "{dirname}", "files": "class/*/Main.java", "build": ["javac", "-d", "{build}", "{file}"],
               "run": ["java", "-cp", "{build}", "Main"]}
    [row] = qbench.bench(commands=[command], solvers="a", n=4, memory="256MB", repetitions=1)
    assert row["status"] == "ok" and "class/b/ has no Main.java" in qbench.read("out/report.md")


def test_java_that_fills_its_heap_or_throws(qbench):
    for student, body in {"greedy": "long[] all = new long[500000000];", "throws": "int none = words[0].length();"}.items():
        qbench.write(f"{student}/Main.java", "public class Main { public static void main(String[] words) { " + body + " } }")
    command = {"name": "{dirname}", "files": "*/Main.java", "build": ["javac", "-d", "{build}", "{file}"],
               "run": ["java", "-cp", "{build}", "Main"]}
    rows = qbench.bench(commands=[command], solvers="commands", n=4, memory="256MB", code=1)
    assert [row["status"] for row in rows] == ["out-of-memory", "crashed"]
    assert "code 1: Exception" in qbench.last.stdout and "code 1: exited" not in qbench.last.stdout


def test_builds_that_would_replace_each_other_are_refused(qbench):
    qbench.write("class/wrong.sh", "echo 7")
    qbench.write("class/right.sh", "echo 92")
    command = {"files": "class/*.sh", "build": ["cp", "{file}", "a.out"], "run": ["sh", "a.out"]}
    config = qbench.config(commands=[command], solvers="commands", n=8)
    assert "'right' and 'wrong' are built differently" in qbench.refuses(config)
    qbench(config, "--solver", "right")


def test_a_build_that_replaces_the_program_of_another_is_refused(qbench):
    def built(name, answer, *more):
        return {"name": name, "build": ["sh", "-c", f"echo 'echo {answer} #' $$ > a.out"], "run": ["sh", *more]}

    commands = [built("wrong", 7, "a.out"), built("right", 92, "./a.out", "{threads}"), built("twin", 92, "a.out", "x")]
    commands.append({"name": "prebuilt", "run": ["sh", "a.out"]})
    for solvers, victim in [(["wrong", "right"], "wrong"), (["right", "prebuilt"], "prebuilt")]:
        assert f"a.out of {victim}" in qbench.refuses(qbench.config(commands=commands, solvers=solvers, n=8))
    qbench.bench(commands=commands, solvers=["right", "twin"], n=8)
    assert "a.out" not in qbench.last.stderr


def test_a_program_that_ignores_the_request_to_stop_is_killed(qbench):
    assert run_script(qbench, "trap '' TERM; sleep 600", timeout="0.5s")["status"] == "timeout"


def test_a_program_behind_a_wrapper_may_clean_up_after_a_timeout(qbench):
    qbench.write("inner.sh", "trap 'sleep 0.2; touch cleaned; exit' TERM; sleep 600 & wait")
    assert run_script(qbench, "sh inner.sh; true", timeout="2s")["status"] == "timeout"
    assert (qbench.folder / "cleaned").exists()


def test_an_answer_after_the_timeout_does_not_count(qbench):
    assert run_script(qbench, "trap 'echo 2; exit' TERM; sleep 600 & wait", timeout="0.5s")["status"] == "timeout"


def test_a_script_with_windows_line_ends(qbench):
    qbench.write("it.sh", "#!/bin/sh\r\necho 1\r\n").chmod(0o755)
    assert "Windows line ends" in qbench("check", "--", "./it.sh", code=1).stdout


def test_a_missing_temporary_folder(qbench):
    qbench.env["TMPDIR"] = "absent"
    assert "TMPDIR" in qbench("check", "--", "true", code=2).stderr
