"""Holds the docs to the product. tests/long/test_docs.py runs the tutorial and other commands."""

import re
import shlex

import pytest

from tests import docs, stock

SHOWN = docs.all_commands()
WITH_TRANSCRIPTS = sorted({shown.page for shown in SHOWN if shown.output} - {docs.TUTORIAL})


@pytest.mark.parametrize("page", WITH_TRANSCRIPTS, ids=lambda page: page.name)
def test_transcripts_are_what_whittle_prints(page, tmp_path, monkeypatch):
    docs.assert_transcripts_hold(page, tmp_path, monkeypatch)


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
    # Of cmake, pip, LLVM, MLIR and IREE's runtime.
    others = {
        "--install",
        "--prefix",
        "--user",
        "--opt-bisect-limit",
        "--pass-pipeline",
        "--expected_f32_threshold",
        "--expected_output",
    }
    for page in docs.PAGES:
        named = set(
            re.findall(r"`(--(?!iree-|mlir-|split-|compile-)[a-z][\w-]*)", page.read_text())
        )
        assert named <= known | others, page.name


def test_the_readme_lists_every_page():
    readme, *pages = docs.PAGES
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", readme.read_text(), re.M)
    assert sorted(listed) == [page.name for page in pages]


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
