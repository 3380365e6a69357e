"""Frameworks' files, as far as that needs no PyTorch and no JAX. tests/long has the rest."""

import json
import struct
import sys
from pathlib import Path

import pytest

import whittle as package
from tests import stock
from tests.commands.test_files import save, zip_of
from tests.suites import column

NEWEST = "3.14.0"
CASES = stock.ROOT / "tests/cases"
PT2 = zip_of({"m/models/model.json": b"{}", "m/archive_format": b"pt2"})
JAX = struct.pack("<IHHi", 8, 4, 4, 4) + b"ML\xefR"
RUNS_CODE = "a PyTorch export, which can run code as it is loaded"
F32, BF16, Q8_0 = 0, 30, 8
WEIGHTED = """util.global private @w = #flow.parameter.named<"model"::"w"> : tensor<{0}>
func.func @main() -> tensor<{0}> {{
  %w = util.global.load @w : tensor<{0}>
  return %w : tensor<{0}>
}}
"""


@pytest.fixture(autouse=True)
def no_framework(monkeypatch):
    monkeypatch.setenv("WHITTLE_PYTHON", sys.executable)
    monkeypatch.setenv("WHITTLE", str(stock.WHITTLE))


def gguf(type, count, data, version=3):
    def string(text):
        return struct.pack("<Q", len(text)) + text

    index = b"GGUF" + struct.pack("<IQQ", version, 1, 2)
    index += string(b"tokens") + struct.pack("<IIQ", 9, 8, 2) + string(b"a") + string(b"bc")
    index += string(b"general.alignment") + struct.pack("<II", 4, 128)
    index += string(b"w") + struct.pack("<IQIQ", 1, count, type, 128)
    return index + bytes(-len(index) % 128 + 128) + data


@pytest.mark.parametrize(
    ("type", "count", "data", "want"),
    [
        (F32, 2, struct.pack("<2f", 1.5, -2), "2xf32=1.5 -2"),
        # IREE's runtime refuses a .gguf that has this type.
        (BF16, 2, struct.pack("<2H", 0x3FC0, 0xC000), "2xbf16=1.5 -2"),
        (Q8_0, 32, bytes(range(34)), "34xi8=" + " ".join(map(str, range(34)))),
    ],
    ids=["f32", "bf16", "q8_0"],
)
def test_gguf_weights_reach_the_evaluator_and_the_runtime(check, write, type, count, data, want):
    write("m.mlir", WEIGHTED.format(want.split("=")[0]))
    save("weights", gguf(type, count, data))
    words = ["m.mlir", "--iree", NEWEST, "--parameters=model=weights"]
    verdict = check(*words, "--expected", want, code=0)
    assert verdict["ran"] and not verdict.get("generated_parameters")
    assert stock.whittle_json("eval", *words)["results"][0]["value"] == want


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gguf(F32, 2, bytes(7)), "no whole .gguf"),
        (gguf(F32, 2**63, b""), "no whole .gguf"),
        (gguf(F32, 2, bytes(8), version=1), "versions 2 and 3"),
        (gguf(99, 2, bytes(8)), "type 99"),
    ],
    ids=["cut", "huge", "old", "unknown"],
)
def test_a_bad_gguf_is_refused(whittle, write, content, message):
    write("m.mlir", WEIGHTED.format("2xf32"))
    save("w.gguf", content)
    words = ["m.mlir", "--iree", NEWEST, "--parameters=model=w.gguf"]
    assert message in whittle("eval", *words, code=2).stderr


