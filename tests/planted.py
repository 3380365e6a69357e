"""Toolchains that wrap a real release, with a fault planted in its compiler or its runtime."""

import json
import struct
import sys
from pathlib import Path

from tests import stand_ins, stock

# Rewrites the module with `edit(text)` before the real compiler sees it.
COMPILER = """#!{python}
import os, re, sys
{edit}
words = sys.argv[1:]
for i, word in enumerate(words):
    if word.endswith(".mlir") and "--compile-mode=vm" not in words:
        words[i] = os.path.join(os.environ["TMPDIR"], "planted.mlir")
        with open(word) as source, open(words[i], "w") as planted:
            planted.write(edit(source.read()))
os.execv("{real}", ["{real}", *words])
"""


def runtime_of(release: str) -> Path:
    return stock.programs(release).parents[1] / "_runtime_libs/iree-run-module"


def write_archive(path: Path, key: str, content: bytes) -> None:
    """Writes a .safetensors file beside `path`, and has IREE convert it."""
    entry = {"dtype": "U8", "shape": [len(content)], "data_offsets": [0, len(content)]}
    index = json.dumps({key: entry}).encode()
    source = path.with_suffix(".safetensors")
    source.write_bytes(struct.pack("<Q", len(index)) + index + content)
    convert = runtime_of("3.14.0").with_name("iree-convert-parameters")
    stock.run(convert, f"--parameters={source}", f"--output={path}", check=True)


def _write_program(path: Path, text: str) -> None:
    path.write_text(text)
    path.chmod(0o755)


def toolchain(folder: Path, edit: str = "", runtime: str = "", release: str = "3.14.0") -> Path:
    """`edit` defines a Python function of that name. `runtime` is a script, with $REAL in it."""
    folder.mkdir(exist_ok=True)
    real = stock.programs(release) / "iree-compile"
    if edit:
        script = COMPILER.format(python=sys.executable, edit=edit, real=real)
        _write_program(folder / "iree-compile", script)
    else:
        _write_program(folder / "iree-compile", f'#!/bin/sh\nexec "{real}" "$@"\n')
    if runtime:
        script = f'#!/bin/sh\nREAL="{runtime_of(release)}"\n{runtime}\n'
        _write_program(folder / "iree-run-module", script)
    return folder


def publish(folder: Path, version: str) -> None:
    """Puts what `toolchain` has made into the test's cache. A release must be complete."""
    for program in stock.programs("3.14.0") / "iree-opt", runtime_of("3.14.0"):
        if not (folder / program.name).exists():
            (folder / program.name).symlink_to(program)
    stand_ins.publish(folder, version)


def scaling(op: str, factor: float, nth: int | None = None) -> str:
    """An `edit` that does what tests.scaling.scale does."""
    source = Path(__file__).with_name("scaling.py").read_text()
    return f"{source}\ndef edit(text): return scale(text, {op!r}, {factor!r}, {nth!r})"
