"""Reports of wrong results, and of two modules that should be equal. tests/long has more."""

import io

import numpy as np
import pytest

from tests import report_forms, stock
from tests.report_forms import CPU, elementwise, fence, run_report, stock_output

NEW = "3.14.0"
POW = stock.Case.load(stock.ROOT / "tests/cases/numeric/num-onnx-pow-negative-base.mlir")


@pytest.mark.slow
def test_a_wrong_result(triage, only_releases):
    only_releases(NEW)
    inputs = '--function=main --input="4xf32=-2 -1.5 2 -3" --input="4xf32=3 2 3 5"'
    answer = triage(run_report("Pow gives NaN", POW.body, CPU, inputs))
    assert (answer["status"], answer["class"], answer["ran"]) == ("reproduced", "mismatch", True)
    assert answer["inputs"] == ["4xf32=-2 -1.5 2 -3", "4xf32=3 2 3 5"]
    assert answer["command"] == "whittle check answer/case.mlir"
    text = answer["text"]
    assert "`onnx.Pow` gives a wrong result, and the fault is in code generation" in text
    values = {
        line[:14].strip(): np.array(line.partition("=")[2].split(), float)
        for line in text.splitlines()
        if line.startswith(("input ", "right answer", "IREE gives"))
    }
    assert np.allclose(values["input 0"] ** values["input 1"], values["right answer"])
    assert np.isnan(values["IREE gives"]).any()
    assert "NAN" in stock_output(answer, NEW)


def test_inputs_come_only_from_the_report(triage, github, only_releases, tmp_path):
    """The file's divisor is zero, so the verdict tells whether it was read."""
    only_releases(NEW)
    module = elementwise("arith.divsi %a, %b", tensor="tensor<2xi32>")
    content = io.BytesIO()
    np.save(content, np.array([1, 0], np.int32))
    url = github.serve("/files/1/data.zip", report_forms.zip_of({"d/b.npy": content.getvalue()}))
    inputs = "--input=2xi32=1 --input=@/home/me/b.npy --input=3xi32=1"
    answer = triage(run_report(f"Wrong result, with {url}", module, CPU, inputs), "--fetch")
    assert "Dropped input 2, `3xi32=1`, since the function has no argument" in answer["text"]
    assert answer["text"].startswith("**The module has undefined behaviour")

    # The corpus is a folder that the sandbox can read.
    (tmp_path / "corpus").mkdir()
    (tmp_path / "corpus" / "b.npy").write_bytes(content.getvalue())
    inputs = f"--input=9999999x9999999xi32=1,2 --input=@{tmp_path}/corpus/b.npy"
    answer = triage(run_report("Wrong result", module, CPU, inputs), "--corpus", "corpus")
    assert [attempt["class"] for attempt in answer["attempts"]] == ["pass"]
    assert "since it is no `2xi32`" in answer["text"]
    assert "since whittle does not have that file" in answer["text"]


def test_a_gpu_that_is_not_there(triage, only_releases):
    only_releases(NEW)
    cuda = "--iree-hal-target-backends=cuda"
    answer = triage(run_report("Wrong output", elementwise("arith.addf %a, %b"), cuda, ""))
    assert answer["status"] == "not-reproduced"
    runs = [(attempt["class"], attempt["ran"]) for attempt in answer["attempts"]]
    assert runs == [("no-device", False), ("pass", True)]
    conclusion = answer["text"].splitlines()[0]
    for words in ("not ruled out", "`cuda`, but **was not run there**", "run on CPU, and is right"):
        assert words in conclusion


@pytest.mark.parametrize("op, is_same", [("arith.addf %a, %0", True), ("arith.addf %b, %0", False)])
def test_two_modules_are_compared(triage, only_releases, op, is_same):
    only_releases(NEW)
    first, second = elementwise("arith.subf %a, %b"), elementwise("arith.negf %b", op)
    answer = triage(f"Why is it split?\n\n{fence(first)}\nbecomes\n{fence(second)}\n{CPU}")
    assert (answer["status"], answer["comparison"]["same"]) == ("compared", is_same)
    conclusion = answer["text"].splitlines()[0]
    assert conclusion.startswith(f"**The two modules {'' if is_same else 'do not '}compute")
    assert conclusion.count("compiles and runs correctly") == 2
