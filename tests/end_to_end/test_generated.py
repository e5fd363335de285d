"""The version, the help, and what qbench generates from its own definitions."""

import json
import re
import subprocess

import jsonschema
import pytest
import yaml

from driver import ROOT


def test_the_version_is_the_same_everywhere(qbench):
    version = qbench("--version").stdout.split()[1]
    release, _, commit = version.partition("+")
    assert re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1] == release
    assert bool(commit) == (ROOT / ".git").exists()
    qbench("run", "--solver", "bitmask", "--n", 4, "--repetitions", 1, "--out", "out")
    for report in ["report.md", "report.html", "results.json"]:
        assert version in qbench.read(f"out/{report}")


def test_the_help_has_an_example_of_each_command(qbench):
    examples = re.findall(r"^ +\$ (.*)", qbench("--help").stdout, re.MULTILINE)
    assert qbench.commands()[:3] == ["run", "new", "report"] and examples[0] == "qbench full"
    for command, example in zip(qbench.commands()[1:], examples[1:], strict=True):
        text = qbench(command, "--help").stdout
        assert f"qbench {command}" in example and example in text
        assert set(re.findall(r"--[a-z-]+", example)) <= set(re.findall(r"^  (--[a-z-]+)", text, re.MULTILINE))


def test_a_shipped_config_runs_by_its_name_unless_a_file_has_it(qbench):
    shipped = qbench(ROOT / "configs/full.yaml", "--dry-run").stdout
    (qbench.folder / "full").mkdir()
    assert qbench("full", "--dry-run").stdout == qbench("run", "full", "--dry-run").stdout == shipped
    assert "'full'" in qbench.refuses("ful")
    qbench.write("quick", "benchmarks: {solvers: bitmask, n: 5}")
    assert "1 case" in qbench("quick", "--dry-run").stderr


@pytest.fixture
def schema(qbench):
    text = json.loads(qbench("generate", "schema").stdout)
    jsonschema.Draft7Validator.check_schema(text)
    return jsonschema.Draft7Validator(text)


def test_every_shipped_config_is_valid_under_the_schema(schema):
    texts = [file.read_text() for folder in ["configs", "tools"] for file in (ROOT / folder).rglob("*.yaml")]
    for page in (ROOT / "docs").glob("*.md"):
        texts += re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL)
    assert len(texts) > 12
    for text in texts:
        schema.validate(yaml.safe_load(text))
    schema.validate({"languages": yaml.safe_load((ROOT / "harness/source/languages.yaml").read_text())})


@pytest.mark.parametrize("text", [
    "benchmark: []", "defaults: {timout: 1s}", "benchmarks: [{solver: bitmask}]", "benchmarks: {solvers: [{nam: a}]}",
    "reports: {format: csv}", "plugins: [{fil: a.so}]", "commands: [{rn: a}]", "sources: [{file: a.c, flag: -O3}]",
    "sources: [{student: Ann, point: 3}]", "allowances: {java: {time: 2x}}", "languages: [{excuses: [{sy: a}]}]"])
def test_a_misspelt_key_is_not_valid(schema, text):
    assert not schema.is_valid(yaml.safe_load(text))


def test_a_new_project_points_at_the_schema(qbench, schema):
    qbench("new", "mine")
    path = qbench.read("mine/race.yaml").splitlines()[0].split("$schema=")[1]
    assert json.loads(qbench.read(path)) == schema.schema


@pytest.mark.parametrize("line, offered", [
    ("qbench r", ["run", "report", "race"]),
    ("qbench fu", ["full"]),
    ("qbench race a.c bitm", ["bitmask", "bitmask-symmetric"]),
    ("qbench race mi", ["min-conflicts", "mine.cpp"]),
    ("qbench count --solver col", ["color-join", "column-array"]),
    ("qbench count --solver = colo", ["color-join"]),
    ("qbench my.yaml --task f", ["find"]),
    ("qbench check a.py --input f", ["file", "function", "fixed"]),
    ("qbench race --metric i", ["instructions"]),
    ("qbench generate z", ["zsh"]),
    ("qbench grade --export b", ["blackboard", "brightspace"]),
    ("qbench run --retry o", ["out-of-memory"]),
    ("qbench check --pl", ["--placed-queens", "--plugin"]),
    ("qbench count --checkpoint m", [])])
def test_bash_completion(qbench, line, offered):
    qbench.write("mine.cpp", "")
    script = qbench("generate", "bash").stdout + """
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _qbench qbench "${@: -1}" "${@: -2:1}"
        echo "${COMPREPLY[@]}"
    """
    done = subprocess.run(["bash", "-c", script, "bash", *line.split()], cwd=qbench.folder,
                          capture_output=True, text=True)
    assert (sorted(done.stdout.split()), done.stderr) == (sorted(offered), "")


@pytest.mark.parametrize("typed, completed", [
    ("qbench rep", "qbench report"), ("qbench race a.c dan", "qbench race a.c dancing-links"),
    ("qbench count --solver few", "qbench count --solver fewest-options"),
    ("qbench full --dry", "qbench full --dry-run")])
def test_zsh_completion(qbench, typed, completed):
    qbench("generate", "zsh", "--out", "share")
    script = r"""
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell 'fpath+=($PWD/share/zsh/site-functions); autoload compinit; compinit -u -D'
        zpty -w shell 'qbench() { print -r qbench $@ > line; exit }'
        zpty -w shell "$1"$'\t'
        while zpty -r shell; do :; done
    """
    subprocess.run(["zsh", "-fc", script, "zsh", typed], cwd=qbench.folder, stdout=subprocess.DEVNULL, timeout=60)
    assert qbench.read("line").strip() == completed


def test_the_man_pages_have_every_flag(qbench):
    qbench("generate", "man", "--out", "share")
    assert qbench.read("share/man/man1/qbench.1") == qbench("generate", "man").stdout
    for words in [[], *([command] for command in qbench.commands())]:
        page = qbench.folder / "share/man/man1" / ("-".join(["qbench", *words]) + ".1")
        shown = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", page], capture_output=True, text=True)
        flags = re.findall(r"^  (--[a-z-]+)", qbench(*words, "--help").stdout, re.MULTILINE)
        assert shown.stderr == "" and len(flags) >= 4 and all(flag in shown.stdout for flag in flags)
