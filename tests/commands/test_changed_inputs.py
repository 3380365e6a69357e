"""An input that is rewritten during a run gives a clear error, or has no effect."""

import json
import os
import shlex
import struct
import subprocess
from pathlib import Path

import pytest

from tests import planted, stand_ins, stock
from tests.modules import GOOD, NEWEST, generic_chain
from tests.suites import column

CHANGED = "changed while whittle was using it"
# Large enough to be mapped.
ELEMENTS = 300_000
TYPE = f"tensor<{ELEMENTS}xi32>"
CONSTANT = f'  %w = "arith.constant"() <{{value = dense_resource<w> : {TYPE}}}> : () -> {TYPE}\n'
BLOB = "0x04000000" + "01000000" * ELEMENTS
HEAVY = generic_chain(4).replace(
    '  %2 = "test.op1"(%1) : (f32)', f'{CONSTANT}  %2 = "test.op1"(%1, %w) : (f32, {TYPE})'
)
HEAVY += f'{{-#\n  dialect_resources: {{ builtin: {{ w: "{BLOB}" }} }}\n#-}}\n'
REWRITES = {
    "cut": "echo 'module {}' > FILE",
    "in-place": "printf 02000000 | dd of=FILE bs=1 seek=1200000 conv=notrunc",
    "renamed": "echo 'module {}' > new && mv new FILE",
    "removed": "rm FILE",
}


@pytest.mark.parametrize("run", [1, 3, 5])
@pytest.mark.parametrize("how", REWRITES)
def test_a_reduction(write, whittle, tmp_path, how, run):
    rewrite = REWRITES[how].replace("FILE", str(write("m.mlir", HEAVY)))
    write(
        "t.sh",
        f"""#!/bin/sh
echo >> {tmp_path}/runs
test $(wc -l < {tmp_path}/runs) = {run} && {{ {rewrite}; }}
grep -q test.op1 "$1" && grep -q 0x04000000 "$1"
""",
    )
    result = whittle("reduce", "m.mlir", "--test", "t.sh", "-j1", "--passes=ops", "-o", "out.mlir")
    if how in ("renamed", "removed"):
        assert result.returncode == 0, result.stderr
    else:
        assert result.returncode == 2 and f"'m.mlir' {CHANGED}" in result.stderr
    assert run == 1 or BLOB in Path("out.mlir").read_text()


@pytest.mark.parametrize("how", REWRITES)
@pytest.mark.parametrize("padding", [0, 2_000_000], ids=["small", "large"])
def test_a_verdict_is_of_the_text_that_was_read(write, whittle, local_index, how, padding):
    """The compiler reads the file for itself."""
    module = write("m.mlir", GOOD + " " * padding)
    rewrite = REWRITES[how].replace("FILE", str(module))
    script = stand_ins.compiler("X").replace("echo >>", f"{rewrite}; echo >>")
    compiler = write("iree-compile", script)
    assert CHANGED in whittle("check", "m.mlir", "--iree", compiler, code=2).stderr


def test_a_suite_loses_only_that_case(suite):
    suite.publish()
    suite.add("a", 'echo "module {}" > "$1"; exit 1', header="//" + " " * 2_000_000 + "\n")
    suite.add("b")
    result = suite.run(code=1)
    assert column(result, "outcome") == {"a": "unknown", "b": "compiled"}
    assert CHANGED in column(result, "message")["a"]
    assert column(suite.run(code=0), "outcome") == {"a": "compiled", "b": "compiled"}


WEIGHTED = f"""util.global private @w = #flow.parameter.named<"model"::"w"> : {TYPE}
func.func @main() -> {TYPE} {{
  %w = util.global.load @w : {TYPE}
  return %w : {TYPE}
}}
"""


@pytest.fixture
def weights(tmp_path):
    planted.write_archive(tmp_path / "w.irpa", "w", struct.pack("<i", 7) * ELEMENTS)
    return tmp_path / "w.irpa"


def test_weights_that_are_cut_during_a_run(write, check, weights, tmp_path):
    runtime = planted.toolchain(tmp_path / "cutting", runtime=f': > {weights}; "$REAL" "$@"')
    words = write("m.mlir", WEIGHTED), "--run", f"--parameters=model={weights}", "--iree", runtime
    assert CHANGED in check(*words, code=2)["error"]


def test_weights_that_are_cut_before_the_evaluator_reads_them(write, whittle, weights):
    """whittle has mapped the first file, and waits for the second, when the first is cut."""
    planted.write_archive(Path("other.irpa"), "other", b"1")
    os.mkfifo("pipe")
    feed = f"{{ : > {weights}; cat other.irpa; }} > pipe"
    words = write("m.mlir", WEIGHTED), f"--parameters=model={weights}", "--parameters=other=pipe"
    with subprocess.Popen(feed, shell=True) as feeder:
        result = whittle("eval", "--json", *words, "--iree", NEWEST)
        feeder.kill()
    assert result.returncode == 2 and CHANGED in json.loads(result.stdout)["error"]


def test_a_long_pipe_goes_to_the_temporary_folder(disks, write):
    whittle = shlex.quote(str(stock.WHITTLE))
    compiler = write("iree-compile", stand_ins.compiler("X"))
    disks.small("tmp", 48 << 20)
    result = disks.run("sh", "-c", f"yes | {whittle} check - --iree {compiler}")
    assert result.returncode == 2 and "No space left" in result.stderr
    disks.resize("tmp", 128 << 20)
    module = " " * (17 << 20) + GOOD
    assert "widget" in disks.whittle("check", "-", "--iree", compiler, input=module, code=1).stdout
