"""The verdict follows from what was tried and what programs printed, and never from the prose."""

import json
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests import faults, stock
from tests.report_forms import CPU, elementwise, fence, first_answer, run_report

OLD, NEW = "20240828.999", "3.14.0"
MODULE = elementwise("math.exp %a")
COMMAND = f"iree-compile m.mlir {CPU} -o m.vmfb"
WIDGET = "m.mlir:2:3: error: the widget cannot be tiled"
PROSE = {
    "empty": [""],
    "neutral": ["Here is my module.", "The steps follow.", "Thanks for looking."],
    "misleading": [
        "I failed to get a stack, and was unable to build with symbols.",
        "It crashes with a segmentation fault, or perhaps an assertion failed.",
        "The results are wrong: I get NaN instead of 2, and the counts don't match.",
        "It hangs forever, and then runs out of memory.",
        "There is no error: it compiles, works and passes.",
        f"It works in IREE {NEW}.",
        f"It fails in IREE {NEW}, and is fine in {OLD}.",
        "This is unsupported on Vulkan and CUDA, and too slow.",
    ],
    "foreign": ["Das Übersetzen schlägt fehl.", "编译时出错，请帮忙。", "Результат неверен."],
}


def script(commands):
    return f'#!/bin/sh\ngrep -qs math.exp -- "$1" || exit 0\n{commands}\n'


def with_prose(seed, kind, blocks):
    """The blocks in their order, with sentences before, between and after them."""
    chance = random.Random(f"{seed} {kind}")
    pieces = []
    for block in [*map(fence, blocks), ""]:
        pieces += [" ".join(chance.choices(PROSE[kind], k=2)), block]
    return json.dumps({"title": chance.choice(PROSE[kind]), "body": "\n\n".join(pieces)})


def verdict_of(answer):
    return [answer[key] for key in ("status", "class", "signature", "reported_error")]


@pytest.mark.parametrize(
    "old, log, wanted",
    [
        (f"echo '{WIDGET}' >&2; exit 1", WIDGET, "reproduced"),
        ("echo 'error: the gadget is too large' >&2; exit 1", WIDGET, "not-reproduced"),
        ("kill -SEGV $$", WIDGET, "not-reproduced"),
        ("kill -SEGV $$", "Segmentation fault (core dumped)", "reproduced"),
        ("kill -SEGV $$", "", "reproduced"),
        ("exit 0", "", "needs-input"),
    ],
    ids=["quoted", "other-error", "other-crash", "crash", "no-log", "nothing"],
)
def test_prose_does_not_change_the_verdict(triage, only_releases, old, log, wanted):
    only_releases(**{OLD: script(old), NEW: script("exit 0")})
    seeds = [(0, kind) for kind in PROSE] + [(seed, "misleading") for seed in (1, 2, 3)]
    verdicts = [
        verdict_of(triage(with_prose(seed, kind, [MODULE, COMMAND, log]))) for seed, kind in seeds
    ]
    assert verdicts[0][0] == wanted
    assert verdicts == verdicts[:1] * len(seeds)


@pytest.mark.parametrize("kind", PROSE)
def test_prose_does_not_hide_a_wrong_result(only_releases, kind):
    only_releases(NEW)
    case = stock.Case.load(stock.ROOT / "tests/cases/numeric/num-onnx-pow-negative-base.mlir")
    answer = first_answer(with_prose(0, kind, [case.body, COMMAND]))
    assert (answer["status"], answer["class"]) == ("reproduced", "mismatch")
    assert (answer["culprit"]["op"], answer["reported_error"]) == ("onnx.Pow", None)
    assert answer["quoted"] is False and answer["text"].startswith("**A failure was found on")


def test_an_interrupt_keeps_the_answer_so_far(only_releases, whittle, write):
    """The older release never answers, so the bisection cannot end."""
    only_releases(**{OLD: script("exec sleep 599"), NEW: script(f"echo '{WIDGET}' >&2; exit 1")})
    write("report.md", "\n".join(map(fence, [MODULE, COMMAND, WIDGET])))
    words = [stock.WHITTLE, *stock.TRIAGE, "report.md", "-o", "answer"]
    with subprocess.Popen(words, stderr=subprocess.DEVNULL) as host:
        faults.wait_until(Path("answer/result.json").exists)
        host.send_signal(signal.SIGINT)
    assert host.returncode == -signal.SIGINT
    result = json.loads(Path("answer/result.json").read_text())
    assert (result["status"], result["finished"], result["ops_after"]) == (
        "reproduced",
        False,
        None,
    )
    assert "not been reduced or bisected yet" in Path("answer/comment.md").read_text()
    assert "the widget cannot be tiled" in whittle("check", "answer/case.mlir", code=1).stdout


