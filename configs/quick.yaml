# Times a few built-in solvers on small boards. The run takes a few seconds.
name: quick
defaults:
  timeout: 2s
  budget: 0.15s
  min_time: 2ms
benchmarks:
  - name: counting
    solvers: [column-array, diagonal-arrays, bitmask, bitmask-symmetric]
    n: 8..11
  - name: finding
    task: find
    solvers: [bitmask, constructive]
    n: [8, 20, 99999]
