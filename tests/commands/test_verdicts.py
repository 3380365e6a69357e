"""A pass must have been able to fail, nothing hides a wrong result, and the right op is blamed."""

import json

import numpy as np
import pytest

from tests import modules, mutants, planted
from tests.modules import NEWEST
from tests.scaling import scale

VERDICTS = modules.CASES / "verdicts"
IREE = ["--iree", NEWEST]
CODES = {"pass": 0, "mismatch": 1}


def faulty(tmp_path, edit):
    return ["--iree", planted.toolchain(tmp_path / "faulty", edit)]


@pytest.mark.parametrize(
    ("name", "signature"),
    [
        ("bf16-dot-expected-zeros", "mismatch"),
        ("check-op-without-result", "mismatch: math.powf in code generation"),
        ("f16-subnormal-flushed", "pass"),
        ("f16-subnormal-summed", "pass"),
        ("f64-argument-argmax", "mismatch: an argument of type f64 in the front end"),
        ("f64-argument-cast", "mismatch: an argument of type f64 in the front end"),
        ("nan-inside-infinite-allowance", "mismatch: onnx.Pow in code generation"),
        ("onnx-min-drops-nan", "mismatch: onnx.Min in the front end, on NaN or infinity"),
        ("topk-ties", "inconclusive"),
        (
            "wrong-beside-undefined",
            "mismatch: torch.aten.clamp in the front end, on NaN or infinity",
        ),
    ],
)
def test_real_cases(check, name, signature):
    code = CODES.get(signature.partition(":")[0], 125)
    assert check(VERDICTS / f"{name}.mlir", code=code)["signature"] == signature


def test_a_tie_fails_no_check(whittle):
    assert "order a tie" in whittle("eval", VERDICTS / "topk-ties.mlir", code=125).stdout


def test_narrowed_inputs_hide_no_defined_element(check, write):
    lines = (VERDICTS / "wrong-beside-undefined.mlir").read_text().splitlines(keepends=True)
    write("m.mlir", "".join(line for line in lines if not line.startswith("// input")))
    assert check("m.mlir", "--run")["culprit"]["op"] == "torch.aten.clamp"


@pytest.mark.slow
def test_a_fault_on_nan_reduces_with_its_mark(check, reduce):
    result = reduce(VERDICTS / "wrong-beside-undefined.mlir", "--passes=focus", "--no-explain")
    assert result["ops_after"] == 1 and result["signature"].endswith("on NaN or infinity")
    assert "stock" in result["case"].header


@pytest.mark.slow
def test_a_fault_on_nan_masks_no_other(check, write, tmp_path):
    kind = "!torch.vtensor<[8],f32>"
    write(
        "m.mlir",
        f"""func.func @main(%x: {kind}) -> ({kind}, {kind}) {{
          %low = torch.constant.float -1.5
          %high = torch.constant.float 1.5
          %root = torch.aten.sqrt %x : {kind} -> {kind}
          %kept = torch.aten.clamp %root, %low, %high : {kind}, !torch.float, !torch.float -> {kind}
          %other = torch.aten.neg %x : {kind} -> {kind}
          return %kept, %other : {kind}, {kind}
        }}""",
    )
    verdict = check("m.mlir", "--run", *faulty(tmp_path, planted.scaling("torch.aten.neg ", 1.01)))
    assert verdict["signature"] == "mismatch: torch.aten.neg in the front end"


def checked(expected, around="{}"):
    check = f"check.expect_eq_const(%y, dense<{expected}> : tensor<2xi32>) : tensor<2xi32>"
    return f"""func.func @main() {{
      %x = util.unfoldable_constant dense<[2, 3]> : tensor<2xi32>
      %y = arith.muli %x, %x : tensor<2xi32>
      {around.format(check)}
      return
    }}"""


def test_a_modules_own_checks_are_held_against_the_run(check, write):
    check(write("holds.mlir", checked([4, 9])), "--run", *IREE, code=0)
    verdict = check(write("fails.mlir", checked([4, 8])), "--run", *IREE)
    assert "the check on line 4 fails: got 9 at [1], expected 8" in verdict["message"]
    branch = "%c = util.unfoldable_constant true\n scf.if %c {{\n {}\n }}"
    hidden = write("hidden.mlir", checked([4, 8], branch))
    assert check(hidden, "--run", *IREE, code=125)["class"] == "inconclusive"


def test_a_checked_value_that_iree_folds_is_judged(check, write):
    folded = checked([3, 2]).replace("util.unfoldable_constant", "stablehlo.constant")
    folded = folded.replace("arith.muli %x, %x", "stablehlo.reverse %x, dims = [0]")
    check(write("holds.mlir", folded), "--run", *IREE, code=0)
    verdict = check(write("fails.mlir", folded.replace("[3, 2]", "[3, 8]")), "--run", *IREE)
    assert "got 2 at [1], expected 8" in verdict["message"]