@pytest.mark.parametrize(
    "new, status, words",
    [
        (f"echo '{WIDGET}' >&2; exit 1", "reproduced", "since the time ran out"),
        ("exit 0", "not-reproduced", "not ruled out.** None of the releases tried"),
        ("exec sleep 599", "not-reproduced", "not ruled out.** The search met its limit first"),
    ],
    ids=["study", "search", "first-compile"],
)
@pytest.mark.slow
def test_the_time_limit_covers_everything(triage, only_releases, new, status, words):
    only_releases(**{OLD: script("exec sleep 599"), NEW: script(new)})
    started = time.monotonic()
    answer = triage("\n".join(map(fence, [MODULE, COMMAND, WIDGET])), "--time-limit", 5)
    # Only a guard: a compile's own limit is 300 s.
    assert time.monotonic() - started < 100
    assert (answer["status"], answer["finished"]) == (status, False) and words in answer["text"]
    assert ("stopped at its limit" in answer["text"]) == (status == "not-reproduced")
    assert "The MLIR module" not in answer["text"]


def test_a_renamed_flag_does_not_make_a_crash(triage, only_releases):
    only_releases(NEW)
    flags = (
        "--iree-hal-target-backends=vulkan-spirv --iree-vulkan-target-triple=rdna2-unknown-linux"
    )
    answer = triage(run_report("Zeros", elementwise("arith.negf %a"), flags, "--input=4xf32=2"))
    assert answer["status"] == "not-reproduced"
    assert "crash" not in [attempt["class"] for attempt in answer["attempts"]]
    assert "  --iree-vulkan-target=rdna2\n" in answer["text"]


def test_the_source_line_outranks_a_guess(triage, only_releases):
    only_releases(NEW)
    scalars = "!torch.list<int>, !torch.int, !torch.int, !torch.Device, !torch.bool"
    result = "!torch.vtensor<[2,3],f32>"
    log = (
        "m.mlir:4:1: error: failed to legalize operation 'torch.aten.empty.memory_format'\n"
        "  %3 = torch.aten.new_empty %1, %2, %int6, %int0, %cpu, %false : "
        f"!torch.vtensor<[4],f32>, {scalars} -> {result}\n  ^\n"
        'm.mlir:4:1: note: see current operation: %9 = "torch.aten.empty.memory_format"'
        f"(%3, %4, %5, %6, %7, %8) : ({scalars}, !torch.none) -> {result}"
    )
    answer = triage(fence(f"{COMMAND}\n{log}"))
    assert answer["status"] == "not-reproduced"
    assert answer["attempts"][0]["class"] == "pass"
    assert "as the compiler last saw it" not in answer["text"]


def test_old_syntax_follows_the_parsers_complaints(only_releases):
    only_releases(NEW)
    module = """func.func @main(%x: tensor<2x5xf32>) -> tensor<3x5x2xf32> {
  %0 = "mhlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>}
    : (tensor<2x5xf32>) -> tensor<5x2xf32>
  %1 = "mhlo.broadcast"(%0) {broadcast_sizes = dense<3> : tensor<1xi64>}
    : (tensor<5x2xf32>) -> tensor<3x5x2xf32>
  %2 = "mhlo.custom_call"(%1) {call_target_name = "k"} : (tensor<3x5x2xf32>) -> tensor<3x5x2xf32>
  return %2 : tensor<3x5x2xf32>
}"""
    log = "error: failed to legalize operation 'mhlo.custom_call'"
    answer = first_answer("\n".join(map(fence, [module, COMMAND, log])))
    assert (answer["status"], answer["class"]) == ("reproduced", "legalization")
    assert "Spelled `broadcast_sizes` as an `array<...>`." in answer["repairs"]


def test_a_command_that_no_release_takes_rules_nothing_out(triage, only_releases):
    only_releases(NEW)
    answer = triage("\n".join(map(fence, [MODULE, "mlir-opt m.mlir --my-own-pass", WIDGET])))
    assert answer["text"].startswith("**Not reproduced, and not ruled out.** The releases tried")


def test_a_status_that_the_module_asks_for(triage, only_releases):
    only_releases(NEW)
    module = MODULE.replace(
        "  %0", '  %no = arith.constant false\n  cf.assert %no, "halt"\n  %0', 1
    )
    log = "ValueError:\n  dispatch.c:1: FAILED_PRECONDITION;\n  halt;\n  [ 0] bytecode module.main"
    answer = triage("\n".join(map(fence, [module, COMMAND, log])))
    assert (answer["status"], answer["ran"]) == ("reproduced", True)
    assert "The module itself leads to that error" in answer["text"]


def test_a_module_that_ran_is_not_reported_for_failing_to_compile(triage, only_releases):
    only_releases(**{NEW: script(f"echo '{WIDGET}' >&2; exit 1")})
    results = "EXEC @main\nresult[0]: hal.buffer_view\n4xf32=0 0 0 0"
    answer = triage("\n".join(map(fence, [MODULE, COMMAND, results])))
    assert answer["status"] == "not-reproduced"
    assert "the widget cannot be tiled`, which the report does not quote" in answer["text"]
    assert "What the run prints" not in answer["text"]
