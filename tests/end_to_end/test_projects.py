"""Projects of several files are built as they are, and functions get what their sites give them."""

import pytest

from programs import C_SEARCH, CALL, COUNTERS, FUNCTIONS, GO_SEARCH, JS_SEARCH, RUST_SEARCH, SEARCH, needs

PROJECTS = {
    "src/main.c": {
        "src/main.c": '#include "../include/q.h"\n' + COUNTERS["a.c"].replace(C_SEARCH, ""),
        "include/q.h": "long go(int, int, int, int);", "src/q.c": C_SEARCH,
        "cmake-build-debug/CMakeFiles/id.c": "int main() {}"},
    "app/Main.java": {
        "app/Main.java": "package app;\nimport static logic.Search.go;\n"
                         "class Main { public static void main(String[] a) {"
                         f"int n = new java.util.Scanner(System.in).nextInt(); System.out.println({CALL}); }} }}",
        "logic/Search.java": f"package logic;\npublic class Search {{ public static {C_SEARCH} }}"},
    "main.py": {
        "main.py": "from lib.search import solutions\nprint(len(list(solutions(int(input())))))",
        "lib/search.py": SEARCH, "venv/bin/tool.py": "input()"},
    "main.go": {
        "main.go": COUNTERS["a.go"].replace(GO_SEARCH, ""), "go.mod": "module queens\ngo 1.19\n",
        "board.go": 'package main\nimport "queens/bits"\nvar search = bits.Search',
        "bits/bits.go": "package bits" + GO_SEARCH.replace("search", "Search")},
    "main.js": {
        "main.js": "import { go } from './lib/search.js'; import fs from 'fs';\n"
                   f"const n = Number(fs.readFileSync(0, 'utf8')); console.log({CALL});",
        "lib/search.js": "export " + JS_SEARCH.strip(), "package.json": '{"type": "module"}',
        "node_modules/x/index.js": "process.argv"},
    "src/main.rs": {
        "src/main.rs": "mod search; use search::go;" + COUNTERS["a.rs"].replace(RUST_SEARCH, ""),
        "src/search.rs": "pub " + RUST_SEARCH, "target/debug/build.rs": "fn main() {}"},
}


@pytest.mark.parametrize("main", PROJECTS)
def test_a_project_by_its_folder_or_its_main_file(qbench, main):
    needs(main)
    for name, text in PROJECTS[main].items():
        qbench.write("mine/" + name, text)
    assert "mine, count: ok at N = 6" in qbench("check", "mine/", "--n", 6, "--only").stdout
    assert "ok at" in qbench("check", "mine/" + main, "--n", 6, "--only").stdout


def test_a_folder_with_two_programs_is_refused(qbench):
    qbench.write("mine/a.py", COUNTERS["a.py"])
    qbench.write("mine/b.py", COUNTERS["a.py"])
    assert "2 main programs" in qbench.refuses("race", "mine", "bitmask")


@pytest.mark.parametrize("name, text", [
    ("map.cpp",
     f"#include <vector>\nusing namespace std;\nint map[9];{C_SEARCH}int solution(int n) {{ return {CALL}; }}"),
    ("outside.cpp", f"{C_SEARCH}int Solution::nQueen(int n) {{ return {CALL}; }}"),
    ("size.cpp",
     "#include <iostream>\nusing namespace std;\nint size;\nint f() { return size; }\n" + COUNTERS["a.cpp"]),
    ("memset.cpp", "void f(char* p) { memset(p, 0, 1); }\n" + COUNTERS["a.cpp"]),
    ("prints.py", SEARCH + "def solve_n_queens(n):\n    for b in solutions(n): print(*b)"),
    ("shown.c", FUNCTIONS["52.c"] + 'int main() { printf("%d", totalNQueens(8)); }'),
    ("52.java", FUNCTIONS["52.java"].replace("List<Long>", "Pair<Long, Long>")),
    ("bare.py", FUNCTIONS["bare.py"] + "\nlog2(8), heappush([], 1), bisect_left([], 1), pow(2, 3, 5)"),
    ("own.go", FUNCTIONS["52.go"].replace('import "fmt"', 'import "unicode"\nvar _ = unicode.IsUpper')),
    ("declared.py", ("# coding: cp949\n퀸 = 1\n" + COUNTERS["a.py"]).encode("cp949")),
], ids=lambda value: value if len(value) < 20 else "")
def test_what_a_site_or_an_older_compiler_allows(qbench, name, text):
    needs(name)
    assert "ok at" in qbench("check", qbench.write(name, text), "--n", 6, "--only").stdout
