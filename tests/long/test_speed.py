"""Real slowdowns of IREE's, on the clock. Their ratios are far from the threshold."""

import json

import pytest

from tests import stock
from tests.suites import changes

CASES = stock.SHARED / "cases/speed"
SPEED = "--speed", "--iree", "3.10.0", "--against", "3.6.0"

pytestmark = pytest.mark.skipif(not CASES.exists(), reason="there is no ../shared")


@pytest.mark.parametrize("name", ["conv", "conv-transpose"])
def test_bisect(bisect, name):
    result = bisect(CASES / f"{name}.mlir", *SPEED)
    assert (result["first_bad"], result["fixed_in"]) == ("3.7.1", "3.12.0")


def test_the_convolution_has_lost_its_pipeline(check):
    loss = check(CASES / "conv.mlir", *SPEED)["speed"]["losses"][0]
    assert loss["culprit"]["op"] == "onnx.Conv" and loss["share"] > 0.9
    assert loss["before"]["pipeline"] == "CPUConvTileAndDecomposeExpert" != loss["now"]["pipeline"]


def test_a_steady_case_passes_every_time(check):
    for _ in range(20):
        check(CASES / "steady-tanh.mlir", *SPEED, code=0)


def test_a_suite_shows_slowdowns_only_between_releases(whittle):
    def night(release):
        words = "suite", "run", CASES, "--speed", "--json", "--iree", release
        return changes(json.loads(whittle(*words).stdout))

    night("3.6.0")
    assert not night("3.6.0")
    assert sorted(night("3.10.0")["new"]) == ["conv", "conv-transpose"]
