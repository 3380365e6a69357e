"""What a kernel allows for the formula that IREE expands its op into."""

import pytest

from tests.commands.test_shapes import aten
from tests.modules import NEWEST


@pytest.mark.parametrize("x, wanted", [(-7, "pass"), (-1500, "mismatch")])
def test_asinh_may_lose_a_few_digits_but_not_most(check, write, x, wanted):
    # IREE's log(x + sqrt(x * x + 1)) cancels below zero, where PyTorch is right to the last digit.
    module = write("m.mlir", aten("asinh", ["<1>"], "<1>"))
    verdict = check(module, "--iree", NEWEST, f"--input=1xf32={x}", code=int(wanted != "pass"))
    assert verdict["class"] == wanted
