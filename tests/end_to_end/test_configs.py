"""Configs as people type them."""

import pytest

from driver import ROOT

CLEAN = """\
name: sample
defaults:
  timeout: 90s
  memory: 512MB
  min_time: 1ms
  repetitions: 1
benchmarks:
  - name: small
    task: count
    solvers: [column-array]
    n: [4, 5, 6]
  - name: large
    task: find
    solvers: [constructive]
    n: [10, 100000]
"""

SAME = [
    ("name: sample", "---\nname: sample"),
    ("\n", "  \r\n"),
    ("[column-array]", "Column_Array"),
    ("min_time", "Min-Time"),
    ("task: find", "TASK: Find"),
    ("[4, 5, 6]", "4..6"), ("[4, 5, 6]", "4-6"), ("[4, 5, 6]", "4, 5, 6"), ("[4, 5, 6]", "4 .. 6"),
    ("[4, 5, 6]", '["4", 5..6]'), ("[4, 5, 6]", "\n      - 6\n      - 4..5"),
    ("[10,", "[010,"), ("100000", "100_000"), ("100000", "1e5"),
    ("[4, 5, 6]", "[4,5,6]"),
    ("90s", "90"), ("90s", "90 s"), ("90s", "1.5min"), ("90s", "90000ms"), ("90s", '"90"'),
    ("512MB", "512 MiB"), ("512MB", "0.5g"),
    ("  repetitions: 1", "  <<: {repetitions: 1, timeout: 1}"),
    ("task: find", "<<: &more [{task: find}, {task: count}]"),
    ("name: sample", "# caf\udce9, in another encoding\nname: sample # a comment"),
]


def plan_of(qbench, content):
    qbench(qbench.write("c.yaml", content), "--out", "out", "--force")
    return qbench.journal()[0]["plan"]


