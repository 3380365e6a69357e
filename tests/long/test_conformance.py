"""The evaluator against ONNX's, StableHLO's and PyTorch's own tests, in their original syntax."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

from tests import stock
from tests.conformance import cache, case, judge, tensors

needs_shared = pytest.mark.skipif(not stock.SHARED.is_dir(), reason="there is no ../shared")


# Cases whose answers the specifications do not bear out. docs/eval.md counts them as wrong.
DISPUTED = {
    "test_qlinearmatmul_2D_int8_float16": "wraps where ONNX says to saturate",
    "test_qlinearmatmul_2D_int8_float32": "likewise",
    "test_qlinearmatmul_3D_int8_float16": "likewise",
    "test_dft_inverse_opset19": "expects f32's rounding error where the answer is zero",
    "masked_select-float32-2": "the exported module asserts a size that its input exceeds",
    "resize_-float32-2": "the exported module's types contradict each other",
    "sort-bool-0": "expects one order of ties from an unstable sort",
}


def run_suite(name):
    suite = cache.folder(name)
    cases = [each for each in case.load_all(suite) if not each.random]
    for release in {each.release for each in cases}:
        stock.programs(release)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(lambda each: judge.judge(suite, each, original=True), cases))


def assert_none_wrong(outcomes):
    wrong = [
        str(each) for each in outcomes if each.grade == "wrong" and each.case.name not in DISPUTED
    ]
    assert not wrong, "\n".join(wrong)


@needs_shared
@pytest.mark.parametrize("name, least", [("onnx", 0.95), ("stablehlo", 0.90)])
def test_most_are_right_and_none_is_wrong(name, least):
    outcomes = run_suite(name)
    right = sum(each.grade == "right" for each in outcomes)
    print(f"{name}: {right} of {len(outcomes)} are right")
    assert_none_wrong(outcomes)
    assert right / len(outcomes) >= least


def test_aten_ops_agree_with_pytorch():
    outcomes = run_suite("aten")
    agreeing = judge.aten_ops_that_agree(outcomes)
    print(f"{len(agreeing)} aten ops agree")
    assert len(agreeing) >= 300
    assert_none_wrong(outcomes)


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
