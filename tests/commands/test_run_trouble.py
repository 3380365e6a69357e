"""What goes wrong in a run through no fault of IREE's: chance, a signal, or a full disk."""

import json

import pytest

from tests import modules, planted
from tests.modules import NEWEST

TENSOR = "!torch.vtensor<[4],f32>"
COPY = "func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> { return %x : tensor<4xf32> }"


# The attribute stops the evaluator, as any op that it lacks would.
@pytest.mark.parametrize(
    ("flag", "attribute", "kind"),
    [("true", "", "inconclusive"), ("false", "", "mismatch"), ("false", "{novel}", "mismatch")],
)
def test_dropout_is_random_only_in_training(check, write, flag, attribute, kind):
    text = f"""func.func @main(%x: {TENSOR}) -> {TENSOR} {{
      %p = torch.constant.float 0.5
      %train = torch.constant.bool {flag}
      %y = torch.aten.dropout %x, %p, %train {attribute}
        : {TENSOR}, !torch.float, !torch.bool -> {TENSOR}
      return %y : {TENSOR}
    }}"""
    words = ["--input=4xf32=1", "--expected=4xf32=7", "--strict", "--iree", NEWEST]
    verdict = check(write("m.mlir", text), *words, code=None)
    assert verdict["class"] == kind, verdict["message"]


@pytest.mark.parametrize("ending", ["kill -KILL $$", "kill -HUP $$", "kill -XCPU $$", "exit 137"])
def test_a_killed_runtime_is_no_failure(check, write, tmp_path, ending):
    killed = planted.toolchain(tmp_path / "killed", runtime=ending)
    verdict = check(write("m.mlir", COPY), "--run", "--iree", killed, code=125)
    assert "something else ended it" in verdict["message"]


ONLY_ONCE = 'mkdir "{0}/ran" || kill -KILL $$\n"$REAL" "$@"'


def test_a_set_of_inputs_that_was_killed_is_no_pass(check, write, tmp_path):
    killed = planted.toolchain(tmp_path / "killed", runtime=ONLY_ONCE.format(tmp_path))
    verdict = check(write("m.mlir", COPY), "--run", "--iree", killed, code=125)
    assert (verdict["class"], verdict["input_sets"]) == ("rejected", 1)


def test_a_killed_cut_moves_no_blame(check, write, tmp_path):
    edit = 'def edit(text): return text.replace("math.absf", "arith.negf")'
    faulty = planted.toolchain(tmp_path / "faulty", edit, ONLY_ONCE.format(tmp_path))
    words = [write("m.mlir", modules.GOOD), "--input=4x8xf32=1", "--iree", faulty]
    assert "something else ended it" in check(*words, code=2)["error"]


# With no room for its results, the runtime has none to say so in either.
@pytest.mark.parametrize("ending", ["", "; exit 0"], ids=["fails", "succeeds"])
def test_a_disk_that_fills_during_the_run(disks, write, tmp_path, ending):
    runtime = f'cat /dev/zero > ballast 2>/dev/null; "$REAL" "$@"{ending}'
    greedy = planted.toolchain(tmp_path / "greedy", runtime=runtime)
    disks.small("tmp", 32 << 20)
    result = disks.whittle(
        "check", write("m.mlir", COPY), "--run", "--json", "--iree", greedy, code=2
    )
    assert "No space left" in json.loads(result.stdout)["error"]
    assert disks.files("tmp") == []
