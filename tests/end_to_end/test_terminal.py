"""What is shown on a terminal."""

import json
import os
import pty
import re

from driver import ROOT


def on_a_terminal(qbench, *words):
    ours, theirs = pty.openpty()
    process = qbench.start(*words, stdout=theirs, stderr=theirs)
    os.close(theirs)
    shown = b""
    try:
        while piece := os.read(ours, 4096):
            shown += piece
    except OSError:
        pass  # how a terminal reports its end
    assert process.wait() == 0
    return shown.decode()


def test_progress_and_colour_appear_only_on_a_terminal(qbench):
    config = qbench.config(solvers=["bitmask", "visited-2d"], n=6)
    qbench.env["TERM"] = "xterm"
    qbench.env.pop("NO_COLOR", None)
    piped = qbench(config)
    assert not re.search("[\x1b\r]", piped.stdout + piped.stderr)
    shown = on_a_terminal(qbench, config)
    assert "\r[0/2]" in shown and "\x1b[" in shown
    qbench.env["NO_COLOR"] = "1"
    assert "\x1b" not in on_a_terminal(qbench, config)
    assert qbench(config, "--quiet").stderr == ""


def test_text_is_broken_between_words_at_80_columns(qbench):
    qbench.env["NO_COLOR"] = "1"
    shown = on_a_terminal(qbench, "list")
    assert max(map(len, shown.splitlines())) <= 80 and shown.split() == qbench("list").stdout.split()


def test_a_table_that_is_split_repeats_what_names_its_rows(qbench):
    config = qbench.config(solvers=[{"name": "min-conflicts", "label": "m" * 30}], task="find", n=1000, seeds="1..2")
    headers = [line for line in on_a_terminal(qbench, config, "--details").splitlines() if "Board" in line]
    assert len(headers) > 1 and all(line.startswith("Solver ") for line in headers)


def test_the_summary_marks_lone_samples_and_shows_threads(qbench):
    qbench.bench(solvers="bitmask-symmetric", n=11, threads=[1, 2], repetitions=1)
    details = qbench("report", "out", "--details").stdout
    assert len(re.findall(r"\d [nµm]?s †", details)) == 2 and "1 → 2" in details


def test_the_main_config_fits_one_screen(qbench):
    done = qbench(ROOT / "configs/full.yaml", "--n", "8..12", "--repetitions", 1, "--timeout", 60, "--out", "out")
    lines = done.stdout.splitlines()
    assert len(lines) <= 45 and max(map(len, lines)) <= 80
    assert lines[0].startswith("Every answer was right") and "listing at N = 8 to 9" in " ".join(lines)
    shown, _, folded = qbench.read("out/report.md").partition("<details>")
    assert len(shown.split()) < 600 and "°" not in shown + folded and "same tree of 856,188 nodes" in shown
    table = "The time of one call"
    assert table not in done.stdout and table in qbench("report", "out", "--details").stdout
    summary = json.loads(qbench.read("out/results.json"))["summary"][0]
    assert summary["n"] == 12 and summary["leaderboard"][0]["largest_n"] == 12
