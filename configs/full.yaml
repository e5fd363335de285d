# Times every built-in solver, in about half a minute. A solver drops out once it gets slow.
name: full
defaults:
  budget: 0.1s
  focus: 0.25s
  min_time: 2ms
benchmarks:
  - name: counting
    solvers: all
    n: 7..20
    baseline: bitmask
    slow: 0.15s
    timeout: 3s

  # The sizes from 26 to 99999 are those of Baekjoon problem 3344.
  - name: finding
    task: find
    solvers: all
    n: [12, 20, 26, 213, 2012, 99999, 1_000_000]
    baseline: bitmask
    slow: 0.15s
    timeout: 0.5s
