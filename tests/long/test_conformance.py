"""The evaluator against ONNX's, StableHLO's and PyTorch's own tests, in their original syntax."""

import numpy
import pytest

from tests import stock
from tests.conformance import cache, case, expected, judge, tensors

needs_shared = pytest.mark.skipif(
    not (stock.SHARED / "suites").is_dir(), reason="there is no ../shared/suites"
)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("onnx", marks=needs_shared),
        pytest.param("stablehlo", marks=needs_shared),
        "aten",
    ],
)
def test_outcomes_are_the_expected_ones(name):
    suite = cache.folder(name)
    outcomes = list(judge.judge_all(suite, case.load_all(suite), original=True))
    changes = expected.changes(expected.load(name), outcomes)
    advice = f"If that is intended, run: python -m tests.conformance {name} --update"
    assert not changes, "\n".join([*changes, advice])


@pytest.mark.parametrize(
    "got, want, same",
    [
        ([1.0005, numpy.nan, -numpy.inf], [1.0, numpy.nan, -numpy.inf], True),
        ([1.0, 1.002], [1.0, 1.0], False),
        ([numpy.nan], [1.0], False),
        ([1.0], [numpy.nan], False),
        ([1e308], [numpy.inf], False),
        ([2**62 + 1], [2**62], False),
        ([1], [1.0], False),
        ([1.0], 1.0, False),
        ([1 + 1j], [1 - 1j], False),
    ],
)
def test_the_comparison_is_strict(got, want, same):
    difference = tensors.first_difference(numpy.array(got), numpy.array(want), 1e-3, 1e-7)
    assert (difference is None) == same
