"""Bisects the cases whose whole rows ../shared records."""

import re

import pytest

from tests import stock

TABLE = stock.SHARED / "cases" / "releases.txt"
TEXT = TABLE.read_text() if TABLE.exists() else ""


@pytest.mark.parametrize("row, name", re.findall(r"^([Xo.]+) (\S+)", TEXT, re.MULTILINE))
def test_row(bisect, row, name):
    marks = dict(zip(re.search(r"^# (2024.*)", TEXT, re.MULTILINE)[1].split(), row, strict=True))
    [path] = (stock.SHARED / "cases").glob(f"*/{name}.mlir")
    plain = bisect(path, "--fresh")
    assert len(plain["probes"]) <= 14
    releases = list(marks)
    first, last = releases.index(plain["first_bad"]), releases.index(plain["last_bad"])
    before, after = re.search(r"\.(o*)$", row[:first]), re.match(r"(o*)\.", row[last + 1 :])
    assert row[first] == row[last] == "X"
    assert plain["last_good"] == releases[before.start()] and plain["exact_start"] == (
        not before[1]
    )
    assert plain["fixed_in"] == (releases[last + after.end()] if after else None)
    assert plain["exact_end"] == (not after or not after[1])
    tried = {probe["iree"] for probe in plain["probes"]}
    assert plain["untried"] == [release for release in releases[first:last] if release not in tried]

    words = {"X": "same", ".": "pass", "o": "other"}
    results = {probe["iree"]: probe["result"] for probe in bisect(path, "--all")["probes"]}
    assert {release: results[release] for release in marks} == {
        release: words[mark] for release, mark in marks.items()
    }
