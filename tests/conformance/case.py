"""A prepared case: a folder with a module in two forms, its tensors, and how to judge it."""

import json
import os
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

ORIGINAL = "original.mlir"
GENERIC = "generic.mlir"
DESCRIPTION = "case.json"
RELEASE = "3.14.0"

_OP = re.compile(r'^\s*(?:%[^=]*= )?"([\w.]+)"\((?:[^)]*\) <\{name = "([^"]+)")?', re.MULTILINE)


@dataclass
class Result:
    """A .bin file needs `element` and `shape`; a .npy file has its own."""

    file: str
    rtol: float
    atol: float
    element: str = ""
    shape: list[int] = field(default_factory=list)
    float64_file: str | None = None  # The framework's answer when it computes in float64.


@dataclass
class Case:
    name: str
    ops: list[str]
    inputs: list[str] = field(default_factory=list)  # As --input takes them, within the folder.
    results: list[Result] = field(default_factory=list)
    random: bool = False
    function: str | None = None
    parameters: str | None = None  # A file within the folder, for the scope "model".
    release: str = RELEASE  # One that parses the original.


def op_names(generic: str) -> list[str]:
    found = _OP.findall(generic.partition("\n{-#")[0])
    return sorted({carried if name == "torch.operator" else name for name, carried in found})


def describe(case: Case, suite: Path) -> None:
    (suite / case.name / DESCRIPTION).write_text(json.dumps(asdict(case)))


def save(case: Case, suite: Path, original: str, generic: str) -> None:
    folder = suite / case.name
    folder.mkdir(exist_ok=True)
    (folder / ORIGINAL).write_text(original)
    (folder / GENERIC).write_text(generic)
    describe(case, suite)


def load_all(suite: Path) -> list[Case]:
    paths = [f"{suite}/{name}/{DESCRIPTION}" for name in sorted(os.listdir(suite))]
    rows = [json.loads(Path(path).read_bytes()) for path in paths if os.path.isfile(path)]
    return [Case(**row | {"results": [Result(**each) for each in row["results"]]}) for row in rows]
