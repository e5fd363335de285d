"""Checkpoints, parts, merge and estimates."""

import random
import re
import resource
import shutil
import time

import pytest

from driver import FIXTURES, TOTALS, plugin, wait_for

SLOW = ["--plugin", plugin("tunable"), "--solver", "by-columns", "--param"]


def seal(header, text):
    checksum = 0xCBF29CE484222325
    for byte in (header + text).encode():
        checksum = (checksum ^ byte) * 0x100000001B3 % 2**64
    return f"{text} check={checksum:016x}"


def forged(qbench, name, change):
    """The file with a wrong first sum under a right checksum."""
    header = qbench.read(name).splitlines()[0]
    first, *rest = qbench.units(name)
    text = re.sub(r"sum=(\d+)", lambda found: f"sum={int(found[1]) + change}", first.split(" check=")[0])
    return "\n".join([header, seal(header, text), *rest]) + "\n"


def test_killed_at_random_moments(qbench):
    source = random.Random(1)
    for threads, kernel in [(1, "auto"), (3, "portable"), (2, "auto"), (1, "portable")]:
        before = qbench.units("c")
        process = qbench.start("count", 19, "--checkpoint", "c", "--threads", threads, "--param", f"kernel={kernel}")
        wait_for(lambda: len(qbench.units("c")) > len(before) or process.poll() is not None)
        time.sleep(source.random() * 0.05)
        process.kill()
        process.wait()
        assert qbench.units("c")[:len(before)] == before
    assert qbench("count", 19, "--checkpoint", "c").stdout == "4968057848\n"
    numbers = [line.split()[0] for line in qbench.units("c")]
    assert len(numbers) == len(set(numbers))


def test_cut_at_any_byte(qbench):
    qbench("count", 12, "--checkpoint", "c")
    whole = qbench.read("c")
    for length in range(len(whole)):
        qbench.write("c", whole[:length])
        assert qbench("count", 12, "--checkpoint", "c").stdout == "14200\n"
        assert len(qbench.read("c").splitlines()) == len(whole.splitlines())
    assert qbench("merge", "c").stdout == "14200\n"


@pytest.mark.parametrize("n, parts", [(16, 1), (16, 3), (17, 7), (2, 2), (8, 7)])
def test_parts_merge_to_the_total(qbench, n, parts):
    files = [f"part-{index}" for index in range(1, parts + 1)]
    for index, file in enumerate(files, 1):
        assert qbench("count", n, "--part", f"{index}/{parts}", "--checkpoint", file).stdout.startswith("partial sum")
    assert qbench("merge", *files, files[0]).stdout == f"{TOTALS[n]}\n"
    for ending in ["\r\n", "\r"]:
        qbench.write("joined", "\ufeff" + "".join(map(qbench.read, files)).replace("\n", ending).rstrip())
        assert qbench("merge", "joined").stdout == qbench("count", n, "--checkpoint", "joined").stdout


def test_merge_refuses_what_it_cannot_trust(qbench):
    for index in (1, 2):
        qbench("count", 16, "--part", f"{index}/2", "--checkpoint", index)
    qbench("count", 15, "--checkpoint", "foreign")
    missing = qbench("merge", 1, code=1)
    assert missing.stdout == "" and "are missing: " in missing.stderr and "of the 2 parts: 2" in missing.stderr
    assert "N = 15" in qbench.refuses("merge", 1, 2, "foreign")
    qbench.write("mixed", qbench.read("2") + qbench.units("foreign")[0] + "\n")
    assert "damaged" in qbench.refuses("merge", 1, "mixed")
    qbench.write("digit", qbench.read("2").replace("sum=", "sum=1", 1))
    assert "digit:3: this line is damaged" in qbench.refuses("merge", 1, "digit")
    qbench.write("wrong", forged(qbench, "2", 3))
    assert "but" in qbench("merge", 1, 2, "wrong", code=1).stderr
    assert "the count is 14772512" in qbench("merge", 1, "wrong", code=1).stderr
    assert "wrong:2: unit" in qbench("merge", 1, "wrong", "--recheck", "all", code=1).stderr
    qbench.write("third", forged(qbench, "2", 1))
    assert "no whole number" in qbench("merge", 1, "third", code=1).stderr


def test_recheck_uses_another_kernel(qbench):
    fastest = qbench("count", 14, "--verbose").stderr
    qbench("count", 14, "--checkpoint", "c")
    other = 0 if "portable" in fastest else 3
    assert f"3 units gave the same sums again, {other} of them" in qbench("merge", "c", "--recheck", 3).stderr


