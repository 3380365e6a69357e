"""Holds the parts of `ci/full`, and the lists of expected outcomes, to the long checks."""

import re
import sys
from collections import Counter

import pytest

from tests import stock
from tests.conformance import case, expected, judge
from tests.long import parts

FULL = stock.ROOT / "ci/full"


def collect(*words):
    command = sys.executable, "-m", "pytest", "tests/long", "--collect-only", "-q", *words
    listed = stock.run(*command, "-p", "no:cacheprovider", "--capture=no", cwd=stock.ROOT)
    assert listed.returncode == 0, listed.stdout + listed.stderr
    return re.findall(r"^tests/long/.*", listed.stdout, re.M)


def test_every_file_belongs_to_a_part():
    files = {path.name for path in (stock.ROOT / "tests/long").glob("test_*.py")}
    assert {line.tests for line in parts.LINES if "::" not in line.tests} == files


@pytest.mark.skipif(not stock.SHARED.is_dir(), reason="some lines name cases of ../shared")
def test_every_line_takes_some_test():
    """A renamed test would fall to its file's last line, and make that part too long."""
    used = {parts.line_of(test) for test in collect()}
    # A file that is skipped as a whole, for want of a browser, lists no tests.
    assert [line for line in parts.LINES if "::" in line.tests and line not in used] == []


def test_a_part_runs_only_its_own_tests():
    tests = collect("--part=install-git")
    assert tests and all(test.endswith("[from_git]") for test in tests)


def test_the_set_up_knows_every_need():
    known = re.findall(r"is_needed ([\w-]+)", (stock.ROOT / "ci/setup").read_text())
    assert {line.need for line in parts.LINES} == {"-", *known}


def test_the_script_and_the_docs_name_every_part():
    names = {line.part for line in parts.LINES}
    assert set(stock.run(FULL, "--list").stdout.split()) == names
    assert names <= set(re.findall(r"`([\w-]+)`", (stock.ROOT / "docs/long-checks.md").read_text()))
    refused = stock.run(FULL, "nothing")
    assert refused.returncode == 2 and "--list" in refused.stderr


def test_only_the_disputed_cases_are_listed_as_wrong():
    lists = [expected.load(suite) for suite in expected.SUITES]
    wrong = {name for listed in lists for name, grade in listed.items() if grade == "wrong"}
    assert wrong == set(expected.DISPUTED)


@pytest.mark.parametrize("suite", expected.SUITES)
def test_the_docs_count_the_listed_outcomes(suite):
    counts = Counter(expected.load(suite).values())
    cells = counts.total(), counts["right"], counts["unsupported"], counts["wrong"]
    assert " | ".join(f"{cell:,}" for cell in cells) in (stock.ROOT / "docs/eval.md").read_text()


@pytest.mark.parametrize(
    "listed, grade, change",
    [
        ({"a": "right"}, "right", None),
        ({"a": "right"}, "unsupported", "was right, is unsupported: a"),
        ({"a": "wrong"}, "right", "was wrong, is right: a"),
        ({}, "right", "was not listed, is right: a"),
        ({"a": "right", "b": "right"}, "right", "was right, is missing: b"),
    ],
)
def test_any_change_of_outcome_is_reported(listed, grade, change):
    changes = expected.changes(listed, [judge.Outcome(case.Case("a", []), grade, "", [])])
    assert len(changes) == bool(change) and all(each.startswith(change) for each in changes)
