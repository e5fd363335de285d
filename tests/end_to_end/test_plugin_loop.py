"""Plugins that qbench builds, their counters and their memory, and reports in a pipe."""

import csv
import io
import json

import pytest

from driver import QUICK, SANITIZED
from programs import C_SEARCH, CALL

# Its parameter `do` chooses what it does beside counting.
CPP = f"""#include <qbench/solver.hpp>
#include <cmath>
{C_SEARCH}
std::uint64_t count(const qbench::Problem& problem) {{
  const int n = problem.n();
  const std::string_view what = problem.text("do");
  if (what == "seed") problem.report_counter("square", problem.seed() * problem.seed());
  if (what == "seed") problem.report_nodes(problem.seed());
  if (what == "odd") for (auto name : {{"=1+1", "<b>|x", "name"}}) problem.report_counter(name, -0.5);
  if (what == "empty") problem.report_counter("", 1);
  if (what == "long") problem.report_counter(std::string(5000, 'x'), 1);
  if (what == "nan") problem.report_counter("x", NAN);
  if (what == "many") for (int i = 0; i < 5000; i++) problem.report_counter(std::to_string(i), i);
  if (what == "note") problem.report_note(n < 6 ? "small" : "large");
  std::vector<char> memory(what == "memory" ? 20 << 20 : 0, 1);
  asm volatile("" : : "r"(memory.data()) : "memory");
  return {CALL};
}}
QBENCH_PLUGIN({{.name = "mine", .count = count, .randomised = true, .parameters = {{{{"do", QBENCH_TEXT, "-"}}}}}})
"""

C = """#include <qbench/plugin.h>
long helper(int n);
static qbench_outcome count(const qbench_problem* problem, qbench_answer* answer) {
  qbench_report_counter(problem, "size", problem->n);
  answer->count = helper(problem->n);
  return QBENCH_ANSWERED;
}
const qbench_plugin* qbench_plugin_entry(void) {
  static const qbench_solver solver = {.size = sizeof solver, .name = "NAME", .count = count};
  static const qbench_solver* const solvers[] = {&solver};
  static const qbench_plugin plugin = {sizeof plugin, QBENCH_API_VERSION, solvers, 1};
  return &plugin;
}
"""
HELPER = f"{C_SEARCH} long helper(int n) {{ return {CALL}; }}"


def run_config(qbench, plugins, *flags, code=0, **benchmark):
    qbench.write("a.yaml", json.dumps({"plugins": plugins, "defaults": QUICK, "benchmarks": [benchmark]}))
    return qbench("a.yaml", "--out", "out", "--force", *flags, code=code)


def test_counters_memory_and_notes(qbench):
    qbench.write("mine.cpp", CPP)
    solvers = [{"name": "mine", "label": each, "params": {"do": each}}
               for each in ["seed", "odd", "memory", "note", "empty", "long", "nan", "many"]]
    out = run_config(qbench, ["mine.cpp"], "--format", "all,gbench-median", "--repetitions", 3, solvers=solvers,
                     n="5..6", code=1).stdout
    rows = {row["solver"]: row for row in qbench.rows()}
    assert list(rows["seed"])[-4:] == ["counter_<b>|x", "counter_=1+1", "counter_name", "counter_square"]
    assert (rows["seed"]["counter_square"], rows["seed"]["nodes"], rows["odd"]["counter_name"]) == ("4", "2", "-0.5")
    for label, words in {"empty": "is empty", "long": "shorten", "nan": "finite", "many": "over 32"}.items():
        assert rows[label]["status"] == "crashed" and words in rows[label]["message"]
    least = 0 if SANITIZED else 18 << 20  # the sanitizers' own memory hides a part of the call's
    assert least < int(rows["memory"]["call_memory_bytes"]) < int(rows["memory"]["peak_memory_bytes"])
    assert int(rows["seed"]["call_memory_bytes"] or 0) < 1 << 20 and "Memory" in out and "square" in out
    assert json.loads(qbench.read("out/results.json"))["cases"][0]["counters"] == {"square": 4}
    exported = json.loads(qbench.read("out/gbench-median.json"))["benchmarks"]
    assert (exported[0]["square"], exported[1]["counter_name"]) == (4, -0.5)
    markdown = qbench.read("out/report.md")
    assert "<b>" not in markdown + qbench.read("out/report.html")
    assert "at N = 5: small\n" in markdown and "at N = 6: large\n" in markdown


