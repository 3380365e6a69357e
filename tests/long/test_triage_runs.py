"""Reports of failures at run time, of a GPU's wrong result, and of one that needs a data file."""

import io

import numpy as np
import pytest

from tests import planted, stock
from tests.report_forms import CPU, elementwise, fence, run_report, stock_output

NEW = "3.14.0"
POW = stock.Case.load(stock.ROOT / "tests/cases/numeric/num-onnx-pow-negative-base.mlir")
LAPS = "echo 'x.c:1: INTERNAL; ran 3 laps' >&2; exit 1"


def test_a_wrong_result_is_reduced_and_bisected(triage, only_releases):
    only_releases("3.1.0", NEW)
    inputs = '--input="4xf32=-2 -1.5 2 -3" --input="4xf32=3 2 3 5"'
    answer = triage(run_report("Pow gives NaN", POW.body, CPU, inputs))
    assert (answer["last_good"], answer["first_bad"], answer["ending"]) == ("3.1.0", NEW, "done")
    assert "3.1.0 is right" in answer["text"] and "compiles" not in answer["text"]


def test_a_wrong_result_is_sought_behind_a_newer_failure_to_compile(triage, only_releases):
    only_releases("3.1.0", "3.3.0", NEW)
    rotation = """func.func @main() -> tensor<1x8xf32> {
  %x = arith.constant dense<[[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]]> : tensor<1x8xf32>
  %empty = tensor.empty() : tensor<1x8xf32>
  %0 = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, (j + 4) mod 8)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%x : tensor<1x8xf32>) outs(%empty : tensor<1x8xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<1x8xf32>
  return %0 : tensor<1x8xf32>
}"""
    results = "EXEC @main\nresult[0]: hal.buffer_view\n1x8xf32=[0 0 0 0 0 0 0 0]"
    answer = triage("\n".join(map(fence, [rotation, f"iree-compile m.mlir {CPU}", results])))
    assert answer["attempts"][0]["class"] == "codegen"
    assert (answer["status"], answer["class"]) == ("reproduced", "mismatch")
    assert "on IREE 3.1.0, and it is fixed" in answer["text"]
    # IREE folds the whole module, but the fault is in the code that it runs to do so.
    assert answer["signature"] == "mismatch: linalg.generic in code generation"
    assert "`TileAndDistributeToWorkgroupsUsingForallOpPass`" in answer["text"]


def test_a_gpus_wrong_result_that_the_cpu_shares(triage, only_releases):
    only_releases(NEW)
    cuda = "--iree-hal-target-backends=cuda"
    answer = triage(run_report("The results differ from ONNX Runtime's", POW.body, cuda, ""))
    assert (answer["status"], answer["class"]) == ("reproduced", "mismatch")
    assert "was not run there" in answer["text"] and "had to generate inputs" in answer["text"]
    assert "NAN" in stock_output(answer, NEW)


def test_an_input_that_follows_a_dropped_one_is_kept(triage, only_releases, tmp_path):
    faulty = planted.toolchain(tmp_path / "faulty", runtime=LAPS)
    only_releases(NEW)
    inputs = "--input=@lost.npy --input='4xf32=3 2 3 5'"
    report = run_report("It fails at run time", POW.body, CPU, inputs)
    answer = triage(report, "--iree", faulty)
    assert (answer["status"], answer["inputs"][1]) == ("reproduced", "4xf32=3 2 3 5")


@pytest.mark.parametrize(
    "runtime, log, kind",
    [
        ("kill -SEGV $$", "Segmentation fault (core dumped)", "runtime-crash"),
        (LAPS, "a/b.c:77: INTERNAL; ran 12 laps; while invoking", "runtime-error"),
        (LAPS, "a/b.c:77: INTERNAL; failed to find the track", None),
        (LAPS, "[FAILED] result[0]: element at index 1 (3) does not match the expected (2)", None),
        (LAPS, "The output is wrong.", "runtime-error"),
    ],
)
def test_a_failure_at_run_time(triage, only_releases, tmp_path, runtime, log, kind):
    faulty = planted.toolchain(tmp_path / "faulty", runtime=runtime)
    only_releases(NEW)
    report = run_report(fence(log), elementwise("arith.addf %a, %b"), CPU, "")
    answer = triage(report, "--iree", faulty, "--time-limit", 20)
    assert (answer["status"], answer["class"]) == ("reproduced" if kind else "not-reproduced", kind)


def test_data_files_leave_the_sandbox(triage, github, whittle, only_releases, tmp_path):
    """The runtime fails only on more distinct values than can be spelled in a header."""
    values = "find . -name 'input*' -exec od -An -tx4 -w4 {} + | sort -u | wc -l"
    runtime = f'[ "$({values})" -le 280 ] || {{ {LAPS}; }}\nexec "$REAL" "$@"'
    faulty = planted.toolchain(tmp_path / "faulty", runtime=runtime)
    only_releases(NEW)
    content = io.BytesIO()
    np.save(content, np.arange(300, dtype=np.float32))
    url = github.serve("/x.npy", content.getvalue())
    module = elementwise("arith.addf %a, %b", tensor="tensor<300xf32>")
    report = run_report(f"{url}\nx.c:1: INTERNAL; ran 3 laps", module, CPU, "--input=@x.npy")
    answer = triage(report, "--fetch", "--iree", faulty, "--time-limit", 20)
    assert answer["status"] == "reproduced" and answer["data_files"]
    assert all(256 < np.load(path).size <= 300 for path in answer["data_files"])
    whittle(*answer["command"].split()[1:], code=1)
