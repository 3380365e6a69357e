"""`--tool` and `--test`."""

import shutil

import pytest

from tests import stock
from tests.modules import NEWEST, UNLINKABLE, generic_chain

MLIR_OPT = shutil.which("mlir-opt-22")
needs_mlir = pytest.mark.skipif(not MLIR_OPT, reason="mlir-22-tools is not installed")

# The wide-integer emulation has no pattern for a division.
DIVISION = """
func.func private @divide(%a: i64, %b: i64) -> i64 {
  %0 = arith.xori %a, %b : i64
  %1 = arith.divsi %0, %b : i64
  return %1 : i64
}
func.func @f(%a: i64, %c: i1, %n: index) -> i64 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  cf.cond_br %c, ^loop, ^done(%a : i64)
^loop:
  %sum = scf.for %i = %zero to %n step %one iter_args(%x = %a) -> i64 {
    %y = scf.if %c -> i64 {
      %q = func.call @divide(%x, %a) : (i64, i64) -> i64
      scf.yield %q : i64
    } else {
      scf.yield %x : i64
    }
    scf.yield %y : i64
  }
  cf.br ^done(%sum : i64)
^done(%result: i64):
  return %result : i64
}
"""
EMULATE = "arith-emulate-wide-int"
PIPELINE = (
    "--pass-pipeline=builtin.module(cse,"
    f"func.func(canonicalize,{EMULATE}{{widest-int-supported=32}}),symbol-dce)"
)


@needs_mlir
def test_pipeline_shrinks(reduce, write):
    result = reduce(write("m.mlir", DIVISION), "--tool", MLIR_OPT, "--", PIPELINE)
    assert result["flags"] == [f"--pass-pipeline=builtin.module(func.func({EMULATE}))"]
    assert result["ops_after"] == 1 and "arith.divsi" in result["case"].body


@needs_mlir
def test_crash_reproducer(reduce, write):
    flag = "--mlir-pass-pipeline-crash-reproducer=crash.mlir"
    stock.run(MLIR_OPT, write("m.mlir", DIVISION), PIPELINE, flag)
    result = reduce("crash.mlir", "--tool", MLIR_OPT)
    assert "cse" not in result["flags"][0] and result["ops_after"] == 1
    assert "arith.divsi" in stock.run(MLIR_OPT, "out.mlir", *result["case"].flags).stderr


def test_control_flow_goes(reduce, write):
    script = write("t.sh", '#!/bin/sh\ngrep -q arith.divsi "$1" && grep -q scf.if "$1"\n')
    result = reduce(write("m.mlir", DIVISION), "--test", script, "--iree", NEWEST)
    assert sorted(stock.compute_ops(result["case"].path, NEWEST)) == ["arith.divsi", "scf.if"]
    assert "^bb" not in result["case"].body


@pytest.mark.parametrize(
    "body, options",
    [
        ('grep -q "math.exp %" "$1"', []),
        ('test "$(ls)" = m.mlir && touch litter && grep -q "math.exp %" m.mlir', []),
        ('! grep -q "$1" "$2"', ["--invert", "--test-arg", "math.exp %"]),
    ],
    ids=["argument", "working-folder", "inverted"],
)
def test_scripts_get_the_input_syntax(reduce, write, body, options):
    script = write("t.sh", f"#!/bin/sh\n{body}\n")
    result = reduce(write("m.mlir", UNLINKABLE), "--test", script, "--iree", NEWEST, *options)
    assert stock.compute_ops(result["case"].path, NEWEST) == ["math.exp"]
    assert not result["notes"]


def test_bytecode_stays_bytecode(whittle, write, tmp_path):
    stock.run(
        *stock.opt_command(NEWEST), write("m.mlir", UNLINKABLE), "--emit-bytecode", "-o", "m.mlirbc"
    )
    script = write("t.sh", '#!/bin/sh\ntest "$(head -c2 "$1")" = ML && grep -q tanh "$1"\n')
    whittle("reduce", "m.mlirbc", "--test", script, "--iree", NEWEST, code=0)
    assert stock.compute_ops(tmp_path / "m.reduced.mlirbc", NEWEST) == ["math.tanh"]


def test_generic_input_needs_no_toolchain(reduce, write, tmp_path, monkeypatch):
    monkeypatch.setenv("WHITTLE_CACHE", str(tmp_path / "cache"))
    script = write("t.sh", "#!/bin/sh\ngrep -q '\"test.op7\"' m.mlir\n")
    result = reduce(write("m.mlir", generic_chain(30)), "--test", script)
    assert result["ops_after"] == 1 and not (tmp_path / "cache" / "toolchains").exists()


def test_script_that_says_yes_or_no_to_everything(whittle, write):
    path = write("m.mlir", generic_chain(3))
    assert "empty module" in whittle("reduce", path, "--test", "true", code=0).stderr
    assert "nothing to reduce" in whittle("reduce", path, "--test", "false", code=1).stderr
