# Fails a pull request that is wrong, or that runs over 1% more instructions than its base.
name: gate
on: pull_request
env:
  # Write here the URL that you cloned qbench from. A repository variable would not reach a fork's pull request.
  QBENCH_REPOSITORY: ""
jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 2}
      - name: Install qbench and Valgrind
        run: |
          git clone --depth 1 "${QBENCH_REPOSITORY:?write its URL at the top of the workflow}" "$RUNNER_TEMP/qbench"
          cd "$RUNNER_TEMP/qbench"
          tools/setup build
          sudo apt-get install -y valgrind
          cmake -S . -B build -DBUILD_TESTING=OFF
          cmake --build build --parallel "$(nproc)"
          sudo cmake --install build
      # The checkout is a merge commit, whose first parent is the base as it is now.
      - name: Race the change against its base
        run: MAX_RATIO=1.01 OUT=reports ./bisect.sh HEAD^1 --format markdown,junit
      - if: always()
        run: cat reports/report.md >> "$GITHUB_STEP_SUMMARY"
