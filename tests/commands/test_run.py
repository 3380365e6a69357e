"""`check --run` and `diff`: inputs, state, comparison, blame, and runtimes that misbehave."""

import json

import numpy as np
import pytest

from tests import gpu, modules, planted, stock

NUMERIC = modules.CASES / "numeric"
CPU = ["--", "--iree-hal-target-backends=llvm-cpu", "--iree-llvmcpu-target-cpu=generic"]
NEWEST = ["--iree", "3.14.0"]


def chain(*ops, tensor="tensor<4x8xf32>"):
    """A function that applies each op to the result of the last."""
    lines = [f"%{i + 1} = {op.format(f'%{i}')} : {tensor}" for i, op in enumerate(ops)]
    body = "\n  ".join([*lines, f"return %{len(ops)} : {tensor}"])
    return f"func.func @main(%0: {tensor}) -> {tensor} {{\n  {body}\n}}\n"


@pytest.mark.parametrize(
    "name, signature",
    [
        ("num-onnx-depthtospace-crd", "mismatch: onnx.DepthToSpace in the front end"),
        ("num-onnx-pow-negative-base", "mismatch: onnx.Pow in code generation"),
        ("decoy-argmax-near-tie", "pass"),
        ("decoy-long-matmul-f16", "pass"),
        ("undef-divide-by-zero", "undefined: arith.divsi"),
    ],
)
def test_real_bugs_and_their_lookalikes(check, name, signature):
    code = {"m": 1, "p": 0, "u": 125}[signature[0]]
    assert check(NUMERIC / f"{name}.mlir", code=code)["signature"] == signature


def test_a_mismatch_says_how_many_and_which(check):
    verdict = check(NUMERIC / "num-onnx-pow-negative-base.mlir")
    assert (verdict["ran"], verdict["reference"]) == (True, "independent")
    difference = verdict["difference"]
    assert [difference[key] for key in ("wrong", "total", "pattern")] == [3, 4, "all NaN"]
    assert (difference["got"], difference["right"]) == ("nan", "-8")


def test_generated_inputs_suit_their_uses(check, write):
    write(
        "m.mlir",
        """func.func @main(%a: tensor<?x?xi32>, %b: tensor<?x6xi32>, %d: tensor<?x6xi32>, %i: index)
            -> (tensor<?x6xi32>, i32) {
          %m = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x6xi32>)
            outs(%d : tensor<?x6xi32>) -> tensor<?x6xi32>
          %q = arith.divsi %m, %d : tensor<?x6xi32>
          %e = tensor.extract %b[%i, %i] : tensor<?x6xi32>
          return %q, %e : tensor<?x6xi32>, i32
        }""",
    )
    verdict = check("m.mlir", "--run", *NEWEST, code=0)
    assert verdict["input_sets"] >= 4
    assert "0" not in verdict["inputs"][2].partition("=")[2].split()


def test_the_first_wrong_op_is_blamed_and_reduced(check, reduce, write, tmp_path):
    ops = ["math.tanh {}", "arith.addf {}, %0", "math.cos {}", "arith.mulf {}, %0"] * 3
    ops[6] = "math.sin {}"
    write("m.mlir", chain(*ops))
    edit = 'def edit(text): return text.replace("math.sin", "math.tanh")'
    faulty = ["--iree", planted.toolchain(tmp_path / "faulty", edit)]
    verdict = check("m.mlir", "--run", *faulty, *CPU)
    assert verdict["culprit"] | {"index": 0} == {
        "op": "math.sin",
        "line": 8,
        "exact": True,
        "index": 0,
    }
    result = reduce("m.mlir", "--run", "--passes=focus,sizes", "--no-explain", *faulty, *CPU)
    assert (result["ops_after"], result["signature"]) == (1, verdict["signature"])
    inputs, right = (
        np.array(result["case"].header[key].partition("=")[2].split(), float)
        for key in ("input", "right")
    )
    assert inputs.size == 4 and np.allclose(np.sin(inputs), right)


