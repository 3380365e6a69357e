"""Surveys of real models, whose blockers ../shared/faults/README.md lists."""

import re
from pathlib import Path

import pytest

from tests import llama, planted, stock
from tests.modules import CPU, NEWEST

pytestmark = pytest.mark.skipif(not llama.EXPORT.exists(), reason="there is no ../shared")

MODELS = stock.SHARED / "faults/models"


def assert_stock_compiler_agrees(result):
    for each in result["findings"]:
        assert stock.Case.load(Path(each["output"])).compile().returncode, each["signature"]
    if result["complete"]:
        assert stock.Case.load(Path(result["rest"]["output"])).compile().returncode == 0


@pytest.mark.parametrize(
    ("name", "blockers"),
    [
        ("llama-bf16-three-blockers", ["diff", "__and__", "bf16"]),
        ("qwen3-moe", ["diff", "histc", "grouped_mm_fallback"]),
    ],
)
def test_a_language_model(name, blockers):
    result = stock.whittle_json("survey", MODELS / f"{name}.mlir", "--iree", NEWEST, "--", *CPU)
    assert result["complete"]
    for blocker in blockers:
        [finding, *_] = [each for each in result["findings"] if blocker in each["signature"]]
        assert re.fullmatch(r"transformers/.*\.py:\d+", finding["origin"])
    assert_stock_compiler_agrees(result)


def test_piper_has_several_causes():
    result = stock.whittle_json(
        "survey", stock.SHARED / "models/piper-crash.mlir", "--time-limit=540"
    )
    assert len({each["signature"] for each in result["findings"]}) > 1
    assert_stock_compiler_agrees(result)


def test_two_planted_faults_in_a_llama(tmp_path):
    fault = planted.scaling(r"torch\.aten\.(?:silu|rsqrt) ", 1.01)
    faulty = planted.toolchain(tmp_path / "faulty", fault)
    result = stock.whittle_json("survey", *llama.write(tmp_path, "f32", 2).check(faulty)[1:])
    assert result["complete"]
    counts = {each["culprit"]["op"]: each["count"] for each in result["findings"]}
    assert counts == {"torch.aten.silu": 2, "torch.aten.rsqrt": 5}
