"""Weights that a file leaves out are generated, alike for the compiler and the evaluator."""

import json

import pytest

from tests import modules, planted, stock

CPU = ["--", *modules.CPU]
NEWEST = ["--iree", modules.NEWEST]
TWO_TYPES = """!row = tensor<80xf32>
func.func @main(%a: !row, %b: tensor<3xi8>) -> (!row, tensor<3xi8>) {
  // A dense_resource<in_a_comment> : tensor<2xf32> is none.
  %v = arith.constant dense_resource<__elided__> : !row
  %w = arith.constant dense_resource<__elided__> : tensor<80xf32>
  %n = arith.constant dense_resource<__elided__> : tensor<3xi8>
  %0 = arith.subf %v, %w : !row
  %1 = arith.mulf %a, %0 : !row
  %2 = arith.xori %b, %n : tensor<3xi8>
  return %1, %2 : !row, tensor<3xi8>
}"""
PARTLY_THERE = """func.func @main() -> (!torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) {
  %kept = torch.vtensor.literal(dense_resource<kept> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %lost = torch.vtensor.literal(dense_resource<"w.0"> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %same = torch.vtensor.literal(dense_resource<w.0> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %0 = torch.aten.div.Tensor %lost, %same
      : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  return %kept, %0 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
}
{-# dialect_resources: { builtin: { kept: "0x040000000000803F00000040" } } #-}
"""


def scaled(element, op="arith.mulf %a, %w", shape="4"):
    tensor = f"tensor<{shape}x{element}>"
    return f"""func.func @main(%a: {tensor}) -> {tensor} {{
      %w = arith.constant dense_resource<__elided__> : {tensor}
      %0 = {op} : {tensor}
      return %0 : {tensor}
    }}"""


@pytest.fixture
def values(whittle):
    def call(*words):
        results = json.loads(whittle("eval", "--json", *words, *NEWEST, code=0).stdout)["results"]
        return [result["value"].partition("=")[2].split() for result in results]

    return call


def test_elided_weights_are_no_bug(whittle, check, write):
    write("m.mlir", TWO_TYPES)
    assert "3 generated" in whittle("check", "m.mlir", *NEWEST, code=0).stdout
    verdict = check("m.mlir", "--run", *NEWEST, code=0)
    assert (verdict["generated_weights"], verdict["reference"]) == (3, "independent")


@pytest.mark.parametrize("element, op", [("bf16", "mulf"), ("f64", "addf"), ("i1", "xori")])
def test_an_elided_constant_is_not_made_a_blob(check, write, element, op):
    """IREE cannot compile a blob of these types."""
    check(write("m.mlir", scaled(element, f"arith.{op} %a, %w")), *NEWEST, code=0)


def test_each_weight_follows_from_the_seed(whittle, values, write):
    words = [write("m.mlir", TWO_TYPES), "--input=80xf32=1", "--input=3xi8=0"]
    differences, integers = values(*words, "--seed=1")
    assert len(set(differences)) > 70 and integers != ["0"] * 3
    assert values(*words, "--seed=1") == [differences, integers] != values(*words, "--seed=2")
    assert "is missing" in whittle("eval", *words, *NEWEST, code=2).stderr


def test_only_missing_blobs_are_generated(check, values, write):
    write("m.mlir", PARTLY_THERE)
    assert values("m.mlir", "--seed=0") == [["1", "2"], ["1", "1"]]
    assert check("m.mlir", "--run", *NEWEST, code=0)["generated_weights"] == 1


def test_bytecode_may_lack_them_too(check, values, write):
    opt = stock.opt_command(modules.NEWEST)
    stock.run(*opt, write("m.mlir", TWO_TYPES), "--emit-bytecode", "-o", "m.mlirbc", check=True)
    assert check("m.mlirbc", *NEWEST, code=0)["generated_weights"] == 3
    assert values("m.mlirbc", "--seed=1") == values("m.mlir", "--seed=1")


def test_weights_too_large_to_write_repeat_one_number(whittle, write):
    write("m.mlir", scaled("f32", shape="100000x100000"))
    assert "1 repeats one number" in whittle("check", "m.mlir", *NEWEST, code=0).stdout


def test_a_failure_keeps_its_line_and_reduces_to_a_whole_file(check, reduce, write, tmp_path):
    write("m.mlir", TWO_TYPES)
    edit = 'def edit(text): return text.replace("mulf", "addf")'
    faulty = ["--iree", planted.toolchain(tmp_path / "faulty", edit), *CPU]
    assert check("m.mlir", "--run", *faulty)["culprit"]["line"] == 8

    write(
        "m.mlir",
        TWO_TYPES.replace("arith.mulf %a, %0", "math.log10 %e").replace(
            "  %1 =", "  %e = arith.addf %a, %0 : !row\n  %1 ="
        ),
    )
    result = reduce("m.mlir", "--passes=names", "--no-explain", *NEWEST, *CPU)
    assert result["generated_weights"] == 3 and "__elided__" not in result["case"].body
    assert "log10f" in result["case"].compile().stderr


def test_diff_gives_both_the_same_weights(whittle, write):
    def diff(text, code):
        write("b.mlir", text)
        return json.loads(whittle("diff", "a.mlir", "b.mlir", "--json", *NEWEST, code=code).stdout)

    write("a.mlir", scaled("f32"))
    assert diff(scaled("f32", "arith.mulf %w, %a"), 0)["generated_weights"] == 1
    diff(scaled("f32", "arith.addf %a, %w"), 1)
    # These may be the very values that the first has lost.
    diff(scaled("f32").replace("dense_resource<__elided__>", "dense<2.0>"), 125)


def test_a_guessed_shape_is_never_held_against_the_compiler(check, write):
    write(
        "m.mlir",
        """func.func @main(%a: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[4,9],f32>
            attributes {torch.onnx_meta.ir_version = 8 : si64,
                        torch.onnx_meta.opset_version = 17 : si64} {
          %repeats = torch.operator "onnx.Constant"()
              {torch.onnx.value = dense_resource<repeats> : tensor<2xsi64>}
              : () -> !torch.vtensor<[2],si64>
          %0 = torch.operator "onnx.Tile"(%a, %repeats)
              : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2],si64>)
              -> !torch.vtensor<[4,9],f32>
          return %0 : !torch.vtensor<[4,9],f32>
        }""",
    )
    assert "guess" in check("m.mlir", *NEWEST, code=125)["message"]
