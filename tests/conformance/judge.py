"""Runs `whittle eval` on prepared cases, and says which answers are right."""

import json
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy

from tests import stock
from tests.conformance import tensors
from tests.conformance.case import GENERIC, ORIGINAL, Case, Result

SECONDS_FOR_A_CASE = 300
SELF_CHECKING = "stablehlo"

Grade = Literal["right", "unsupported", "wrong"]


@dataclass
class Outcome:
    case: Case
    grade: Grade
    detail: str
    command: list[str]

    def __str__(self) -> str:
        return f"{self.case.name}: {self.detail}  # {shlex.join(self.command)}"


def command(suite: Path, case: Case, original: bool = False) -> list[str]:
    folder = suite / case.name
    words = [str(stock.WHITTLE), "eval", str(folder / (ORIGINAL if original else GENERIC))]
    words += ["--strict"]
    if original:
        words += ["--iree", case.release]
    if case.function:
        words += ["--function", case.function]
    if case.parameters:
        words += ["--parameters", f"model={folder / case.parameters}"]
    if suite.name == SELF_CHECKING:
        words += ["--round-each-op"]
    for each in case.inputs:
        words += ["--input", each.replace("@", f"@{folder}/")]
    return words


def judge(suite: Path, case: Case, original: bool = False) -> Outcome:
    words = command(suite, case, original)
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [word for x in case.results for word in ("--output", f"@{scratch}/{x.file}")]
        try:
            ran = stock.run(*words, "--json", *outputs, timeout=SECONDS_FOR_A_CASE)
        except subprocess.TimeoutExpired:
            return Outcome(case, "wrong", f"no answer in {SECONDS_FOR_A_CASE} s", words)
        grade, detail = _grade(ran, case, suite / case.name, Path(scratch))
    return Outcome(case, grade, " ".join(detail.split()), words)


def judge_all(suite: Path, cases: list[Case], original: bool) -> Iterator[Outcome]:
    """Uses every core, keeps the order, and leaves out the cases whose results are random."""
    cases = [each for each in cases if not each.random]
    if original:
        for release in {each.release for each in cases}:
            stock.programs(release)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        yield from pool.map(lambda each: judge(suite, each, original), cases)


def aten_ops_that_agree(outcomes: list[Outcome]) -> set[str]:
    def used(grade: Grade) -> set[str]:
        return {op for each in outcomes if each.grade == grade for op in each.case.ops}

    return {op for op in used("right") - used("wrong") if op.startswith("torch.aten.")}


def _grade(
    ran: subprocess.CompletedProcess[str], case: Case, folder: Path, scratch: Path
) -> tuple[Grade, str]:
    if report := re.search(r".*(Sanitizer|runtime error:).*", ran.stderr):
        return "wrong", report[0]
    try:
        answer = json.loads(ran.stdout)
    except ValueError:
        return "wrong", f"exit status {ran.returncode} and no JSON: {ran.stderr[-300:]}"
    if "error" in answer:
        return "wrong", f"error: {answer['error']}"
    if answer["class"] in ("unsupported", "inconclusive") and ran.returncode == 125:
        return "unsupported", answer["message"]
    if (answer["class"], ran.returncode) != ("pass", 0):
        return "wrong", f"{answer['class']}, exit status {ran.returncode}: {answer['message']}"
    if not case.results:
        return ("right", "") if answer["checks"] else ("wrong", "no check was judged")
    if len(answer["results"]) != len(case.results):
        return "wrong", f"{len(answer['results'])} results, not {len(case.results)}"
    for i, (given, result) in enumerate(zip(answer["results"], case.results, strict=True)):
        try:
            difference = _difference(given, result, folder, scratch)
        except (OSError, ValueError, EOFError) as error:
            difference = f"cannot be read: {error}"
        if difference:
            return "wrong", f"result {i} {difference}"
    return "right", ""


def _difference(given: dict[str, Any], result: Result, folder: Path, scratch: Path) -> str | None:
    def read(path: Path) -> tensors.Array:
        if result.element:
            return tensors.read_raw(path, result.element, result.shape)
        return numpy.asarray(numpy.load(path))

    if result.element:
        # iree-run-module's types have no sign.
        element = given["type"].rpartition("x")[2].lstrip("su")
        if (given["shape"], element) != (result.shape, result.element.lstrip("su")):
            return f"is {given['type']}, not {'x'.join(map(str, [*result.shape, result.element]))}"
    got = read(scratch / result.file)
    differences = [
        tensors.first_difference(got, read(folder / file), result.rtol, result.atol)
        for file in filter(None, [result.file, result.float64_file])
    ]
    return differences[0] if all(differences) else None
