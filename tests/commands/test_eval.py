"""`whittle eval`: its forms of input and output, weights, limits and messages."""

import json
import struct

import numpy as np
import pytest

from tests import planted, stock

# In generic form, which needs no toolchain.
IDENTITY = """"func.func"() <{{function_type = ({0}) -> {0}, sym_name = "main"}}> ({{
^bb0(%x: {0}):
  "func.return"(%x) : ({0}) -> ()
}}) : () -> ()
"""
WEIGHTED = """util.global private @w = #flow.parameter.named<"model"::"w"> : tensor<4xf32>
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %w = util.global.load @w : tensor<4xf32>
  %y = arith.mulf %x, %w : tensor<4xf32>
  return %y : tensor<4xf32>
}
"""
CHECKED = """func.func @main() -> tensor<f16> {{
  %a = stablehlo.constant dense<2048.0> : tensor<f16>
  %one = stablehlo.constant dense<1.0> : tensor<f16>
  %b = stablehlo.add %a, %one : tensor<f16>
  %c = stablehlo.add %b, %one : tensor<f16>
  %want = stablehlo.constant dense<{}> : tensor<f16>
  stablehlo.custom_call @check.expect_eq(%c, %want) : (tensor<f16>, tensor<f16>) -> ()
  return %c : tensor<f16>
}}
"""


@pytest.mark.parametrize(
    "element, array",
    [
        ("f32", np.arange(6, dtype=">f4").reshape(2, 3)),
        ("f16", np.asfortranarray(np.arange(6, dtype="f2").reshape(2, 3) / 7)),
        ("ui64", np.array([[2**64 - 1, 0, 1]], "u8")),
        ("i1", np.array([[True, False, True]])),
        ("complex<f64>", np.array([[1 + 2j, np.nan, -np.inf]])),
        ("i8", np.zeros((0, 3), "i1")),
    ],
)
def test_arrays_survive_numpy_files(whittle, write, element, array):
    np.save("x.npy", array)
    module = write("m.mlir", IDENTITY.format(f"tensor<?x3x{element}>"))
    whittle("eval", module, "--input=@x.npy", "--output=@y.npy", code=0)
    assert np.load("y.npy").dtype == array.dtype.newbyteorder("=")
    np.testing.assert_array_equal(np.load("y.npy"), array)


def test_decimals_round_to_half_as_numpy_does(whittle, write):
    random = np.random.default_rng(1)
    numbers = random.choice([-1, 1], 1000) * 2 ** random.uniform(-27, 17, 1000)
    numbers[:3] = 65519.99, 65520, 2**-25
    module = write("m.mlir", IDENTITY.format("tensor<1000xf16>"))
    form = "1000xf16=" + " ".join(map(str, numbers))
    whittle("eval", module, "--input", form, "--output=@y.bin", code=0)
    with np.errstate(over="ignore"):
        assert np.fromfile("y.bin", "f2").tobytes() == numbers.astype("f2").tobytes()


@pytest.mark.parametrize(
    "inputs, message",
    [
        ([], "takes 1 input (2x3xf32), not 0; argument 0"),
        (["2x3xf32=1", "f32=1"], "takes 1 input (2x3xf32), not 2"),
        (["3x2xf32=1"], "argument 0 of @main takes 2x3xf32, but its input is 3x2xf32"),
        (["2x3xi32=1"], "argument 0 of @main takes 2x3xf32, but its input is 2x3xi32"),
        (["2x3xf32=1 2"], "argument 0 of @main takes 2x3xf32: it has 2 numbers"),
        (["2x3xf32=1 2 3 4 5 x"], "'x' is no f32"),
        (["2x3xf32=@m.mlir"], "but 2x3xf32 takes 24"),
        (["@m.mlir"], "no .npy file"),
    ],
)
def test_a_wrong_input_is_named(whittle, write, inputs, message):
    write("m.mlir", IDENTITY.format("tensor<2x3xf32>"))
    assert message in whittle("eval", "m.mlir", *[f"--input={x}" for x in inputs], code=2).stderr