LONG_PRODUCT = mutants.chain("stablehlo", "bf16", ["stablehlo.dot"], 1024).text
ONES = ["--input=6x1024xbf16=1", "--input=1024x1024xbf16=1"]


@pytest.mark.slow
def test_a_long_product_in_bf16_is_judged_on_exact_sums(check, write, tmp_path):
    # Ones stop adding up at 256 in bf16, so a quarter of the true 1024 may be right.
    write("m.mlir", LONG_PRODUCT)
    check("m.mlir", *ONES, *IREE, code=0)
    verdict = check("m.mlir", *ONES, *faulty(tmp_path, planted.scaling("stablehlo.dot ", 1.03)))
    assert verdict["culprit"]["op"] == "stablehlo.dot"
    assert check("m.mlir", *ONES, "--expected=6x1024xbf16=-1024", *IREE)["class"] == "mismatch"


def test_a_sum_in_its_own_half_type_is_wrong_only_if_it_shows(check, write):
    def running_sum(length):
        kind = f"!torch.vtensor<[{length}],f16>"
        return f"""func.func @main(%x: {kind}) -> {kind} {{
          %axis = torch.constant.int 0
          %none = torch.constant.none
          %y = torch.aten.cumsum %x, %axis, %none : {kind}, !torch.int, !torch.none -> {kind}
          return %y : {kind}
        }}"""

    # In f16, 2048 + 1 is 2048. PyTorch sums in f32, and gets 2050 and 4096.
    short = check(write("a.mlir", running_sum(3)), "--input=3xf16=2048 1 1", *IREE, code=0)
    assert "sums in its own type" in short["note"]
    long = check(write("b.mlir", running_sum(4096)), "--input=4096xf16=1", *IREE)
    assert (long["difference"]["got"], long["difference"]["right"]) == ("2048", "4096")


def test_what_nothing_can_judge_is_no_pass(check, write):
    # In f32, the sum is 0 or 1e17 by its order, and no other input can be tried.
    write(
        "m.mlir",
        """func.func @main() -> tensor<f32> {
          %long = util.unfoldable_constant dense<[1.0e30, 1.0e17, -1.0e30]> : tensor<3xf32>
          %zero = arith.constant dense<0.0> : tensor<f32>
          %all = linalg.reduce { arith.addf } ins(%long : tensor<3xf32>) outs(%zero : tensor<f32>)
            dimensions = [0]
          return %all : tensor<f32>
        }""",
    )
    assert check("m.mlir", "--run", *IREE, code=125)["class"] == "inconclusive"


def test_an_overflow_that_may_happen_is_no_pass(check, write):
    # 300 squared is past the largest f16, unless the compiler keeps it in f32.
    write("m.mlir", mutants.chain("stablehlo", "f16", ["stablehlo.dot"], 2).text)
    inputs = ["--input=6x2xf16=1 2 3 4 5 6 7 8 9 10 300 300", "--input=2x2xf16=300 1 -300 1"]
    assert "overflow" in check("m.mlir", *inputs, *IREE, code=125)["message"]
    check("m.mlir", "--run", *IREE, code=0)


def test_a_pass_shows_its_error_beside_its_allowance(whittle, check, write):
    write("m.mlir", mutants.chain("torch", "bf16", ["torch.aten.mm", "torch.aten.silu"], 70).text)
    verdict = check("m.mlir", "--run", *IREE, code=0)
    assert 0 < verdict["observed_error"] < verdict["allowance"] < verdict["magnitude"]
    assert (verdict["ops_judged"], verdict["unjudged"]) == (2, 0)
    assert "in values of about" in whittle("check", "m.mlir", "--run", *IREE, code=0).stdout


@pytest.mark.slow
def test_a_fault_inside_a_called_function_is_found(check, write, tmp_path):
    layer = mutants.chain("stablehlo", "bf16", ["stablehlo.dot", "stablehlo.tanh"] * 20, 24).text
    x, w = "tensor<6x24xbf16>", "tensor<24x24xbf16>"
    main = f"""func.func @main(%0: {x}, %w: {w}) -> {x} {{
      %1 = call @layer(%0, %w) : ({x}, {w}) -> {x}
      %2 = call @layer(%1, %w) : ({x}, {w}) -> {x}
      return %2 : {x}
    }}"""
    write("m.mlir", layer.replace("@main", "private @layer") + main)
    assert check("m.mlir", "--run", *IREE, code=0)["ops_judged"] >= 80
    edit = planted.scaling("stablehlo.tanh ", 1.1, nth=3)
    assert check("m.mlir", "--run", *faulty(tmp_path, edit))["culprit"]["line"] == 9


