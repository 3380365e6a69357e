"""The quick tests' sweeps at every spawn and every write, and one of a suite on a real IREE."""

import json
from pathlib import Path

import pytest

from tests import faults
from tests.commands import conftest, test_faults, test_suite_faults
from tests.suites import add_onnx_op, column

fixed_releases = conftest.fixed_releases
world = test_faults.world
cases = test_suite_faults.cases
test_a_command = test_faults.test_a_strike_at_any_moment
test_a_reduction_on_iree = test_faults.test_a_killed_worker_or_compiler
test_a_run = test_suite_faults.test_a_run_takes_a_strike_at_any_moment
test_a_merge = test_suite_faults.test_a_merge_takes_a_strike_at_any_moment
test_a_report = test_suite_faults.test_a_report_takes_a_strike_at_any_moment


@pytest.fixture
def strikes():
    return None


def test_a_killed_process_gives_a_suite_no_failure(whittle, tmp_path):
    for i in range(2):
        add_onnx_op(tmp_path / f"ops/neg{i}", "Neg", [[i]], [-i])
    words = "suite", "run", "ops", "--iree", "3.14.0", "-j", "1", "--json"
    for _, result in faults.sweep("spawn", ["kill"], None, *words):
        first = json.loads(result.stdout)
        assert "error" in first or set(column(first, "outcome").values()) <= {"passed", "unknown"}
        second = json.loads(whittle(*words, code=0).stdout)
        assert set(column(second, "outcome").values()) == {"passed"}
        Path("whittle.db").unlink()
