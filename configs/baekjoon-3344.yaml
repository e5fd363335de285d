# One solution, with the sizes and limits of Baekjoon 3344.
commands:
  - name: example-cpp
    task: find
    build: [g++, -O2, examples/find/queens.cpp, -o, "{build}/queens"]
    run: ["{build}/queens"]
  - name: example-python
    task: find
    run: [python3, examples/find/queens.py]
benchmarks:
  - name: "3344"
    task: find
    solvers: "example-*"
    n: [8, 26, 213, 2012, 99991, 99999]
    timeout: 1s
    memory: 128MB
    budget: 0.5s
