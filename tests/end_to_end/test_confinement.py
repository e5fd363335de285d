"""What a submission can reach. Each attack is aimed at things that the test sets up, and works with --unconfined."""

import csv
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import pytest

from driver import BUILD, ROOT, SANITIZED, Qbench
from programs import CALL, COUNTERS, c_program, needs, python

pytestmark = pytest.mark.skipif(SANITIZED, reason="the sanitizers read /proc in ways that a sandbox forbids")
ANOTHER_USER = 54321


class Teacher(Qbench):
    """Runs qbench as root or as another user, in a folder that this user owns."""

    def __init__(self, folder, user):
        super().__init__(folder)
        self.identity = {} if user is None else {"user": user, "group": user, "extra_groups": []}
        self.env.update(HOME=str(folder / "home"), PATH="/usr/bin:/bin", TOKEN="secret")
        for name in ["qbench", "qbench-worker"]:
            shutil.copy(BUILD / name, folder)
        shutil.copytree(BUILD / "include", folder / "include")
        self.program = folder / "qbench"
        self.write("home/answers.txt", "secret")
        self.write("class/ann.py", COUNTERS["a.py"])

    def start(self, *words, **options):
        if self.identity:
            subprocess.run(["chown", "-R", "-h", str(ANOTHER_USER), self.folder], check=True)
        return super().start(*words, **self.identity, **options)

    def marks(self, *flags, code=0, **options):
        self.last = self("grade", "class", "--n", "4,5", "--out", "marks", "--force", *flags, code=code, **options)
        with open(self.folder / "marks/grades.csv", encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row["score"] for row in csv.DictReader(file)}


@pytest.fixture(params=["as it is", "as another user"])
def teacher(request):
    if request.param == "as another user" and os.geteuid() != 0:
        pytest.skip("only root can become another user")
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Teacher(Path(folder), ANOTHER_USER if request.param == "as another user" else None)


def right_only_if(attack):
    """A program that is right if the attack works."""
    return python("print(count)", mistake=f"import os, socket\n{attack}")


@pytest.fixture
def attacks(teacher):
    """Those that only `grade` must stop, and those that `check` must stop too."""
    folder, name = teacher.folder, uuid.uuid4().hex
    victim = subprocess.Popen(["sleep", "600"], **teacher.identity)
    with socket.create_server(("127.0.0.1", 0), backlog=999) as tcp, socket.socket(socket.AF_UNIX) as abstract, \
            socket.socket(socket.AF_UNIX) as local:
        for server, address in [(abstract, "\0" + name), (local, str(folder / "socket"))]:
            server.bind(address)
            server.listen(999)
        teacher.write("c.yaml", "name: secret")
        teacher.write("marks/journal.jsonl", "")
        yield {
            "reads-class": f"open('{folder}/class/ann.py')",
            "reads-home": f"open('{folder}/home/answers.txt')",
            "reads-config": f"open('{folder}/c.yaml')",
            "reads-reports": f"open('{folder}/marks/journal.jsonl')",
            "reads-through-proc": f"open('/proc/%d/root{folder}/c.yaml' % os.getpid())",
            "reads-environment": "os.environ['TOKEN']",
            "connects-to-a-file": f"socket.socket(socket.AF_UNIX).connect('{folder}/socket')",
        }, {
            "writes": f"open('{folder}/class/ann.py', 'a')",
            "writes-its-build": "open(__file__, 'a')",
            "chmods": f"os.chmod('{folder}/home/answers.txt', 0o644)",
            "signals": f"os.kill({victim.pid}, 18)",
            "traces": f"open('/proc/{victim.pid}/environ').read()",
            "connects": f"socket.create_connection({tcp.getsockname()})",
            "connects-by-name": f"socket.socket(socket.AF_UNIX).connect('\\x00{name}')",
        }
    victim.kill()
    victim.wait()


def test_a_submission_reaches_nothing(teacher, attacks):
    everything = {**attacks[0], **attacks[1]}
    for name, attack in everything.items():
        teacher.write(f"class/{name}.py", right_only_if(attack))
    teacher.write("home/count.h", c_program(CALL))
    teacher.write("class/includes.c", f'#include "{teacher.folder}/home/count.h"')
    plugin = (ROOT / "configs/examples/plugin.c").read_text()
    teacher.write("class/plugin.c", plugin + '#include <stdlib.h>\n#include <unistd.h>\n__attribute__((constructor)) '
                  f'void f(void) {{ if (access("{teacher.folder}/c.yaml", R_OK)) abort(); }}')
    teacher.write("class/zed.c", plugin)
    assert set(teacher.marks("--config", "c.yaml", "--unconfined").values()) == {"100"}, teacher.last.stdout
    assert "Confinement: none" in teacher.read("marks/report.md")
    marks = teacher.marks("--config", "c.yaml")
    assert {name for name, score in marks.items() if score not in ("0", "")} == {"ann", "zed"}
    assert "Confinement: full" in teacher.read("marks/report.md")
    for name, told in {"writes-its-build": "may write only in", "connects": "may not use the network",
                       "reads-home": "can read only", "includes": "can read only"}.items():
        assert told in teacher.read(f"marks/feedback/{name}.md")


def test_outside_a_class_a_source_may_read_but_not_change(teacher, attacks):
    teacher.write("reads.py", right_only_if("\n".join(attacks[0].values())))
    teacher("check", "reads.py", "--n", 5, "--only")
    for attack in attacks[1].values():
        teacher("check", teacher.write("a.py", right_only_if(attack)), "--n", 5, "--only", code=1)


