# Counting, with the limits of Baekjoon 9663. Put your own program in place of an example.
commands:
  - name: example-cpp
    build: [g++, -O2, examples/count/queens.cpp, -o, "{build}/queens"]
    run: ["{build}/queens"]
  - name: example-python
    run: [python3, examples/count/queens.py]
benchmarks:
  - name: "9663"
    solvers: "example-*"
    n: 1..14
    timeout: 10s
    memory: 128MB
    budget: 0.5s
    # To be as strict as the judge, add: fail_on: [timeout, out-of-memory]
