"""A module as `jax.export` serializes it is evaluated and judged like its StableHLO."""

import json

import pytest

from tests import stock
from tests.modules import NEWEST

# A convolution, a product, a call that gathers rows, a sum and an exponential.
TEXT = stock.ROOT / "tests/fuzz/inputs/module/vhlo.mlir"
INPUTS = ["--input=3x2xf32=1 2 -1 0 3 1", "--input=3xi32=1 0 1"]
ANSWER_OF_JAX = [20.08553695678711, 2630.686279296875, 20.08553695678711]


@pytest.fixture
def serialized(tmp_path):
    path = tmp_path / "m.mlirbc"
    assert not stock.run(*stock.opt_command(NEWEST), TEXT, "--emit-bytecode", "-o", path).returncode
    return path


def test_it_evaluates(whittle, serialized):
    for module in (TEXT, serialized):
        result = whittle("eval", module, "--strict", "--json", "--iree", NEWEST, *INPUTS, code=0)
        [answer] = json.loads(result.stdout)["results"]
        numbers = answer["value"].removeprefix("3xf32=").split()
        assert [float(number) for number in numbers] == pytest.approx(ANSWER_OF_JAX, rel=1e-6)


def test_a_run_is_judged(check, serialized):
    flags = ["--iree-hal-target-backends=vmvx", "--iree-input-type=stablehlo"]
    verdict = check(serialized, "--iree", NEWEST, *INPUTS, "--", *flags, code=0)
    assert (verdict["class"], verdict["ran"], verdict["reference"]) == ("pass", True, "independent")


def test_diff_sees_a_changed_op(whittle, write, serialized):
    changed = write("changed.mlir", TEXT.read_text().replace("vhlo.divide", "vhlo.subtract"))
    whittle("diff", TEXT, serialized, "--iree", NEWEST, *INPUTS, code=0)
    whittle("diff", changed, serialized, "--iree", NEWEST, *INPUTS, code=1)