# A run lasts until three are alive, or for two seconds. One probe has at most two at a time.
MEETS_OTHERS = """touch "{0}/alive/$$"
for _ in $(seq 20); do
  [ "$(ls "{0}/alive" | wc -l)" -ge 3 ] && touch "{0}/met"
  [ -e "{0}/met" ] && break
  sleep 0.1
done
rm "{0}/alive/$$"
exec "$REAL" "$@"
"""


@pytest.mark.slow
def test_the_runs_of_candidates_overlap(reduce, write, tmp_path):
    (tmp_path / "alive").mkdir()
    write("m.mlir", chain("math.cos {}", "math.tanh {}", "math.sin {}"))
    edit = 'def edit(text): return text.replace("math.sin", "math.tanh")'
    faulty = planted.toolchain(tmp_path / "faulty", edit, MEETS_OTHERS.format(tmp_path))
    words = ["--run", "--no-explain", "--iree", faulty, "-j4", *CPU]
    assert reduce("m.mlir", *words)["ops_after"] == 1
    assert (tmp_path / "met").exists()


@pytest.mark.slow
def test_a_sum_of_products_is_not_reduced_to_a_plain_sum(reduce, write, tmp_path):
    write(
        "m.mlir",
        """#each = affine_map<(i) -> (i)>
        func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<f32>) -> tensor<f32> {
          %r = linalg.generic {indexing_maps = [#each, #each, affine_map<(i) -> ()>],
                               iterator_types = ["reduction"]}
              ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<f32>) {
            ^bb0(%x: f32, %y: f32, %sum: f32):
              %product = arith.mulf %x, %y : f32
              %next = arith.addf %sum, %product : f32
              linalg.yield %next : f32
          } -> tensor<f32>
          return %r : tensor<f32>
        }""",
    )
    edit = 'def edit(text): return text.replace("arith.addf", "arith.subf")'
    faulty = planted.toolchain(tmp_path / "faulty", edit)
    reduce("m.mlir", "--run", "--no-explain", "--iree", faulty, *CPU)
    assert "arith.mulf" in (tmp_path / "out.mlir").read_text()


@pytest.mark.slow
def test_a_case_shows_its_bug_with_stock_commands(reduce, tmp_path):
    reduce(NUMERIC / "num-onnx-depthtospace-crd.mlir", "--passes=data", "--no-explain")
    lines = (tmp_path / "out.mlir").read_text().splitlines()
    script = " && ".join(x.removeprefix("// stock: ") for x in lines if x.startswith("// stock: "))
    path = f"{stock.programs('3.14.0')}:{planted.runtime_of('3.14.0').parent}:/usr/bin:/bin"
    assert "[FAILED]" in stock.run("sh", "-c", script, env={"PATH": path}).stdout


def test_calls_share_globals_and_missing_weights_are_made_up(check, write, tmp_path):
    write(
        "m.mlir",
        """util.global private mutable @cache = dense<0.0> : tensor<4xf32>
        util.global private @w = #flow.parameter.named<"model"::"w"> : tensor<4xf32>
        func.func @store(%x: tensor<4xf32>) {
          %w = util.global.load @w : tensor<4xf32>
          %y = arith.mulf %x, %w : tensor<4xf32>
          util.global.store %y, @cache : tensor<4xf32>
          return
        }
        func.func @load() -> tensor<4xf32> {
          %y = util.global.load @cache : tensor<4xf32>
          return %y : tensor<4xf32>
        }""",
    )
    words = ["m.mlir", "--function=store", "--function=load", "--input=4xf32=1 2 3 4"]
    assert check(*words, *NEWEST, code=0)["generated_parameters"] == 1
    edit = 'def edit(text): return text.replace("mulf", "addf")'
    verdict = check(*words, "--iree", planted.toolchain(tmp_path / "faulty", edit))
    assert verdict["signature"] == "mismatch: arith.mulf in the front end"


