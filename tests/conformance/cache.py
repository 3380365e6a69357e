"""Prepares each suite once, outside the repository, with the Python that has the frameworks."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests import stock

TOOLS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "whittle-development"
FRAMEWORKS_PYTHON = TOOLS / "frameworks/bin/python"
SUITES = TOOLS / "suites"
VERSION = "1"  # Raising it has every suite prepared again.


class CannotPrepare(Exception):
    pass


def folder(name: str) -> Path:
    """The folder that tests.conformance.prepare_NAME has filled."""
    path = SUITES / name
    if not _is_current(path):
        SUITES.mkdir(parents=True, exist_ok=True)
        with open(SUITES / f".{name}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not _is_current(path):
                _prepare(name, path)
    return path


def _is_current(path: Path) -> bool:
    stamp = path / "VERSION"
    return stamp.is_file() and stamp.read_text() == VERSION


def run_preparer(name: str, path: Path, log: Path) -> None:
    # PyTorch leaves files in TMPDIR, and some of its samples come in the order of a set.
    with tempfile.TemporaryDirectory(dir=SUITES) as scratch, log.open("w") as output:
        settings = {"TMPDIR": scratch, "PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1"}
        status = subprocess.call(
            [FRAMEWORKS_PYTHON, "-m", f"tests.conformance.prepare_{name}", path],
            cwd=stock.ROOT,
            env=os.environ | settings,
            stdout=output,
            stderr=output,
        )
    if status != 0:
        raise CannotPrepare(f"preparing {name} failed:\n{log.read_text(errors='replace')[-2000:]}")


def _prepare(name: str, path: Path) -> None:
    if not FRAMEWORKS_PYTHON.exists():
        raise CannotPrepare(
            f"preparing {name} needs {FRAMEWORKS_PYTHON}: run `ci/setup part frameworks`"
        )
    draft, log = SUITES / f".{name}.draft", SUITES / f"{name}.log"
    print(f"Preparing {path} once, which can take minutes. The log is {log}", file=sys.stderr)
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    run_preparer(name, draft, log)
    (draft / "VERSION").write_text(VERSION)
    shutil.rmtree(path, ignore_errors=True)
    draft.rename(path)
