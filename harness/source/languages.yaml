# The languages that qbench knows. A config's `languages` has the same form, which
# docs/source-files.md describes. This file is compiled into the program.
#
# Each function starts a cache line, so that unrelated code before it cannot change its time.
- name: c
  extensions: [c]
  headers: [h]
  package: gcc
  version: [gcc, --version]
  debug: [-gdwarf-4]  # Valgrind 3.19 cannot read the DWARF 5 of clang
  build: [gcc, "{dialect}", -fpermissive, -O2, -falign-functions=64, -w, -pthread, "{openmp}", -DONLINE_JUDGE, "{headers}", "{flags}", "{files}", -o, program, -lm]
  run: ["{build}/program"]
  # From C23 on, bool needs no header.
  dialects: [-std=gnu17, -std=gnu17 -include stdbool.h, -std=gnu2x]
  warnings: [gcc, "{dialect}", -fpermissive, -O2, -fopenmp, -Wreturn-type, -Wuninitialized, -Wmaybe-uninitialized, -Warray-bounds,
             -Wformat, -Wno-unused-result, -fno-diagnostics-show-caret, "{headers}", "{flags}", -c, "{file}", -o, /dev/null]
  plugin: [gcc, -O2, -falign-functions=64, -pthread, "{openmp}", -shared, -fPIC, -z, defs, "-I{include}", "{headers}", "{flags}",
           "{files}", -o, plugin.so, -lm]
  main: '\bmain\s*\('
  no_exit_code: '\bvoid\s+main\s*\('
  excuses: &of_c
    - if: '#\s*include\s*<(?:print|format|generator|expected|stacktrace|stdbit\.h|stdckdint\.h)>'
      error: '(?:print|format|generator|expected|stacktrace|stdbit\.h|stdckdint\.h): No such file'
      say: the header in {lines} is newer than this compiler; install GCC 14 or later
    - error: 'No such file or directory\n.*#\s*include\s*<(?:\w+/|(?:mpi|omp|gmp|ncurses|cuda)\w*\.h)'
      say: it needs a library that is not installed here; install it
    - if: '<conio\.h>|"conio\.h"|\b_?getche?\s*\(|\bclrscr\s*\('
      error: conio|getch|clrscr
      say: conio.h and its functions exist only on Windows; remove {lines}
    - if: '\b(?:scanf|printf|fopen|freopen)_s\s*\('
      error: _s\b
      say: scanf_s and the other functions that end in _s exist only on Windows; leave the _s out in {lines}
    - if: '(?i)\bsystem\s*\(\s*"(?:pause|cls)'
      error: not found
      say: system("pause") and system("cls") work only on Windows; remove {lines}
    - if: '(?i)include\s*[<"](?:windows|stdafx|pch|tchar|dos|graphics|process|iostream)\.h'
      error: No such file
      say: the header in {lines} exists only on Windows or DOS; remove it
  driver: |
    #include <limits.h>
    #include <math.h>
    #include <stdbool.h>
    #include <stdint.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #define main qbench_replaced_main
    #include "{file}"
    #undef main
    int main(void) {
      FILE* out = fopen("output.txt", "w");
      for (int size = 0; scanf("%d", &size) == 1;) {
    #if {lists}
        int count = 0, *sizes = NULL;
        char*** boards = {call}(size, &count, &sizes);
        fprintf(out, "[");
        for (int board = 0; board < count; ++board)
          for (int row = 0; row < sizes[board]; ++row) fprintf(out, "%s\n", boards[board][row]);
        fprintf(out, "]\n");
    #else
        fprintf(out, "%lld\n", (long long){call}(size));
    #endif
      }
      return fclose(out);
    }

- name: c++
  extensions: [cpp, cc, cxx, c++]
  headers: [h, hpp, hh]
  package: g++
  version: [g++, --version]
  debug: [-gdwarf-4]
  build: [g++, "{dialect}", -O2, -falign-functions=64, -w, -pthread, "{openmp}", -DONLINE_JUDGE, "{headers}", "{flags}", "{files}", -o, program]
  # Older programs have globals called size or data, which C++17 took for itself. Those from other
  # systems count on one header to include another. The last two are the newest standards.
  dialects: [-std=gnu++20, -std=gnu++14 -fpermissive, -std=gnu++20 -include bits/stdc++.h, -std=gnu++2c, -std=gnu++2b]
  warnings: [g++, "{dialect}", -O2, -fopenmp, -Wreturn-type, -Wuninitialized, -Wmaybe-uninitialized, -Warray-bounds,
             -Wformat, -Wno-unused-result, -fno-diagnostics-show-caret, "{headers}", "{flags}", -c, "{file}", -o, /dev/null]
  run: ["{build}/program"]
  plugin: [g++, -std=gnu++20, -O2, -falign-functions=64, -pthread, "{openmp}", -shared, -fPIC, -fvisibility=hidden, -z, defs,
           "-I{include}", "{headers}", "{flags}", "{files}", -o, plugin.so]
  main: '\bmain\s*\('
  excuses: *of_c
  method: "Solution().{function}"
  # With every header, a global called map is ambiguous.
  driver_variants: ["#include <bits/stdc++.h>\nusing namespace std;", ""]
  driver: |
    {variant}
    {declaration}
    #define main qbench_replaced_main
    #include "{file}"
    #undef main
    #include <fstream>
    #include <iostream>
    template <class Value>
    auto qbench_write(std::ostream& out, const Value& value, int) -> decltype(void(out << value)) {
      out << value << ' ';
    }
    template <class Values>
    void qbench_write(std::ostream& out, const Values& values, long) {
      out << '[';
      for (const auto& each : values) qbench_write(out, each, 0);
      out << "]\n";
    }
    int main() {
      std::ofstream out("output.txt");
      for (int size = 0; std::cin >> size; out << '\n') qbench_write(out, {call}(size), 0);
    }