@pytest.mark.parametrize(
    ("name", "content", "words", "package"),
    [
        ("m.pt2", PT2, [], "torch"),
        ("m.zip", zip_of({"m.pt2": PT2}), ["--member", "m.pt2"], "torch"),
        ("m.mlir", PT2, ["--trust"], "torch"),
        ("exported", JAX, [], "jax"),
    ],
    ids=["named", "member", "trusted", "jax"],
)
def test_a_missing_framework_is_named_with_the_cure(whittle, name, content, words, package):
    save(name, content)
    said = whittle("check", name, "--iree", NEWEST, *words, code=125).stderr
    assert f"pip install {package}" in said and "WHITTLE_PYTHON" in said and sys.executable in said


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.mlir", PT2),
        ("m.onnx", PT2),
        ("m.zip", zip_of({"m.pt2": PT2})),
        ("m.zip", zip_of({"m.mlir": PT2, "notes": b"x"})),
    ],
    ids=["as-mlir", "as-onnx", "packed", "packed-as-mlir"],
)
def test_a_pt2_under_another_name_needs_trust(whittle, name, content):
    save(name, content)
    said = whittle("check", name, code=2).stderr
    assert RUNS_CODE in said and "--trust" in said


def test_a_suite_needs_trust_for_a_pt2(suite):
    Path("cases").mkdir(exist_ok=True)
    save("cases/m.pt2", PT2)
    assert RUNS_CODE in column(suite.run(code=1), "message")["m.pt2"]
    assert "pip install torch" in column(suite.run("--trust", code=1), "message")["m.pt2"]


@pytest.mark.skipif(not stock.HAS_SANDBOX, reason="triage needs --trust here")
def test_a_report_needs_trust_for_a_pt2(triage):
    save("report.zip", zip_of({"report.md": b"It fails.", "m.pt2": PT2}))
    assert (
        "a PyTorch export, which is imported only with --trust"
        in triage(Path("report.zip"))["text"]
    )
    assert "pip install torch" in triage(Path("report.zip"), "--trust")["notes"]


@pytest.mark.parametrize(
    ("case", "output", "code", "message"),
    [
        ("onnx-gather-no-axis", "small.py", 2, "name a .mlir or .onnx file"),
        ("stablehlo-iota-f16-vmvx", "small.onnx", 2, "not made of ONNX's ops"),
        ("onnx-gather-no-axis", "small.pt2", 2, "only be a .mlir, .onnx or .py"),
        ("aten-as-strided-split", "small.py", 125, "pip install torch"),
    ],
)
def test_a_name_is_refused_before_any_work(whittle, case, output, code, message):
    words = [CASES / f"{case}.mlir", "--iree", NEWEST, "-o", output]
    assert message in whittle("reduce", *words, code=code).stderr
    assert not list(Path().glob("small*"))


def test_a_model_that_onnx_refuses_leaves_the_mlir(whittle, write):
    tensor = "!torch.vtensor<[2],f32>"
    write(
        "m.mlir",
        f"func.func @main(%x: {tensor}) -> {tensor}\n"
        "    attributes {torch.onnx_meta.opset_version = 17 : si64} {\n"
        f'  %y = torch.operator "onnx.NoSuchOp"(%x) : ({tensor}) -> {tensor}\n'
        f"  return %y : {tensor}\n}}\n",
    )
    words = ["m.mlir", "--iree", NEWEST, "--passes=ops", "--no-explain", "-o", "small.onnx"]
    said = whittle("reduce", *words, code=2).stderr
    assert "No Op registered for NoSuchOp" in said and "'small.onnx.mlir'" in said
    assert "onnx.NoSuchOp" in Path("small.onnx.mlir").read_text()
    assert not Path("small.onnx").exists()


def test_the_package_gives_the_json_of_a_path(whittle):
    path = CASES / "onnx-gather-no-axis.mlir"
    verdict = package.check(path, timeout=60, trust=False)
    assert verdict["signature"] == json.loads(whittle("check", path, "--json").stdout)["signature"]
    with pytest.raises(AssertionError, match="onnx.Gather"):
        package.assert_correct(path)
    with pytest.raises(package.CannotTell):
        package.assert_correct(path, flags=["--iree-no-such-flag"])
    with pytest.raises(package.Error, match="missing.mlir"):
        package.check("missing.mlir")
    with pytest.raises(TypeError, match="a path or a torch.nn.Module"):
        package.check(3)
