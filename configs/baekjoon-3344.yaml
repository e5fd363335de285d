# Asks for one solution, with the sizes and limits of Baekjoon problem 3344.
# Put your own program in place of an example.
commands:
  - name: example-cpp
    task: find
    build: [g++, -O2, examples/find/queens.cpp, -o, "{build}/queens"]
    run: ["{build}/queens"]
  - name: example-python
    task: find
    run: [python3, examples/find/queens.py]
defaults:
  budget: 0.5s
  # To be as strict as the judge, add: fail_on: [timeout, out-of-memory]
benchmarks:
  - &problem
    name: "3344"
    task: find
    solvers: example-cpp
    n: [8, 26, 213, 2012, 99991, 99999]
    timeout: 1s
    memory: 128MB
  # Python gets three times the time plus 2 s, and twice the memory plus 32 MB.
  - {<<: *problem, name: 3344-python, solvers: example-python, timeout: 5s, memory: 288MB}
  # Java gets twice the time plus 1 s, and twice the memory plus 16 MB.
  # - {<<: *problem, name: 3344-java, solvers: mine, timeout: 3s, memory: 272MB}
