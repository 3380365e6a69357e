"""Suites for tests: a stand-in compiler that does what each case's text says, and real ONNX ops."""

import json
import sqlite3
import struct
import subprocess
from contextlib import closing
from pathlib import Path

from tests import stand_ins, stock

COMPILER = r"""#!/bin/sh
grep -qs '^// does: ' -- "$1" || exit 0
echo "$1" >> FOLDER/compiles
eval "$(sed -n 's|^// does: ||p' "$1")"
"""
MODULE = "func.func @main() {\n  return\n}\n"


def fails(message):
    return f"echo 'm.mlir:1:1: error: {message}' >&2; exit 1"


class Suite:
    def __init__(self, folder, whittle):
        self.root = folder
        self.folder = folder / "cases"
        self.whittle = whittle
        self.compiler = folder / "tools" / "iree-compile"
        self.compiler.parent.mkdir()
        self.compiler.write_text(COMPILER.replace("FOLDER", str(folder)))
        self.compiler.chmod(0o755)
        self.words = ["suite", "run", "cases", "--iree", self.compiler]

    def publish(self):
        """Makes the compiler a release. As a mere script, none of its verdicts is used again."""
        stand_ins.publish(self.compiler.parent, "3.99.0")
        self.words[-1] = "3.99.0"

    def add(self, name, does="true", header=""):
        path = self.folder / f"{name}.mlir"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{header}// does: {does}\n{MODULE}")

    def run(self, *words, code=None):
        return json.loads(self.whittle(*self.words, "--json", *words, code=code).stdout)

    def start(self, *words):
        command = [stock.WHITTLE, *self.words, *words]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def compiled(self):
        """The names that were compiled since the last call."""
        log = self.root / "compiles"
        paths = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return sorted(Path(path).stem for path in paths)


def column(result, key):
    return {case["name"].removesuffix(".mlir"): case[key] for case in result["cases"]}


def changes(result):
    [run] = result["runs"]
    return {
        kind: [change["name"].removesuffix(".mlir") for change in each]
        for kind, each in run["changes"].items()
        if each
    }


def query(path, sql):
    with closing(sqlite3.connect(path, timeout=60)) as db, db:
        return db.execute(sql).fetchall()


def add_onnx_op(folder, op, inputs, answer):
    """A case as iree-test-suites lays it out, of one op on vectors of f32."""
    folder.mkdir(parents=True)
    tensor = f"!torch.vtensor<[{len(answer)}],f32>"
    names = [f"%a{i}" for i in range(len(inputs))]
    (folder / "model.mlir").write_text(f"""
func.func @f({", ".join(f"{name}: {tensor}" for name in names)}) -> {tensor} attributes {{
    torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 17 : si64}} {{
  %0 = torch.operator "onnx.{op}"({", ".join(names)}) :
      ({", ".join([tensor] * len(names))}) -> {tensor}
  return %0 : {tensor}
}}
""")
    lines = []
    for i, values in enumerate([*inputs, answer]):
        (folder / f"{i}.bin").write_bytes(struct.pack(f"<{len(values)}f", *values))
        flag = "input" if i < len(inputs) else "expected_output"
        lines.append(f"--{flag}={len(values)}xf32=@{i}.bin\n")
    (folder / "run_module_io_flags.txt").write_text("".join(lines))
