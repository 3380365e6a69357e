"""Generated programs against the frameworks, and campaigns that meet faults and real bugs."""

import json
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest

from tests import faults, stock
from tests.commands.test_fuzz import MODEL
from tests.long.test_suite import FRAMEWORKS
from tests.modules import NEWEST
from tests.suites import query

PYTHON = FRAMEWORKS / "bin/python"


def words_of(*more, iree=NEWEST):
    Path("none").mkdir(exist_ok=True)
    return [str(word) for word in ("fuzz", "--json", "--iree", iree, "--corpus", "none", *more)]


@pytest.fixture
def fuzz(whittle):
    def call(*words, code=1, iree=NEWEST):
        return json.loads(whittle(*words_of(*words, iree=iree), code=code).stdout)

    return call


def causes(result):
    return {finding["cause"]: finding["count"] for finding in result["findings"]}


@pytest.mark.skipif(not PYTHON.exists(), reason="'ci/full frameworks' installs them")
@pytest.mark.parametrize("source", ["torch", "onnx"])
def test_the_framework_accepts_the_programs_and_agrees(fuzz, tmp_path, monkeypatch, source):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    fuzz("--generate", 1400, "--from", source, "--seed", 3, "-o", "out", code=0)
    asked = stock.run(PYTHON, "-m", "tests.generated", tmp_path / "out", cwd=stock.ROOT)
    assert asked.returncode == 0, asked.stderr
    rows = [json.loads(line) for line in asked.stdout.splitlines()]
    assert not [row for row in rows if row["why"]]
    assert Counter(row["outcome"] for row in rows)["agrees"] >= 1000


def test_a_killed_campaign_ends_as_a_whole_one_does(fuzz):
    words = "--from", "tosa,stablehlo", "--target", "cpu", "--seed", 1, "--batches", 2
    whole = fuzz(*words, "-o", "whole", "-j2")
    killed = subprocess.Popen([stock.WHITTLE, *words_of(*words, "-o", "killed", "-j1")])
    faults.wait_until(lambda: list(Path("killed").rglob("reproducer.mlir")))
    killed.send_signal(signal.SIGKILL)
    killed.wait()
    assert causes(fuzz(*words, "-o", "killed", "-j1")) == causes(whole)


@pytest.mark.parametrize(
    "fault, expected",
    [
        ("exec sleep 600", "timeout"),
        ("kill -SEGV $$", "crash"),
        ("exec python3 -c 'import time; x = bytes([1]) * 2**30; time.sleep(600)'", "out-of-memory"),
    ],
)
def test_a_compiler_that_goes_astray_costs_one_program(fuzz, write, fault, expected):
    """The stand-in has its fault on the third program of the batch, whatever that is."""
    programs = stock.programs(NEWEST)
    compiler = write(
        "planted/iree-compile",
        f'#!/bin/sh\ngrep -qs @main2 -- "$1" && {fault}\nexec {programs}/iree-compile "$@"\n',
    )
    compiler.with_name("iree-opt").symlink_to(programs / "iree-opt")
    words = "--from", "linalg", "--target", "vmvx", "--seed", 2, "--batches", 1, "-o", "found"
    result = fuzz(*words, "--timeout", 15, "--memory", 600, code=None, iree=compiler)
    suspects = json.loads(Path("found/campaign.json").read_text())["suspects"]
    assert [each["sightings"] for key, each in suspects.items() if key.startswith(expected)] == [1]
    assert result["compiled"] == result["programs"] - result["undefined"] >= 5
    assert not result["lost"]


def test_slurm_shards_are_joined(fuzz, write, monkeypatch, tmp_path):
    tasks = 'while [ "$1" != --array ]; do shift; done\nfor task in $(echo "$2" | tr , " "); do\n'
    write("slurm/sbatch", f'#!/bin/sh\n{tasks}SLURM_ARRAY_TASK_ID=$task sh "$3"\ndone\necho 17\n')
    write("slurm/squeue", "#!/bin/sh\n")
    monkeypatch.setenv("PATH", str(tmp_path / "slurm"), prepend=":")
    words = write("model.mlir", MODEL), "--from", "models", "--target", "vmvx", "--seed", 1
    result = fuzz(*words, "--batches", 1, "--slurm", "--shards", 2)
    [finding] = result["findings"]
    assert result["batches"] == 2 and Path(finding["output"]).is_file()
    assert query("whittle.db", "SELECT count(*) FROM runs WHERE finished NOT NULL") == [(2,)]


def test_it_stops_on_time(fuzz):
    started = time.monotonic()
    assert fuzz("--time-limit", 20, "--seed", 1, code=None)["programs"]
    assert time.monotonic() - started < 40


def test_it_finds_a_wrong_convolution_on_rocm_unaided(fuzz):
    fuzz("--from", "linalg", "--seed", 5, "--batches", 2, "-o", "found")
    suspects = json.loads(Path("found/campaign.json").read_text())["suspects"]
    [cause] = [each["cause"] for key, each in suspects.items() if "convolution" in key]
    assert cause.startswith("mismatch") and cause.endswith("in code generation for ROCm")
