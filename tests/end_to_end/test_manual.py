"""The README, the changelog and docs/ agree with the program."""

import re

import pytest

from driver import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    links = [(page, *found) for page in PAGES
             for found in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))]
    assert len(links) > 20
    for page, path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (page, path, anchor)


def flags_in_the_manual(command):
    """The flags that open an item, in the sections of commands.md whose heading names the command."""
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    sections = re.findall(r"^## Flags of ([^\n]*)(.*?)(?=^## )", page, re.MULTILINE | re.DOTALL)
    return {flag for heading, text in sections if heading == "every command" or f"`{command}`" in heading
            for opening in re.findall(r"^- ((?:`--[^`]*`,?\s*)+)", text, re.MULTILINE)
            for flag in re.findall(r"`(--[a-z-]+)", opening)}


def test_every_flag_is_in_the_manual(qbench):
    commands = qbench.commands()
    assert len(commands) > 10
    for command in commands:
        flags = set(re.findall(r"^ +(--[a-z-]+)", qbench(command, "--help").stdout, re.MULTILINE))
        assert flags_in_the_manual(command) == flags, command


@pytest.mark.parametrize("page", ["config", "adding-a-solver", "instances"])
def test_the_configs_work_beside_the_shipped_ones(qbench, page):
    for folder in ["boards", "examples"]:
        (qbench.folder / folder).symlink_to(ROOT / "configs" / folder)
    texts = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8"), re.DOTALL)
    assert texts
    for text in texts:
        assert "nothing was run" in qbench(qbench.write("c.yaml", text), "--dry-run").stderr
