"""The shapes of elementwise ops that do not simply broadcast shrink, and still evaluate."""

import json
import re

import pytest

from tests.commands.test_shapes import RANKS, SIZES, aten, builtin, onnx, signature
from tests.modules import NEWEST

QUANTIZED = ["<3,5:ui8>", "<>", "<:ui8>"]

# Each row has the passes, a module, and the shapes that its arguments and result end with.
ROWS = {
    "prelu": (SIZES, aten("prelu", ["<3,5,7>", "<5>"], "<3,5,7>"), "2,2,2 2 2,2,2"),
    "glu": (RANKS, aten("glu", ["<3,8,5>", 1], "<3,4,5>"), "8 4"),
    "view": (SIZES, aten("view.dtype", ["<5,3>", 2], "<5,6:si16>"), "2,3 2,6"),
    "bitcast": (
        SIZES,
        builtin(
            ["5xf32"],
            "5x4xi8",
            "%r = stablehlo.bitcast_convert %a0 : (tensor<5xf32>) -> tensor<5x4xi8>",
        ),
        "2 2x4",
    ),
    "concat": (
        SIZES,
        onnx("QLinearConcat", ["<>", "<:ui8>", *QUANTIZED * 2], "<3,10:ui8>", axis=1),
        "2,5 2,5 2,10",
    ),
}


@pytest.mark.parametrize("name", ROWS)
def test_shapes(whittle, reduce, write, name):
    passes, module, wanted = ROWS[name]
    options = ("--test", "true", "--iree", NEWEST, "--passes", passes)
    case = reduce(write("m.mlir", module), *options)["case"]
    types = re.findall(r"tensor<\[?([\d,x]*)(?:\],|x)(\w+)>", signature(case.body))
    assert " ".join(shape for shape, _ in types if shape) == wanted
    forms = ["x".join([*re.findall(r"\d+", shape), element]) for shape, element in types[:-1]]
    inputs = [f"--input={form}=1" for form in forms]
    verdict = json.loads(whittle("eval", case.path, "--strict", "--json", *inputs).stdout)
    assert verdict.get("class") == "pass", verdict
