"""The evaluator on the wrong results, decoys and undefined programs in ../shared/cases/numeric."""

import json
from pathlib import Path

import numpy
import pytest

from tests import stock
from tests.conformance import tensors

pytestmark = pytest.mark.skipif(
    not (stock.SHARED / "cases").is_dir(), reason="there is no ../shared/cases"
)

# A `right` line has about seven digits. Two half-precision values are never this close.
RTOL, ATOL = 1e-6, 1e-7


def cases(undefined):
    return [
        pytest.param(stock.Case.load(path), id=path.stem)
        for path in sorted(stock.SHARED.glob("cases/numeric/*.mlir"))
        if path.stem.startswith("undef-") == undefined
    ]


def split_type(text):
    *sizes, element = text.split("x")
    return [int(size) for size in sizes], element


def right_results(case):
    """The line reads `2xf32=1 2 ; i64=3 (where that comes from)`."""
    results = [each.split("=") for each in case.header["right"].partition(" (")[0].split(" ; ")]
    return [(*split_type(kind), values.split()) for kind, values in results]


@pytest.mark.parametrize("case", cases(undefined=False))
def test_gives_the_right_line(whittle, case):
    right = right_results(case)
    files = [Path(f"{i}.bin") for i in range(len(right))]
    outputs = [word for file in files for word in ("--output", f"@{file}")]
    answer = json.loads(whittle("eval", case.path, "--strict", "--json", *outputs, code=0).stdout)
    for file, given, (shape, element, values) in zip(files, answer["results"], right, strict=True):
        given_shape, declared = split_type(given["type"])
        assert given_shape == shape
        # A decoy's line is in float64, whatever type the function returns.
        is_exact = element == "f64" and case.path.stem.startswith("decoy-")
        assert is_exact or declared.lstrip("su") == element
        got = tensors.read_raw(file, declared, shape)
        want = numpy.array(values).astype(got.dtype).reshape(shape)
        assert tensors.first_difference(got, want, RTOL, ATOL) is None


@pytest.mark.parametrize("case", cases(undefined=True))
def test_is_undefined(whittle, case):
    answer = json.loads(whittle("eval", case.path, "--strict", "--json", code=125).stdout)
    assert answer["class"] == "undefined"