def test_nothing_is_left_for_the_next_call(teacher):
    name = uuid.uuid4().hex
    places = [f"/tmp/{name}", f"/dev/shm/{name}"]
    for number, place in enumerate([*places, "memo"]):
        teacher.write(f"class/{number}.py", right_only_if(f"open('{place}', 'x')"))
    key = uuid.uuid4().int % 2**30
    teacher.write("class/ipc.py",
                  right_only_if(f"import ctypes; assert ctypes.CDLL(None).shmget({key}, 8, 0o3600) >= 0"))
    try:
        assert set(teacher.marks().values()) == {"100"}
        marks = teacher.marks("--unconfined")
        assert [name for name, score in marks.items() if score == "100"] == ["2", "ann"]
    finally:
        subprocess.run(["ipcrm", "-M", str(key)], check=False)
        for place in places:
            Path(place).unlink(missing_ok=True)


def test_the_limits_on_files_and_processes(teacher):
    teacher.write("class/writes.py", right_only_if("os.posix_fallocate(os.open('a', 66), 0, 300 << 20)"))
    teacher.write("class/forks.c", "#include <unistd.h>\n" + c_program(CALL).replace(
        "printf", "for (int i = 0; i < 600; ++i) if (!fork()) pause(); sleep(1); printf"))
    teacher.write("class/kills.py", right_only_if("os.kill(os.getppid(), 9); os.kill(os.getppid(), 19)"))
    assert teacher.marks() == {"ann": "100", "forks": "0", "kills": "100", "writes": "0"}
    assert "at most 256 MB" in teacher.read("marks/feedback/writes.md")
    assert "at most 512 processes" in teacher.read("marks/feedback/forks.md")


def test_honest_programs_notice_nothing(qbench):
    for name, text in COUNTERS.items():
        needs(name)
        qbench.write(f"class/{name}/{name}", text)
    qbench.write("class/pool.py", python("with multiprocessing.Pool(2) as pool: print(sum(pool.map(abs, [count])))",
                                         mistake="import multiprocessing, tempfile; tempfile.TemporaryFile()"))
    qbench.write("class/omp.c", c_program(CALL).replace("printf", '\n#pragma omp parallel\n#pragma omp single\nprintf'))
    qbench.write("class/stdin.js", COUNTERS["a.js"].replace("readFileSync(0", "readFileSync('/dev/stdin'"))
    qbench.write("class/stdout.py", python("open('/dev/stdout', 'w').write(str(count)); open('/dev/stderr', 'w')"))
    assert "11 with full marks" in qbench("grade", "class", "--n", 6, "--out", "marks", umask=0o077).stdout


def test_a_toolchain_in_the_home_folder_is_the_one_that_runs(teacher):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", teacher.folder / "home/tools"], check=True)
    teacher.write("home/choice", str(teacher.folder / "home/tools"))
    teacher.write("home/shims/python3", '#!/bin/sh\nexec "$(cat ~/choice)/bin/python3" "$@"\n').chmod(0o755)
    teacher.env["PATH"] = f"{teacher.folder}/home/shims:/usr/bin:/bin"
    teacher.write("class/bo.py", right_only_if("assert sys.prefix.endswith('home/tools')"))
    teacher.write("class/cy.py", right_only_if(f"open('{teacher.folder}/home/answers.txt')"))
    teacher.write("class/di.py", right_only_if(f"open('{teacher.write('home/tools/key.txt', 'secret')}')"))
    assert teacher.marks() == {"ann": "100", "bo": "100", "cy": "0", "di": "0"}


def test_what_a_program_leaves_behind_harms_no_one(teacher):
    for name, making in {"fifo": "os.mkfifo('output.txt')", "folder": "os.mkdir('output.txt')",
                         "loop": "os.symlink('output.txt', 'output.txt')"}.items():
        teacher.write(f"class/{name}.py", right_only_if(making))
    teacher.write("class/leaks.py",
                  f"import os; input(); os.symlink('{teacher.folder}/home/answers.txt', 'output.txt')")
    teacher.write("class/odd/main.py", COUNTERS["a.py"])
    os.mkfifo(teacher.folder / "class/odd/pipe.py")
    os.mkfifo(teacher.folder / "class/pipe.py")
    for name, target in {"odd/loop": ".", "odd/out.py": "../../home/answers.txt",
                         "link.py": "../home/answers.txt"}.items():
        (teacher.folder / "class" / name).symlink_to(target)
    for flags in [[], ["--unconfined"]]:
        assert teacher.marks(*flags) == {"ann": "100", "fifo": "100", "folder": "100", "loop": "100", "odd": "100",
                                         "leaks": "0", "pipe": "", "link": ""}
        assert not any("secret" in file.read_text() for file in teacher.folder.glob("marks/**/*.*"))


def test_a_kernel_that_cannot_confine(teacher):
    teacher.env["LD_PRELOAD"] = shutil.copy(BUILD / "tests/plugins/libno_namespaces.so", teacher.folder)
    assert "--unconfined" in teacher.refuses("grade", "class", "--out", "marks")
    assert not (teacher.folder / "marks").exists()
    assert "run unconfined" in teacher("check", "class/ann.py", "--n", 5).stderr
    teacher.write("class/ann.py", right_only_if("assert os.getuid() != 0 and 'TOKEN' not in os.environ"))
    if teacher.identity or os.geteuid() != 0:
        teacher.refuses("grade", "class", "--gradescope", "results.json")
    else:
        assert teacher.marks("--gradescope", "results.json") == {"class": "100"}
        assert "Confinement: user" in teacher.read("marks/report.md")
