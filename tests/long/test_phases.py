"""The evaluator on IREE's own IR: a result first changes at the phase that its case blames."""

import json
import re
from pathlib import Path

import pytest

from tests import stock

pytestmark = pytest.mark.skipif(
    not (stock.SHARED / "cases").is_dir(), reason="there is no ../shared/cases"
)

PHASES = ["input", "abi", "preprocessing", "global-optimization", "dispatch-creation", "flow"]
OLDEST, MIDDLE, NEWEST = "20240410.859", "3.0.0", "3.14.0"

# These go wrong after the flow phase, if at all.
RIGHT_THROUGHOUT = [
    "arith-truncf-f16-carry",
    "linalg-concat-swapped",
    "linalg-masked-max",
    "linalg-matmul-clobbers-argument",
    "onnx-pow-negative-base",
    "stablehlo-slice-reverse",
    "stablehlo-sort-clobbers-argument",
]

# A case, a release, and the first phase whose IR is wrong, by the case's `note` and `probes`.
ROWS = [
    *((name, release, None) for name in RIGHT_THROUGHOUT for release in (OLDEST, MIDDLE, NEWEST)),
    ("aten-avgpool-ceil-include-pad", "3.5.0", "input"),
    ("aten-avgpool-ceil-include-pad", NEWEST, None),
    ("linalg-matmul-transposed-extend", "20240828.999", "global-optimization"),
    ("linalg-matmul-transposed-extend", NEWEST, None),
    ("onnx-depthtospace-crd", NEWEST, "input"),
    ("onnx-depthwise-conv-bias", MIDDLE, "global-optimization"),
    ("onnx-depthwise-conv-bias", NEWEST, None),
    ("onnx-f64-abs", NEWEST, "input"),
    ("onnx-qdq-conv-bias-scale", NEWEST, None),
    ("stablehlo-scatter-out-of-range", NEWEST, "input"),
]


@pytest.mark.parametrize(("name", "release", "blamed"), ROWS)
def test_first_wrong_phase(whittle, name, release, blamed):
    case = stock.SHARED / f"cases/numeric/num-{name}.mlir"
    inputs = [f"--input={form}" for form in re.findall(r"^// input: (.*)", case.read_text(), re.M)]

    def evaluate(path):
        answer = json.loads(whittle("eval", path, "--strict", "--json", *inputs).stdout)
        assert answer["class"] in ("pass", "undefined"), answer
        return [result["value"] for result in answer.get("results", [])]

    compiled = stock.run(
        stock.programs(release) / "iree-compile",
        case,
        *stock.Case.load(case).flags,
        "--compile-to=flow",
        "--dump-compilation-phases-to=.",
        "--mlir-print-op-generic",
    )
    assert compiled.returncode == 0, compiled.stderr
    dumps = {path.suffixes[-2][1:]: path for path in Path().glob("*.mlir")}
    # Older releases create dispatches within the flow phase.
    assert set(PHASES) - set(dumps) <= {"dispatch-creation"}
    right = evaluate(case)
    assert right
    phases = [phase for phase in PHASES if phase in dumps]
    wrong = [phase for phase in phases if evaluate(dumps[phase]) != right]
    assert wrong == (phases[phases.index(blamed) :] if blamed else [])
