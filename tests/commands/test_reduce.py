import re
import shlex

import pytest

from tests import stock
from tests.modules import CASES, CPU, GOOD, NEWEST, UNLINKABLE, chain


def assert_fails_with(case, text):
    compiled = case.compile()
    assert compiled.returncode != 0 and text in compiled.stderr


@pytest.mark.slow
def test_real_model(reduce, check):
    model = stock.Case.load(stock.ROOT / "examples" / "whisper.mlir")
    result = reduce(model.path)
    case = result["case"]
    assert stock.compute_ops(case.path, case.release) == ["torch.aten.bmm"]
    assert result["ops_before"] == len(stock.compute_ops(model.path, model.release))
    assert_fails_with(case, model.header["expect"])
    assert case.header["source"] == model.header["source"]
    assert check(case.path)["signature"] == case.header["signature"] == result["signature"]
    assert "compiles for a generic llvm-cpu" in result["trigger"]
    assert model.path.read_text().endswith(model.body)


@pytest.mark.parametrize(
    "name", ["onnx-gather-no-axis", "onnx-shape-rank0", "stablehlo-iota-f16-vmvx"]
)
def test_second_reduction_changes_nothing(reduce, only_releases, name):
    # A newer release would be a guard, and some crash now and then on one of these.
    only_releases(stock.Case.load(CASES / f"{name}.mlir").release)
    first = reduce(CASES / f"{name}.mlir", "--fresh")
    assert first["embedded_runs"] > 0 and not first["notes"]
    assert reduce("out.mlir", output="again.mlir")["case"].path.read_text() == (
        first["case"].path.read_text()
    )


def test_to_pass_of_a_crash(reduce):
    result = reduce(
        CASES / "onnx-unique-crash.mlir", "--to-pass", "--passes", "ops", "--no-explain"
    )
    assert "convert-torch-onnx-to-torch" in result["pass_command"]
    assert stock.run(*shlex.split(result["pass_command"])).returncode < 0


def test_crash_keeps_its_frames(reduce, check):
    path = CASES / "onnx-unique-crash.mlir"
    result = reduce(path, "--no-explain")
    assert (
        check("out.mlir")["frames"][:3] == check(path)["frames"][:3]
        and "@main" in result["case"].body
    )


def test_module_that_compiles_is_left_alone(whittle, write, tmp_path):
    result = whittle("reduce", write("m.mlir", GOOD), "--iree", NEWEST, "-o", "out.mlir", code=1)
    assert "nothing to reduce" in result.stderr and not (tmp_path / "out.mlir").exists()


@pytest.mark.slow
def test_keeps_only_needed_flags_and_explains_them(reduce):
    result = reduce(CASES / "bmm-ukernel.mlir", "--skip", "sizes")
    needed = ["--iree-llvmcpu-enable-ukernels=all", "--iree-llvmcpu-disable-distribution"]
    assert result["flags"] == result["case"].flags == [CPU[0], *needed]
    assert {"compiles with static shapes", *(f"compiles without {flag}" for flag in needed)} <= set(
        result["trigger"]
    )


def test_host_gets_its_name(reduce):
    path = CASES / "onnx-gather-no-axis.mlir"
    [backend, cpu] = reduce(path, "--", CPU[0], "--iree-llvmcpu-target-cpu=host")["flags"]
    assert backend == CPU[0] and re.fullmatch(r"--iree-llvmcpu-target-cpu=(?!host)[\w-]+", cpu)


@pytest.mark.slow
def test_same_as_picks_a_failure_and_others_are_kept(reduce, check, write):
    path = write("m.mlir", chain("math.log10", "math.trunc"))
    result = reduce(path, "--iree", NEWEST, "--same-as", "codegen: undefined symbol truncf")
    assert stock.compute_ops(result["case"].path, NEWEST) == ["math.trunc"]
    [other] = reduce(path, "--iree", NEWEST, "--same-as", "codegen: undefined symbol log10f")[
        "others"
    ]
    assert check(other["output"])["signature"] == "codegen: undefined symbol truncf"


