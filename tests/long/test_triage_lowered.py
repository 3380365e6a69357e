"""Triage on reports of a slowdown and of a dumped dispatch, and the pass that it blames."""

from pathlib import Path

from tests import stock
from tests.commands.test_passes import CPU, POWER

FLAGS = " ".join(CPU)
CONVOLUTION = """
func.func @main(%x: tensor<1x32x56x56xf32>, %w: tensor<32x32x3x3xf32>) -> tensor<1x32x54x54xf32> {
  %zero = arith.constant dense<0.0> : tensor<1x32x54x54xf32>
  %0 = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x32x56x56xf32>, tensor<32x32x3x3xf32>)
    outs(%zero : tensor<1x32x54x54xf32>) -> tensor<1x32x54x54xf32>
  return %0 : tensor<1x32x54x54xf32>
}
"""
BENCHMARK = """iree-compile m.mlir --iree-hal-target-backends=llvm-cpu \\
  --iree-llvmcpu-target-cpu=x86-64-v3 -o m.vmfb
iree-benchmark-module --module=m.vmfb --function=main"""
WRONG = "[FAILED] result[0]: element at index 0 (NAN) does not match the expected (-8)"


def report(module, commands, versions):
    return f"```mlir\n{module}\n```\n\n```\n{commands}\n```\n\nVersion: IREE {versions}\n"


def test_a_slowdown_is_reproduced_and_bisected(triage):
    answer = triage(report(CONVOLUTION, BENCHMARK, "3.6.0 and IREE 3.10.0"))
    assert (answer["status"], answer["class"], answer["iree"]) == ("reproduced", "slow", "3.10.0")
    assert "fixed in 3.12.0" in answer["text"] and "3.7.1 is the first to be slow" in answer["text"]


def test_steady_releases_show_no_slowdown(triage):
    answer = triage(report(CONVOLUTION, BENCHMARK, "3.13.0 and IREE 3.14.0"))
    assert answer["status"] != "reproduced" and "No slowdown was found" in answer["text"]


def test_a_dumped_dispatch_is_run_and_its_pass_is_named(triage, write):
    compiler = stock.programs("3.14.0") / "iree-compile"
    flag = "--iree-hal-dump-executable-sources-to=dumps"
    stock.run(compiler, write("m.mlir", POWER), *CPU, flag, "-o", "m.vmfb", check=True)
    [dump] = Path("dumps").iterdir()
    commands = f"iree-compile d.mlir {FLAGS} --compile-mode=hal-executable\n{WRONG}"
    answer = triage(report(dump.read_text(), commands, "3.14.0"))
    assert (answer["status"], answer["class"]) == ("reproduced", "mismatch")
    assert answer["pass"] == "MathTransformPass" and "MathTransformPass" in answer["text"]
    # Several known bugs of ROCm's have its signature, which names only linalg.generic.
    assert not [name for name in answer["known_bugs"] if name.startswith("rocm-")]
