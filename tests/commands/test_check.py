import os
import shutil

import pytest

from tests import stock
from tests.modules import CASES, CPU, GOOD, NEWEST, UNLINKABLE, chain

STRIDED = CASES / "aten-as-strided-split.mlir"


@pytest.mark.parametrize("path", sorted(CASES.glob("*.mlir")), ids=lambda path: path.stem)
def test_class_comes_from_the_body(check, write, path):
    case = stock.Case.load(path)
    verdict = check(write("m.mlir", case.body), "--iree", case.release, "--", *case.flags)
    assert verdict["class"] == case.header["class"]
    assert case.header["expect"] in verdict["message"]
    assert (verdict["iree"], verdict["ran"]) == (case.release, False)


def test_names_phase_pass_and_culprit(check):
    verdict = check(CASES / "onnx-gather-no-axis.mlir")
    lines = (CASES / "onnx-gather-no-axis.mlir").read_text().splitlines()
    assert verdict["culprit"]["op"] == "onnx.Gather"
    assert '"onnx.Gather"' in lines[verdict["culprit"]["line"] - 1]
    assert (verdict["phase"], verdict["pass"]) == ("input", "ConvertTorchOnnxToTorch")


UNLOWERED = {
    "torch.aten.fft_fft": """
func.func @f(%x: !torch.vtensor<[6],f32>) -> !torch.vtensor<[6],complex<f32>> {
  %none = torch.constant.none
  %dim = torch.constant.int -1
  %0 = torch.aten.fft_fft %x, %none, %dim, %none : !torch.vtensor<[6],f32>, !torch.none,
      !torch.int, !torch.none -> !torch.vtensor<[6],complex<f32>>
  return %0 : !torch.vtensor<[6],complex<f32>>
}""",
    "torch.aten.repeat_interleave.Tensor": """
func.func @f(%x: !torch.vtensor<[3],si64>) -> !torch.vtensor<[?],si64> {
  %size = torch.constant.int 7
  %0 = torch.aten.repeat_interleave.Tensor %x, %size : !torch.vtensor<[3],si64>, !torch.int
      -> !torch.vtensor<[?],si64>
  return %0 : !torch.vtensor<[?],si64>
}""",
    "torch.aten.as_strided": stock.Case.load(STRIDED).body,
}


@pytest.mark.parametrize("op", UNLOWERED)
def test_signature_names_the_op_that_keeps_a_constant_alive(check, write, op):
    verdict = check(write("m.mlir", UNLOWERED[op]), "--iree", NEWEST, "--", *CPU)
    assert "'torch.constant." in verdict["message"]
    assert verdict["signature"] == f"legalization: failed to legalize '{op}'"


def test_same_as(whittle, check, write):
    signature = check(STRIDED)["signature"]
    whittle("check", STRIDED, "--same-as", signature, code=1)
    whittle("check", STRIDED, "--same-as", "crash: another", code=125)
    whittle("check", write("m.mlir", GOOD), "--iree", NEWEST, "--same-as", signature, code=0)
    whittle("check", STRIDED, "--iree", "no/such/tree", "--same-as", signature, code=125)
    whittle("check", "missing.mlir", "--same-as", signature, code=128)


def test_lists_distinct_failures(whittle, write):
    path = write("m.mlir", chain("math.log10", "math.trunc"))
    printed = whittle("check", path, "--iree", NEWEST, "--log", "log", code=1)
    assert "symbol log10f" in printed.stdout and "symbol truncf" in printed.stdout
    assert "generic llvm-cpu" in printed.stderr
    assert "Linking failed" in (path.parent / "log").read_text()


@pytest.mark.parametrize("command", ["check", "reduce"])
@pytest.mark.parametrize(
    "text, flags, code, cause",
    [
        ("", CPU, 2, "empty"),
        ("\0\1\2", CPU, 2, "neither MLIR text"),
        ("func.func @f( {", CPU, 125, "m.mlir:1:"),
        (GOOD.replace("math.exp", "meth.exp"), CPU, 125, "meth"),
        ('%0 = "meth.exp"() : () -> f32', CPU, 125, "meth"),
        (GOOD, ["--iree-hal-target-backend=llvm-cpu"], 125, "--iree-hal-target-backend="),
        (GOOD, ["--iree-hal-target-backends=llvm-cpo"], 125, "llvm-cpo"),
        (GOOD, ["--iree-hal-target-backends=rocm", "--iree-rocm-target=gfx94"], 125, "gfx94"),
        (GOOD, [*CPU, "--iree-opt-level=O9"], 125, "O9"),
    ],
)
def test_bad_input_is_no_failure(whittle, write, tmp_path, command, text, flags, code, cause):
    result = whittle(command, write("m.mlir", text), "--iree", NEWEST, "--", *flags, code=code)
    assert cause in result.stdout + result.stderr
    assert not list(tmp_path.glob("*reduced*"))


@pytest.mark.parametrize(
    "words, cause",
    [
        (["chek"], "did you mean 'check'"),
        (["check", "--jsno"], "did you mean '--json'"),
        (["check", "m.mlir", "--iree-opt-level=O3"], "after '--'"),
        (["check", "m.mlir", "--timeout", "soon"], "'soon'"),
        (["check", "missing.mlir"], "missing.mlir"),
        (["reduce", "m.mlir", "-o", "m.mlir", "--iree", NEWEST], "never changes"),
        (["reduce", "m.mlir", "-o", "no/folder.mlir", "--iree", NEWEST], "no/folder.mlir"),
        (["reduce", "m.mlir", "--skip", "opz", "--iree", NEWEST], "no pass 'opz'"),
        (["reduce", "m.mlir", "--match", "(", "--iree", NEWEST], "parenthesis"),
        (["reduce", "m.mlir", "--test", "missing.sh"], "missing.sh"),
    ],
)
def test_bad_usage(whittle, write, words, cause):
    write("m.mlir", UNLINKABLE)
    result = whittle(*words, "--json", code=2)
    assert cause in result.stderr and '"error"' in result.stdout


