"""`--to-pass` on the real miscompiles in ../shared, and `--every-pass` on right compiles."""

import collections
import re

import pytest

from tests import gpu, stock
from tests.commands.test_bisect_commits import Repository

pytestmark = pytest.mark.skipif(not stock.SHARED.is_dir(), reason="there is no ../shared")

KERNELS = sorted((stock.SHARED / "rocm/kernels").glob("*.mlir"))

# Each was checked by reading what that pass does to the case, or against the commit that fixed it.
GUILTY = {
    "num-aten-avgpool-ceil-include-pad": "ConvertTorchToLinalg",
    "num-aten-instance-norm-f16": "DecomposeComplexOps",
    "num-aten-rshift-signed": "ConvertTorchToLinalg",
    "num-linalg-ceildivsi-min": "ArithExpandOpsPass",
    "num-linalg-concat-swapped": "EmplaceAllocationsPass",
    "num-linalg-masked-max": "ConvertToLLVMPass",
    "num-linalg-matmul-clobbers-argument": "MaterializeCopyOnWritePass",
    "num-linalg-matmul-transposed-extend": "RaiseSpecialOpsPass",
    "num-onnx-avgpool-dilation": "ConvertTorchToLinalg",
    "num-onnx-depthtospace-crd": "ConvertTorchOnnxToTorch",
    "num-onnx-depthwise-conv-bias": "DetachElementwiseFromNamedOpsPass",
    "num-onnx-det": "ConvertTorchToLinalg",
    "num-onnx-gatherelements-negative": "ConvertTorchOnnxToTorch",
    "num-onnx-pow-negative-base": "MathTransformPass",
    "num-onnx-qdq-conv-bias-scale": "FuseQuantizedOps",
    "num-onnx-reversesequence": "LLVMCPUVirtualVectorLoweringPass",
    "num-stablehlo-slice-reverse": "LLVMCPUVirtualVectorLoweringPass",
    "num-stablehlo-sort-clobbers-argument": "ElideAsyncCopiesPass",
    "num-tosa-cast-bool-fold": "Canonicalizer",
    "num-tosa-cast-f32-i64": "TosaToLinalg",
    "num-tosa-mul-shift-fold-v1": "Canonicalizer",
    "rocm-conv-reduction-order": "ConvolutionToIGEMMPass",
    "rocm-conv-weight-grad-3d": "DecomposeIm2colPass",
    "rocm-conv1d-filter-layout": "ConvolutionToIGEMMPass",
}


def path_of(name):
    [path] = [
        *stock.SHARED.glob(f"cases/numeric/{name}.mlir"),
        *stock.SHARED.glob(f"rocm/cases/{name}.mlir"),
    ]
    return path


@pytest.mark.parametrize("name", GUILTY)
def test_the_guilty_pass(check, name):
    assert check(path_of(name), "--run", "--to-pass")["pass"] == GUILTY[name]


@pytest.mark.parametrize("target", ["cpu", pytest.param("rocm:gfx942", marks=gpu.needs_emulator)])
def test_no_dump_of_a_right_compile_is_wrong(check, target):
    words = "--run", "--iree", "3.14.0", f"--target={target}", "--every-pass", "--time-limit=20"
    standings = collections.Counter()
    for kernel in KERNELS:
        verdict = check(kernel, *words, code=None)
        if verdict["class"] == "pass":
            assert [each for each in verdict["dumps"] if each["standing"] == "wrong"] == [], kernel
            standings.update(each["standing"] for each in verdict["dumps"])
    assert standings["right"] > standings["unknown"]


def test_commits_are_ranked_by_the_pass(whittle, tmp_path):
    iree = Repository(tmp_path / "iree")
    iree.commit("Start", Passes_cpp="")
    iree.git("tag", "v3.2.0")
    iree.commit("Tidy up", Other_cpp="int x;")
    iree.commit("Rework one step", Passes_cpp="pm.addPass(createMathTransformPass());")
    iree.commit("Tidy up again", Other_cpp="int y;")
    iree.git("tag", "v3.3.0")
    words = path_of("num-onnx-pow-negative-base"), "--run", "--good=3.2.0", "--bad=3.3.0"
    printed = whittle("bisect", *words, "--repo", iree.path, code=0).stdout
    assert re.search(r"Rework one step.*the failing pass", printed, re.S), printed
