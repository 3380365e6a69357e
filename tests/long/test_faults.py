"""The real compiler on a temporary folder that has more and more room, and a busy machine."""

import json
import os
import subprocess

import pytest

from tests import faults
from tests.modules import CPU, GOOD, NEWEST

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


def test_a_busy_machine_is_no_hang(check, write):
    """On a core that it shares with busier programs, a little work outlasts the limit."""
    work = "until test $(cut -d' ' -f14 /proc/$$/stat) -ge 3; do i=0; "
    work += "while test $((i += 1)) -lt 3000; do :; done; done"
    compiler = write("iree-compile", f'#!/bin/sh\ngrep -qs math.exp -- "$1" || exit 0\n{work}\n')
    core = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    slowed = write("slowed", f'#!/bin/sh\nexec {" ".join(core)} nice -n 19 {compiler} "$@"\n')
    hog = [*core, "sh", "-c", "while :; do :; done"]
    hogs = [subprocess.Popen(hog, start_new_session=True) for _ in range(8)]
    try:
        verdict = check(write("m.mlir", GOOD), "--iree", slowed, "--timeout=0.2", code=None)
    finally:
        for process in hogs:
            process.kill()
            process.wait()
    assert verdict["class"] == "pass" or "stalled" in verdict["message"]
