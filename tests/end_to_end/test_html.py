"""The charts, and report.html in a real browser."""

import math
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from browser import Browser
from driver import Qbench, wait_for
from programs import COUNTERS, TABLES, python

NAME = "<b>a & (b)"
READOUTS = "all('.readout').map(each => [...each.querySelectorAll('text')].map(it => it.textContent).join(', '))"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    qbench = Qbench(tmp_path_factory.mktemp("pages"))
    qbench.bench(plugins=["faulty"], task="find", n=[6, 8, 10, 60], timeout="0.1s", repetitions=6, code=1,
                 out="benchmark",
                 solvers=["bitmask", "visited-2d", "diagonal-arrays", "remaining-columns", "fills-the-diagonal"])
    for name, text in {NAME + ".py": python("print(2 * count)"), "twice.py": python("print(count + count)"),
                       "a-rather-long-name-for-a-student-and-a-file.c": COUNTERS["a.c"], "right.py": COUNTERS["a.py"],
                       "table.py": TABLES["a.py"], "old.pas": ""}.items():
        qbench.write("students/" + name, text)
    qbench("grade", "students", "--n", "4..8", "--out", "class")
    qbench("race", "students/right.py", *qbench.folder.glob("students/*.c"), "--n", "6..8", "--repetitions", 2,
           "--out", "race")
    return qbench.folder


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    driver = Browser(tmp_path_factory.mktemp("profile"))
    yield driver
    driver.close()


@pytest.fixture(params=["benchmark", "race", "class"])
def page(pages, request):
    return pages / request.param / "report.html"


def marks_of_the_first_chart(browser):
    """The label of each, and where its middle is."""
    return browser.value("""
        const chart = all('.chart svg.broad, .chart svg.narrow')[0];
        chart.scrollIntoView();
        all('.mark', chart).map(mark => {
            const ring = mark.querySelector('circle');
            const at = new DOMPoint(ring.cx.baseVal.value, ring.cy.baseVal.value).matrixTransform(chart.getScreenCTM());
            return [mark.ariaLabel, at.x, at.y];
        })""")


def test_the_markdown_links_its_charts(pages):
    report = pages / "benchmark"
    links = re.findall(r"!\[.*\]\((.*)\)", (report / "report.md").read_text())
    assert len(links) == 1
    texts = ["".join(ElementTree.parse(report / link).getroot().itertext()) for link in links]
    assert "timed out" in texts[0] and "visited-2d" in texts[0] and "fills-the-diagonal" not in "".join(texts)


def test_growth_and_threads(qbench):
    qbench.bench(solvers="bitmask-symmetric", n="11..13", threads=[1, 2])
    text = qbench.read("out/report.md")
    assert "| Time at N = 13 |" in text and re.search(r"\| N = 13 \| 1 → 2 \| .* \| \d+% \|", text)


def test_pointing_at_a_mark_gives_its_value(browser, page):
    browser.open(page)
    marks = marks_of_the_first_chart(browser)
    assert len(marks) >= 6 and re.fullmatch(r".+, N = \d+: [\d.]+ \S?s.*", marks[0][0])
    for label, x, y in marks:
        browser.point(x, y)
        assert browser.value(READOUTS) == [label]
        box = browser.value("all('.readout rect')[0].getBoundingClientRect().toJSON()")
        assert box["left"] <= x <= box["right"] and min(abs(y - box["top"]), abs(y - box["bottom"])) < 20
    browser.click(x, y)
    browser.point(0, 0)
    assert browser.value(READOUTS) == []


def test_the_keyboard_reaches_the_legend_and_the_marks(browser, page):
    browser.open(page)
    lines = "all('.broad .line', all('.chart')[0]).length"
    whole = browser.value(lines)

    def tab_to(selector):
        for _ in range(30):
            browser.press("Tab")
            if browser.value(f"document.activeElement.matches('{selector}')"):
                return
        pytest.fail(selector + " is out of reach")

    tab_to("input")
    browser.press(" ")
    assert browser.value(lines) == 1 < whole
    tab_to("button")
    browser.press("Enter")
    assert browser.value(lines) == whole
    tab_to(".mark")
    assert browser.value(READOUTS) == [marks_of_the_first_chart(browser)[0][0]]


