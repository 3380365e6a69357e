"""The reports of ../shared, and its cases rewritten as reports."""

import json
import sys

import pytest

from tests import report_forms, stock
from tests.report_forms import Bug, assert_reproduces, fence, template

REPORTS = stock.SHARED / "reports"
pytestmark = pytest.mark.skipif(not REPORTS.exists(), reason="there is no ../shared/reports")
FAULTS = stock.SHARED / "faults" / "reports"
WANTED = json.loads((FAULTS / "want.json").read_text()) if FAULTS.exists() else {}
FORMS = report_forms.INLINE + report_forms.LINKED
CASES = sorted(path.stem for path in (stock.SHARED / "cases" / "compile").glob("*.mlir"))


def case_of(name):
    return stock.Case.load(stock.SHARED / "cases" / "compile" / f"{name}.mlir")


def edges(answer):
    return [answer[key] for key in ("last_good", "first_bad", "last_bad", "fixed_in")]


def test_safe_softmax(triage):
    answer = triage(REPORTS / "safe-softmax.txt")
    assert (answer["status"], answer["class"], answer["fixed_in"]) == (
        "reproduced",
        "legalization",
        None,
    )
    assert "compiles from 20241104.1068" in answer["text"]


@pytest.mark.parametrize(
    "name, kind, on_cpu",
    [("scheduler-argmax", "materialization", "same"), ("dynamic-alloca", "alloca", "pass")],
)
def test_regression_of_one_release(triage, name, kind, on_cpu):
    answer = triage(REPORTS / f"{name}.txt")
    assert (answer["status"], answer["class"]) == ("reproduced", kind)
    assert edges(answer) == ["2.9.0", "3.0.0", "3.0.0", "3.1.0"]
    assert answer["targets"] == {"rocm": "same", "llvm-cpu": on_cpu}


def test_bmm_ukernel(triage):
    answer = triage(REPORTS / "bmm-ukernel.txt")
    assert answer["status"] == "not-reproduced"
    for words in ("20240828.999", "20241104.1068", "minimized/bmm-ukernel.mlir"):
        assert words in answer["text"]


def test_attention_decomposed(triage):
    answer = triage(REPORTS / "attention-decomposed.txt")
    assert (answer["status"], answer["comparison"]["same"]) == ("compared", True)
    decomposed, fused = (each["attempts"][0] for each in answer["comparison"]["modules"])
    assert (decomposed["class"], decomposed["ran"], fused["class"]) == (
        "pass",
        True,
        "legalization",
    )
    conclusion = answer["text"].splitlines()[0]
    assert conclusion.startswith("**The two modules compute the same.**")
    assert "decomposed one compiles and runs correctly" in conclusion
    assert "fused one does not legalize" in conclusion


@pytest.mark.parametrize("name", WANTED)
def test_a_report_that_was_once_answered_wrongly(triage, name):
    wanted = WANTED[name]
    answer = triage(FAULTS / f"{name}.md", *wanted["args"])
    assert {key: answer[key] for key in wanted["want"]} == wanted["want"]
    assert not [words for words in wanted.get("comment_lacks", []) if words in answer["text"]]
    for key, words in wanted.get("want_contains", {}).items():
        assert words in answer[key]
    for key, words in wanted.get("want_not_contains", {}).items():
        assert words not in (answer[key] or "")
    for key, value in wanted.get("no_attempt_has", {}).items():
        assert value not in [attempt[key] for attempt in answer["attempts"]]