def test_a_header_reads_no_file_outside_its_folder(whittle, write):
    np.save("secret.npy", np.ones(1, "f4"))
    write("case/m.mlir", "// input: @../secret.npy\n" + IDENTITY.format("tensor<1xf32>"))
    assert "no file in its folder" in whittle("eval", "case/m.mlir", code=2).stderr


def test_weights_come_from_both_formats(whittle, write, tmp_path):
    write("m.mlir", WEIGHTED)
    planted.write_archive(tmp_path / "w.irpa", "w", struct.pack("<4f", 1, 2, 3, 4))
    tools = planted.runtime_of("3.14.0").parent
    stock.run(tools / "iree-create-parameters", "--splat=w=4xf32=1.5", "--output=splat.irpa")
    for file, want in [("w.safetensors", "2 4 6 8"), ("w.irpa", "2 4 6 8"), ("splat.irpa", "3 3")]:
        result = whittle("eval", "m.mlir", "--input=4xf32=2", f"--parameters=model={file}", code=0)
        assert result.stdout.startswith(f"4xf32={want}")

    missing = whittle("eval", "m.mlir", "--input=4xf32=2", code=2).stderr
    assert "'w', a 4xf32, is missing" in missing and "--parameters model=FILE" in missing
    (tmp_path / "cut.irpa").write_bytes((tmp_path / "w.irpa").read_bytes()[:120])
    cut = whittle("eval", "m.mlir", "--input=4xf32=2", "--parameters=model=cut.irpa", code=2)
    assert "no whole .irpa" in cut.stderr


def test_checks_are_judged_in_the_declared_type(whittle, write):
    assert whittle("eval", write("m.mlir", CHECKED.format(2048.0)), code=0).stdout == "f16=2050\n"
    assert "fails" in whittle("eval", write("m.mlir", CHECKED.format(2050.0)), code=1).stdout


def test_a_tensor_past_the_limit_is_refused(whittle, write):
    write(
        "m.mlir",
        """func.func @main(%x: tensor<f32>) -> tensor<9999999x999999xf32> {
          %y = stablehlo.broadcast %x, sizes = [9999999, 999999]
            : (tensor<f32>) -> tensor<9999999x999999xf32>
          return %y : tensor<9999999x999999xf32>
        }""",
    )
    assert "2^40 elements" in whittle("eval", "m.mlir", "--input=f32=1", code=125).stdout


def test_an_unknown_attribute_is_unsupported_or_lowered(whittle, write):
    write(
        "m.mlir",
        """func.func @main(%x: !torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32> attributes
            {torch.onnx_meta.ir_version = 9 : si64, torch.onnx_meta.opset_version = 19 : si64} {
          %y = torch.operator "onnx.Relu"(%x) {torch.onnx.novelty = 1 : si64}
            : (!torch.vtensor<[2],f32>) -> !torch.vtensor<[2],f32>
          return %y : !torch.vtensor<[2],f32>
        }""",
    )
    words = ["eval", "m.mlir", "--input=2xf32=-1 3", "--json"]
    strict = json.loads(whittle(*words, "--strict", code=125).stdout)
    assert strict["class"] == "unsupported" and "novelty" in strict["message"]
    lowered = json.loads(whittle(*words, code=0).stdout)
    assert (lowered["reference"], lowered["results"][0]["value"]) == ("lowered", "2xf32=0 3")


def test_each_op_has_one_row(whittle):
    names = [op["name"] for op in json.loads(whittle("eval", "--list-ops", "--json").stdout)["ops"]]
    assert len(names) == len(set(names)) and "linalg.generic" in names


def test_the_runtimes_forms_for_several_arrays_and_hexadecimal_floats(whittle, write):
    write(
        "m.mlir",
        """func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
          %c = arith.subf %a, %b : tensor<2xf32>
          return %c : tensor<2xf32>
        }""",
    )
    with open("x.npy", "wb") as file:
        np.save(file, np.float32([7, 5]))
        np.save(file, np.float32([3, 4]))
    for forms in ["*x.npy"], ["@x.npy", "+x.npy"], ["@x.npy", "2xf32=0x1.8p+1 0x1p+2"]:
        inputs = [f"--input={form}" for form in forms]
        assert "2xf32=4 1" in whittle("eval", "m.mlir", "--iree=3.14.0", *inputs, code=0).stdout
