"""Checks, reduces and surveys a model for IREE, by running the `whittle` program.

A model is a path, or a `torch.nn.Module` with example arguments. Any other keyword is an option of
the command: `iree="3.14.0"` is `--iree=3.14.0`, `run=True` is `--run`, and a list repeats it.
`flags` are the compiler's. Each result is the command's JSON.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from ._export import Model, opened
from ._program import CannotTell, Error, call
from ._results import Culprit, Finding, Reduction, Survey, Verdict

__all__ = [
    "CannotTell",
    "Culprit",
    "Error",
    "Finding",
    "Model",
    "Reduction",
    "Survey",
    "Verdict",
    "assert_correct",
    "check",
    "reduce",
    "survey",
]


def _run(
    command: str, model: Model, args: Any, flags: Sequence[str], options: dict[str, Any]
) -> tuple[int, Any]:
    with opened(model, args, options) as (path, remaining):
        return call(command, path, remaining, flags)


def check(model: Model, args: Any = (), *, flags: Sequence[str] = (), **options: Any) -> Verdict:
    """Compiles it and, with `run=True`, judges its results. Only the class "pass" is a pass."""
    return cast(Verdict, _run("check", model, args, flags, options)[1])


def reduce(model: Model, args: Any = (), *, flags: Sequence[str] = (), **options: Any) -> Reduction:
    """Writes a reproducer to `output`, which may be a .mlir, .onnx or .py file.

    If there is no failure to reduce, the result is only a verdict, and has no "output".
    """
    return cast(Reduction, _run("reduce", model, args, flags, options)[1])


def survey(model: Model, args: Any = (), *, flags: Sequence[str] = (), **options: Any) -> Survey:
    """Lists every distinct failure, and writes a case for each into the folder `output`.

    Raises CannotTell where no finding would not mean that the model is clean.
    """
    code, result = _run("survey", model, args, flags, options)
    if code == CannotTell.EXIT_CODE:
        raise CannotTell(result.get("message") or "whittle cannot tell", result)
    return cast(Survey, result)


def assert_correct(
    model: Model, args: Any = (), *, flags: Sequence[str] = (), **options: Any
) -> Verdict:
    """Raises AssertionError unless IREE compiles it and gives the right results.

    Raises CannotTell, which is no AssertionError, if whittle has no verdict.
    """
    __tracebackhide__ = True
    code, verdict = _run("check", model, args, flags, {**options, "run": True})
    if code == 0:
        return cast(Verdict, verdict)
    keys = ("signature", "message", "origin")
    said = "\n".join(str(verdict[key]) for key in keys if verdict.get(key))
    raise CannotTell(said, verdict) if code == CannotTell.EXIT_CODE else AssertionError(said)
