"""A fault that is planted in one op of a random module never passes, and that op gets the blame."""

import os
import random

import pytest

from tests import mutants, planted
from tests.modules import NEWEST

SEEDS = range(int(os.environ.get("MUTANT_SEEDS", "1")))
FLAGS = [
    "--",
    "--iree-hal-target-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=generic",
    "--iree-input-demote-f64-to-f32=false",
]
# Well above the type's rounding, and far below what a tolerance for the whole chain would allow.
FAULTS = {"f64": 1e-4, "f32": 1e-4, "f16": 0.02, "bf16": 0.1, "f8E4M3FN": 0.5, "f8E5M2": 0.5}
KINDS = [
    pytest.param("torch", "f32", marks=pytest.mark.slow),
    *(("torch", element) for element in ("f16", "bf16")),
    *(
        pytest.param("stablehlo", element, marks=[pytest.mark.slow] * (element != "f32"))
        for element in FAULTS
    ),
]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("dialect", "element"), KINDS)
def test_a_planted_fault_is_blamed(check, write, tmp_path, dialect, element, seed):
    chance = random.Random(f"{dialect} {element} {seed}")
    # Some are past the depth at which the bounds of a whole module are of any use.
    chain = mutants.random_chain(seed, dialect, element, chance.choice([3, 10, 70]))
    write("m.mlir", chain.text)
    # IREE does have faults of its own with NaN.
    sound = check("m.mlir", "--run", "--iree", NEWEST, *FLAGS, code=None)["signature"]
    assert sound == "pass" or (element.startswith("f8") and sound.endswith("NaN or infinity"))

    op = chance.choice(chain.ops)
    factor = 1 + FAULTS[element]
    faulty = planted.toolchain(tmp_path / "faulty", planted.scaling(f"{op} ", factor))
    verdict = check("m.mlir", "--run", "--iree", faulty, *FLAGS)
    assert verdict["signature"] == f"mismatch: {op} in the front end"
