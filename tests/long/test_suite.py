"""Suites with what the quick tests lack: a real Slurm, real importers, and ../shared."""

import getpass
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests import stock
from tests.faults import wait_until
from tests.suites import add_onnx_op, column, query

FRAMEWORKS = Path(os.environ.get("FRAMEWORKS", "/nonexistent"))
RELEASES = ["3.1.0", "3.11.0", "3.14.0"]
SLURM_CONF = """
ClusterName=test
SlurmctldHost={host}({address})
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.sock
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
MpiDefault=none
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/ctld.pid
SlurmdPidFile={folder}/d.pid
SlurmdParameters=config_overrides
NodeName={host} NodeAddr={address} CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
"""
MAKE_MODEL = """
import sys
from onnx import TensorProto, helper, save
x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [4]) for name in "xy")
graph = helper.make_graph([helper.make_node("Relu", ["x"], ["y"])], "f", [x], [y])
save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), sys.argv[1])
"""


def free_ports(count):
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [each.getsockname()[1] for each in sockets]


@pytest.fixture
def slurm(monkeypatch):
    """A cluster of one node, on loopback."""
    monkeypatch.setenv("PATH", os.environ["PATH"] + ":/usr/sbin")
    if not all(shutil.which(name) for name in ("munged", "slurmctld", "slurmd", "sbatch")):
        pytest.skip("Slurm is not installed; 'ci/full slurm' does that")
    host = socket.gethostname().partition(".")[0]
    address = socket.gethostbyname(socket.gethostname())
    if not address.startswith("127."):
        pytest.skip("Slurm listens where the host's name points, and that is not loopback")
    with ExitStack() as stack:
        # A socket's path must be short.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))

        def start(*words):
            process = subprocess.Popen(words)
            stack.callback(process.wait)
            stack.callback(process.terminate)

        (folder / "munge.key").write_bytes(secrets.token_bytes(128))
        for name in ("state", "spool"):
            (folder / name).mkdir()
        conf = SLURM_CONF.format(
            host=host, address=address, folder=folder, user=getpass.getuser(), ports=free_ports(2)
        )
        (folder / "slurm.conf").write_text(conf)
        monkeypatch.setenv("SLURM_CONF", str(folder / "slurm.conf"))
        start(
            "munged",
            "--foreground",
            "--force",
            f"--socket={folder}/munge.sock",
            *(f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed", "log")),
        )
        wait_until((folder / "munge.sock").exists)
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", host)
        wait_until(lambda: stock.run("sinfo", "-h", "-o", "%t").stdout.strip() == "idle")
        yield


@pytest.fixture
def onnx_ops(tmp_path):
    """Unpacks the cases whose names have any of the given words."""
    archive = stock.SHARED / "suites" / "onnx-ops.tar.xz"
    if not archive.exists():
        pytest.skip("there is no ../shared")

    def call(*words):
        with tarfile.open(archive) as tar:
            chosen = [each for each in tar if any(word in each.name for word in words)]
            tar.extractall(tmp_path, chosen, filter="data")
        return tmp_path / "onnx-ops"

    return call


def run(whittle, *words, code=1):
    return json.loads(whittle("suite", "run", "--json", *words, code=code).stdout)


def test_slurm_gives_the_same_verdicts(whittle, slurm, tmp_path):
    add_onnx_op(tmp_path / "ops/add", "Add", [[1, 2], [10, 20]], [11, 22])
    add_onnx_op(tmp_path / "ops/wrong", "Neg", [[1, 2]], [1, 2])
    add_onnx_op(tmp_path / "ops/lacking", "NoSuchOp", [[1]], [1])
    words = ("ops", "--iree", "3.14.0")
    local = run(whittle, *words, "--db", "local.db")
    remote = run(whittle, *words, "--slurm", "--shards", "2")
    assert column(local, "class") == {"add": "pass", "lacking": "legalization", "wrong": "mismatch"}
    assert column(remote, "cause") == column(local, "cause")


def test_a_shard_that_slurm_cancels_is_run_again(suite, slurm, tmp_path):
    suite.add("a")
    suite.add("b", f"mkdir {tmp_path}/once || exit 0; scancel $SLURM_JOB_ID; exec sleep 60")
    result = suite.whittle(*suite.words, "--slurm", "--json", code=0)
    assert result.stderr.count("submitted") == 2
    assert column(json.loads(result.stdout), "class") == {"a": "pass", "b": "pass"}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_slurm_run_that_is_killed_resumes(suite, local_index, slurm, tmp_path, how):
    suite.publish()
    suite.add("a")
    suite.add("b", f"mkdir {tmp_path}/once || exit 0; exec sleep 600")
    words = ("--slurm", "--shards", "1")
    process = suite.start(*words)
    wait_until((tmp_path / "once").exists)
    [shard] = tmp_path.glob("whittle.db.*/1.db")
    wait_until(lambda: query(shard, "SELECT count(*) FROM results") == [(1,)])
    process.send_signal(how)
    process.wait()
    if how == signal.SIGINT:
        wait_until(lambda: not stock.run("squeue", "-h").stdout)
    suite.compiled()
    assert column(suite.run(*words, code=0), "class") == {"a": "pass", "b": "pass"}
    assert suite.compiled() == ["b"]


@pytest.mark.parametrize("release", RELEASES)
def test_a_nan_is_a_mismatch(whittle, tmp_path, release):
    add_onnx_op(tmp_path / "ops/nan", "Sqrt", [[4, -1]], [2, 1])
    assert column(run(whittle, "ops", "--iree", release), "class") == {"nan": "mismatch"}


@pytest.mark.parametrize("release", RELEASES)
def test_the_release_imports_a_model(whittle, tmp_path, release):
    if not FRAMEWORKS.exists():
        pytest.skip("'ci/full suite' installs the Python that writes the model")
    (tmp_path / "models").mkdir()
    subprocess.run([FRAMEWORKS / "bin/python", "-c", MAKE_MODEL, "models/relu.onnx"], check=True)
    (tmp_path / "models/cut.onnx").write_bytes((tmp_path / "models/relu.onnx").read_bytes()[:-9])
    result = run(whittle, "models", "--iree", release, "--run")
    assert column(result, "outcome") == {"cut.onnx": "failed", "relu.onnx": "passed"}
    assert column(result, "stage")["cut.onnx"] == "import"


def test_one_bug_is_one_cause(whittle, onnx_ops):
    """The reductions all fail on axes that are not constant. The others are bugs of their own."""
    reductions = [f"test_reduce_{op}_do_not_keepdims_example" for op in ("l1", "sum")]
    others = ["test_cumsum_2d_negative_axis", "test_resize_upsample_sizes_nearest_not_smaller"]
    folder = onnx_ops(*(f"/{name}/" for name in reductions + others))
    result = run(whittle, folder, "--iree", "3.14.0")
    assert [cause["cases"] for cause in result["runs"][0]["causes"]] == [2, 1, 1]
