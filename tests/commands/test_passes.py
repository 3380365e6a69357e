"""`--to-pass`, `--tool --run`, and the IR that compiler engineers pass around."""

import random
import shlex
import sys
from pathlib import Path

import pytest

from tests import stock
from tests.commands.test_tools import MLIR_OPT, needs_mlir
from tests.modules import NEWEST

CPU = "--iree-hal-target-backends=llvm-cpu", "--iree-llvmcpu-target-cpu=generic"
ON_CPU = "--run", "--iree", NEWEST, "--target=cpu"

SCALED_SUM = """
func.func @main(%x: tensor<3x8xf32>, %w: tensor<8x5xf32>) -> tensor<3x5xf32> {
  %zero = arith.constant dense<0.0> : tensor<3x5xf32>
  %scale = arith.constant dense<3.25> : tensor<3x5xf32>
  %0 = linalg.matmul ins(%x, %w : tensor<3x8xf32>, tensor<8x5xf32>) outs(%zero : tensor<3x5xf32>) -> tensor<3x5xf32>
  %1 = arith.mulf %0, %scale : tensor<3x5xf32>
  return %1 : tensor<3x5xf32>
}
"""  # noqa: E501

# MLIR expands a power to exp(y log x), which is NaN for a negative base.
POWER = """
func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.negf %x : tensor<4xf32>
  %1 = math.powf %0, %y : tensor<4xf32>
  %2 = arith.addf %1, %x : tensor<4xf32>
  return %2 : tensor<4xf32>
}
"""
POWER_INPUTS = "--input=4xf32=2 1.5 -2 3", "--input=4xf32=3 2 3 5"

# A compiler in which the constant changes at one pass, which it names in the file `chosen`.
FAULTY = r"""#!{python}
import os, re, subprocess, sys
words = ["{real}", *sys.argv[1:]]
def spoil(text): return re.sub(r"3\.25(0000e\+00)?\b", "7.500000e+00", text)
if "--mlir-print-ir-after-all" not in words:
    for i, word in enumerate(words):
        if word.endswith(".mlir") and "--compile-mode=vm" not in words:
            words[i] = os.path.join(os.environ["TMPDIR"], "planted.mlir")
            open(words[i], "w").write(spoil(open(word).read()))
    os.execv(words[0], words)
log = subprocess.run(words, stderr=subprocess.PIPE, text=True).stderr
titles = list(re.finditer(r"^// -+// IR Dump After (\w+)", log, re.M))
title = titles[int({share} * len(titles))]
open("{chosen}", "w").write(title[1])
sys.stderr.write(log[:title.start()] + spoil(log[title.start():]))
"""


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_fault_is_found_at_its_pass(check, write, tmp_path, seed):
    share = (seed + random.Random(seed).random()) / 3
    real, chosen = stock.programs(NEWEST) / "iree-compile", tmp_path / "chosen"
    script = FAULTY.format(python=sys.executable, real=real, share=share, chosen=chosen)
    compiler = write("faulty/iree-compile", script)
    runtime = stock.programs(NEWEST).parents[1] / "_runtime_libs/iree-run-module"
    compiler.with_name(runtime.name).symlink_to(runtime)
    verdict = check(write("m.mlir", SCALED_SUM), "--run", "--to-pass", "--iree", compiler)
    assert (verdict["pass"], verdict["pass_candidates"]) == (chosen.read_text(), [])
    assert verdict["pass_change"]


def test_the_ir_before_the_pass_shows_the_fault_with_stock_tools(check, whittle, write):
    verdict = check(write("m.mlir", POWER), *ON_CPU, *POWER_INPUTS, "--to-pass", "-o", "one.mlir")
    assert verdict["pass_flag"] == "iree-codegen-math-transform"
    assert "math.powf" in Path("one.mlir").read_text()
    after = stock.run(*shlex.split(verdict["pass_command"]), check=True).stdout
    assert "math.powf" not in after
    assert check("one.mlir")["class"] == "mismatch"


@pytest.mark.parametrize("target", ["cpu", "rocm:gfx942"])
def test_every_dump_of_a_right_compile_is_right(check, write, target):
    words = "--run", "--iree", NEWEST, f"--target={target}", "--every-pass"
    dumps = check(write("m.mlir", SCALED_SUM), *words, code=0)["dumps"]
    assert len(dumps) > 30
    assert [each for each in dumps if each["standing"] != "right"] == []


@needs_mlir
def test_a_pipeline_is_reduced_to_the_pass_that_changes_a_result(check, reduce, write):
    words = write("m.mlir", POWER), "--tool", MLIR_OPT, "--run", *POWER_INPUTS, "--"
    assert check(*words, "--cse", "--canonicalize", code=0)["device"] == "evaluator"
    result = reduce(*words, "--cse", "--math-expand-ops", "--canonicalize")
    assert result["case"].flags == ["--math-expand-ops"]
    assert stock.compute_ops(Path("out.mlir"), NEWEST) == ["math.powf"]
    assert check(*shlex.split(result["command"])[2:])["class"] == "mismatch"


@pytest.mark.parametrize(
    "phase, culprit",
    [("abi", "math.powf"), ("flow", "flow.dispatch"), ("stream", "stream.cmd.execute")],
)
def test_ir_from_a_phase_is_blamed_on_the_op_that_computes(check, write, phase, culprit):
    compiler = stock.programs(NEWEST) / "iree-compile"
    stock.run(compiler, write("m.mlir", POWER), *CPU, f"--compile-to={phase}", "-o", "phase.mlir")
    words = "--run", "--iree", NEWEST, *POWER_INPUTS, "--", *CPU, f"--compile-from={phase}"
    assert check("phase.mlir", *words)["culprit"]["op"] == culprit


@pytest.mark.parametrize("kind", ["sources", "configurations", "benchmarks"])
def test_a_dumped_dispatch_is_run_and_judged(check, write, kind):
    def dump(text):
        compiler, folder = stock.programs(NEWEST) / "iree-compile", str(len(text))
        flag = f"--iree-hal-dump-executable-{kind}-to={folder}"
        stock.run(compiler, write("m.mlir", text), *CPU, flag, "-o", "m.vmfb", check=True)
        [path] = Path(folder).iterdir()
        return path

    assert check(dump(SCALED_SUM), "--run", "--iree", NEWEST, code=0)["ran"]
    assert check(dump(POWER), "--run", "--iree", NEWEST, *POWER_INPUTS)["class"] == "mismatch"
