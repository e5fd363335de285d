# Shows how `files` makes one solver of each matching file. This example needs a JDK.
# To grade a class, use `qbench grade` instead.
commands:
  - name: "{dirname}"
    files: examples/class/*/Main.java
    build: [javac, -encoding, UTF-8, -sourcepath, "{dir}", -d, "{build}", "{file}"]
    run: [java, -cp, "{build}", Main]
benchmarks:
  - name: homework
    solvers: commands
    n: 1..10
    timeout: 10s
    memory: 256MB
    repetitions: 1
    fail_on: [timeout, out-of-memory]
