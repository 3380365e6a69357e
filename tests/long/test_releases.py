"""The embedded compiler on every release and target."""

import pytest

from tests import stock
from tests.modules import CPU, UNLINKABLE

RELEASES = [
    row["version"] for row in stock.whittle_json("toolchain", "list")["toolchains"] if row["date"]
]

TARGETS = {
    "llvm-cpu": CPU[:1],
    "rocm": ["--iree-hal-target-backends=rocm", "--iree-hip-target=gfx942"],
    "cuda": ["--iree-hal-target-backends=cuda"],
    "vulkan-spirv": ["--iree-hal-target-backends=vulkan-spirv"],
    "vmvx": ["--iree-hal-target-backends=vmvx"],
}


@pytest.mark.parametrize("release", RELEASES)
def test_reduces(reduce, write, release):
    module = UNLINKABLE.replace(
        "%3 = math.log10 %2 : tensor<4x8xf32>",
        "%3 = stablehlo.custom_call @unheard_of(%2) : (tensor<4x8xf32>) -> tensor<4x8xf32>",
    )
    result = reduce(
        write("m.mlir", module), "--iree", release, "--no-explain", "--fresh", "--", *CPU
    )
    assert stock.compute_ops(result["case"].path, release) == ["stablehlo.custom_call"]
    assert result["embedded_runs"] > 0 and not result["notes"]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("release", RELEASES)
def test_worker_compiles_for_every_target(reduce, write, release, target):
    # `--good` asks the worker for a whole compile, and the result is kept only if that succeeds.
    module = (
        "func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {\n%0 = arith.addf %x, "
        "%x : tensor<4xf32>\nreturn %0 : tensor<4xf32>\n}\n"
    )
    flags = [*TARGETS[target], "--mlir-print-ir-after=iree-vm-conversion"]
    result = reduce(
        write("m.mlir", module),
        "--iree",
        release,
        "--good",
        release,
        "--fresh",
        "--passes",
        "names",
        "--match",
        "vm.rodata",
        "--no-explain",
        "--",
        *flags,
    )
    assert (
        "@main" in result["case"].body
        and result["embedded_runs"] >= 2
        and "disagrees" not in result["notes"]
    )
