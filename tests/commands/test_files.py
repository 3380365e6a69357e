"""Modules, headers and arrays as people have them give what the clean ones give."""

import gzip
import io
import json
import lzma
import tarfile
from pathlib import Path

import numpy as np
import pytest

from tests import stock
from tests.modules import CPU, GOOD, NEWEST, chain
from tests.report_forms import zip_of

SAMPLE = stock.ROOT / "tests" / "formats" / "case-1.mlir"
COMPILE = ["--iree", NEWEST, "--", *CPU]
LOG10 = "codegen: undefined symbol log10f"
UNCHECKED = ["--emit-bytecode", "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0"]
UNLINKABLE = chain("math.log10")
SEPARATOR = "\n// -----\n"


def generic(op="arith.mulf", name="main", shape="2xf32"):
    """Applies the op to its argument and to [2, 4]. Evaluating it takes no toolchain."""
    t = f"tensor<{shape}>"
    return f"""\
"func.func"() <{{function_type = ({t}) -> {t}, sym_name = "{name}"}}> ({{
^bb0(%x: {t}):
  %c = "arith.constant"() <{{value = dense<[2.0,
\t4.0]> : {t}}}> : () -> {t}
  %0 = "{op}"(%x, %c) : ({t}, {t}) -> {t}
  "func.return"(%0) : ({t}) -> ()
}}) : () -> ()
"""


HEADER = "// source: é\n// input: 2xf32=1.5 -2\n"
CASE = HEADER + generic()
PRODUCT, SUM = "2xf32=3 -8", "2xf32=3.5 2"


def dump(text, title="After CSE (cse)"):
    return f"// -----// IR Dump {title} //----- //\n{text}\n\n"


def tarred(name, content):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return file.getvalue()