def test_a_folder_has_a_plugin_for_each_entry_point(qbench):
    for name in "one", "two":
        qbench.write(f"src/{name}.c", C.replace("NAME", name))
    qbench.write("src/lib/search.c", HELPER)
    run_config(qbench, [{"file": "src", "prefix": "my-", "flags": ["-O1", "-O2"]}],
               solvers=["my-one", "my-two -O1"], n=6)
    assert [(row["solver"], row["counter_size"]) for row in qbench.rows()] == [
        ("my-one -O1", "6"), ("my-one -O2", "6"), ("my-two -O1", "6")]
    assert qbench("count", 8, "--plugin", "src", "--solver", "two").stdout == "92\n"
    listed = json.loads(qbench("list", "--json", "--plugin", "src").stdout)
    assert [(each["name"], each["tasks"]) for each in listed[-2:]] == [("one", ["count"]), ("two", ["count"])]


def test_a_copy_of_a_plugin_races_it(qbench):
    for name in "plugin.c", "old.c":
        qbench.write(name, C + HELPER)
    qbench("race", "old=old.c", "new=plugin.c", "--n", 6, "--repetitions", 1, "--out", "out")
    assert [row["status"] for row in qbench.rows()] == ["ok", "ok"]


def test_a_failed_build_shows_its_cause(qbench):
    qbench.write("a.c", C)
    assert "undefined reference to `helper'" in qbench("check", "--plugin", "a.c", code=2).stderr
    assert "undefined reference to `helper'" in qbench("race", "a.c", "--n", 6, code=1).stdout
    qbench.write("plugin.c", HELPER)
    done = qbench("count", 8, "--plugin", "a.c")
    assert done.stdout == "92\n" and "sources beside it: plugin.c" in done.stderr
    qbench.write("b.c", "int main() {}")
    assert "no plugin's entry point" in qbench.refuses("list", "--plugin", "b.c")


def test_a_wrong_source_is_reproduced_with_its_source(qbench):
    qbench.write("a.c", C + HELPER.replace("return go", "return 1 + go"))
    assert "--solver NAME --plugin a.c" in qbench("check", "--plugin", "a.c", code=1).stdout


def printed_rows(qbench, *words):
    return list(csv.DictReader(io.StringIO(qbench(*words, "--format", "csv", "--out", "-").stdout)))


def test_choosing_what_to_run_and_printing_one_report(qbench):
    qbench.write("a.yaml", json.dumps({"defaults": QUICK, "benchmarks": [
        {"name": "never", "solvers": "bitmask", "n": 20},
        {"name": "finding", "task": "find", "solvers": ["bitmask", "min-conflicts", "sat"], "n": "8..17 step 8"}]}))
    rows = printed_rows(qbench, "a.yaml", "--benchmark", "find*", "--seeds", "2..20", "x10")
    assert [(row["n"], row["seed"]) for row in rows if row["counter_restarts"]] == [
        ("8", "2"), ("8", "20"), ("16", "2"), ("16", "20")]
    assert rows[0]["nodes"] == "113" and rows[3]["counter_variables"] == "64"
    assert [path.name for path in qbench.folder.iterdir()] == ["a.yaml"]
    assert "did you mean 'finding'" in qbench.refuses("a.yaml", "--benchmark", "findng")
    assert "one --format" in qbench.refuses("a.yaml", "--out", "-")


def test_printing_a_stored_run(qbench):
    rows = qbench.bench(solvers="bitmask", n="10..11")
    assert printed_rows(qbench, "report", "out") == rows
    markdown = qbench("report", "out", "--format", "markdown", "--out", "-").stdout
    assert markdown.startswith("# ") and "charts/" not in markdown


@pytest.mark.parametrize("sizes, words", [("8..4 step 2", "reversed"), ("4..8 step 0", "too small"),
                                          ("4..8 x1", "too small"), ("1..1e9 step 2", "limit"), ("4..8 step", "step")])
def test_a_bad_range_is_refused_with_its_line(qbench, sizes, words):
    qbench.write("a.yaml", f"benchmarks:\n  - task: find\n    solvers: constructive\n    n: {sizes}\n")
    error = qbench.refuses("a.yaml")
    assert "a.yaml:4:" in error and words in error
