"""Shapes shrink as far as each op's specification allows, and IREE still compiles the result."""

import re

import pytest

from tests import stock
from tests.modules import CPU, NEWEST

OPSET = (
    "attributes {torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 17 : si64}"
)


def torch_types(text):
    """`<2,3>` is short for a torch tensor of f32, and `<2,3:si64>` for one of another type."""
    return re.sub(
        r"(?<![\w>])<([\d?,]*)(?::(\w+))?>",
        lambda match: f"!torch.vtensor<[{match[1]}],{match[2] or 'f32'}>",
        text,
    )


def function(arguments, result, lines, attributes=""):
    listed = ", ".join(f"%a{i}: {type}" for i, type in enumerate(arguments))
    body = "\n".join(lines)
    return torch_types(
        f"func.func @f({listed}) -> {result} {attributes} {{\n{body}\nreturn %r : {result}\n}}\n"
    )


def operands(values, lines):
    """Names each operand: a string is an argument's type, and anything else a constant."""
    names, types, arguments = [], [], []
    for value in values:
        name = f"%c{len(names)}_{len(lines)}"
        if isinstance(value, str):
            name, type = f"%a{len(arguments)}", value
            arguments.append(value)
        elif isinstance(value, tuple):
            type = f"<{len(value)}:si64>"
            literal = f"dense<{list(value)}> : tensor<{len(value)}xsi64>"
            lines.append(
                f'{name} = torch.operator "onnx.Constant"() '
                f"{{torch.onnx.value = {literal}}} : () -> {type}"
            )
        elif isinstance(value, list):
            items, item_types, _ = operands(value, lines)
            name, type = name + "_list", "!torch.list<int>"
            lines.append(f"{name} = torch.prim.ListConstruct {items} : ({item_types}) -> {type}")
        else:
            kind = "none" if value is None else value.__class__.__name__
            type = f"!torch.{kind}"
            lines.append(
                f"{name} = torch.constant.{kind} {'' if value is None else str(value).lower()}"
            )
        names.append(name)
        types.append(type)
    return ", ".join(names), ", ".join(types), arguments


def aten(op, values, result):
    lines = []
    names, types, arguments = operands(values, lines)
    return function(
        arguments, result, [*lines, f"%r = torch.aten.{op} {names} : {types} -> {result}"]
    )


def unregistered(op, values, result):
    lines = []
    names, types, arguments = operands(values, lines)
    lines.append(f'%r = torch.operator "torch.aten.{op}"({names}) : ({types}) -> {result}')
    return function(arguments, result, lines)


def onnx(op, values, result, **attributes):
    lines = []
    names, types, arguments = operands(values, lines)
    listed = ", ".join(f"torch.onnx.{key} = {value}" for key, value in attributes.items())
    listed = re.sub(r"(?<=[ \[])(-?\d+)", r"\1 : si64", listed)
    lines.append(f'%r = torch.operator "onnx.{op}"({names}) {{{listed}}} : ({types}) -> {result}')
    return function(arguments, result, lines, OPSET)


def builtin(arguments, result, *lines):
    return function([f"tensor<{shape}>" for shape in arguments], f"tensor<{result}>", lines)


SIZES, RANKS, STATIC, TYPES = "sizes", "sizes,ranks", "static", "types"

