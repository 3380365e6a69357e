"""Reports against real releases. tests/long has the rest of their forms."""

import functools
import re

import pytest

from tests import report_forms, stock
from tests.report_forms import Bug, assert_reproduces, fence, template

OLD, NEW = "20240828.999", "3.14.0"
CPU = "--iree-hal-target-backends=llvm-cpu"
ILLEGAL = "error: failed to legalize operation 'torch.operator' that was explicitly marked illegal"


def case_of(name):
    return stock.Case.load(stock.ROOT / "tests" / "cases" / f"{name}.mlir")


@functools.cache
def bug_of(name):
    return Bug.of(case_of(name))


@pytest.fixture
def gather(only_releases):
    bug = bug_of("onnx-gather-no-axis")
    only_releases(OLD)
    return bug


@pytest.mark.parametrize("form", [report_forms.unfenced, report_forms.python, report_forms.wrapped])
@pytest.mark.slow
def test_inline_form(triage, gather, form):
    answer = triage(form(gather))
    assert_reproduces(answer, case_of("onnx-gather-no-axis"))
    assert "likely duplicate of `minimized/onnx-gather-no-axis.mlir`" in answer["text"]


@pytest.mark.parametrize("form", [report_forms.attached_tar, report_forms.gists])
@pytest.mark.slow
def test_linked_form(triage, github, gather, form):
    assert_reproduces(triage(form(gather, github), "--fetch"), case_of("onnx-gather-no-axis"))


def test_whole_answer(triage, only_releases):
    case, bug = case_of("onnx-shape-rank0"), bug_of("onnx-shape-rank0")
    assert case.compile(NEW).returncode == 0
    only_releases(OLD, NEW)
    answer = triage(report_forms.fenced(bug))
    assert_reproduces(answer, case)
    assert (answer["fixed_in"], answer["exact_end"]) == (NEW, False)
    assert answer["targets"] == {"llvm-cpu": "same", "rocm": "same"}

    assert stock.run(answer["command"], shell=True).returncode == 1
    text = answer["text"]
    assert text.startswith(f"**Reproduced on IREE {OLD}, and fixed by {NEW}.**")
    assert re.findall("^### (.*)", text, re.M)[:3] == ["Reproducer", "Trigger", "Releases"]
    assert (answer["folder"] / "case.mlir").read_text() in text
    assert "| not tried | **fails** | not tried | compiles |" in text


def test_op_line_of_an_op_that_was_registered_later(triage, only_releases):
    only_releases(OLD, "2.9.0")
    line = (
        '%9 = torch.operator "torch.aten._safe_softmax"(%8#1, %int-1_3, %none) : '
        "(!torch.vtensor<[2],f32>, !torch.int, !torch.none) -> !torch.vtensor<[2],f32>"
    )
    answer = triage(f"Bug\n\n<stdin>:9:9: {ILLEGAL}\n    {line}\n         ^\n\n{CPU}")
    assert (answer["status"], answer["fixed_in"]) == ("reproduced", None)
    assert answer["registered_since"] == "2.9.0"
    assert "Importing the model again" in answer["text"]
    assert "`%int-1_3` is `-1`" in answer["text"]


def test_a_guess_does_not_make_a_bug(triage, only_releases):
    """An Expand whose shape is no constant fails to legalize, but the reporter's may have been."""
    only_releases(NEW)
    line = (
        '%2 = torch.operator "onnx.Expand"(%0, %1) : '
        "(!torch.vtensor<[1,4],f32>, !torch.vtensor<[2],si64>) -> !torch.vtensor<[3,4],f32>"
    )
    answer = triage(f"Bug\n\nm.mlir:9:9: {ILLEGAL}\n    {line}\n         ^\n\n{CPU}")
    assert answer["status"] == "not-reproduced"
    assert answer["attempts"][0]["class"] == "pass"
    assert "lines that define" in answer["text"]


def test_another_failure_is_not_the_reported_one(triage, gather):
    log = gather.log.replace("onnx.Gather", "onnx.Resize")
    answer = triage(template(gather, fence(gather.module), log=fence(log)))
    assert (answer["status"], answer["output"]) == ("not-reproduced", None)
    assert (
        f"It fails with `legalization: failed to legalize 'onnx.Gather'` on {OLD}" in answer["text"]
    )
    assert answer["known_bugs"] == ["onnx-resize-3d-dynamic"]


@pytest.mark.slow
def test_a_named_version_may_be_the_one_that_works(triage, only_releases):
    bug = bug_of("onnx-shape-rank0")
    only_releases(OLD, NEW)
    answer = triage(report_forms.fenced(bug).replace(OLD, NEW))
    assert (answer["status"], answer["iree"], answer["reported_version"]) == (
        "reproduced",
        OLD,
        None,
    )
    assert f"**not seen on {NEW}**" in answer["text"]


def test_a_crash_keeps_its_stack_in_the_sandbox(triage, check, only_releases):
    case, bug = case_of("onnx-unique-crash"), bug_of("onnx-unique-crash")
    only_releases(NEW)
    answer = triage(report_forms.fenced(bug))
    assert_reproduces(answer, case)
    assert answer["frames"] and answer["signature"] == check(case.path)["signature"]


def test_a_pipeline_of_torch_mlir_opt(triage, gather):
    pipeline = "builtin.module(func.func(convert-torch-onnx-to-torch))"
    command = f"torch-mlir-opt -pass-pipeline='{pipeline}' m.mlir"
    answer = triage(template(gather, fence(gather.module), fence(command)))
    assert (answer["status"], answer["program"]) == ("reproduced", "iree-opt")
    assert "in place of `torch-mlir-opt`" in answer["text"]


def test_a_module_cannot_name_a_file(triage, write, only_releases):
    only_releases(NEW)
    # The corpus is a folder that the sandbox can read.
    secret = write("corpus/secret", "the secret line\n")
    module = (
        f'func.func @f(%a: f32) -> i32 {{\n  return %a : f32 loc(#l)\n}}\n#l = loc("{secret}":1:1)'
    )
    error = "error: type of return operand 0 ('f32') doesn't match function result type ('i32')"
    answer = triage(f"Bug\n\n{error}\n{fence(module)}", "--corpus", "corpus")
    assert answer["text"].startswith("**The error is about the input")
    assert "secret" not in str(answer)


def test_a_local_build_comes_before_the_reported_version(triage, only_releases):
    bug = bug_of("onnx-gather-no-axis")
    compiler = stock.programs(NEW) / "iree-compile"
    only_releases(OLD)
    answer = triage(report_forms.fenced(bug), "--iree", compiler)
    assert [attempt["class"] for attempt in answer["attempts"]] == ["pass"]
    assert "It runs and is right on a local build." in answer["text"]