def test_an_argument_that_is_changed_in_place_is_compared(check, write, tmp_path):
    write(
        "m.mlir",
        """func.func @main(%x: !torch.tensor<[4],f32>) {
          %v = torch.copy.to_vtensor %x : !torch.vtensor<[4],f32>
          %y = torch.aten.exp %v : !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
          torch.overwrite.tensor.contents %y overwrites %x
            : !torch.vtensor<[4],f32>, !torch.tensor<[4],f32>
          return
        }""",
    )
    check("m.mlir", "--input=4xf32=1 2 3 4", *NEWEST, code=0)
    edit = 'def edit(text): return text.replace("aten.exp", "aten.neg")'
    faulty = planted.toolchain(tmp_path / "faulty", edit)
    assert "changed in place" in check("m.mlir", "--run", "--iree", faulty)["message"]


def test_the_users_own_answers_and_tolerances(check, write):
    write("m.mlir", chain("math.exp {}", tensor="tensor<2xf32>"))
    words = ["m.mlir", "--input=2xf32=0 1", *NEWEST]
    assert check(*words, f"--expected=2xf32=1 {np.e}", code=0)["reference"] == "user"
    assert "own evaluator agrees" in check(*words, "--expected=2xf32=1 2.72")["message"]
    check(*words, "--expected=2xf32=1 2.72", "--rtol=1e-3", code=0)


@pytest.mark.parametrize(
    "runtime, signature",
    [
        ("kill -SEGV $$", "runtime-crash: SIGSEGV"),
        ("exec sleep 100", "runtime-error: it does not finish"),
        ('"$REAL" "$@"; truncate -s -4 output0.npy', "runtime-error: a result is not whole"),
        ("exit 0", "runtime-error: a result is not whole"),
        ("echo 'x.c:1: INTERNAL; ran 3 laps' >&2; exit 1", "runtime-error: INTERNAL; ran N laps"),
    ],
)
def test_a_runtime_that_misbehaves_never_passes(check, write, tmp_path, runtime, signature):
    write(
        "m.mlir",
        "func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> { return %x : tensor<4xf32> }",
    )
    faulty = planted.toolchain(tmp_path / "faulty", runtime=runtime)
    assert check("m.mlir", "--run", "--iree", faulty, "--timeout=6")["signature"] == signature


@gpu.needs_emulator
def test_several_targets_in_one_table(whittle):
    case = stock.ROOT / "minimized/rocm-conv-reduction-order.mlir"
    table = whittle("check", case, "--target=rocm,cpu", code=1).stdout
    assert table.startswith("wrong on ROCm, right on CPU\n") and "on the emulated GPU" in table


def test_it_runs_through_another_command(check, write, tmp_path):
    # Like ssh, it joins its arguments for a shell.
    via = write("via", f'#!/bin/sh\necho "$*" >> {tmp_path}/sent\ncd /\nexec sh -c "$*"\n')
    case = NUMERIC / "num-onnx-pow-negative-base.mlir"
    assert check(case, "--run-via", via)["difference"]["wrong"] == 3
    folder = (tmp_path / "sent").read_text().split()[-1].rpartition("/")[0]
    assert folder.startswith("/tmp/whittle-") and not (tmp_path / folder).exists()
    assert check(case, "--run-via", "false", code=125)["class"] == "no-device"


def test_against_another_release(check):
    verdict = check(NUMERIC / "num-onnx-pow-negative-base.mlir", "--against", "3.1.0")
    assert (verdict["class"], verdict["reference"]) == ("mismatch", "against")


@pytest.mark.parametrize(
    "other, code",
    [
        (chain("arith.mulf {0}, {0}", "arith.mulf {}, %0", "arith.mulf {}, %0"), 0),
        (chain("arith.mulf {0}, {0}", "arith.mulf {}, %0"), 1),
        (chain("arith.negf {}", tensor="tensor<4xf32>"), 125),
    ],
)
def test_diff(whittle, write, other, code):
    write("a.mlir", chain("arith.mulf {0}, {0}", "arith.mulf {0}, {0}"))
    result = whittle("diff", "a.mlir", write("b.mlir", other), "--json", *NEWEST, code=code)
    assert json.loads(result.stdout)["same"] == {0: True, 1: False, 125: None}[code]


