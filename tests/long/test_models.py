"""The evaluator on whole models, against their frameworks."""

import pytest

from tests import stock
from tests.conformance import cache, case, judge


@pytest.mark.parametrize("name", ["resnet18", "resnet18-linalg", "distilgpt2", "minilm"])
def test_model_agrees_with_its_framework(name):
    suite = cache.folder("models")
    [model] = [each for each in case.load_all(suite) if each.name == name]
    stock.programs(model.release)
    outcome = judge.judge(suite, model, original=True)
    assert outcome.grade == "right", str(outcome)


@pytest.mark.parametrize("name, count", [("architectures", 44), ("jax", 12)])
def test_every_export_agrees_with_its_framework(name, count):
    suite = cache.folder(name)
    stock.programs(case.RELEASE)
    outcomes = [judge.judge(suite, each, original=True) for each in case.load_all(suite)]
    others = [str(each) for each in outcomes if each.grade != "right"]
    assert not others, "\n".join(others)
    assert len(outcomes) == count
