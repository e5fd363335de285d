# yaml-language-server: $schema=@SCHEMA@
name: "@NAME@"
# qbench builds it in each run, with the headers that it includes and their sources.
plugins: [solver.cpp]
benchmarks:
  - solvers: [bitmask, "@NAME@"]
    baseline: bitmask
    check: 1..9
    n: 10..12
    budget: 0.5s
