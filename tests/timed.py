"""Real releases whose iree-benchmark-module is a stand-in, which prints the given times."""

import json
from pathlib import Path

import pytest

from tests import planted

OLD, NEW, NEWER = "3.99.1", "3.99.2", "3.99.3"
SPEED = "m.mlir", "--speed", "--against", OLD
FLAGS = "--iree-hal-target-backends=vmvx"
MATMUL = f"""// RUN: iree-compile %s {FLAGS}
// iree: 3.99.2
// input: 2x2xf32=1 2 3 4
func.func @main(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {{
  %b = math.absf %a : tensor<2x2xf32>
  %c = linalg.matmul ins(%b, %a : tensor<2x2xf32>, tensor<2x2xf32>)
    outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  %d = arith.negf %c : tensor<2x2xf32>
  return %d : tensor<2x2xf32>
}}
"""
NEGATION = f"""// RUN: iree-compile %s {FLAGS}
// input: 2xf32=1 2
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {{
  %b = arith.negf %a : tensor<2xf32>
  return %b : tensor<2xf32>
}}
"""
# A module with a matmul takes the first time in the list, which then goes to its end.
BENCHMARK = r"""#!/bin/sh
for word; do case $word in --module=*) module=${word#*=};; esac; done
echo NAME >> FOLDER/../timed
set -- $(cat FOLDER/times)
time=1
if grep -qa matmul "$module"; then time=$1; shift; echo "$@" "$time" > FOLDER/times; fi
test "$time" != crash || { echo 'out of luck'; exit 1; }
echo "{\"real_time\": 777, \"cpu_time\": $time, \"time_unit\": \"ms\"}"
"""


def toolchain(folder: Path, *milliseconds: object, edit: str = "") -> Path:
    """`edit` is as for planted.toolchain. Each timing adds the folder's name to `timed`."""
    if not folder.exists():
        planted.toolchain(folder, edit, 'exec "$REAL" "$@"')
        program = folder / "iree-benchmark-module"
        program.write_text(BENCHMARK.replace("NAME", folder.name).replace("FOLDER", str(folder)))
        program.chmod(0o755)
    (folder / "times").write_text(" ".join(map(str, milliseconds)))
    return folder


def _publish(parent: Path, version: str, *milliseconds: object, edit: str = "") -> None:
    """Makes it in the test's own cache, or gives it other times."""
    is_new = not (parent / version).exists()
    toolchain(parent / version, *milliseconds, edit=edit)
    if is_new:
        planted.publish(parent / version, version)


@pytest.fixture
def release(tmp_path, write):
    write("m.mlir", MATMUL)
    return lambda *words, **options: _publish(tmp_path, *words, **options)


def timings():
    log = Path("timed")
    return log.read_text().split() if log.exists() else []


@pytest.fixture
def night(whittle, write):
    write("cases/matmul.mlir", MATMUL)
    write("cases/negation.mlir", NEGATION)

    def run(iree, code):
        words = "suite", "run", "cases", "--speed", "--json", "--iree", iree
        return json.loads(whittle(*words, code=code).stdout)

    return run