@pytest.mark.parametrize("old, new", SAME)
def test_another_spelling_gives_the_same_plan(qbench, old, new):
    assert old in CLEAN
    changed = CLEAN.replace(old, new).encode(errors="surrogateescape")
    assert plan_of(qbench, changed) == plan_of(qbench, CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_another_encoding_gives_the_same_plan(qbench, encoding):
    assert plan_of(qbench, CLEAN.rstrip().encode(encoding)) == plan_of(qbench, CLEAN)


def test_the_clean_plan(qbench):
    plan = plan_of(qbench, CLEAN)
    assert [case["problem"]["n"] for case in plan["cases"]] == [4, 5, 6, 10, 100000]
    settings = plan["benchmarks"][1]["settings"]
    assert (settings["timeout"], settings["memory"]) == (90, 512 << 20)


def test_anchors_and_default_names(qbench):
    text = "benchmarks:\n- &a {solvers: bitmask, n: 4, repetitions: 1}\n- *a\n- {<<: *a, task: find}"
    plan = plan_of(qbench, text)
    assert [each["name"] for each in plan["benchmarks"]] == ["count", "count-2", "find"]
    assert plan["name"] == "c"


@pytest.mark.parametrize("old, new, place, message", [
    ("timeout", "timout", "3:3", "did you mean 'timeout'"),
    ("  memory: 512MB", "  Timeout: 1s", "4:3", "repeated"),
    ("column-array", "colum-array", "10:15", "did you mean 'column-array'"),
    ("[column-array]", "[bitmask, bitmask]", "10:24", "listed twice"),
    ("[column-array]", "team-*", "10:14", "no solver"),
    ("[column-array]", "[]", "10:14", "empty"),
    ("[4, 5, 6]", "6..4", "11:8", "write 4..6"),
    ("[4, 5, 6]", "31", "11:8", "1 to 30"),
    ("[4, 5, 6]", "", "11:5", "empty"),
    ("[4, 5, 6]", "4.5", "11:8", "whole number"),
    ("[10, 100000]", "99,991", "15:8", "ambiguous"),
    ("[10, 100000]", "[10, 99,991]", "15:13", "ambiguous"),
    ("[10, 100000]", "[100,000]", "15:9", "ambiguous"),
    ("[4, 5, 6]", "4…6", "11:8", "write '4..6'"),
    ("[4, 5, 6]", "4–6", "11:8", "write '4..6'"),
    ("- name: small", "– name: small", "8:3", "plain -"),
    ("- name: small", "• name: small", "8:3", "plain -"),
    ("  timeout", "\u3000timeout", "3:1", "full-width"),
    ("name: sample", "```yaml\nname: sample", "1:1", "Markdown"),
    ("column-array", "column\u200b-array", "10:15", "column\\u200b-array"),
    ("[column-array]", "*", "10:15", "in quotes"),
    ("[column-array]", "[{build}/a.out]", "10:22", '"{build}/a.out"'),
    ("n: [4, 5, 6]", 'instances: "boards\\q"', "11:25", "write /"),
    ("n: [4, 5, 6]", "instances: boards\\q", "11:16", "write /"),
    ("n: [4, 5, 6]", "instances: .", "11:16", "is a folder"),
    ("name: sample", "reports: out", "1:10", "{dir: out}"),
    ("name: sample", "reports.dir: out", "1:1", "reports: {dir: ...}"),
    ("name: sample", "reports: {dir: C:\\out}", "1:16", "Windows path"),
    ("512MB", "512", "4:11", "ambiguous"),
    ("90s", ".nan", "3:12", "not a time"),
    ("90s", "0", "3:12", "nothing can run"),
    ("90s", "", "3:3", "missing"),
    ("90s", "null", "3:3", "missing"),
    ("repetitions: 1", "repetitions: -1", "6:16", "or auto"),
    ("  timeout", "\ttimeout", "3:1", "tab"),
    ("sample", "“sample”", "1:7", "typographic"),
    ("sample", '"sample', "1:7", "never closed"),
    ("sample", "caf\udce9", "1:7", "UTF-8"),
    ("task: count", "task:\u00a0count", "9:5", "non-breaking"),
    ("100000]\n", "100000]\n---\nname: more\n", "16:1", "second document"),
    ("name: large", "name: small", "12:5", "also named"),
    ("task: count", "baseline: bitmask", "9:15", "not among"),
    ("    n: [4, 5, 6]\n", "", "8:5", "needs 'n'"),
    ("name: small", "name: {한: 글}", "8:11", "one value"),
])
def test_a_mistake_is_refused_with_its_place(qbench, old, new, place, message):
    qbench.write("c.yaml", CLEAN.replace(old, new).encode(errors="surrogateescape"))
    error = qbench.refuses("c.yaml")
    assert f"c.yaml:{place}: " in error and message in error
    assert not (qbench.folder / "reports").exists()


@pytest.mark.parametrize("text, message", [
    ("", "needs 'benchmarks'"),
    ('{"a": 1},', "second document"),
    ("  name: a\nbenchmarks: []\n", "second document"),
    ("benchmarks: &a [*a]", "its own anchor"),
    ("- 1\n- 2", "key: value"),
])
def test_what_yaml_cpp_lets_through_is_refused(qbench, text, message):
    assert message in qbench.refuses(qbench.write("c.yaml", text))


def test_a_list_that_may_be_one_number_gets_a_warning(qbench):
    def dry_run(sizes):
        return qbench(qbench.write("c.yaml", CLEAN.replace("[10, 100000]", sizes)), "--dry-run")
    assert "read as a list" in dry_run("[99,991]").stderr
    assert "warning" not in dry_run("[8,26,213]").stderr


def test_reports_go_to_the_home_folder(qbench):
    qbench.env["HOME"] = str(qbench.folder / "home")
    qbench(qbench.write("c.yaml", CLEAN + "reports: {dir: ~/runs}"))
    assert list(qbench.folder.glob("home/runs/sample/*/results.csv")) and not (qbench.folder / "~").exists()


def test_a_folder_is_no_config(qbench):
    assert "name a file" in qbench.refuses(qbench.folder)


SHIPPED = {"full": ["--n", "1..8", "--repetitions", 1], "baekjoon-9663": ["--n", "1..9", "--repetitions", 1],
           "baekjoon-3344": ["--repetitions", 1, "--timeout", 30], "speed": ["--dry-run"]}


@pytest.mark.parametrize("config", sorted((ROOT / "configs").glob("*.yaml")), ids=lambda path: path.stem)
def test_every_shipped_config_runs(qbench, config):
    words = SHIPPED.get(config.stem, [])
    done = qbench(config, "--out", "out", *words)
    if "--dry-run" in words:
        assert len(done.stdout.splitlines()) > 1
    else:
        statuses = {row["status"] for row in qbench.rows()}
        assert statuses == {"ok"} if "baekjoon" in config.stem else "ok" in statuses


def test_a_program_in_another_language_is_named_as_left_out_but_a_plugin_is_not(qbench):
    qbench.write("mine.c", (ROOT / "configs/examples/plugin.c").read_text())
    qbench.write("a.py", "print(2)")
    qbench.write("b.js", "console.log(2)")
    config = "plugins: [mine.c]\nsources: ['*.py']\nbenchmarks: [{solvers: bitmask, n: 4, repetitions: 1}]"
    done = qbench(qbench.write("c.yaml", config), "--out", "out")
    assert "no entry matches: b.js." in done.stdout + done.stderr
