# Count the solutions, with more points for a search that is fast enough. docs/grading.md uses this.
name: homework
allowances:
  java: {timeout: 2x + 1s}
  python: {timeout: 3x + 2s}
benchmarks:
  - {name: small, n: 1..10, points: 60}
  - {name: medium, n: 11, timeout: 2s, points: 20}
  - {name: large, n: 12, timeout: 2s, points: 20, hidden: true}
