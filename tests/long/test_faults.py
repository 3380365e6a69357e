"""The real compiler, on a temporary folder that has more and more room."""

import json

import pytest

from tests import faults
from tests.modules import CPU, NEWEST

# Its constant makes each file that the compiler writes larger than what whittle keeps free.
ELEMENTS = 400_000
TYPE = f"tensor<{ELEMENTS}xf32>"
HEAVY = f"""func.func @model(%x: {TYPE}) -> {TYPE} {{
  %w = arith.constant dense<"0x{"0000803F00000040" * (ELEMENTS // 2)}"> : {TYPE}
  %y = arith.addf %x, %w : {TYPE}
  return %y : {TYPE}
}}
"""


@pytest.mark.parametrize("options", [[], ["--run"]], ids=["compile", "run"])
def test_lack_of_room_is_never_a_bug(disks, write, options):
    words = ["check", "--json", write("m.mlir", HEAVY), "--iree", NEWEST, *options, "--", *CPU]
    disks.small("tmp")
    for megabytes in (1.1, 2, 4.5, 7, 11, 17, 26, 40, 200):
        disks.fill("tmp", int(megabytes * 2**20) // faults.PAGE)
        result = disks.whittle(*words)
        answer = json.loads(result.stdout)
        assert disks.files("tmp") == []
        if result.returncode != 0:
            assert result.returncode in (2, 125), answer
            assert "No space left" in answer.get("error", "") + answer.get("message", "")
    assert answer["class"] == "pass"
