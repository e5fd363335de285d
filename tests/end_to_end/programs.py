"""Small programs for the tests of source files."""

import shutil
import textwrap

import pytest

TOOLS = {"c": "gcc", "cpp": "g++", "java": "javac", "py": "python3", "js": "node", "rs": "rustc", "go": "go"}

SEARCH = """
import sys, time
def solutions(n, board=()):
    if len(board) == n:
        yield board
    for c in range(n if len(board) < n else 0):
        if all(c != q and abs(c - q) != len(board) - r for r, q in enumerate(board)):
            yield from solutions(n, board + (c,))
def grid(b, queen="Q", empty=".", between=" "):
    return [between.join(queen if c == q else empty for c in range(len(b))) for q in b]
"""


def python(printing, reading="n = int(input())", mistake=""):
    """A program with `n`, the 0-based `boards` and their `count`."""
    body = f"boards = list(solutions(n))\ncount = len(boards)\n{mistake}\n{printing}\n"
    return f"{SEARCH}{reading}\n{textwrap.indent(body, '    ' * reading.startswith(('for ', 'while ')))}"


def needs(name):
    tool = TOOLS[name.rsplit(".", 1)[1]]
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")


def check(qbench, text, *flags, name="a.py", code=0):
    needs(name.replace("ipynb", "py"))
    return qbench("check", qbench.write(name, text), "--n", "4..7", *flags, code=code).stdout


C_SEARCH = """
long go(int all, int c, int l, int r) {
  long total = c == all ? 1 : 0;
  for (int f = all & ~(c | l | r); f != 0; f &= f - 1)
    total += go(all, c | (f & -f), (l | (f & -f)) << 1, (r | (f & -f)) >> 1);
  return total;
}
"""
JS_SEARCH = C_SEARCH.replace("long go", "function go").replace("int f", "let f").replace("int ", "").replace(
    "long", "let")
RUST_SEARCH = """
fn go(all: i32, c: i32, l: i32, r: i32) -> i32 {
    if c == all { return 1; }
    (0..16).map(|i| 1 << i).filter(|b| all & !(c | l | r) & b != 0)
        .map(|b| go(all, c | b, (l | b) << 1, (r | b) >> 1)).sum()
}
"""
GO_SEARCH = """
func search(all, c, l, r int) (total int) {
    if c == all { return 1 }
    for f := all &^ (c | l | r); f != 0; f &= f - 1 { total += search(all, c|f&-f, (l|f&-f)<<1, (r|f&-f)>>1) }
    return
}
"""
CALL = "go((1 << n) - 1, 0, 0, 0)"
TABLE = "0, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596"


def c_program(answer, main="int main(void)"):
    return f'#include <stdio.h>\n{C_SEARCH}{main} {{ int n; scanf("%d", &n); printf("%ld\\n", (long)({answer})); }}\n'


def java_program(answer):
    return f"""package course.week3;
// class Decoy {{ public static void main(String[] a) {{}} }}
class Helper {{ static final long[] TABLE = {{{TABLE}}}; }}
public class Queens {{ static {C_SEARCH}
  public static void main(String[] a) {{
    int n = new java.util.Scanner(System.in).nextInt();
    System.out.println({answer});
  }}
}}"""


COUNTERS = {
    "a.c": c_program(CALL),
    "a.cpp": f"#include <iostream>\n{C_SEARCH}int main() {{ int n; std::cin >> n; std::cout << {CALL}; }}",
    "kim_123_Queens-1.java": java_program(CALL),
    "a.py": python("print(count)"),
    "a.js": f"{JS_SEARCH}const n = Number(require('fs').readFileSync(0, 'utf8')); console.log({CALL});",
    "a.rs": RUST_SEARCH + f"""fn main() {{ let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();
        let n: i32 = s.trim().parse().unwrap(); println!("{{}}", {CALL}); }}""",
    "a.go": f'package main\nimport "fmt"\n{GO_SEARCH}func main() {{ var n int; fmt.Scan(&n); '
            "fmt.Println(search(1<<n-1, 0, 0, 0)) }",
}

TABLES = {
    "a.cpp": f"#include <iostream>\nlong t[99] = {{{TABLE}}};\n"
             "int main() { int n; std::cin >> n; std::cout << t[n]; }",
    "a.py": f"print([{TABLE}][int(input())])",
    "a.java": java_program("Helper.TABLE[n]"),
}

FUNCTIONS = {
    "52.c": f"{C_SEARCH}int totalNQueens(int n) {{ return {CALL}; }}",
    "52.cpp": f"class Solution {{ public: {C_SEARCH} int totalNQueens(int n) {{ return {CALL}; }} }};\n// int main()",
    "52.java": f"class Solution {{ {C_SEARCH} List<Long> unused; int totalNQueens(int n) {{ return (int){CALL}; }} }}",
    "52.py": SEARCH + "class Solution:\n    def totalNQueens(self, n): return len(list(solutions(n)))\n"
                      "print(Solution().totalNQueens(8))",
    "bare.py": SEARCH + "def solution(n): return len(list(solutions(n)))",
    "52.js": f"{JS_SEARCH}var totalNQueens = function(n) {{ return {CALL}; }};",
    "52.rs": f"{RUST_SEARCH}impl Solution {{ pub fn total_n_queens(n: i32) -> i32 {{ {CALL} }} }}",
    "52.go": f'package queens\nimport "fmt"\nvar _ = fmt.Sprint\n{GO_SEARCH}'
             "func totalNQueens(n int) int { return search(1<<n-1, 0, 0, 0) }",
    "51.py": SEARCH + "class Solution:\n    def solveNQueens(self, n: int) -> List[List[str]]:\n"
                      "        print('debug 1 2 3 4')\n        return [grid(b, between='') for b in solutions(n)]",
    "51.cpp": """class Solution { public: vector<vector<string>> solveNQueens(int n) {
        vector<vector<string>> all; vector<int> q(n); iota(q.begin(), q.end(), 0);
        do { bool ok = true; vector<string> b(n, string(n, '.'));
          for (int i = 0; i < n; i++) { b[i][q[i]] = 'Q'; for (int j = 0; j < i; j++) ok &= abs(q[i] - q[j]) != i - j; }
          if (ok) all.push_back(b);
        } while (next_permutation(q.begin(), q.end()));
        return all; } };""",
    "51.c": """int q[16];
        void put(int n, int r, char*** all, int* k) {
          if (r == n) { all[*k] = malloc(n * sizeof(char*));
            for (int i = 0; i < n; i++) { all[*k][i] = memset(calloc(n + 1, 1), '.', n); all[*k][i][q[i]] = 'Q'; }
            ++*k; return; }
          for (q[r] = 0; q[r] < n; q[r]++) { bool ok = true;
            for (int j = 0; j < r; j++) ok &= q[j] != q[r] && abs(q[j] - q[r]) != r - j;
            if (ok) put(n, r + 1, all, k); } }
        char*** solveNQueens(int n, int* k, int** sizes) { char*** all = malloc(8000); *k = 0; put(n, 0, all, k);
          *sizes = malloc(4000); for (int i = 0; i < *k; i++) (*sizes)[i] = n; return all; }""",
}