def test_the_variance_of_nothing_must_be_nan(check, write):
    write(
        "m.mlir",
        """func.func @main(%x: !torch.vtensor<[0,5],f32>) -> !torch.vtensor<[],f32> {
          %true = torch.constant.bool true
          %y = torch.aten.var %x, %true
            : !torch.vtensor<[0,5],f32>, !torch.bool -> !torch.vtensor<[],f32>
          return %y : !torch.vtensor<[],f32>
        }""",
    )
    assert check("m.mlir", "--run", *NEWEST)["difference"]["right"] == "nan"


def test_an_op_whose_first_result_is_left_out_is_judged(check, write):
    x, w, r, last = (
        f"!torch.vtensor<[{dims}],f32>" for dims in ("2,3,2", "1,15,2", "1,15,5", "1,3,5")
    )
    write(
        "gru.mlir",
        f"""func.func @main(%x: {x}, %w: {w}, %r: {r}) -> {last}
            attributes {{torch.onnx_meta.opset_version = 22 : si64}} {{
          %0:2 = torch.operator "onnx.GRU"(%x, %w, %r) {{torch.onnx.hidden_size = 5 : si64}}
            : ({x}, {w}, {r}) -> (!torch.none, {last})
          return %0#1 : {last}
        }}""",
    )
    inputs = [f"--input={shape}xf32=0.1" for shape in ("2x3x2", "1x15x2", "1x15x5")]
    assert check("gru.mlir", *inputs, *NEWEST, code=0)["reference"] == "independent"


def test_other_random_numbers_are_no_mismatch(check, write):
    tensor = "!torch.vtensor<[64],f32>"
    write(
        "m.mlir",
        f"""func.func @main(%p: {tensor}) -> {tensor}
            attributes {{torch.onnx_meta.opset_version = 22 : si64}} {{
          %0 = torch.operator "onnx.Bernoulli"(%p) : ({tensor}) -> {tensor}
          return %0 : {tensor}
        }}""",
    )
    words = ["m.mlir", "--input=64xf32=0.5", "--expected=64xf32=1", *NEWEST]
    assert check(*words, code=125)["class"] == "inconclusive"


def test_the_first_of_a_running_log_sum_exp_may_be_rounded(check, write):
    tensor = "!torch.vtensor<[64,2],f32>"
    write(
        "m.mlir",
        f"""func.func @main(%x: {tensor}) -> {tensor} {{
          %axis = torch.constant.int 1
          %0 = torch.aten.logcumsumexp %x, %axis : {tensor}, !torch.int -> {tensor}
          return %0 : {tensor}
        }}""",
    )
    numbers = " ".join(map(str, np.linspace(-2, 2, 128, dtype=np.float32)))
    check("m.mlir", f"--input=64x2xf32={numbers}", *NEWEST, code=0)


def test_integers_from_linspace_must_reach_their_end(check, write):
    tensor = "!torch.vtensor<[50],si64>"
    write(
        "m.mlir",
        f"""func.func @main() -> {tensor} {{
          %start = torch.constant.int 0
          %end = torch.constant.int 7
          %count = torch.constant.int 50
          %int64 = torch.constant.int 4
          %none = torch.constant.none
          %0 = torch.aten.linspace %start, %end, %count, %int64, %none, %none, %none : !torch.int,
            !torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none -> {tensor}
          return %0 : {tensor}
        }}""",
    )
    # Every seventh element is one too low, but all those before the last are on a knife edge.
    difference = check("m.mlir", "--run", *NEWEST)["difference"]
    assert [difference[key] for key in ("wrong", "worst", "got", "right")] == [1, "[49]", "6", "7"]
