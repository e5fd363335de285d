# Asks for the number of solutions, with the sizes and limits of Baekjoon problem 9663.
# Put your own program in place of an example.
commands:
  - name: example-cpp
    build: [g++, -O2, examples/count/queens.cpp, -o, "{build}/queens"]
    run: ["{build}/queens"]
  - name: example-python
    run: [python3, examples/count/queens.py]
defaults:
  budget: 0.5s
  # To be as strict as the judge, add: fail_on: [timeout, out-of-memory]
benchmarks:
  - &problem
    name: "9663"
    task: count
    solvers: example-cpp
    n: 1..14
    timeout: 10s
    memory: 128MB
  # Python gets three times the time plus 2 s, and twice the memory plus 32 MB.
  - {<<: *problem, name: 9663-python, solvers: example-python, timeout: 32s, memory: 288MB}
  # Java gets twice the time plus 1 s, and twice the memory plus 16 MB.
  # - {<<: *problem, name: 9663-java, solvers: mine, timeout: 21s, memory: 272MB}
