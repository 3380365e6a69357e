"""The main keys of whittle's JSON. docs/commands.md describes them all."""

from typing import Any, Optional, TypedDict

# "class" and "pass" are keywords.
_Keywords = TypedDict("_Keywords", {"class": str, "pass": Optional[str]})


class Culprit(TypedDict):
    op: str
    line: Optional[int]
    index: int
    exact: bool


class Verdict(_Keywords):
    signature: str
    message: Optional[str]
    origin: Optional[str]
    culprit: Optional[Culprit]
    iree: Optional[str]
    flags: list[str]
    ran: bool
    phase: Optional[str]


class Reduction(Verdict, total=False):
    output: str
    mlir_output: str
    command: str
    model_command: Optional[str]
    ending: str
    ops_before: int
    ops_after: int
    trigger: list[str]


class Finding(Verdict):
    output: Optional[str]
    count: int
    known_bug: Any
    workaround: Any


class Survey(TypedDict):
    findings: list[Finding]