def test_a_fault_inside_a_loop_is_found(check, write, tmp_path):
    x, w = "tensor<6x24xbf16>", "tensor<24x24xbf16>"
    write(
        "m.mlir",
        f"""func.func @main(%x: {x}, %w: {w}) -> {x} {{
          %first = stablehlo.constant dense<0> : tensor<i32>
          %r:2 = stablehlo.while(%i = %first, %h = %x) : tensor<i32>, {x} cond {{
            %end = stablehlo.constant dense<6> : tensor<i32>
            %goes = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
            stablehlo.return %goes : tensor<i1>
          }} do {{
            %one = stablehlo.constant dense<1> : tensor<i32>
            %next = stablehlo.add %i, %one : tensor<i32>
            %p = stablehlo.dot %h, %w : ({x}, {w}) -> {x}
            %s = stablehlo.logistic %p : {x}
            stablehlo.return %next, %s : tensor<i32>, {x}
          }}
          return %r#1 : {x}
        }}""",
    )
    check("m.mlir", "--run", *IREE, code=0)
    edit = planted.scaling("stablehlo.dot ", 1.03)
    assert check("m.mlir", "--run", *faulty(tmp_path, edit))["culprit"]["line"] == 10


@pytest.mark.slow
def test_the_op_that_explains_the_error_is_blamed_and_kept(check, reduce, write, tmp_path):
    ops = ["torch.aten.sigmoid", "torch.aten.add.Tensor", "torch.aten.silu", "torch.aten.tanh"]
    write("m.mlir", mutants.chain("torch", "f32", ops, 24).text)
    slight = planted.scaling("torch.aten.sigmoid ", 1.0001) + "\nslight = edit\n"
    both = 'edit = lambda text: scale(slight(text), "torch.aten.silu ", 1.5)'
    toolchain = faulty(tmp_path, slight + both)
    assert check("m.mlir", "--run", *toolchain)["culprit"]["op"] == "torch.aten.silu"
    result = reduce("m.mlir", "--run", "--passes=focus,ops", "--no-explain", *toolchain)
    assert (result["ops_after"], result["culprit"]["op"]) == (1, "torch.aten.silu")


@pytest.mark.slow
def test_a_small_fault_in_a_long_product_reduces(reduce, write, tmp_path):
    ops = ["stablehlo.tanh", "stablehlo.dot", "stablehlo.tanh", "stablehlo.add"]
    write("m.mlir", mutants.chain("stablehlo", "bf16", ops, 300).text)
    toolchain = faulty(tmp_path, planted.scaling("stablehlo.dot ", 1.03))
    result = reduce("m.mlir", "--run", "--passes=focus", "--no-explain", *toolchain)
    assert (result["ops_after"], result["culprit"]["op"]) == (1, "stablehlo.dot")


# The fault goes as soon as the product is returned too.
FUSED = """
def edit(text):
    fuses = re.search(r"(%\\w+) = torch.aten.mm .*\\n *%\\w+ = torch.aten.silu \\1 ", text)
    is_returned = fuses and re.search(rf"return .*{fuses[1]}\\b", text)
    return text.replace("aten.silu", "aten.relu") if fuses and not is_returned else text
"""


@pytest.mark.parametrize("element", ["f32", "bf16"])
@pytest.mark.slow
def test_a_fault_that_needs_fusion_is_seen_at_depth(check, write, tmp_path, element):
    layer = ["torch.aten.tanh", "torch.aten.mul.Tensor", "torch.aten.add.Tensor"]
    ops = layer * 20 + ["torch.aten.softmax.int", "torch.aten.mm", "torch.aten.silu"] + layer * 2
    write("m.mlir", mutants.chain("torch", element, ops, 24).text)
    assert check("m.mlir", "--run", *faulty(tmp_path, FUSED))["culprit"]["op"] == "torch.aten.silu"


