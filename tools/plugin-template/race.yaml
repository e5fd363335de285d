name: "@NAME@"
plugins: ["build/lib@NAME@.so"]
benchmarks:
  - solvers: [bitmask, "@NAME@"]
    baseline: bitmask
    n: 8..12
    budget: 0.5s
