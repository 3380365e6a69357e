"""Evaluates every function in tests/ops that has comments above it.

    // input: 2xf32=1 2      an argument, in iree-run-module's form
    // gives: 2xf32=2 4      a result: integers exactly, floats to `rtol`
    // rtol: 1e-3            default 1e-5, with a hundredth of it as the absolute tolerance
    // options: --round-each-op
    // undefined: TEXT       or `unsupported` or `rejected`, with TEXT in the message

A file's first line may be `// iree: RELEASE`, for older spellings. ci/test must fetch that release.
"""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from tests import stock

FILES = sorted((Path(__file__).parents[1] / "ops").rglob("*.mlir"))
FUNCTION = re.compile(r"((?:^//.*\n)+)(?:func|util)\.func (?:public )?@(\w+)", re.M)
REFUSALS = ("undefined", "unsupported", "rejected")


def read_form(form):
    kind, _, content = form.partition("=")
    *dims, element = re.split(r"(?<=\d)x", kind.strip())
    number = int if re.match(r"u?i\d", element) else float
    numbers = [number(word) for word in re.findall(r"[^\s,()\[\]]+", content)]
    count = int(np.prod([int(dim) for dim in dims])) * (2 if element.startswith("cf") else 1)
    return kind.strip(), numbers * (count // len(numbers)) if numbers else []


def find_problem(verdict, lines):
    for refusal in REFUSALS:
        if refusal in lines:
            is_right = verdict.get("class") == refusal and lines[refusal][0] in verdict["message"]
            return None if is_right else f"should be {refusal}: {verdict}"
    if verdict.get("class") != "pass":
        return verdict.get("message") or verdict.get("error")
    assert "gives" in lines or verdict["checks"], "the function states nothing"
    rtol = float(lines.get("rtol", ["1e-5"])[0])
    results = [result["value"] for result in verdict["results"]]
    for result, form in zip(results, lines.get("gives", []), strict=True):
        (kind, got), (wanted_kind, wanted) = read_form(result), read_form(form)
        is_exact = all(isinstance(number, int) for number in wanted)
        if kind != wanted_kind or not (
            got == wanted
            if is_exact
            else np.allclose(got, wanted, rtol, rtol / 100, equal_nan=True)
        ):
            return f"gives {result}, not {form}"
    return None


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_functions(whittle, write, path):
    text = path.read_text()
    release = re.match(r"// iree: (\S+)", text)
    opt = stock.opt_command(release[1] if release else "3.14.0")
    generic = stock.run(*opt, path, "--mlir-print-op-generic")
    assert generic.returncode == 0, generic.stderr
    module = write("generic.mlir", generic.stdout)
    functions = FUNCTION.findall(text)
    assert functions
    problems = []
    for comments, name in functions:
        lines = {}
        for key, value in re.findall(r"^// (\w+): (.*)", comments, re.M):
            lines.setdefault(key, []).append(value)
        words = [f"--input={form}" for form in lines.get("input", [])]
        words += " ".join(lines.get("options", [])).split()
        result = whittle("eval", module, "--strict", "--json", "--function", name, *words)
        problem = find_problem(json.loads(result.stdout), lines)
        if problem:
            problems.append(f"@{name}: {problem}")
    assert not problems, "\n".join(problems)