INTS, FLOATS = "!torch.vtensor<[4],si32>", "!torch.vtensor<[4],f32>"
LOWERED = f"""func.func @main(%x: {INTS}, %g: {FLOATS}) -> ({INTS}, {FLOATS}) {{
  %one = torch.constant.int 1
  %y = torch.aten.add.Scalar %x, %one, %one : {INTS}, !torch.int, !torch.int -> {INTS}
  %low = torch.constant.float 0.1
  %high = torch.constant.float 0.3
  %no = torch.constant.bool false
  %l = torch.aten.rrelu_with_noise_backward %g, %g, %g, %low, %high, %no, %no : {FLOATS}, {FLOATS},
    {FLOATS}, !torch.float, !torch.float, !torch.bool, !torch.bool -> {FLOATS}
  %t = torch.aten.tanh %l : {FLOATS} -> {FLOATS}
  return %y, %t : {INTS}, {FLOATS}
}}"""
UNREADABLE = """func.func @main(%a: tensor<4xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %twice = linalg.map ins(%a : tensor<4xf32>) outs(%e : tensor<4xf32>) (%x: f32, %y: f32) {
    %z = llvm.fadd %x, %x : f32
    linalg.yield %z : f32
  }
  %n = arith.negf %twice : tensor<4xf32>
  return %n : tensor<4xf32>
}"""


def test_a_lowered_op_is_no_pass_and_hides_nothing(check, write, tmp_path):
    words = [write("m.mlir", LOWERED), "--input=4xi32=-8 -1 6 7", "--input=4xf32=1 -2 0.5 -0.25"]
    verdict = check(*words, *IREE, code=125)
    assert (verdict["class"], verdict["reference"]) == ("inconclusive", "lowered")
    # The op's slope below zero is the middle of its range.
    right = " ".join(map(str, np.tanh([1, -0.4, 0.5, -0.05])))
    expected = ["--expected=4xi32=-7 0 7 8", f"--expected=4xf32={right}"]
    assert check(*words, *expected, *IREE, code=0)["reference"] == "user"
    edit = planted.scaling("torch.aten.tanh ", 1.01)
    assert check(*words, *faulty(tmp_path, edit))["culprit"]["op"] == "torch.aten.tanh"


def test_an_unreadable_op_is_no_pass_and_hides_nothing(check, write, tmp_path):
    words = [write("m.mlir", UNREADABLE), "--input=4xf32=-1e9 1 2 3"]
    assert check(*words, *IREE, code=125)["signature"] == "unsupported: llvm.fadd"
    edit = 'def edit(text): return text.replace("arith.negf", "math.absf")'
    assert check(*words, *faulty(tmp_path, edit))["culprit"]["op"] == "arith.negf"
    check(*words, "--expected=4xf32=2e9 -2 -4 -6", *IREE, code=0)
    assert check(*words, "--expected=4xf32=2e9 -2 -4 -6.01", *IREE, code=125)["ran"]
    assert check(*words, "--expected=4xf32=2e9 -2 -4 -7", *IREE)["difference"]["worst"] == "[3]"


@pytest.fixture
def diff(whittle, write):
    def call(first, second, code):
        words = [write("a.mlir", first), write("b.mlir", second), "--json", *IREE]
        return json.loads(whittle("diff", *words, code=code).stdout)

    return call


@pytest.mark.parametrize(("element", "factor"), [("f32", 1.0001), ("f32", 0), ("bf16", 1.03)])
def test_diff_names_where_two_deep_modules_part(diff, element, factor):
    layer = ["torch.aten.softmax.int", "torch.aten.linear", "torch.aten.add.Tensor"]
    text = mutants.chain("torch", element, layer * 25, 24).text
    second = scale(text, "torch.aten.linear ", factor, nth=22)
    first_op, second_op = diff(text, second, code=1)["parting"]
    assert (first_op["op"], first_op["line"]) == ("torch.aten.linear", 6 + 3 * 22)
    assert second_op["op"] == "torch.aten.mul.Scalar"


def test_diff_allows_for_another_way_to_round(diff):
    layer = ["torch.aten.softmax.int", "torch.aten.linear", "torch.aten.add.Tensor"]
    text = mutants.chain("torch", "bf16", layer * 25, 24).text
    third = scale(text, "torch.aten.linear ", 1 / 3, nth=22)
    assert diff(text, scale(third, "torch.aten.mul.Scalar ", 3), code=0)["same"]


def test_diff_tells_a_long_product_from_zeros(diff):
    zeros = scale(LONG_PRODUCT, "stablehlo.dot ", 0)
    assert diff(LONG_PRODUCT, zeros, code=1)["same"] is False


def test_a_bug_that_only_a_cut_meets_is_not_the_modules(check, write):
    """IREE 3.0.0 leaves most of this result unwritten if `outs` is an argument."""
    module = """func.func @main(%x: tensor<33x64xbf16>) -> tensor<33x64xbf16> {
      %e = tensor.empty() : tensor<33x64xbf16>
      %r = linalg.softmax dimension(1) ins(%x : tensor<33x64xbf16>) outs(%e : tensor<33x64xbf16>)
        -> tensor<33x64xbf16>
      return %r : tensor<33x64xbf16>
    }"""
    check(write("m.mlir", module), "--run", "--target=cpu", "--iree", "3.0.0", code=0)