# Each row has the passes, a module, and the shapes that its arguments and result end with.
ROWS = {
    "broadcast": (RANKS, onnx("Add", ["<5,1,7>", "<6,1>"], "<5,6,7>"), "2 1 2"),
    "matmul": (RANKS, onnx("MatMul", ["<3,5,7>", "<7,9>"], "<3,5,9>"), "2,2 2,2 2,2"),
    "gemm": (SIZES, onnx("Gemm", ["<7,1>", "<7,9>", "<9>"], "<1,9>", transA=1), "2,1 2,2 2 1,2"),
    "conv": (
        SIZES,
        onnx(
            "Conv",
            ["<1,12,30>", "<9,4,5>"],
            "<1,9,14>",
            group=3,
            kernel_shape=[5],
            pads=[3, 3],
            strides=[2],
            dilations=[2],
        ),
        "1,4,2 4,2,2 1,4,3",
    ),
    "transposed-conv": (
        SIZES,
        aten(
            "convolution",
            ["<3,4,10,10>", "<4,6,3,3>", None, [2, 2], [1, 1], [1, 1], True, [1, 1], 1],
            "<3,6,20,20>",
        ),
        "2,2,2,2 2,2,2,2 2,2,3,3",
    ),
    "pool": (
        SIZES,
        aten("max_pool2d", ["<1,4,9,9>", [3, 3], [2, 2], [0, 0], [1, 1], False], "<1,4,4,4>"),
        "1,2,3,3 1,2,1,1",
    ),
    "view": (SIZES, aten("view", ["<6,35>", [3, 2, -1, 7]], "<3,2,5,7>"), "4,4 2,2,2,2"),
    "regrouping-view": (SIZES, aten("view", ["<6,35>", [10, 21]], "<10,21>"), "6,35 10,21"),
    "reshape": (SIZES, onnx("Reshape", ["<4,3,5>", (0, 15)], "<4,15>"), "2,2,2 2,4"),
    "permute": (RANKS, aten("permute", ["<3,4,5>", [2, 0, 1]], "<5,3,4>"), "2 2"),
    "transpose": (RANKS, aten("transpose.int", ["<3,1,5,6>", 1, -1], "<3,6,5,1>"), "1,2 2,1"),
    "expand": (SIZES, aten("expand", ["<1,5>", [3, 4, -1], False], "<3,4,5>"), "1,2 2,2,2"),
    "unsqueeze": (RANKS, onnx("Unsqueeze", ["<3,4>", (1,)], "<3,1,4>"), "2 1,2"),
    "concat": (RANKS, onnx("Concat", ["<3,4>", "<3,1>"], "<3,5>", axis=1), "2 1 3"),
    "reduce": (
        RANKS,
        aten("sum.dim_IntList", ["<3,4,5,6>", [1, -1], True, None], "<3,1,5,1>"),
        "2,2 1,1",
    ),
    "softmax": (RANKS, aten("_softmax", ["<3,4,5>", 1, False], "<3,4,5>"), "2 2"),
    "slice": (RANKS, aten("slice.Tensor", ["<3,9,5>", 1, 2, 8, 2], "<3,3,5>"), "9 3"),
    "gather": (SIZES, onnx("Gather", ["<50,4>", "<3:si64>"], "<3,4>", axis=0), "2,2 2 2,2"),
    "gather-constant": (SIZES, onnx("Gather", ["<50,4>", (49, 3)], "<2,4>", axis=0), "50,2 2,2"),
    "pad": (SIZES, aten("constant_pad_nd", ["<4,9>", [1, 2], 0.5], "<4,12>"), "2,2 2,5"),
    "no-row": (RANKS, onnx("Bernoulli", ["<3,8>"], "<3,8>"), "3,8 3,8"),
    "static-conv": (
        STATIC,
        onnx("Conv", ["<?,3,?>", "<4,3,3>"], "<?,4,?>", kernel_shape=[3]),
        "8,3,8 4,3,3 8,4,6",
    ),
    "dot-general": (
        SIZES,
        builtin(
            ["5x1x7xf32", "7x5x9xf32"],
            "5x1x9xf32",
            "%r = stablehlo.dot_general %a0, %a1, batching_dims = [0] x [1],",
            "contracting_dims = [2] x [0] : (tensor<5x1x7xf32>, tensor<7x5x9xf32>) -> "
            "tensor<5x1x9xf32>",
        ),
        "2x1x2 2x2x2 2x1x2",
    ),
    "scatter-in-batches": (
        SIZES,
        builtin(
            ["5x9xf32", "7x5x1xi32", "7x5xf32"],
            "5x9xf32",
            '%r = "stablehlo.scatter"(%a0, %a1, %a2) <{scatter_dimension_numbers =',
            "#stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0],",
            "scatter_indices_batching_dims = [1], scatter_dims_to_operand_dims = [1],",
            "index_vector_dim = 2>}> ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>):",
            "stablehlo.return %y : tensor<f32> })",
            ": (tensor<5x9xf32>, tensor<7x5x1xi32>, tensor<7x5xf32>) -> tensor<5x9xf32>",
        ),
        "2x2 2x2x1 2x2 2x2",
    ),
    "stablehlo-conv": (
        SIZES,
        builtin(
            ["1x9x9x3xf32", "3x3x3x4xf32"],
            "1x9x7x4xf32",
            "%r = stablehlo.convolution(%a0, %a1) dim_numbers = [b, 0, 1, f]x[0, 1, i, "
            "o]->[b, 0, 1, f],",
            "window = {pad = [[1, 1], [0, 0]]} {batch_group_count = 1 : i64, "
            "feature_group_count = 1 : i64}",
            ": (tensor<1x9x9x3xf32>, tensor<3x3x3x4xf32>) -> tensor<1x9x7x4xf32>",
        ),
        "1x2x2x2 2x2x2x2 1x3x1x2",
    ),
    "generic": (
        "static,sizes,ranks",
        builtin(
            ["?x5x7xf32"],
            "7x?xf32",
            "%zero = arith.constant 0 : index",
            "%n = tensor.dim %a0, %zero : tensor<?x5x7xf32>",
            "%e = tensor.empty(%n) : tensor<7x?xf32>",
            "%r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,",
            'affine_map<(i, j, k) -> (k, i)>], iterator_types = ["parallel", '
            '"reduction", "parallel"]}',
            "ins(%a0 : tensor<?x5x7xf32>) outs(%e : tensor<7x?xf32>) { ^bb0(%x: f32, %y: f32):",
            "%s = arith.addf %x, %y : f32",
            "linalg.yield %s : f32 } -> tensor<7x?xf32>",
        ),
        "2 2",
    ),
    "loop-and-branch": (
        SIZES,
        function(
            ["tensor<5x7xf32>", "index", "i1"],
            "tensor<5x7xf32>",
            [
                "%r = scf.for %i = %a1 to %a1 step %a1 iter_args(%t = %a0) -> tensor<5x7xf32> {",
                "%u = scf.if %a2 -> tensor<5x7xf32> { scf.yield %t : tensor<5x7xf32> } else {",
                "%s = arith.addf %t, %t : tensor<5x7xf32>",
                "scf.yield %s : tensor<5x7xf32> }",
                "scf.yield %u : tensor<5x7xf32> }",
            ],
        ),
        "2x2 2x2",
    ),
}


