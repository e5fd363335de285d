# Times solvers on boards with placed queens, blocked squares and excluded diagonals.
# tools/make-boards.py made the boards.
# Remove sat if qbench was built without CaDiCaL.
defaults:
  timeout: 2s
  budget: 0.15s
  min_time: 2ms
benchmarks:
  - name: finding
    task: find
    solvers: [fewest-options, dancing-links, min-conflicts, sat]
    instances: boards/*.param
  - name: counting
    solvers: [fewest-options, dancing-links]
    instances: boards/*.param