@pytest.mark.slow
def test_match_keep_and_lacks(reduce, whittle, write):
    path = write("m.mlir", UNLINKABLE)
    common = [path, "--iree", NEWEST, "--passes", "focus,unwanted,ops", "--no-explain"]
    result = reduce(
        *common, "--match", "symbol: log1.f", "--keep", "math.tanh", "--lacks", "math.exp"
    )
    assert stock.compute_ops(result["case"].path, NEWEST) == ["math.log10", "math.tanh"]
    assert "--lacks" in whittle("reduce", *common, "--lacks", "log10", code=125).stdout


@pytest.mark.slow
def test_good_toolchain_compiles_the_result(reduce):
    result = reduce(CASES / "onnx-gather-no-axis.mlir", "--good", NEWEST)
    assert result["case"].compile(NEWEST).returncode == 0
    assert f"compiles with IREE {NEWEST}" in result["trigger"]


@pytest.mark.parametrize("name", ["onnx-gather-no-axis", "aten-argsort-dynamic-alloca"])
def test_to_pass(reduce, name):
    result = reduce(CASES / f"{name}.mlir", "--to-pass", "--passes", "ops", "--no-explain")
    [program, *arguments] = shlex.split(result["pass_command"])
    ran = stock.run(program, *arguments)
    assert program.endswith("/iree-opt") and result["pass_flag"] in result["pass_command"]
    assert ran.returncode == 1 and result["case"].header["expect"] in ran.stderr


@pytest.mark.parametrize(
    "phase, flag",
    [("flow", "--compile-from=flow"), ("hal", "--compile-mode=hal-executable")],
)
@pytest.mark.slow
def test_other_ways_into_the_compiler(reduce, write, tmp_path, phase, flag):
    source = write("source.mlir", UNLINKABLE)
    compiler = stock.programs(NEWEST) / "iree-compile"
    dump = "--iree-hal-dump-executable-sources-to=sources"
    stock.run(compiler, source, *CPU, "--compile-to=flow", "-o", "flow.mlir")
    stock.run(compiler, source, *CPU, dump, "-o", "unused")
    path = next((tmp_path / "sources").iterdir()) if phase == "hal" else "flow.mlir"
    result = reduce(path, "--iree", NEWEST, "--passes", "bypass", "--no-explain", "--", *CPU, flag)
    assert result["embedded_runs"] > 0 and "disagrees" not in result["notes"]
    assert "math.exp" not in result["case"].body
    assert_fails_with(result["case"], "log10f")


@pytest.mark.slow
def test_weights_go_or_stay_whole(reduce, write):
    blob = "0x04000000" + "0000803F0000A040" * 64
    path = write(
        "m.mlir",
        f"""func.func @secret(%x: tensor<128xf32>) -> tensor<128xf32> {{
  %w = arith.constant dense_resource<secret_weight> : tensor<128xf32>
  %0 = arith.addf %x, %w : tensor<128xf32> loc("secret.py":1:1)
  %1 = math.log10 %0 : tensor<128xf32>
  return %1 : tensor<128xf32>
}}
{{-# dialect_resources: {{builtin: {{secret_weight: "{blob}"}}}} #-}}
""",
    )
    common = [path, "--iree", NEWEST, "--no-explain"]
    assert "dense" not in reduce(*common)["case"].body
    kept = reduce(*common, "--keep", "dense_resource")["case"]
    assert blob in kept.body and "secret" not in kept.body
    assert_fails_with(kept, "log10f")


def test_summary(whittle):
    printed = whittle("reduce", CASES / "onnx-gather-no-axis.mlir", "--stats", code=0).stdout
    for label in "before", "after", "time", "iree", "sizes":
        assert re.search(rf"^  {label} ", printed, re.MULTILINE)
    assert "iree-compile onnx-gather-no-axis.reduced.mlir --iree-hal-target" in printed
    assert "bypass" in whittle("reduce", "--list-passes", code=0).stdout
