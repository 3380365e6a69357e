"""Real IREE over the emulated GPU, through each of whittle's commands."""

import json
import re
import sys
from pathlib import Path

import pytest

from tests import gpu, modules, planted, stock
from tests.report_forms import run_report
from tests.suites import add_onnx_op, column

pytestmark = gpu.needs_emulator

NEWEST = ["--iree", modules.NEWEST]
EMULATED = ["--device", "hip-emulated"]
# IREE gives its waves one row each to share, with barriers between the steps.
SOFTMAX = """func.func @main(%x: tensor<2x2048xf32>) -> tensor<2x2048xf32> {
  %e = tensor.empty() : tensor<2x2048xf32>
  %r = linalg.softmax dimension(1) ins(%x : tensor<2x2048xf32>) outs(%e : tensor<2x2048xf32>)
    -> tensor<2x2048xf32>
  return %r : tensor<2x2048xf32>
}"""
MATMUL = """func.func @main(%a: tensor<32x64xf16>, %b: tensor<64x32xf16>) -> tensor<32x32xf32> {
  %z = arith.constant dense<0.0> : tensor<32x32xf32>
  %r = linalg.matmul ins(%a, %b : tensor<32x64xf16>, tensor<64x32xf16>)
    outs(%z : tensor<32x32xf32>) -> tensor<32x32xf32>
  return %r : tensor<32x32xf32>
}"""
# Words of gfx942's machine code.
BARRIER, END, NOP, HALT = "0000 8abf", "0000 81bf", "0000 80bf", "0100 8dbf"
PATCHING_RUNTIME = """if [ -e module.vmfb ]; then {python} -S -c "
import os
code = open('module.vmfb', 'rb').read().replace(bytes.fromhex('{old}'), bytes.fromhex('{new}'))
os.remove('module.vmfb')
open('module.vmfb', 'wb').write(code)"; fi
exec "$REAL" "$@"
"""


def patching(folder, old, new):
    """A toolchain whose kernels have `new` in the place of each `old`."""
    runtime = PATCHING_RUNTIME.format(python=sys.executable, old=old, new=new)
    return ["--iree", planted.toolchain(folder / "patching", runtime=runtime)]


@pytest.mark.parametrize("chip", gpu.CHIPS)
def test_right_kernels_pass_on_each_chip(check, write, chip):
    if not gpu.ASSEMBLER and chip not in ("gfx90a", "gfx942"):
        pytest.skip("LLVM 19 cannot read this chip's code")
    for module in SOFTMAX, MATMUL:
        verdict = check(write("m.mlir", module), "--run", f"--target=rocm:{chip}", *NEWEST, code=0)
        assert (verdict["class"], verdict["device"]) == ("pass", "hip-emulated")


def test_an_old_runtime_loads_it(check, write):
    words = write("m.mlir", MATMUL), "--run", "--target=rocm", "--iree", "20240828.999"
    assert check(*words, code=0)["device"] == "hip-emulated"


def test_a_removed_barrier_explains_a_mismatch(check, write, tmp_path):
    verdict = check(
        write("m.mlir", SOFTMAX), "--run", "--target=rocm", *patching(tmp_path, BARRIER, NOP)
    )
    assert (verdict["class"], verdict["symptom"]) == ("mismatch", "a race in shared memory")
    assert re.search(
        r"the likely cause is a race .* at `ds_\w+ .*` .* in main_dispatch_0", verdict["message"]
    )


def test_a_race_with_no_wrong_value_is_a_runtime_error(check, write, tmp_path):
    """The user's tolerance lets any value pass."""
    words = write("m.mlir", SOFTMAX), "--input=2x2048xf32=1", "--target=rocm", "--atol=1e30"
    verdict = check(*words, *patching(tmp_path, BARRIER, NOP))
    assert verdict["signature"] == "runtime-error: a race in shared memory"


@pytest.mark.parametrize(
    "new, signature, code",
    [
        (NOP, "runtime-error: a kernel that runs off its end", 1),
        (HALT, "unsupported: s_sethalt", 125),
        # It branches to itself. A slow kernel would look the same.
        ("ffff 82bf", "inconclusive", 125),
    ],
)
def test_a_kernel_that_does_not_end(check, write, tmp_path, new, signature, code):
    words = write("m.mlir", modules.GOOD), "--run", "--target=rocm", "--timeout=4"
    verdict = check(*words, *patching(tmp_path, END, new), code=code)
    assert (verdict["signature"], verdict["device"]) == (signature, "hip-emulated")


