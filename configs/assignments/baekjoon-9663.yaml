# Baekjoon problem 9663: print the number of solutions. `--config baekjoon-9663` has this built in.
name: baekjoon-9663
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
  - {name: "9663", task: count, n: 1..14, timeout: 10s, memory: 128MB}
