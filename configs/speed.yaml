# Repeats the comparisons between built-in solvers in docs/performance.md.
# The whole run takes twenty minutes. --benchmark NAME runs a part of it.
name: speed
defaults:
  timeout: 1h
  repetitions: 3
benchmarks:
  - name: yardstick
    solvers: [bitmask, bitmask-symmetric]
    n: 16
    threads: [1, 2]
    repetitions: 6
  - name: color-join
    solvers: color-join
    n: [18, 20]
    threads: [1, 2]
    repetitions: 6
  - name: kernels
    solvers:
      - {name: color-join, label: avx512, params: {kernel: avx512}}
      - {name: color-join, label: avx2, params: {kernel: avx2}}
      - {name: color-join, label: neon, params: {kernel: neon}}
      - {name: color-join, label: portable, params: {kernel: portable}}
    baseline: portable
    n: 20
    repetitions: 1
  - name: small boards
    solvers: [bitmask, bitmask-symmetric, color-join]
    n: 9..13
    repetitions: 30
  - name: constraints
    solvers: [fewest-options, color-join]
    baseline: fewest-options
    instances: loose-boards/*.param
    threads: 1
  - name: listing
    task: enumerate
    solvers: [bitmask, bitmask-symmetric]
    n: 15
    threads: 1
  - name: large boards
    solvers: color-join
    n: [21, 22]
    repetitions: 1
