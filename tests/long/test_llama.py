"""A language model in half precision passes, and a small fault in one of its ops does not."""

import re

import pytest

from tests import llama, planted, stock
from tests.modules import NEWEST

pytestmark = pytest.mark.skipif(not llama.EXPORT.exists(), reason="there is no ../shared")

DOWN_PROJECTION = r"torch.aten.linear .*\[576,1536\]"


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("llama")
    made = {}

    def make(*shape):
        if shape not in made:
            made[shape] = llama.write(folder, *shape)
        return made[shape]

    return make


@pytest.mark.parametrize(("element", "layers"), [("bf16", 30), ("f16", 2), ("f32", 2)])
def test_it_passes_and_could_have_failed(models, element, layers):
    verdict = stock.whittle_json(*models(element, layers).check(NEWEST))
    assert (verdict["class"], verdict["reference"]) == ("pass", "independent"), verdict["message"]
    assert verdict["observed_error"] < verdict["allowance"] < verdict["magnitude"]
    assert verdict["ops_judged"] > 30 * layers and verdict["unjudged"] < 8 * 49152 / 1000


# With `nth`, the fault is in that one op of the whole model, and in no cut of it.
@pytest.mark.parametrize(
    ("element", "layers", "op", "factor", "nth"),
    [
        ("bf16", 30, "torch.aten.silu ", 1.1, 17),
        ("bf16", 30, DOWN_PROJECTION, 1.03, 20),
        ("bf16", 30, "torch.aten.rsqrt ", 1.0001, 0),
        ("bf16", 2, "torch.aten.scaled_dot_product_attention ", 1.1, None),
        ("bf16", 2, DOWN_PROJECTION, 1.03, None),
        ("bf16", 2, "torch.aten.transpose.int ", 1.1, None),
        ("f16", 2, "torch.aten.silu ", 1.02, 1),
        ("f16", 2, DOWN_PROJECTION, 1.02, 0),
        ("f32", 2, "torch.aten.silu ", 1.0001, 1),
        ("f32", 2, DOWN_PROJECTION, 1.0001, 0),
    ],
)
def test_a_planted_fault_is_blamed_on_its_op(models, tmp_path, element, layers, op, factor, nth):
    model = models(element, layers)
    faulty = planted.toolchain(tmp_path / "faulty", planted.scaling(op, factor, nth))
    verdict = stock.whittle_json(*model.check(faulty))
    assert verdict["class"] == "mismatch", verdict["message"]
    lines = model.path.read_text().splitlines()
    places = [i for i, line in enumerate(lines, 1) if re.search(f"= {op}", line)]
    assert verdict["culprit"]["line"] in (places if nth is None else [places[nth]])