- name: java
  extensions: [java]
  package: default-jdk-headless
  version: [javac, --version]
  build: [javac, -encoding, UTF-8, -nowarn, -J-XX:TieredStopAtLevel=1, -cp, ., "{flags}", "{files}"]
  run: [java, -Dfile.encoding=UTF-8, -Dstdout.encoding=UTF-8, -Dstderr.encoding=UTF-8, -XX:+UseSerialGC, "-Xss{stack_kb}k", -cp, "{build}", "{class}"]
  main: '\bvoid\s+main\s*\('
  excuses:
    - if: '(?m)\bvoid\s+main\s*\(\s*\)|^\s*(?:static\s+|public\s+)?void\s+main\s*\('
      error: record expected|Main method|preview
      say: the main method in {lines} needs Java 25; install JDK 25 or later
    - {error: 'package (?:org|com|edu|javafx)\.\S+ does not exist', say: 'it needs a library that is not installed here; install it'}
    - {if: '\bIO\.(?:print|readln)', error: 'variable IO', say: 'IO in {lines} needs Java 25; install JDK 25 or later'}
    - if: '\.(?:(?:get|remove)(?:First|Last)|reversed)\(\)|\.add(?:First|Last)\('
      error: 'method (?:(?:get|add|remove)(?:First|Last)|reversed)\('
      say: the method in {lines} needs Java 21; install JDK 21 or later
  driver_removes: '(?m)^[ \t]*(?:package\s[^;\n]*|import\s+javafx\.util\.\w+);'
  method: "new {class}().{function}"
  driver_variants:
    - ""
    - "class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> { Pair(K key, V value) { super(key, value); } }"
  driver: |
    import java.util.*; import java.util.function.*; import java.util.stream.*; {source}
    {variant}
    class QbenchDriver {
      public static void main(String[] arguments) throws Exception {
        try (java.io.Writer out = new java.io.FileWriter("output.txt")) {
          for (String size : new String(System.in.readAllBytes()).split("\n")) {
            out.write(java.util.Arrays.deepToString(new Object[] { {call}(Integer.parseInt(size)) }));
            out.write('\n');
          }
        }
      }
    }

- name: python
  extensions: [py, ipynb]
  package: python3
  version: [python3, --version]
  locate:
    - python3
    - -c
    - import site, sys; print(sys.prefix, sys.base_prefix + "/lib", site.USER_SITE or "/usr", f"PYTHONUSERBASE={site.USER_BASE}", sep="\n")
  environment: [PYTHONDONTWRITEBYTECODE=1]
  run: [python3, -X, utf8, "{flags}", "{file}"]
  declares_encoding: '\A(?:.*\n)?[ \t]*#.*coding[:=]'
  excuses:
    - if: '(?m)^[ \t]*(?:.*:[ \t]*)?print[ \t]+[^(=\s]|\b(?:raw_input|xrange)\s*\('
      error: SyntaxError|NameError
      say: it is written for Python 2, and runs here on Python 3; change {lines}
    - error: '\(size\)\n[ ^~\n]*TypeError: .*required positional'
      say: its function takes more than N; add a main program that calls it
    - {error: "No module named 'IPython'", say: 'IPython runs notebooks; install the package python3-ipython'}
    - if: '(?m)^type \w+ *=|^[ \t]*(?:def|class) \w+\[|\bimport .*\b(?:batched|override)\b'
      error: SyntaxError|cannot import name
      say: '{lines} needs Python 3.12; install that or a later one'
  method: "Solution().{function}"
  driver: |
    import bisect, collections, copy, functools, heapq, itertools, math, os, re, sys, types, typing
    site = types.ModuleType("submission")
    for module in bisect, collections, copy, functools, heapq, itertools, math, re, sys, typing:
        setattr(site, module.__name__, module)
    for name in "typing", "collections", "functools", "itertools", "bisect", "heapq", "math", "builtins":
        exec(f"from {name} import *", vars(site))
    site.deepcopy = copy.deepcopy
    sys.modules["submission"] = site
    sizes = [int(word) for word in sys.stdin.read().split()]
    with open(os.path.join(os.path.dirname(__file__), "{file}"), "rb") as source:
        exec(compile(source.read(), "{file}", "exec"), vars(site))
    with open("output.txt", "w") as out:
        for size in sizes:
            answer = eval("{call}", vars(site))(size)
            print(list(answer) if isinstance(answer, types.GeneratorType) else answer, file=out)

