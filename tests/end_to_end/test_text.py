"""Text from users and solvers stays text, in every report and wherever qbench runs."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unicodedata
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from driver import PROGRAM, shell

NAMES = ['=1+1', '+a', '-a', '@a', 'a,"b"\nc', 'a|b *c* [d](e)', '<script>&amp;', '여왕 é', '../../up', 'a\x1b[31m\u202eb']


@pytest.fixture
def hostile(qbench):
    commands = [shell(name, "echo 2") for name in NAMES]
    commands.append(shell("bytes", r"printf '\377<b>|\033[2J\n```\n# x' >&2; exit 1"))
    config = {"name": "../<i>", "commands": commands, "defaults": {"repetitions": 1, "min_time": 0},
              "benchmarks": {"name": "../|<u>", "solvers": [each["name"] for each in commands], "n": 4}}
    qbench.last = qbench(qbench.write("my folder/c.yaml", json.dumps(config)), "--verbose", code=1)
    [out] = qbench.folder.glob("reports/*/*")
    return out


def test_in_paths_and_on_the_terminal(qbench, hostile):
    assert {path.name for path in qbench.folder.iterdir()} == {"my folder", "reports"}
    assert not {"\x1b", "\u202e"} & set(qbench.last.stdout + qbench.last.stderr) and "여왕 é" in qbench.last.stdout


def test_in_csv_and_json(qbench, hostile):
    assert [row["solver"] for row in qbench.rows(hostile)][:9] == ["'" + name for name in NAMES[:4]] + NAMES[4:9]
    cases = json.loads((hostile / "results.json").read_text(encoding="utf-8"))["cases"]
    assert [case["solver"] for case in cases][:-1] == NAMES and "\ufffd<b>" in cases[-1]["message"]


def test_in_markdown(hostile):
    text = (hostile / "report.md").read_text(encoding="utf-8")
    prose = [line for line in text.splitlines() if not line.startswith("    ")]
    prose = [re.sub(r"^<details><summary>(.*)</summary>$|^</details>$", r"\1", line) for line in prose]
    assert not re.search(r"<|```|\x1b|\[d\]\(|\*c\*|^# x", "\n".join(prose), re.MULTILINE)
    tables = [block for block in text.split("\n\n") if block.startswith("|")]
    assert tables and all(len({len(re.findall(r"(?<!\\)\|", line)) for line in table.splitlines()}) == 1
                          for table in tables)


def test_in_html_and_svg(hostile):
    tags = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed((hostile / "report.html").read_text(encoding="utf-8"))
    assert "svg" in tags and not tags & {"script", "b", "i", "u"}
    assert "<script>&amp;" in "".join(ElementTree.parse(hostile / "charts/chart-1-time.svg").getroot().itertext())


@pytest.mark.parametrize("text", ["8", " 8 \r\n", "\n\n8\n", "\ufeff8\r\n", "8\u00a0\n", "8\r\n".encode("utf-16"),
                                  "\ufeff8\n".encode("utf-16-be"), "+8", "08"])
def test_n_as_people_save_it(qbench, text):
    assert qbench("count", input=text).stdout == "92\n"


@pytest.mark.parametrize("text", ["2\r\n4\r\n1\r\n3", "\ufeff2 4\t1\u00a03\n\n", "2\n4\n1\n3\n".encode("utf-16"), "2\r4\r1\r3"])
def test_a_placement_as_people_save_it(qbench, text):
    assert qbench("verify", qbench.write("판 é.txt", text)).stdout.startswith("valid: 4 queens")


def test_file_names_from_macos(qbench):
    names = ["김여왕", "Zoë-Čapek-Núñez", "çağ", "erdős", "nguyễn", "がく"]
    for name in names:
        qbench.write(unicodedata.normalize("NFD", f"class/{name}.sh"), "echo 2")
    rows = qbench.bench(commands=[{"files": "class/*.sh", "run": ["sh", "{file}"]}], solvers=names, n=4)
    assert [row["solver"] for row in rows] == names


def test_an_instance_from_macos_matches_its_typed_name_and_its_answer(qbench):
    qbench.write(unicodedata.normalize("NFD", "erdős.param"), "4 2 0 0 0")
    qbench.write("answers.csv", "instance,count\nerdős.param,7")
    [row] = qbench.bench(solvers="dancing-links", instances="erdős.param", answers="answers.csv", code=1)
    assert row["expected"] == "7"


@pytest.mark.parametrize("words", [["count"], ["verify"], ["count", "--instance", "-"]])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_mark_is_refused(qbench, words, encoding):
    assert "save it as UTF-8" in qbench.refuses(*words, input="1 1\n".encode(encoding))


def test_a_german_locale(qbench):
    if not Path("/usr/share/i18n/locales/de_DE").exists():
        pytest.skip("needs the sources of the locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", qbench.folder / "de_DE.UTF-8"], check=True)
    # The C library leaks its copy of LOCPATH.
    qbench.env.update(LOCPATH=str(qbench.folder), LC_ALL="de_DE.UTF-8", LSAN_OPTIONS="detect_leaks=0")
    assert subprocess.run(["locale", "decimal_point"], env=qbench.env, capture_output=True).stdout == b",\n"
    rows = qbench.bench(solvers=["bitmask", "visited-2d"], n=8, timeout="1.5s")
    assert qbench.journal()[0]["plan"]["benchmarks"][0]["settings"]["timeout"] == 1.5
    assert float(rows[1]["ratio"]) > 0 and rows[1]["nodes"] == "2056"


def test_an_ordinary_user(qbench):
    nobody = {"user": 65534, "group": 65534} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        qbench.folder = Path(folder)
        qbench.program = shutil.copy(PROGRAM, folder)
        qbench.env["TMPDIR"] = folder
        config = qbench.config(commands=[shell("it", "echo 2")], solvers=["bitmask", "it"], n=4)
        assert "checked 2 cases" in qbench(config, **nobody).stdout
        (qbench.folder / "locked").mkdir(0o555)
        assert "permissions" in qbench.refuses(config, "--out", "locked", **nobody)
