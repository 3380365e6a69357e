"""Verdicts on runs: the numeric cases, the functions' accuracy, Vulkan, and whole models."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from tests import planted, stock
from tests.conformance import cache, case, hunt

NUMERIC = sorted((stock.SHARED / "cases/numeric").glob("*.mlir"))
needs_shared = pytest.mark.skipif(not NUMERIC, reason="there is no ../shared")
each_numeric_case = pytest.mark.parametrize("path", NUMERIC, ids=lambda path: path.stem)
FAILURES = ("mismatch", "runtime-error", "runtime-crash")


def class_of(*words):
    verdict = stock.whittle_json("check", *words)
    return verdict.get("class", verdict.get("error"))


@each_numeric_case
def test_case_gets_its_class(path):
    assert class_of(path) == stock.Case.load(path).header["class"]


@pytest.mark.parametrize("path", [x for x in NUMERIC if "num-" in x.name], ids=lambda x: x.stem)
def test_bug_passes_where_it_is_fixed(path):
    releases = re.findall(r"([\d.]+)=ok", stock.Case.load(path).header["probes"])
    assert {x: class_of(path, "--iree", x) for x in releases} == dict.fromkeys(releases, "pass")


@needs_shared
def test_generated_inputs_catch_most_bugs_and_accuse_no_decoy(write):
    classes = {
        path.stem: class_of(write(path.name, re.sub("// input.*\n", "", path.read_text())), "--run")
        for path in NUMERIC
    }
    caught = [found in FAILURES for name, found in classes.items() if name.startswith("num-")]
    print(f"{sum(caught)} of {len(caught)} are caught: {classes}")
    assert sum(caught) >= 0.8 * len(caught)
    assert all(found == "pass" for name, found in classes.items() if name.startswith("decoy-"))


@needs_shared
def test_a_wrong_model_reduces_to_its_op(reduce):
    result = reduce(stock.SHARED / "models/super-resolution-x3.mlir")
    assert stock.compute_ops(result["case"].path, "3.14.0") == ["onnx.DepthToSpace"]
    assert len(result["case"].header["input"].split()) <= 100


def spread(random, least, greatest, signed=False):
    """Evenly over the exponents."""
    magnitudes = np.exp(random.uniform(np.log(least), np.log(greatest), 8192))
    return magnitudes * (random.choice([-1, 1], 8192) if signed else 1)


ACCURACY = {
    "arith.divf": [(1e-18, 1e18, True), (1e-18, 1e18, True)],
    "arith.mulf": [(1e-42, 1e-30, True), (1e-3, 1e3)],
    "math.sqrt": [(1e-44, 1e38)],
    "math.rsqrt": [(1e-37, 1e38)],
    "math.exp": [(1e-6, 80, True)],
    "math.log": [(1e-37, 1e38)],
    "math.expm1": [(1e-9, 80, True)],
    "math.log1p": [(1e-9, 1e9)],
    "math.tanh": [(1e-9, 30, True)],
    "math.erf": [(1e-9, 10, True)],
    "math.atan": [(1e-9, 1e9, True)],
    "math.powf": [(1e-3, 1e3), (1e-2, 10, True)],
    "math.sin": [(1e-6, 1e5, True)],
    "math.cos": [(1e-6, 1e5, True)],
}


@pytest.mark.parametrize("release", ["20240828.999", "3.14.0"])
def test_functions_pass_across_their_ranges(write, release):
    random = np.random.default_rng(0)
    tensor = "tensor<8192xf32>"
    arguments, lines, inputs = [], [], []
    for i, (op, ranges) in enumerate(ACCURACY.items()):
        names = [f"%x{i}_{j}" for j in range(len(ranges))]
        for name, bounds in zip(names, ranges, strict=True):
            np.save(name[1:], spread(random, *bounds).astype("f4"))
            arguments.append(f"{name}: {tensor}")
            inputs.append(f"--input=@{name[1:]}.npy")
        lines.append(f"%y{i} = {op} {', '.join(names)} : {tensor}")
    types = ", ".join([tensor] * len(lines))
    lines.append(f"return {', '.join(f'%y{i}' for i in range(len(ACCURACY)))} : {types}")
    body = "\n".join(lines)
    write("m.mlir", f"func.func @main({', '.join(arguments)}) -> ({types}) {{\n{body}\n}}")
    verdict = stock.whittle_json("check", "m.mlir", "--iree", release, *inputs)
    assert verdict["class"] == "pass", verdict["message"]


LINEAR = """util.global private @w = #flow.parameter.named<"model"::"w"> : tensor<256x64xf32>
func.func @main(%x: tensor<64x256xf32>) -> tensor<64x64xf32> {
  %w = util.global.load @w : tensor<256x64xf32>
  %y = stablehlo.dot %x, %w : (tensor<64x256xf32>, tensor<256x64xf32>) -> tensor<64x64xf32>
  return %y : tensor<64x64xf32>
}
"""


def test_dot_products_with_weights_in_an_archive(write):
    weights = np.random.default_rng(0).normal(size=(256, 64)).astype("f4")
    planted.write_archive(Path("w.irpa"), "w", weights.tobytes())
    words = ["--run", "--iree", "3.14.0", "--parameters=model=w.irpa"]
    verdict = stock.whittle_json("check", write("m.mlir", LINEAR), *words)
    assert (verdict["class"], verdict["generated_parameters"]) == ("pass", 0)


def test_mesa_runs_vulkan_and_is_never_blamed_on_iree(write):
    words = ["--run", "--iree", "3.14.0", "--target=vulkan"]
    sum_of_rows = """func.func @main(%x: tensor<64x512xf32>) -> tensor<64xf32> {
      %zero = stablehlo.constant dense<0.0> : tensor<f32>
      %y = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1]
        : (tensor<64x512xf32>, tensor<f32>) -> tensor<64xf32>
      return %y : tensor<64xf32>
    }"""
    exponential = """func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
      %y = math.exp %x : tensor<64xf32>
      return %y : tensor<64xf32>
    }"""
    assert class_of(write("a.mlir", exponential), *words) == "pass"
    assert class_of(write("b.mlir", sum_of_rows), *words) in ("pass", "inconclusive")


ATEN_SHARDS = 6  # Each is a part in parts.txt.
# Ops of the entries in minimized/ that are wrong results.
MISCOMPILED = re.compile(
    r"argmax|argmin|atan2|embedding_bag|grid_sample|logcumsumexp|masked_fill|max_unpool|renorm"
    r"|select_scatter|softshrink|^sort-|^var-"
)


def run_on_iree(choose):
    suite = cache.folder("aten")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(lambda each: hunt.hunt(suite, each), choose(case.load_all(suite))))


@pytest.mark.parametrize("shard", range(1, ATEN_SHARDS + 1))
def test_mismatches_are_those_that_pytorch_confirms(shard):
    rows = run_on_iree(lambda samples: samples[shard - 1 :: ATEN_SHARDS])
    assert rows and [row for row in rows if hunt.is_contradicted(row)] == []


def test_the_aten_samples_show_several_bugs():
    """Agreement with PyTorch means little if whittle calls nothing wrong."""
    rows = run_on_iree(lambda samples: [x for x in samples if MISCOMPILED.search(x.name)])
    assert len({row["signature"] for row in rows if row["class"] == "mismatch"}) >= 7


# Scales the rows of the first op whose line matches, or its columns if the rows are dynamic.
FAULT = r'''
def edit(text):
    pattern = r"^ *(%\w+) = (?={layer}).* -> (!torch.vtensor<\[(.*?)\],f32>) *$"
    line = re.search(pattern, text, re.M)
    if not line:
        return text
    name, kind, (rows, columns) = line[1], line[2], line[3].split(",")[-2:]
    count = int(columns if rows == "?" else rows)
    factors = [{factor} for i in range(count)]
    dims = [count] if rows == "?" else [count, 1]
    content = factors if rows == "?" else [[factor] for factor in factors]
    scale = f"!torch.vtensor<{{dims}},f32>"
    added = f"""
    %scale = torch.vtensor.literal(dense<{{content}}> : tensor<{{"x".join(map(str, dims))}}xf32>)
      : {{scale}}
    {{name}} = torch.aten.mul.Tensor %sound, %scale : {{kind}}, {{scale}} -> {{kind}}"""
    return text[: line.start()] + line[0].replace(name, "%sound", 1) + added + text[line.end() :]
'''
FAULTS = {"border": "0.0 if i == count - 1 else 1.0", "percent": "1.01"}
LAYERS = {
    "resnet18": r"torch.aten.conv.*\[256,128,3,3\]",
    "distilgpt2": r"torch.aten.addmm.*\[3072,768\]",
    "minilm": r".*onnx.MatMul.*\[1536,384\]",
}


def check_model(name, toolchain):
    folder = cache.folder("models")
    [model] = [each for each in case.load_all(folder) if each.name == name]
    inputs = [f"--input={each.replace('@', f'@{folder / name}/')}" for each in model.inputs]
    path = folder / name / case.ORIGINAL
    return path, stock.whittle_json("check", path, "--iree", toolchain, "--timeout=1200", *inputs)


@pytest.mark.parametrize("name", LAYERS)
def test_model_passes(name):
    verdict = check_model(name, "3.14.0")[1]
    assert (verdict["class"], verdict["reference"]) == ("pass", "independent"), verdict["message"]


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", LAYERS)
def test_planted_fault_is_blamed_on_its_layer(tmp_path, name, fault):
    edit = FAULT.format(layer=LAYERS[name], factor=FAULTS[fault])
    path, verdict = check_model(name, planted.toolchain(tmp_path / "faulty", edit))
    assert verdict["class"] == "mismatch", verdict["message"]
    with path.open() as lines:
        first = next(i for i, line in enumerate(lines, 1) if re.search(f"= {LAYERS[name]}", line))
    assert verdict["culprit"]["line"] == first


def test_a_loop_that_never_ends_needs_no_timeout(whittle, write):
    text = "func.func @main() {\n cf.br ^again\n^again:\n cf.br ^again\n}"
    assert "may never end" in whittle("eval", write("m.mlir", text), code=125).stdout
