# Every built-in solver, in the order in which each idea improves on the last.
# The limits are short, so that the whole story takes a minute or two.
name: full
defaults:
  budget: 0.3s
  min_time: 2ms
benchmarks:
  # Each method goes on until one count takes over a second, and then drops out.
  - name: counting
    task: count
    solvers:
      - visited-2d
      - column-array
      - diagonal-arrays
      - remaining-columns
      - bitmask
      - dancing-links
      - fewest-options
      - bitmask-symmetric
      - color-join
      - all
    n: 1..20
    baseline: bitmask
    timeout: 1s

  # The sizes of Baekjoon 3344, and one far larger. Searching fails here; construction does not.
  - name: finding
    task: find
    solvers: [visited-2d, column-array, diagonal-arrays, remaining-columns, bitmask, all]
    n: [8, 26, 213, 2012, 99991, 99999, 10_000_000]
    baseline: bitmask
    timeout: 0.5s
