#!/usr/bin/env bash
# Gradescope runs this once, to make the autograder's image. Zip it with run_autograder, your
# assignment.yaml, and a copy of qbench's source in a folder named qbench.
set -euo pipefail
cd "$(dirname "$0")"

qbench/tools/setup build languages
cmake -S qbench -B qbench/build -DBUILD_TESTING=OFF
cmake --build qbench/build --parallel "$(nproc)" --target qbench
