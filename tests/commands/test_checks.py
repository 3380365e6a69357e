"""A module's own checks hold within their specified tolerances, and name the first difference."""

import json

import pytest

from tests.modules import NEWEST

# The neighbours of 1 in f32 are 2 ** -23 apart.
THREE_ULPS, FOUR_ULPS = "1.00000036", "1.00000048"


def custom_call(name):
    return f"stablehlo.custom_call @check.{name}(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> ()"


@pytest.mark.parametrize(
    ("check", "near", "far"),
    [
        (custom_call("expect_eq"), "1", "1.0000001"),
        (custom_call("expect_close"), THREE_ULPS, FOUR_ULPS),
        (custom_call("expect_almost_eq"), "1.0009", "1.0011"),
        ("check.expect_eq(%x, %y) : tensor<2xf32>", "1", "1.0000001"),
        (
            "check.expect_almost_eq_const(%x, dense<1.0> : tensor<2xf32>) : tensor<2xf32>",
            "1.00009",
            "1.00011",
        ),
        ("check.expect_almost_eq(%x, %y, atol 0.25, rtol 0.5) : tensor<2xf32>", "1.75", "1.76"),
    ],
)
def test_tolerance(whittle, write, check, near, far):
    module = write(
        "m.mlir",
        "func.func @main(%x: tensor<2xf32>) {\n"
        f"%y = arith.constant dense<1.0> : tensor<2xf32>\n{check}\nreturn\n}}\n",
    )

    def evaluate(second, code):
        words = ["--iree", NEWEST, "--strict", "--json", f"--input=2xf32=1 {second}"]
        return json.loads(whittle("eval", module, *words, code=code).stdout)

    assert evaluate(near, code=0)["checks"] == 1
    [failure] = evaluate(far, code=1)["failed_checks"]
    assert "at [1], expected 1 (1 of 2 differ)" in failure
