"""The quick tests of a suite under signals at many more moments, and with a real IREE."""

import contextlib
import json
import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests import faults, stock
from tests.commands import test_suite_faults as quick
from tests.suites import add_onnx_op, column

cases = quick.cases
test_a_run = quick.test_a_run_takes_a_signal_at_any_moment
test_a_merge = quick.test_a_merge_takes_a_signal_at_any_moment
test_a_report = quick.test_a_report_takes_a_signal_at_any_moment


@pytest.fixture
def signals():
    return quick.SIGNALS * 12


def test_killed_workers_and_their_children_give_no_failure(whittle, tmp_path):
    for i in range(12):
        add_onnx_op(tmp_path / f"ops/neg{i}", "Neg", [[i]], [-i])
    words = "suite", "run", "ops", "--iree", "3.14.0", "-j", "2", "--json"
    stock.programs("3.14.0")
    chance, kills = random.Random(0), 0
    with open("first.json", "w") as printed:
        process = subprocess.Popen([stock.WHITTLE, *words], stdout=printed)
    while process.poll() is None:
        time.sleep(chance.uniform(0, 0.2))
        for pid in faults.processes_in(tmp_path / "tmp"):
            with contextlib.suppress(OSError):
                if Path(f"/proc/{pid}/comm").read_text() != "whittle\n" and chance.random() < 0.2:
                    os.kill(pid, signal.SIGKILL)
                    kills += 1
    first = json.loads(Path("first.json").read_text())
    assert kills and set(column(first, "outcome").values()) <= {"passed", "unknown"}, first
    assert set(column(json.loads(whittle(*words, code=0).stdout), "outcome").values()) == {"passed"}