def test_the_other_order_of_waves_is_tried(whittle, write, tmp_path):
    """The runtime here is wrong only in that order."""
    flags = ["--iree-hal-target-backends=rocm", "--iree-rocm-target=gfx942"]
    wrong = write("wrong.mlir", modules.chain("math.absf"))
    stock.run(stock.programs(modules.NEWEST) / "iree-compile", wrong, *flags, "-o", "wrong.vmfb")
    swap = f'[ "$WHITTLE_EMULATOR_REVERSE" = 1 ] && ln -sf {tmp_path}/wrong.vmfb module.vmfb'
    racy = planted.toolchain(tmp_path / "racy", runtime=f'{swap}\nexec "$REAL" "$@"')
    words = write("m.mlir", modules.chain("math.exp")), "--run", "--iree", racy, "--", *flags
    assert (
        "hip-emulated, with its waves in reverse order" in whittle("check", *words, code=1).stdout
    )


@pytest.mark.slow
def test_a_real_miscompile_is_reduced_with_commands_that_show_it(whittle, reduce, tmp_path):
    case = stock.ROOT / "minimized/rocm-conv-reduction-order.mlir"
    result = reduce(case, "--passes=flags,bypass,payloads", "--no-explain")
    # Without either the result is wrong too, through another bug.
    assert "arith.mulf" in result["case"].body and "arith.addf" in result["case"].body
    assert (result["class"], result["device"]) == ("mismatch", "hip-emulated")
    commands = re.findall("^// stock: (.*)", (tmp_path / "out.mlir").read_text(), re.MULTILINE)
    assert commands[1].startswith("whittle emulate -- iree-run-module")
    folders = stock.WHITTLE.parent, stock.programs("3.14.0"), planted.runtime_of("3.14.0").parent
    search = ":".join([*map(str, folders), "/usr/bin", "/bin"])
    shown = stock.run("sh", "-c", " && ".join(commands), env={"PATH": search})
    assert shown.returncode == 1 and "[FAILED] result[0]" in shown.stdout
    assert "3.14.0, emulated" in whittle("corpus", "replay", case.stem, *NEWEST, code=0).stdout


def test_emulate_runs_any_command(whittle, write):
    compiler, runtime = stock.programs("3.14.0") / "iree-compile", planted.runtime_of("3.14.0")
    flags = "--iree-hal-target-backends=rocm", "--iree-rocm-target=gfx942"
    stock.run(compiler, write("m.mlir", SOFTMAX), *flags, "-o", "m.vmfb", check=True)
    command = runtime, "--device=hip", "--input=2x2048xf32=1"
    expected = f"--expected_output=2x2048xf32={1 / 2048}"
    for streams in "true", "false":
        words = *command, "--module=m.vmfb", expected, f"--hip_use_streams={streams}"
        assert "[SUCCESS]" in whittle("emulate", "--", *words, code=0).stdout

    code = Path("m.vmfb").read_bytes()
    Path("racy.vmfb").write_bytes(code.replace(bytes.fromhex(BARRIER), bytes.fromhex(NOP)))
    racy = "--", *command, "--module=racy.vmfb"
    assert "a race in shared memory" in whittle("emulate", *racy, code=1).stderr
    assert not whittle("emulate", "--no-race-check", *racy, code=0).stderr
    whittle("emulate", "--", "sh", "-c", "exit 7", code=7)
    assert "no program 'lost'" in whittle("emulate", "--", "lost", code=2).stderr


def test_a_suite_says_that_it_was_emulated(whittle, tmp_path):
    add_onnx_op(tmp_path / "ops/neg", "Neg", [[1, 2]], [-1, -2])
    add_onnx_op(tmp_path / "ops/wrong", "Neg", [[1, 2]], [1, 2])
    words = "suite", "run", "ops", *NEWEST, "--json", "--target", "rocm"
    first, second = (json.loads(whittle(*words, code=1).stdout) for _ in range(2))
    assert column(first, "class") == {"neg": "pass", "wrong": "mismatch"}
    assert (first["runs"][0]["target"], second["judged"]) == ("ROCm (gfx942), emulated", 0)


@pytest.mark.slow
def test_triage_emulates_inside_its_sandbox(triage, only_releases):
    only_releases(modules.NEWEST)
    case = stock.Case.load(stock.ROOT / "minimized/rocm-conv-reduction-order.mlir")
    answer = triage(
        run_report("Wrong output", case.body, " ".join(case.flags), ""), "--time-limit", 30
    )
    assert (answer["class"], answer["device"]) == ("mismatch", "hip-emulated")
    assert "**emulated GPU**" in answer["text"] and "whittle emulate --" in answer["text"]


def test_the_emulator_stays_here(whittle, write):
    words = write("m.mlir", modules.GOOD), *NEWEST, *EMULATED, "--run-via", "ssh box"
    assert "no --run-via" in whittle("check", *words, code=2).stderr
