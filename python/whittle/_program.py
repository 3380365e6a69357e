"""Runs the whittle program, and reads its JSON."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from importlib import metadata
from typing import Any


class Error(Exception):
    """whittle could not do what was asked. The message says what to change."""


class CannotTell(Error):
    """That is neither a pass nor a bug. `result` is the JSON."""

    EXIT_CODE = 125

    def __init__(self, message: str, result: Any = None) -> None:
        super().__init__(message)
        self.result = result


def find() -> str:
    """The wheel's own comes before PATH, since its environment need not be active."""
    if chosen := os.environ.get("WHITTLE"):
        return chosen
    for wheel in metadata.distributions(name="mlir-whittle"):
        for file in wheel.files or []:
            if file.parts[-2:] == ("bin", "whittle") and os.path.isfile(file.locate()):
                return str(file.locate())
    if found := shutil.which("whittle"):
        return found
    raise Error("there is no whittle program; install whittle's wheel, or set WHITTLE to its path")


def spell(options: Mapping[str, Any]) -> Iterator[str]:
    for name, given in options.items():
        option = "--" + name.replace("_", "-")
        for value in given if isinstance(given, (list, tuple)) else [given]:
            if value is not None and value is not False:
                yield option if value is True else f"{option}={value}"


def call(
    command: str, path: str, options: Mapping[str, Any], flags: Sequence[str]
) -> tuple[int, Any]:
    """Gives the exit code and the JSON. whittle's notes go to standard error."""
    path = os.path.join(".", path) if path.startswith("-") else path
    words = [find(), command, path, "--json", *spell(options)]
    if flags:
        words += ["--", *([flags] if isinstance(flags, str) else flags)]
    environment = {"WHITTLE_PYTHON": sys.executable, **os.environ}
    done = subprocess.run(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment)
    try:
        result = json.loads(done.stdout)
    except ValueError:
        raise Error(f"whittle ended with code {done.returncode}, and gave no result") from None
    if "error" not in result:
        return done.returncode, result
    if done.returncode == CannotTell.EXIT_CODE:
        raise CannotTell(result["error"], result)
    raise Error(result["error"])
