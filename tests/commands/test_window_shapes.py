"""The shapes of ops that slide a window or resample shrink, and the result still evaluates."""

import json
import re

import pytest

from tests.commands.test_shapes import SIZES, aten, builtin, onnx, signature
from tests.modules import NEWEST

REDUCE_WINDOW = """%zero = stablehlo.constant dense<0.0> : tensor<f32>
%r = "stablehlo.reduce_window"(%a0, %zero) <{window_dimensions = array<i64: 1, 3>,
    window_strides = array<i64: 1, 2>}> ({
^bb0(%x: tensor<f32>, %y: tensor<f32>):
  %z = stablehlo.add %x, %y : tensor<f32>
  stablehlo.return %z : tensor<f32>
}) : (tensor<5x9xf32>, tensor<f32>) -> tensor<5x4xf32>"""

# Each row has a module, and the shapes that its arguments and result end with.
ROWS = {
    "transposed": (
        aten("conv_transpose1d", ["<3,4,5>", "<4,6,3>", "<6>", [2], [0], [1], 1, [1]], "<3,6,12>"),
        "2,2,2 2,2,2 2 2,2,5",
    ),
    "pool-without-a-batch": (
        aten("max_pool2d", ["<5,9,9>", [3, 3], [2, 2], [0, 0], [1, 1], False], "<5,4,4>"),
        "2,9,9 2,4,4",
    ),
    "gradient": (
        aten("_adaptive_avg_pool2d_backward", ["<3,4,2,3>", "<3,4,5,5>"], "<3,4,5,5>"),
        "2,2,2,3 2,2,5,5 2,2,5,5",
    ),
    "upsample-gradient": (
        aten(
            "upsample_nearest2d_backward",
            ["<3,4,6,6>", [6, 6], [3, 4, 3, 3], None, None],
            "<3,4,3,3>",
        ),
        "2,2,6,6 2,2,3,3",
    ),
    "resize": (onnx("Resize", ["<3,4,5>", None, None, (3, 4, 9)], "<3,4,9>"), "2,2,5 2,2,9"),
    "grid": (onnx("AffineGrid", ["<3,2,3>", (3, 4, 5, 6)], "<3,5,6,2>"), "2,2,3 2,2,2,2"),
    "crop": (onnx("CenterCropPad", ["<5,9>", (4,)], "<5,4>", axes=[1]), "2,9 2,4"),
    "dft": (onnx("DFT", ["<3,5,6,1>"], "<3,5,6,2>", axis=2), "2,2,6,1 2,2,6,2"),
    "reduce-window": (builtin(["5x9xf32"], "5x4xf32", REDUCE_WINDOW), "2x3 2x1"),
}


@pytest.mark.parametrize("name", ROWS)
def test_shapes(whittle, reduce, write, name):
    module, wanted = ROWS[name]
    options = ("--test", "true", "--iree", NEWEST, "--passes", SIZES)
    case = reduce(write("m.mlir", module), *options)["case"]
    shapes = re.findall(r"tensor<\[?([\d,x]*)[\]x]", signature(case.body))
    assert " ".join(shapes) == wanted
    sizes = [re.findall(r"\d+", shape) for shape in shapes[:-1]]
    inputs = [f"--input={'x'.join([*dims, 'f32'])}=1" for dims in sizes]
    verdict = json.loads(whittle("eval", case.path, "--strict", "--json", *inputs).stdout)
    assert verdict.get("class") == "pass", verdict
