"""Holds the docs to the product. tests/long/test_docs.py runs the commands that show no output."""

import re
import shlex

import pytest

from tests import docs, stock

SHOWN = docs.all_commands()


def pattern_of(output):
    return "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line).replace(r"\.\.\.", ".*") + "\n"
        for line in output.splitlines()
    )


@pytest.mark.parametrize("page", sorted({x.page for x in SHOWN if x.output}), ids=lambda p: p.name)
def test_transcripts_are_what_whittle_prints(page, tmp_path, monkeypatch):
    for folder in ("examples", "minimized", "tests"):
        (tmp_path / folder).symlink_to(stock.ROOT / folder)
    monkeypatch.setenv("PATH", str(stock.WHITTLE.parent), prepend=":")
    for shown in SHOWN:
        if shown.page == page and shown.output:
            printed = stock.run("bash", "-c", shown.command)
            assert re.match(pattern_of(shown.output), printed.stdout), printed


def test_every_shown_command_parses(whittle):
    assert len(SHOWN) > 20
    for shown in SHOWN:
        line = shown.command.replace("\\\n", "")
        for call in re.findall(r"(?:^|[\s/(])whittle ((?:'[^']*'|[^|&<>)'\n])+)", line):
            name, *rest = shlex.split(call)
            whittle(name, "--help", *rest, code=0)


def test_every_option_that_the_docs_name_exists(whittle):
    known = set(re.findall(r"--[\w-]+", whittle("manual").stdout.replace("\\-", "-")))
    known |= {"--help", "--version"}
    # Of cmake, pip, MLIR and IREE's runtime.
    others = {
        "--install",
        "--prefix",
        "--user",
        "--pass-pipeline",
        "--expected_f32_threshold",
        "--expected_output",
    }
    for page in docs.PAGES:
        named = set(
            re.findall(r"`(--(?!iree-|mlir-|split-|compile-)[a-z][\w-]*)", page.read_text())
        )
        assert named <= known | others, page.name


@pytest.mark.parametrize("page", docs.PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = docs.SHELL_BLOCK.sub("", page.read_text())
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]+))?\)", text):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    folders = "|".join(each.name for each in stock.ROOT.iterdir() if each.is_dir())
    for path in re.findall(rf"`((?!build|\.)(?:{folders})/[a-z_./-]*)`", text):
        assert (stock.ROOT / path).exists(), path
