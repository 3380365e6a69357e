"""The shapes of ops that only move elements shrink, and the result still evaluates."""

import json
import re

import pytest

from tests.commands.test_shapes import RANKS, SIZES, aten, builtin, function, onnx, signature
from tests.modules import NEWEST

LIST = "!torch.list<vtensor>"


def over_list(op, arguments, results, axis=None):
    """The op takes a list of the arguments, and its own list, if it gives one, is unpacked."""
    names = ", ".join(f"%a{i}" for i in range(len(arguments)))
    lines = [f"%list = torch.prim.ListConstruct {names} : ({', '.join(arguments)}) -> {LIST}"]
    if axis is None:
        lines += [f"%parts = torch.aten.{op} %list : {LIST} -> {LIST}", unpack(results)]
    else:
        lines += [
            f"%axis = torch.constant.int {axis}",
            f"%r = torch.aten.{op} %list, %axis : {LIST}, !torch.int -> {results[0]}",
        ]
    return function(arguments, results[0], lines)


def unpack(results):
    return f"%r, %other = torch.prim.ListUnpack %parts : {LIST} -> {', '.join(results)}"


# Each row has the passes, a module, and the shapes that its arguments and result end with.
ROWS = {
    "tile": (RANKS, aten("repeat", ["<5,7>", [4, 1, 3]], "<4,5,21>"), "2,2 4,2,6"),
    "depth": (
        SIZES,
        onnx("DepthToSpace", ["<3,12,5,5>"], "<3,3,10,10>", blocksize=2),
        "2,8,2,2 2,2,4,4",
    ),
    "reversed": (RANKS, onnx("Transpose", ["<3,1,5>"], "<5,1,3>"), "2 2"),
    "movedim": (SIZES, aten("movedim.int", ["<3,1,5>", 0, 2], "<1,5,3>"), "2,1,2 1,2,2"),
    "unflatten": (
        SIZES,
        aten("unflatten.int", ["<3,12,5>", 1, [4, 3]], "<3,4,3,5>"),
        "2,12,2 2,4,3,2",
    ),
    "squeeze": (RANKS, aten("squeeze", ["<3,1,5>"], "<3,5>"), "2,1,2 2,2"),
    "diagonal": (RANKS, aten("diagonal", ["<4,7,5>", 1, 0, 2], "<7,4>"), "4,5 4"),
    "embed": (SIZES, aten("diag_embed", ["<7,4>", 1, 0, 2], "<5,7,5>"), "2,4 5,2,5"),
    "diag": (RANKS, aten("diag", ["<7>", 0], "<7,7>"), "2 2,2"),
    "unfold": (RANKS, aten("unfold", ["<9,5>", 0, 3, 2], "<4,5,3>"), "9 4,3"),
    "scatter": (RANKS, aten("select_scatter", ["<4,9>", "<4>", 1, 8], "<4,9>"), "2,9 2 2,9"),
    "arange": (RANKS, aten("arange", [9, None, None, None, None], "<9:si64>"), "2"),
    "eye": (RANKS, aten("eye.m", [5, 9, None, None, None, None], "<5,9>"), "2,2"),
    "shape": (RANKS, onnx("Shape", ["<3,4,5>"], "<1:si64>", start=-1), "2,2,5 1"),
    "stack": (RANKS, over_list("stack", ["<4,5>", "<4,5>"], ["<4,2,5>"], axis=1), "2 2 2,2"),
    "meshgrid": (RANKS, over_list("meshgrid", ["<4>", "<5>"], ["<4,5>"] * 2), "2 2 2,2"),
    "split": (
        SIZES,
        function(
            ["<5,9>"],
            "<5,6>",
            [
                "%six = torch.constant.int 6",
                "%one = torch.constant.int 1",
                "%parts = torch.aten.split.Tensor %a0, %six, %one",
                f": <5,9>, !torch.int, !torch.int -> {LIST}",
                unpack(["<5,6>", "<5,3>"]),
            ],
        ),
        "2,9 2,6",
    ),
    "insert": (
        SIZES,
        builtin(
            ["5x3xf32", "5x9xf32"],
            "5x9xf32",
            "%r = tensor.insert_slice %a0 into %a1[0, 6] [5, 3] [1, 1]",
            ": tensor<5x3xf32> into tensor<5x9xf32>",
        ),
        "2x3 2x9 2x9",
    ),
    "flow-slice": (
        RANKS,
        builtin(
            ["5x9xf32"],
            "5x3xf32",
            *(f"%c{i} = arith.constant {i} : index" for i in (0, 3, 5, 6)),
            "%r = flow.tensor.slice %a0[%c0, %c6 for %c5, %c3]",
            ": tensor<5x9xf32> -> tensor<5x3xf32>",
        ),
        "2x9 2x3",
    ),
    "pack": (
        RANKS,
        builtin(
            ["5x12xf32", "3x5x4xf32"],
            "3x5x4xf32",
            "%r = linalg.pack %a0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4]",
            "into %a1 : tensor<5x12xf32> -> tensor<3x5x4xf32>",
        ),
        "2x12 3x2x4 3x2x4",
    ),
}


@pytest.mark.parametrize("name", ROWS)
def test_shapes(whittle, reduce, write, name):
    passes, module, wanted = ROWS[name]
    options = ("--test", "true", "--iree", NEWEST, "--passes", passes)
    case = reduce(write("m.mlir", module), *options)["case"]
    shapes = re.findall(r"tensor<\[?([\d,x]*)[\]x]", signature(case.body))
    assert " ".join(shapes) == wanted
    sizes = [re.findall(r"\d+", shape) for shape in shapes[:-1]]
    inputs = [f"--input={'x'.join([*dims, 'f32'])}=1" for dims in sizes]
    verdict = json.loads(whittle("eval", case.path, "--strict", "--json", *inputs).stdout)
    assert verdict.get("class") == "pass", verdict