@pytest.mark.parametrize("change, message", [
    (lambda text: text.replace("format=1", "format=2"), "format 2"),
    (lambda text: text.replace("n=12", "n=13"), "header is damaged"),
    (lambda text: text.replace("unit=", "unit=1", 1), "c:2: this line is damaged"),
    (lambda text: seal("", text.split(" check=")[0].replace("join-1", "join-0")) + "\n", "scheme color-join-0"),
    (lambda text: text.replace("\n", " "), "header is damaged"),
    (lambda text: "precious", "not a qbench checkpoint"),
])
def test_a_bad_checkpoint_is_refused_and_left_alone(qbench, change, message):
    qbench("count", 12, "--checkpoint", "c")
    text = change(qbench.read("c"))
    qbench.write("c", text)
    assert message in qbench.refuses("count", 12, "--checkpoint", "c")
    assert qbench.read("c") == text


def test_another_n_and_a_file_in_use(qbench):
    process = qbench.start("count", 8, *SLOW, "pause=60000", "--checkpoint", "c")
    wait_for(lambda: (qbench.folder / "c").exists() and qbench.read("c"))
    assert "in use" in qbench.refuses("count", 8, "--checkpoint", "c")
    process.terminate()
    assert process.wait() == 143
    assert "N = 8" in qbench.refuses("count", 9, *SLOW, "pause=0", "--checkpoint", "c")
    assert qbench("count", 8, *SLOW, "pause=0", "--checkpoint", "c", "--unique").stdout == "12\n"


def test_a_torn_file_can_be_joined_to_another(qbench):
    for index in (1, 2):
        qbench("count", 16, "--part", f"{index}/2", "--checkpoint", index)
    qbench.write("joined", qbench.read("1")[:-80] + qbench.read("2"))
    assert qbench("count", 16, "--checkpoint", "joined").stdout == "14772512\n"
    assert qbench("merge", "joined", "--unique").stdout == "1846955\n"


def test_a_file_that_is_replaced_during_the_count_is_noticed(qbench):
    process = qbench.start("count", 12, *SLOW, "pause=500", "--checkpoint", "c", "--threads", 1)
    wait_for(lambda: qbench.units("c"))
    qbench.write("edited", qbench.read("c")).rename(qbench.folder / "c")
    assert b"was replaced" in process.communicate()[1] and process.returncode == 2


def test_a_full_disk_loses_no_unit(qbench):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))
    error = qbench.refuses("count", 16, "--checkpoint", "c", "--threads", 1, preexec_fn=limit)
    assert "free some space" in error
    qbench.write("c", qbench.read("c") + error.splitlines()[-1] + "\n")
    kept = qbench.units("c")
    assert f"after {len(kept)} of" in qbench("count", 16, "--checkpoint", "c").stderr and len(kept) > 2


@pytest.mark.parametrize("n", [17, 18])
def test_a_half_finished_checkpoint_of_format_1_is_finished(qbench, n):
    shutil.copy(FIXTURES / f"checkpoint-format-1-n{n}.txt", qbench.folder / "c")
    kept = qbench.units("c")
    assert qbench("count", n, "--checkpoint", "c").stdout == f"{TOTALS[n]}\n"
    assert 0 < len(kept) < len(qbench.units("c")) and qbench.units("c")[:len(kept)] == kept


@pytest.mark.parametrize("n", range(19, 29))
def test_the_released_units_of_large_boards_keep_their_sums(qbench, n):
    path = FIXTURES / f"units-format-1-n{n}.txt"
    error = qbench("merge", path, "--recheck", 100, "--param", "kernel=auto", code=1).stderr
    assert "gave the same sums again" in error and "are missing" in error


def test_estimate(qbench):
    out = qbench("count", 8, *SLOW, "pause=20", "--estimate", "--threads", 16).stdout
    assert re.match(r"expected time on 16 threads: .*s \(95% interval .* to .*\)\ncore-hours", out)
    assert "8 of 8 units" in out and int(re.search(r"efficiency: (\d+)%", out)[1]) <= 50
    qbench("count", 14, "--checkpoint", "c")
    assert "no units" in qbench("count", 14, "--checkpoint", "c", "--estimate").stdout


@pytest.mark.parametrize("words, message", [
    (["--part", "1/2"], "--checkpoint"), (["--part", "0/2", "--checkpoint", "c"], "from 1 to 2"),
    (["--part", "3", "--checkpoint", "c"], "I/K"), (["--solver", "bitmask", "--checkpoint", "c"], "no work units"),
    (["--part", "1/2", "--checkpoint", "c", "--unique"], "does not go with"),
    (["--checkpoint", "absent/c"], "check the path"),
])
def test_bad_usage(qbench, words, message):
    assert message in qbench.refuses("count", 8, *words)
    assert not (qbench.folder / "c").exists()


def test_an_unavailable_kernel(qbench):
    errors = [qbench.start("count", 12, "--param", f"kernel={name}").communicate()[1] for name in ["neon", "avx2"]]
    assert any(b"cannot run the kernel" in error and b"portable" in error for error in errors)
