"""Hangs, flaky failures, parallel runs, and runs that are cut short."""

import signal
import subprocess
from pathlib import Path

import pytest

from tests import stock
from tests.faults import wait_until
from tests.modules import NEWEST, UNLINKABLE, generic_chain

NEEDS = "grep -q '\"test.op7\"' m.mlir && grep -q '\"test.op31\"' m.mlir"


@pytest.fixture
def faulty_tool(write):
    """An opt tool that does `fault` when it gets --bad and a module with math.exp."""

    def make(fault):
        return write(
            "faulty-opt",
            f"""#!/bin/sh
case "$*" in *--bad*) grep -q math.exp "$1" || exit 0; {fault}; exit 0;; esac
exec {stock.programs(NEWEST)}/iree-opt "$@"
""",
        )

    return make


@pytest.mark.parametrize(
    "fault, options, wanted",
    [
        ("exec sleep 600", ["--timeout", "0.5"], "timeout"),
        ("exec sleep 600", ["--slower-than", "0.5"], "timeout"),
        (
            "exec python3 -c 'import time; a = b\"x\" * 2**28; time.sleep(600)'",
            ["--memory", "100"],
            "out-of-memory",
        ),
    ],
    ids=["hang", "slow", "memory"],
)
@pytest.mark.slow
def test_limits(reduce, write, faulty_tool, fault, options, wanted):
    path = write("m.mlir", UNLINKABLE)
    result = reduce(path, "--tool", faulty_tool(fault), *options, "--passes", "ops", "--", "--bad")
    assert result["class"] == wanted
    assert stock.compute_ops(result["case"].path, NEWEST) == ["math.exp"]
    assert wanted != "timeout" or result["case"].header["timeout"] == "0.5"


def test_flaky_failure_is_noticed(reduce, write, tmp_path):
    # It shows on every second run of a module that has it.
    script = write(
        "t.sh",
        f"#!/bin/sh\n{NEEDS} || exit 1\necho >> {tmp_path}/runs\ntest $(($(wc -l < "
        f"{tmp_path}/runs) % 2)) = 1\n",
    )
    result = reduce(write("m.mlir", generic_chain(40)), "--test", script, "-j1")
    assert result["flaky"] and result["ops_after"] == 2


def test_steady_failure_does_not_turn_flaky(reduce, write, tmp_path):
    script = write(
        "t.sh",
        f"""#!/bin/sh
grep -q '"test.op7"' m.mlir || exit 1
grep -q '"test.op31"' m.mlir && exit 0
echo >> {tmp_path}/runs
test $(($(wc -l < {tmp_path}/runs) % 4)) != 0
""",
    )
    result = reduce(write("m.mlir", generic_chain(40)), "--test", script, "-j1")
    assert not result["flaky"] and result["ops_after"] == 2


def test_result_does_not_depend_on_jobs(reduce, write):
    # Many results would do, and the tests end in a scrambled order.
    script = write(
        "t.sh", "#!/bin/sh\nsleep 0.0$(($$ % 5))\ntest $(grep -c 'test.op.*[37]\"' m.mlir) -ge 3\n"
    )
    path = write("m.mlir", generic_chain(60))
    bodies = {reduce(path, "--test", script, "-j", jobs)["case"].body for jobs in (1, 2, 7)}
    assert len(bodies) == 1 and bodies.pop().count("test.op") == 3


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


@pytest.fixture
def stalling_script(write, tmp_path):
    """Logs each run. While the file `stall` exists, it stalls from the twelfth on."""
    write("stall", "")
    return write(
        "t.sh",
        f"""#!/bin/sh
if test -e {tmp_path}/stall && test $(cat {tmp_path}/runs | wc -l) -ge 12; then
  sleep 600 & echo $! > {tmp_path}/pid.tmp; mv {tmp_path}/pid.tmp {tmp_path}/pid; wait
fi
echo >> {tmp_path}/runs
{NEEDS}
""",
    )


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_resumes_without_repeating(reduce, write, tmp_path, stalling_script, stop):
    words = [write("m.mlir", generic_chain(200)), "--test", stalling_script, "-j1"]
    process = subprocess.Popen([stock.WHITTLE, "reduce", "-o", "out.mlir", *words])
    wait_until((tmp_path / "pid").exists)
    process.send_signal(stop)
    assert process.wait() == -stop
    wait_until(lambda: not is_running((tmp_path / "pid").read_text().strip()))
    wait_until(lambda: not list((tmp_path / "tmp").iterdir()))
    assert 2 < (tmp_path / "out.mlir").read_text().count("test.op") < 200

    (tmp_path / "stall").unlink()
    resumed = reduce(*words)
    runs_in_two_parts = len((tmp_path / "runs").read_text())
    (tmp_path / "runs").unlink()
    whole = reduce(*words, output="whole.mlir")
    assert "resuming" in resumed["notes"] and not whole["notes"]
    assert resumed["case"].body == whole["case"].body
    assert runs_in_two_parts == len((tmp_path / "runs").read_text())


def test_time_limit_gives_the_best_so_far(reduce, write):
    script = write(
        "t.sh",
        '#!/bin/sh\ntest $(grep -c test.op m.mlir) -lt 20 -a -n "$(grep test.op '
        f'm.mlir)" && sleep 600\n{NEEDS}\n',
    )
    result = reduce(write("m.mlir", generic_chain(200)), "--test", script, "--time-limit", "2")
    assert result["ending"] == "time-limit" and 20 <= result["ops_after"] < 200