def test_a_phone_shows_all_of_it(browser, page):
    browser.open(page, width=390)
    assert browser.value("document.documentElement.scrollWidth") == 390
    assert browser.value("Math.max(...all('.reflows td').map(each => each.getBoundingClientRect().right))") <= 390
    assert browser.value("Math.min(...all('.chart text').map(each => parseFloat(getComputedStyle(each).fontSize)"
                         " * each.ownerSVGElement.getScreenCTM().a))") >= 11
    marks = marks_of_the_first_chart(browser)
    # A finger covers close marks alike, so this takes the loneliest.
    label, x, y = max(marks, key=lambda mark: sorted(math.dist(mark[1:], other[1:]) for other in marks)[1])
    browser.tap(x, y)
    wait_for(lambda: browser.value(READOUTS) == [label], 10)


def test_no_phone_scrolls_sideways_wherever_the_legend_ends(browser, page):
    for width in range(320, 500, 20):
        browser.open(page, width=width)
        assert browser.value("document.documentElement.scrollWidth") == width


def test_printing_includes_the_folded_tables(browser, page):
    browser.open(page, width=720)
    every = browser.value("document.querySelectorAll('table').length")
    assert browser.value("all('table').length") < every
    browser.call("Emulation.setEmulatedMedia", media="print")
    assert browser.value("all('table').length") == every
    assert browser.value("all('.scroll').every(each => each.scrollWidth <= each.clientWidth)")
    assert browser.bytes_of("Page.printToPDF").startswith(b"%PDF")


def test_the_page_needs_no_network_and_no_script(browser, page):
    browser.open(page)
    assert browser.value("document.querySelectorAll('script, b').length") == 0
    requests = [each["params"]["request"]["url"] for each in browser.events
                if each.get("method") == "Network.requestWillBeSent"]
    assert [url for url in requests if not url.startswith("data:")] == [page.as_uri()]
    assert not [each for each in browser.events if each.get("method") == "Log.entryAdded"]


def test_a_class_opens_with_its_marks(browser, pages):
    browser.open(pages / "class/report.html")
    assert browser.value("all('h2').map(each => each.textContent)")[:5] == [
        "The spread of marks", "The commonest mistakes", "Who needs your attention", "Marks", "count"]
    spread, mistakes, attention, marks = browser.value(
        "all('tbody').map(body => [...body.rows].map(row => [...row.cells].map(cell => cell.textContent)))")[:4]
    assert [row[1] for row in spread] == ["3", "0", "0", "0", "0", "2", "1"]
    assert "twice" in mistakes[0][0] and mistakes[0][1:] == ["2", NAME + " and twice"]
    assert [row[:2] for row in attention] == [
        [NAME, "no points"], ["old", "not graded"], ["table", "lookup-table"], ["twice", "no points"]]
    assert len(marks) == 6 and marks[0][:2] == [NAME, "0"]
    links = browser.value("all('td a').map(each => each.getAttribute('href'))")
    assert len(links) == 10 and all((pages / "class" / unquote(link)).is_file() for link in links)


def test_from_the_report_of_a_class_to_feedback_and_back(browser, pages):
    def follow(text):
        browser.events = []
        browser.value(f"all('td a').find(each => each.textContent == {text!r}).focus()")
        browser.press("Enter")
        while not any(event.get("method") == "Page.loadEventFired" for event in browser.events):
            browser.receive()
        return browser.value("all('h1, h2').map(each => each.textContent)")

    browser.open(pages / "class/report.html")
    assert follow("twice") == ["twice", "The first failure is at N = 4"]
    assert "The spread of marks" in follow("Back to the class's report")


def test_leaderboards_and_wrong_boards_keep_their_marks(pages):
    assert re.search(r'data-title="Time at N = 8"><span>[^<]*†', (pages / "race/report.html").read_text())
    page = (pages / "benchmark/report.html").read_text()
    assert page.count('class="board"') == 2 and page.count('class="attack"') == 1


def test_a_page_of_boards(qbench):
    qbench.write("a.param", "letting n = 6\nletting blocks = [[1, 1], [2, 2]]")
    qbench.write("b.param", "letting n = 4\nletting blocks = [[1, 2], [1, 3]]")
    qbench.bench(solvers="dancing-links", task="find", instances="*.param")
    assert qbench.read("out/report.html").count('class="blocked"') == 2
    qbench.bench(solvers="dancing-links", instances="*.param")
    for text in "Of 2 boards, 1 has no solution", "4 solutions", "<span>no solution":
        assert text in qbench.read("out/report.html")
