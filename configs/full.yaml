# Checks every built-in solver at every task, and times it until it gets slow. It takes half a minute.
name: full
defaults:
  budget: 0.1s
  focus: 0.25s
  min_time: 2ms
benchmarks:
  - name: counting
    solvers: all
    check: 1..9
    n: 10..20
    baseline: bitmask
    slow: 0.1s
    timeout: 3s

  # The sizes from 26 to 99999 are those of Baekjoon problem 3344.
  - name: finding
    task: find
    solvers: all
    check: 1..11
    n: [12, 20, 26, 213, 2012, 99999, 1_000_000]
    baseline: bitmask
    slow: 0.1s
    timeout: 0.5s

  - name: listing
    task: enumerate
    solvers: all
    check: 1..9