def save(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


WINDOWS = CASE.replace("\n", "\r\n")
NOISE = 'm.mlir:1:1: error: a "stray {\nfunc.func @main() {\n^\n'
VARIANTS = {
    "crlf.mlir": WINDOWS,
    "cr.mlir": CASE.replace("\n", "\r"),
    "bom.mlir": CASE.encode("utf-8-sig"),
    "little.mlir": WINDOWS.encode("utf-16"),
    "big.mlir": ("\ufeff" + CASE).encode("utf-16-be"),
    "latin.mlir": CASE.encode("latin-1"),
    "mes modèles/模 型.mlir": CASE,
    "m.mlir.gz": gzip.compress(CASE.encode()),
    "m.mlir.xz": lzma.compress(WINDOWS.encode("utf-16")),
    "m.tar.gz": tarred("m.txt", CASE.encode()),
    "m.zip": zip_of({"é/模.mlir": CASE, "__MACOSX/é/._模.mlir": "\0", "README": "Read me."}),
    "data.zip": zip_of(
        {
            "bug/m.mlir": "// input: 2xf32=@in/x.bin\n" + generic(),
            "bug/in/x.bin": np.float32([1.5, -2]).tobytes(),
            "../out.txt": "It must not be written.",
        }
    ),
    "separators.mlir": HEADER + SEPARATOR + generic() + SEPARATOR,
    "joined.mlir": HEADER + generic("arith.addf", "other") + SEPARATOR + generic(),
    "split.mlir": HEADER + "module {\n}" + SEPARATOR + generic(),
    "title.mlir": HEADER + dump(generic()),
    "one.log": HEADER + NOISE + dump(generic()) + NOISE,
    "powershell.log": (HEADER + dump(generic()) + NOISE).replace("\n", "\r\n").encode("utf-16"),
    "output.log": HEADER + dump(generic()) + generic("arith.addf"),
    "equal.log": HEADER + dump(generic()) + dump(generic(), "After Canonicalizer"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_variant_gives_the_same_answer(whittle, name):
    assert PRODUCT in whittle("eval", save(name, VARIANTS[name]), code=0).stdout
    with open(name, "rb") as file:
        assert PRODUCT in whittle("eval", "-", stdin=file, code=0).stdout


@pytest.mark.parametrize(
    "name, content, cause, cure",
    [
        ("m.zip", zip_of({"a.mlir": CASE, "é.mlir": HEADER + generic("arith.addf")}),
         "2 modules; choose one with --member NAME: a.mlir, é.mlir", ["--member", "é.mlir"]),
        ("m.zip", zip_of({"a.txt": CASE, "d/b.txt": HEADER + generic("arith.addf")}),
         "no .mlir", ["--member", "b.txt"]),
        ("m.mlir", CASE + SEPARATOR + generic("arith.addf"),
         "2 modules between '// -----' lines", ["--part", "2"]),
        ("m.log", HEADER + dump(generic()) + dump(generic("arith.addf"), "After Fold Failed"),
         "part 2 (After Fold Failed), at line 14", ["--part", "last"]),
        ("m.log", HEADER + dump(generic()) + dump(generic("arith.addf"), "Before Fold (fold)"),
         "2 IR dumps; choose one with --part", ["--part", "fold"]),
    ],
    ids=["modules", "texts", "splits", "last", "title"],
)  # fmt: skip
def test_ambiguity_is_named_with_its_cure(whittle, name, content, cause, cure):
    assert cause in whittle("eval", save(name, content), code=2).stderr
    assert SUM in whittle("eval", name, *cure, code=0).stdout
    assert "nowhere" in whittle("eval", name, cure[0], "nowhere", code=2).stderr


def test_function_or_own_header_goes_with_its_part(whittle):
    own = "// RUN: iree-compile %s\n// input: 2xf32=1\n"
    save("m.mlir", SEPARATOR.join([CASE, own + generic(), generic("arith.addf", "add")]))
    assert SUM in whittle("eval", "m.mlir", "--function", "add", code=0).stdout
    assert "2xf32=2 4" in whittle("eval", "m.mlir", "--part", "2", code=0).stdout


def test_diff_takes_a_part_for_each_side(whittle):
    save("m.log", dump(GOOD) + dump(GOOD.replace("model", "model ")) + dump(UNLINKABLE))
    for other, code in ("2", 0), ("3", 1):
        whittle(
            "diff", "m.log", "m.log", "--part", "1", "--part", other, "--iree", NEWEST, code=code
        )


def test_failing_split_is_found_and_reduced(check, reduce):
    save("m.mlir", GOOD + SEPARATOR + UNLINKABLE)
    verdict = check("m.mlir", *COMPILE)
    assert verdict["signature"] == LOG10 and verdict["culprit"]["line"] == 9
    result = reduce("m.mlir", "--no-explain", "--passes", "ops", *COMPILE)
    assert "part 2" in result["notes"] and "math.log10" in result["case"].body


def test_split_in_doubt_is_no_pass(whittle):
    save("m.mlir", GOOD + SEPARATOR + GOOD.replace("math.exp", "meth.exp"))
    result = whittle("check", "m.mlir", "--tool", "iree-opt", "--iree", NEWEST, code=125)
    assert "m.mlir:10:" in result.stdout


def test_whole_log_stands_for_its_input(check):
    compiler = stock.programs(NEWEST) / "iree-compile"
    flags = [*CPU, "--mlir-print-ir-after-all", "--compile-to=flow"]
    log = stock.run(compiler, save("m.mlir", UNLINKABLE), *flags).stderr
    verdict = check(save("m.log.gz", gzip.compress(log.encode(), 1)), *COMPILE)
    assert verdict["signature"] == LOG10
    assert "math.log10" in log.splitlines()[verdict["culprit"]["line"] - 1]


def test_dump_of_a_failed_executable_is_not_blamed_on_the_compiler(whittle):
    compiler = stock.programs(NEWEST) / "iree-compile"
    log = stock.run(compiler, save("m.mlir", UNLINKABLE), *CPU, "--mlir-print-ir-after-failure")
    assert "--tool iree-opt" in whittle("check", save("m.log", log.stderr), *COMPILE, code=2).stderr
    whittle("check", "m.log", "--iree", NEWEST, "--tool", "iree-opt", "--", "--cse", code=0)


def test_version_1_header_under_a_decimal_comma(check, comma_locale):
    verdict = check(SAMPLE, code=0)
    assert (verdict["iree"], verdict["ran"], verdict["reference"]) == ("3.14.0", True, "user")
    assert verdict["flags"] == ["--iree-hal-target-backends=vmvx", "--iree-input-type=auto"]


def test_version_1_header_opens(whittle):
    assert PRODUCT in whittle("eval", SAMPLE, code=0).stdout


@pytest.mark.parametrize("version, cause", [("2", "upgrade whittle"), ("0", "must be a version")])
def test_other_version_is_refused(whittle, version, cause):
    save("m.mlir", f"// whittle-case: {version}\n{CASE}")
    assert cause in whittle("eval", "m.mlir", code=2).stderr


def test_bytecode_is_reduced_among_odd_paths(whittle, tmp_path, monkeypatch):
    stock.run(*stock.opt_command(NEWEST), save("m.mlir", UNLINKABLE), "--emit-bytecode", "-o", "bc")
    name = save("mes modèles/modèle 1.mlirbc.gz", gzip.compress(Path("bc").read_bytes()))
    (tmp_path / "temp é").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp é"))
    result = whittle("reduce", name, "--json", "--no-explain", "--passes", "ops", *COMPILE, code=0)
    assert json.loads(result.stdout)["signature"] == LOG10
    assert "math.log10" in Path("modèle 1.reduced.mlir").read_text()
    assert not list((tmp_path / "temp é").iterdir())


def field(number, content):
    """Protobuf's encoding of a small number, or of a short message."""
    if isinstance(content, int):
        return bytes([number << 3, content])
    return bytes([number << 3 | 2, len(content)]) + content


def test_onnx_model_is_imported(whittle):
    two_floats = field(2, field(1, field(1, 1) + field(2, field(1, field(1, 2)))))
    node = field(1, field(1, b"x") + field(2, b"y") + field(4, b"Neg"))
    ports = field(11, field(1, b"x") + two_floats) + field(12, field(1, b"y") + two_floats)
    model = field(1, 8) + field(7, node + field(2, b"main") + ports) + field(8, field(2, 17))
    words = ["--iree", NEWEST, "--input", "2xf32=1.5 -2"]
    save("m.zip", zip_of({"m.onnx": model}))
    assert "2xf32=-1.5 2" in whittle("eval", "m.zip", *words, code=0).stdout
    save("half.onnx", model[:30])
    assert "cannot import it" in whittle("check", "half.onnx", *words, code=2).stderr


def identity(t):
    return (
        f'"func.func"() <{{function_type = ({t}) -> {t}, sym_name = "f"}}> ({{\n'
        f'^bb0(%x: {t}):\n"func.return"(%x) : ({t}) -> ()\n}}) : () -> ()'
    )


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("code, element", [("f2", "f16"), ("i8", "i64"), ("c8", "complex<f32>")])
def test_npy_in_every_order(whittle, version, code, element):
    save("m.mlir", identity(f"tensor<2x3x4x{element}>"))
    wanted = np.arange(24).reshape(2, 3, 4) * (1 - 2j if code == "c8" else -3)
    for ends, axes in (">", "C"), ("<", "F"), (">", "F"):
        with open("x.npy", "wb") as file:
            np.lib.format.write_array(file, wanted.astype(ends + code, order=axes), (version, 0))
        whittle("eval", "m.mlir", "--input", "@x.npy", "--output", "@y.npy", code=0)
        assert np.array_equal(np.load("y.npy"), wanted)


def test_any_byte_but_zero_is_true(whittle):
    save("m.mlir", identity("tensor<3xi1>"))
    np.save("x.npy", np.uint8([0, 1, 2]).view(bool))
    assert "3xi1=0 1 1" in whittle("eval", "m.mlir", "--input", "@x.npy", code=0).stdout


def test_npy_of_other_writers(whittle):
    header = b'{"shape" : ( 2L , ), "fortran_order":False, "descr":"<f4"}\n'
    rest = bytes([0, len(header), 0]) + header + np.float32([1.5, -2]).tobytes()
    words = ["eval", save("m.mlir", CASE), "--input", "@x.npy"]
    save("x.npy", b"\x93NUMPY\1" + rest)
    assert PRODUCT in whittle(*words, code=0).stdout
    save("x.npy", b"\x93NUMPY\4" + rest)
    assert "version 4" in whittle(*words, code=2).stderr


def test_location_does_not_quote_another_file(whittle, tmp_path):
    save("private.txt", "error: the private line\n")
    at = f'loc("{tmp_path}/private.txt":1:1)'
    invalid = f'func.func @f(%x: i32) {{\n  %0 = "math.exp"(%x) : (i32) -> (i32){at}\n  return\n}}'
    failing = UNLINKABLE.replace("%0 : tensor<4x8xf32>", f"%0 : tensor<4x8xf32> {at}")
    for text, code in (invalid, 125), (failing, 1):
        result = whittle("check", save("m.mlir", text), *COMPILE, code=code)
        assert "private line" not in result.stdout + result.stderr
    stock.run(*stock.opt_command(NEWEST), save("m.mlir", invalid), *UNCHECKED, "-o", "m.mlirbc")
    assert "private line" not in whittle("check", "m.mlirbc", *COMPILE, code=125).stdout


def test_suite_takes_the_same_files(whittle):
    save("suite/good.mlir.gz", gzip.compress(GOOD.encode("utf-16")))
    save("suite/split.mlir", GOOD + SEPARATOR + UNLINKABLE)
    save("suite/two.zip", zip_of({"a.mlir": GOOD, "b.mlir": GOOD}))
    result = whittle("suite", "run", "suite", "--json", *COMPILE, code=1)
    classes = [case["class"] for case in json.loads(result.stdout)["cases"]]
    assert classes == ["pass", "codegen", "rejected"]