@pytest.mark.skipif(not stock.HAS_SANDBOX, reason="bubblewrap does not work")
def test_an_onnx_model_is_imported_in_the_sandbox(github, monkeypatch, tmp_path):
    """Python is behind a launcher, as with pyenv, which reads files outside its own folder."""
    shims = tmp_path / "shims"
    shims.mkdir()
    (tmp_path / "versions").write_text(sys.executable)
    for name in "python3", f"python3.{sys.version_info.minor}":
        (shims / name).write_text(f'#!/bin/sh\nexec "$(cat {tmp_path}/versions)" "$@"\n')
        (shims / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(shims), prepend=":")
    model = (stock.SHARED / "faults" / "models" / "segmenter.onnx").read_bytes()
    url = github.serve("/files/1/m.zip", report_forms.zip_of({"m.onnx": model}))
    report = f"{url}\n\nerror: failed to legalize operation 'torch.operator'"
    answer = report_forms.first_answer(report, "--fetch", "--iree", "3.14.0")
    assert (answer["status"], answer["sandboxed"]) == ("reproduced", True)
    assert "Took the IR from the file `m.onnx.mlir`." in answer["repairs"]


# One case takes every form, and the others take them in turn.
@pytest.mark.parametrize(
    "name, form",
    [("onnx-gather-no-axis", form) for form in FORMS]
    + [(name, FORMS[i % len(FORMS)]) for i, name in enumerate(CASES) if "hang" not in name],
)
def test_case_as_a_report(triage, github, only_releases, name, form):
    case = case_of(name)
    bug = Bug.of(case)
    only_releases(case.release)
    report = form(bug, github) if form in report_forms.LINKED else form(bug)
    assert_reproduces(triage(report, "--fetch", "--time-limit", 40), case)


@pytest.mark.parametrize(
    "name",
    [
        "aten-outer-mixed-types",
        "onnx-gather-no-axis",
        "onnx-shape-rank0",
        "stablehlo-iota-f16-vmvx",
        "stablehlo-ifft-2d-length-six",
    ],
)
def test_op_line(triage, only_releases, name):
    case = case_of(name)
    bug = Bug.of(case)
    only_releases(*{case.release, "3.14.0"})
    assert_reproduces(triage(report_forms.op_line(bug)), case)


def test_dumped_dispatch(triage, only_releases, tmp_path):
    case = case_of("bmm-ukernel")
    stock.run(*case.command(), "--iree-hal-dump-executable-sources-to=dump")
    compiler = case.command()[0]
    mode = ["--compile-mode=hal-executable", *case.flags, "-o", "out"]
    dispatch = next(
        path
        for path in (tmp_path / "dump").iterdir()
        if stock.run(compiler, path, *mode).returncode
    )
    bug = Bug.of(case)
    only_releases(case.release)
    answer = triage(template(bug, fence(dispatch.read_text())), "--time-limit", 30)
    assert (answer["status"], answer["class"]) == ("reproduced", "alloca")
    assert "--compile-mode=hal-executable" in answer["attempts"][0]["flags"]


def test_attached_bytecode(triage, github, only_releases, tmp_path):
    case = case_of("onnx-gather-no-axis")
    stock.run(*stock.opt_command(case.release), case.path, "--emit-bytecode", "-o", "m.mlirbc")
    bug = Bug.of(case)
    only_releases(case.release)
    url = github.serve("/m.mlirbc", (tmp_path / "m.mlirbc").read_bytes())
    assert_reproduces(triage(template(bug, url), "--fetch"), case)


def test_hang(triage, only_releases):
    # This takes over a minute. The Vulkan hang ends within triage's 20 s on a fast machine.
    case = case_of("stablehlo-gather-index-chain-hang")
    bug = Bug(case.body, case.flags, "", case.release)
    only_releases(case.release)
    answer = triage(template(bug, fence(bug.module), log="It never finishes."), "--time-limit", 60)
    assert (answer["status"], answer["class"]) == ("reproduced", "timeout")


def test_whole_model(triage, github, only_releases):
    case = stock.Case.load(stock.SHARED / "models" / "sdxl-vae-safe-softmax.mlir")
    bug = Bug.of(case)
    only_releases(case.release, "3.14.0")
    answer = triage(report_forms.attached_zip(bug, github), "--fetch")
    assert_reproduces(answer, case)
    assert (answer["bisected"], answer["ops_after"]) == ("case", 1)
    assert answer["registered_op"] == "torch.aten._safe_softmax"