- name: javascript
  extensions: [js, cjs, mjs]
  package: nodejs
  version: [node, --version]
  locate: [node, -p, "path.dirname(path.dirname(process.execPath))"]
  run: [node, "--stack-size={stack_kb}", "{flags}", "{file}"]
  manifests: [package.json]
  excuses:
    - {if: '\?\?|\?\.\D', error: "Unexpected token '[?.]'", say: 'the operator in {lines} needs Node 14; install that or a later one'}
  method: "new Solution().{function}"
  driver: |
    Promise.all([import("fs"), import("module")]).then(([fs, { createRequire }]) => {
      const sizes = fs.readFileSync(0, "utf8").trim().split("\n").map(Number);
      const load = createRequire(process.argv[1]);
      const debian = "/usr/share/nodejs/lodash";
      const lodash = () => load(fs.existsSync(debian) ? debian : "lodash");
      Object.defineProperty(globalThis, "_", { get: lodash, set() {}, configurable: true });
      const source = fs.readFileSync(load.resolve("./{file}"), "utf8").replace(/^export (default )?(\{.*\})?/gm, "");
      const call = new Function("require", "module", "exports", source + "\nreturn qbench_size => {call}(qbench_size);")(load, {}, {});
      const plain = (_, value) => (typeof value === "bigint" ? Number(value) : value);
      fs.writeFileSync("output.txt", sizes.map((size) => (JSON.stringify(call(size), plain) || "none") + "\n").join(""));
    });

- name: rust
  extensions: [rs]
  package: rustc
  version: [rustc, --version]
  debug: [-g]
  locate: [rustc, --print, sysroot]
  build: [rustc, "{dialect}", -O, -Cllvm-args=-align-all-functions=6, -A, warnings, --crate-name, program, "{flags}", "{file}"]
  dialects: [--edition=2021, --edition=2024]
  excuses:
    - {if: '#!\[feature', error: 'E0554|E0658', say: 'it needs a nightly Rust compiler for {lines}'}
    - {error: 'missing crate|find crate|undeclared crate or module `(?:rand|rayon|itertools)', say: 'it needs a crate, and qbench downloads none'}
    - {error: 'use of unstable library feature|in this position are unstable', say: 'it needs a newer Rust than this one; install one'}
  run: ["{build}/program"]
  main: '\bfn\s+main\s*\('
  method: "Solution::{function}"
  driver_removes: '(?m)^#!\[.*\]'
  driver: |
    pub struct Solution; mod submission { use super::*; {source}
        pub fn qbench_answer(size: i32) -> String {
            format!("{:?}\n", {call}(size as _))
        }
    }
    fn main() {
        let mut sizes = String::new();
        std::io::Read::read_to_string(&mut std::io::stdin(), &mut sizes).unwrap();
        let answers: String = sizes.lines().map(|size| submission::qbench_answer(size.parse().unwrap())).collect();
        std::fs::write("output.txt", answers).unwrap();
    }

- name: go
  extensions: [go]
  package: golang-go
  version: [go, version]
  locate: [go, env, GOROOT]
  environment: ["GOCACHE={cache}", GOTOOLCHAIN=local, GOFLAGS=-buildvcs=false, CGO_ENABLED=0]
  build: [go, build, -o, program, "{flags}", "{siblings}"]
  manifests: [go.mod, go.sum]
  run: ["{build}/program"]
  main: '\bfunc\s+main\s*\('
  excuses:
    - {if: '"(?:slices|maps|cmp)"', error: not in GOROOT, say: 'the import in {lines} needs Go 1.21; install that or a later one'}
    - error: 'invalid go version|unknown directive: toolchain|(?:go\.mod|module) requires [Gg]o'
      say: its go.mod asks for a newer Go than this one; install that version
    - {error: 'cannot range over .*\bint\b|undefined: (?:min|max|clear)\b', say: 'it needs Go 1.22; install that or a later one'}
  # Go refuses an import that is repeated or not used.
  driver_removes: '(?m)^package\s+\w+|(?:^import|^)[ \t]*"(?:bytes|fmt|math|math/bits|os|sort|strconv|strings)"[ \t\r]*$'
  driver_variants: ["", 'import "slices";']
  driver: |
    package main; import ("bytes"; "fmt"; "math"; "math/bits"; "os"; "sort"; "strconv"; "strings"); {variant} {source}
    var _ = []any{bytes.Repeat, math.Abs, bits.Len, sort.Ints, strconv.Itoa, strings.Repeat}
    func main() {
        size, answers := 0, ""
        for _, end := fmt.Scan(&size); end == nil; _, end = fmt.Scan(&size) {
            answers += fmt.Sprintln({call}(size))
        }
        os.WriteFile("output.txt", []byte(answers), 0o666)
    }
