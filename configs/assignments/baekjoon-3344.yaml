# Baekjoon problem 3344: print one solution. `--config baekjoon-3344` has this built in.
name: baekjoon-3344
strict: true
note: This machine's speed is not the judge's, so a time near the limit may go either way there.
languages:
  - {name: java, run: [java, -Dfile.encoding=UTF-8, -XX:+UseSerialGC, "-Xss{stack_kb}k", -cp, "{build}", Main]}
allowances:
  java: {timeout: 2x + 1s, memory: 2x + 16MB}
  python: {timeout: 3x + 2s, memory: 2x + 32MB}
  javascript: {timeout: 3x + 2s, memory: 2x}
  go: {timeout: 1x + 2s, memory: 1x + 512MB}
benchmarks:
  - {name: "3344", task: find, n: [8, 26, 213, 2012, 99991, 99999], timeout: 1s, memory: 128MB}