def signature(text):
    return re.search(r"func\.func @f(.*?)(attributes|\{\n)", text)[1]


@pytest.mark.parametrize("name", ROWS)
def test_shapes(reduce, write, name):
    passes, module, wanted = ROWS[name]
    case = reduce(write("m.mlir", module), "--test", "true", "--iree", NEWEST, "--passes", passes)[
        "case"
    ]
    assert " ".join(re.findall(r"tensor<\[?([\d?,x]*)[\]x]", signature(case.body))) == wanted
    compiled = stock.run(
        stock.programs(NEWEST) / "iree-compile", case.path, *CPU, "--compile-to=flow"
    )
    assert compiled.returncode == 0, compiled.stderr


@pytest.mark.parametrize(
    "module, wanted",
    [
        (aten("mm", ["<2,2:bf16>", "<2,2:bf16>"], "<2,2:bf16>"), "f32 f32 f32"),
        (onnx("Gather", ["<2:f16>", "<2:si64>"], "<2:f16>"), "f32 si64 f32"),
        (onnx("Cast", ["<2>"], "<2:f16>", to=10), "f32 f16"),
        (aten("softmax.int", ["<2>", 0, 5], "<2:f16>"), "f32 f16"),
    ],
    ids=["floats", "indices", "attribute", "dtype"],
)
def test_types(reduce, write, module, wanted):
    case = reduce(write("m.mlir", module), "--test", "true", "--iree", NEWEST, "--passes", TYPES)[
        "case"
    ]
    assert " ".join(re.findall(r"\],(\w+)>", signature(case.body))) == wanted


# IREE compiles none of these.
OPERATORS = {
    "diff": (unregistered("diff", ["<5,9>", 2, 1, "<5,4>", None], "<5,11>"), "2,2 2,2 2,2"),
    "histogram": (unregistered("histc", ["<5,9>", 7, 0, 3], "<7>"), "2,2 7"),
    "groups": (
        unregistered("_grouped_mm", ["<9,8>", "<4,8,5>", "<4:si32>", None, None], "<9,5>"),
        "9,2 2,2,2 2 9,2",
    ),
    "in-place": (unregistered("multiply_.Tensor", ["<5,9>", "<9>"], "<5,9>"), "2,2 2 2,2"),
}


@pytest.mark.parametrize("name", OPERATORS)
def test_ops_that_iree_lacks(reduce, write, name):
    module, wanted = OPERATORS[name]
    options = ("--test", "true", "--iree", NEWEST, "--passes", SIZES)
    case = reduce(write("m.mlir", module), *options)["case"]
    assert " ".join(re.findall(r"\[([\d,]*)\]", signature(case.body))) == wanted


def reduce_to_333_rows(reduce, write, *options, prelude=""):
    script = write(
        "t.sh",
        f"""#!/bin/sh
rows=$(grep -om1 '\\[[0-9]*' "$1" | head -1 | tr -d [)
{prelude}
test "$rows" -ge 333
""",
    )
    module = aten("mm", ["<5000,64>", "<64,96>"], "<5000,96>")
    words = "--test", script, "--iree", NEWEST, "--passes", SIZES, *options
    result = reduce(write("m.mlir", module), *words)
    return re.findall(r"\[([\d,]*)\]", signature(result["case"].body)), result["notes"]


def test_threshold_is_found(reduce, write):
    shapes, notes = reduce_to_333_rows(reduce, write)
    assert shapes == ["333,2", "2,2", "333,2"]
    assert "exact sizes" not in notes


@pytest.mark.slow
def test_a_search_for_sizes_that_meets_its_budget_says_so(reduce, write):
    # More than seven sizes are too small on the way, and the budget is 20 seconds.
    wait = '[ "$rows" -ge 333 ] || sleep 3'
    shapes, notes = reduce_to_333_rows(reduce, write, "-j", 1, prelude=wait)
    assert int(shapes[0].split(",")[0]) > 333 and shapes[1] == "2,2"
    assert notes.count("exact sizes take too long") == 1
