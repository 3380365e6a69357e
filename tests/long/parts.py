"""Reads parts.txt, which divides the long checks into the parts that `ci/full PART` runs."""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Line:
    part: str
    need: str
    tests: str

    def matches(self, test):
        pattern = ".*".join(map(re.escape, self.tests.split("*")))
        return re.fullmatch(f"{pattern}(::.*)?", test) is not None


LINES = [
    Line(*text.split())
    for text in Path(__file__).with_suffix(".txt").read_text().splitlines()
    if text and not text.startswith("#")
]


def line_of(node_id):
    """The line that takes the test with this pytest ID, or None."""
    test = node_id.removeprefix("tests/long/")
    return next((line for line in LINES if line.matches(test)), None)
