"""Ops that no verifier would pass each get a message. The `eval` fuzzer replays them too."""

import re
from pathlib import Path

import pytest

SAYS = re.compile(r"// says: (.*)")
INPUTS = sorted((Path(__file__).parents[1] / "fuzz/inputs/eval").iterdir())
FINDINGS = [path for path in INPUTS if SAYS.match(path.read_text())]


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: path.stem)
def test_the_message_names_the_fault(whittle, path):
    text = path.read_text()
    inputs = [f"--input={form}" for form in re.findall(r"^// input: (.*)", text, re.M)]
    result = whittle("eval", path, "--strict", *inputs)
    assert result.returncode > 0
    assert SAYS.match(text)[1] in result.stdout + result.stderr
