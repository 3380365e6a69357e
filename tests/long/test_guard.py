"""The guard of a reduction, on real releases."""

from tests import planted, stand_ins, stock
from tests.commands import conftest
from tests.modules import CPU, chain

fixed_releases = conftest.fixed_releases

DRIFTS = """// RUN: iree-compile %s --iree-hal-target-backends=llvm-cpu
// iree: 3.11.0
// source: iree-org/iree#24385
!grid = tensor<3x5xf32>
!binding = !iree_tensor_ext.dispatch.tensor<readwrite:!grid>
util.func public @twice(%grid: !grid) -> (!grid, !grid) {
  %pair:2 = flow.dispatch.workgroups(%grid) : (!grid) -> (%grid, %grid) = (%binding: !binding) {
    %old = iree_tensor_ext.dispatch.tensor.load %binding,
        offsets = [0, 0], sizes = [3, 5], strides = [1, 1] : !binding -> !grid
    iree_tensor_ext.dispatch.tensor.store %old, %binding,
        offsets = [0, 0], sizes = [3, 5], strides = [1, 1] : !grid -> !binding
    flow.return
  }
  util.return %pair#0, %pair#1 : !grid, !grid
}
"""


def test_a_reduction_stays_on_the_bug_that_a_newer_release_fixed(reduce, write):
    """Left alone, it shrinks to a module with the same signature, on which 3.14.0 fails too."""
    stand_ins.publish(stock.programs("3.11.0"), "3.11.0")
    result = reduce(write("m.mlir", DRIFTS), "--no-explain")
    assert result["guard"] == "3.14.0" and result["case"].compile().returncode != 0
    assert result["case"].compile("3.14.0").returncode == 0


def test_a_wrong_result_is_guarded(reduce, write, tmp_path):
    edits = {
        "3.98.0": 'text.replace("math.absf", "arith.negf")',
        "3.99.0": 'text if "math.floor" in text else text.replace("math.absf", "arith.negf")',
    }
    for release, edit in edits.items():
        folder = planted.toolchain(tmp_path / release, f"def edit(text): return {edit}")
        planted.publish(folder, release)
    module = write("m.mlir", chain("math.floor", "math.absf", "math.ceil", shape="4xf32"))
    words = module, "--iree=3.98.0", "--input=4xf32=2", "--passes=ops", "--no-explain", "--", *CPU
    result = reduce(*words)
    assert result["guard"] == "3.99.0" and result["ops_after"] == 2
    assert "math.floor" in result["case"].body