def test_every_syntax_gives_one_verdict(check, write, tmp_path):
    case = stock.Case.load(STRIDED)
    wanted = check(STRIDED)["signature"]
    opt = stock.opt_command(NEWEST)
    stock.run(*opt, STRIDED, "--emit-bytecode", "-o", "m.mlirbc")
    stock.run(*opt, STRIDED, "--mlir-print-op-generic", "--mlir-print-debuginfo", "-o", "g.mlir")
    (tmp_path / "wide é.mlir").write_text(case.body.replace("\n", "\r\n"), encoding="utf-16")
    (tmp_path / "cr.mlir").write_text(STRIDED.read_text(), newline="\r")
    for name in "m.mlirbc", "g.mlir", "wide é.mlir", "cr.mlir":
        assert check(name, "--iree", NEWEST)["signature"] == wanted
    assert check("-", input=STRIDED.read_text())["signature"] == wanted


def test_pasted_command_replaces_the_header(check):
    pasted = "iree-compile model.mlir --iree-hal-target-backends=vmvx -o model.vmfb"
    for words in pasted.split(), [pasted]:
        assert check(STRIDED, "--", *words)["flags"] == ["--iree-hal-target-backends=vmvx"]


def test_renamed_flag_is_translated_aloud(whittle):
    path = CASES / "onnx-softmax-rocm-dynamic-alloca.mlir"
    result = whittle("check", path, "--iree", NEWEST, code=0)
    assert "--iree-hip-target=gfx942 is --iree-rocm-target=gfx942" in result.stderr


def test_header_cannot_run_a_program(whittle, check, write, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    script = write("mark.sh", f"#!/bin/sh\ntouch {tmp_path}/mark\ncat\n")
    flag = "--iree-hal-preprocess-executables-with=mark.sh"
    path = write("m.mlir", f"// RUN: iree-compile %s {' '.join(CPU)} {flag}\n{GOOD}")
    assert check(path, "--iree", NEWEST, code=125)["class"] == "rejected"
    whittle("check", write("n.mlir", f"// RUN: {script} %s\n{GOOD}"), code=2)
    whittle("check", write("o.mlir", f"// iree: {script}\n{GOOD}"), code=2)
    assert not (tmp_path / "mark").exists()
    check(path, "--iree", NEWEST, "--trust", code=0)
    assert (tmp_path / "mark").exists()


def test_a_case_that_asks_for_a_run_does_not_pass_unrun(check, write):
    path = write("m.mlir", f"// iree: {NEWEST}\n// input: 4x8xf32=1\n{GOOD}")
    assert check(path, code=0)["ran"]
    assert not check(path, "--no-run", code=0)["ran"]


def test_user_rules_come_first(check, write):
    rules = write("rules", "whittle-rules 1\nresource-limit undefined symbol: (\\w+) => no $1\n")
    verdict = check(write("m.mlir", UNLINKABLE), "--iree", NEWEST, "--rules", rules)
    assert verdict["signature"] == "resource-limit: no log10f"
    assert (
        "rules:2"
        in check("m.mlir", "--rules", write("rules", "whittle-rules 1\ncrash (\n"), code=2)["error"]
    )


@pytest.fixture
def build_tree(tmp_path):
    """A release laid out as a build is, under a name that a shell would split."""
    tree = tmp_path / "my build"
    for folder, names in ("tools", "iree-*"), ("lib", "libIREECompiler.so"):
        (tree / folder).mkdir(parents=True)
        for source in stock.programs(NEWEST).glob(names):
            try:
                os.link(source, tree / folder / source.name)
            except OSError:
                shutil.copy(source, tree / folder)
    return tree


@pytest.mark.slow
def test_build_tree(check, reduce, whittle, write, build_tree):
    assert check(write("m.mlir", GOOD), "--iree", build_tree, code=0)["class"] == "pass"
    result = reduce(write("m.mlir", UNLINKABLE), "--iree", build_tree)
    assert result["ops_after"] == 1 and result["embedded_runs"] > 0
    assert "iree" not in result["case"].header and len(result["case"].header["iree-commit"]) == 40
    assert "--iree" in whittle("check", "out.mlir", code=125).stderr


def test_stand_in_compiler_is_signed_by_its_assertion(check, reduce, write):
    real = stock.programs(NEWEST)
    compiler = write(
        "tools/iree-compile",
        f"""#!/bin/sh
if grep -qs math.exp -- "$1"; then
  echo "iree-compile: /src/Tile.cpp:$$: void mlir::Tiler::run(int):" \\
    "Assertion \\`rank > 0' failed." >&2
  kill -ABRT $$
fi
exec {real}/iree-compile "$@"
""",
    )
    (compiler.parent / "iree-opt").symlink_to(real / "iree-opt")
    path = write("m.mlir", GOOD)
    assert (
        check(path, "--iree", compiler)["signature"] == "crash: assertion `rank > 0` in Tiler::run"
    )
    result = reduce(path, "--iree", compiler, "--passes", "ops")
    assert stock.compute_ops(result["case"].path, NEWEST) == ["math.exp"]


def test_a_failed_pass_is_dumped_in_the_form_that_cannot_deadlock(check, tmp_path):
    check(stock.ROOT / "tests/cases/aten-as-strided-split.mlir", "--log", "log")
    dump = (tmp_path / "log").read_text().partition(" Failed")[2].splitlines()[1]
    assert dump.startswith('"') and "{...}" in dump
