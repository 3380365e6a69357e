"""Whatever goes wrong, the folder has the earlier answer or the new one, whole."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tests import faults, stock
from tests.report_forms import CPU, elementwise, fence, zip_of

SAMPLE = stock.ROOT / "tests" / "formats" / "triage-1"
PROSE = f"Bug\n\nerror: the widget cannot be tiled\n\niree-compile m.mlir {CPU}\n"
TRIAGE = (*stock.TRIAGE, "report.md", "-o", "answer")


def content_of(folder):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


@pytest.fixture
def compiler(only_releases, write):
    """Leaves a report, and an earlier answer to replace."""

    def call(commands="exit 0"):
        write("report.md", PROSE + fence(elementwise("math.exp %a")))
        shutil.copytree(SAMPLE, "answer")
        only_releases(**{"3.14.0": f'#!/bin/sh\ngrep -qs math.exp -- "$1" || exit 0\n{commands}\n'})

    return call


def test_a_new_answer_replaces_all_of_version_1_and_nothing_else(whittle, compiler, write):
    compiler()
    write("answer/case.mine.npy", "the user's own")
    write("answer/.whittle-drafts/0", "left by a whittle that was killed")
    whittle(*TRIAGE, code=1)
    assert sorted(os.listdir("answer")) == ["case.mine.npy", "comment.md", "result.json"]
    assert Path("answer/comment.md").read_text().startswith("**Not reproduced.**")


def test_a_file_of_the_earlier_answer_is_not_lost_as_the_report(whittle, compiler):
    compiler()
    (other,) = Path("answer/case.others").iterdir()
    assert "would replace the report" in whittle("triage", other, "-o", "answer", code=2).stderr
    assert content_of("answer") == content_of(SAMPLE)


def test_a_damaged_earlier_answer_is_replaced(triage, compiler, write):
    compiler()
    write("answer/result.json", '{"whittle-triage": 1, "outp')
    assert triage(Path("report.md"))["status"] == "not-reproduced"


@pytest.mark.parametrize("spare_pages", [0, 1])
def test_a_full_disk_keeps_the_earlier_answer(disks, compiler, spare_pages):
    compiler()
    folder = disks.small("answer")
    disks.fill("answer", spare_pages)
    before = disks.files("answer")
    error = disks.whittle(*TRIAGE, code=2).stderr
    assert "the answer was not saved: cannot write 'answer/" in error and "No space left" in error
    assert content_of(folder) == content_of(SAMPLE) and disks.files("answer") == before


def test_a_full_temporary_folder_is_never_the_reports_fault(disks, compiler, github, write):
    compiler()
    module = elementwise("math.exp %a") + " " * 5000
    write("report.md", PROSE + github.serve("/m.zip", zip_of({"m.mlir": module})))
    disks.small("tmp")
    for spare_pages in (0, 1, 2, 3, 5):
        disks.fill("tmp", spare_pages)
        error = disks.whittle(*TRIAGE, "--fetch", code=2).stderr.splitlines()[-1]
        assert "No space left" in error or "full" in error
        assert content_of("answer") == content_of(SAMPLE)


@pytest.mark.parametrize("folder", ["answer", "answer/new/deeper"])
def test_a_read_only_folder_is_refused_before_any_work(disks, compiler, folder):
    compiler("sleep 600")
    disks.read_only("answer")
    error = disks.whittle("triage", "report.md", "-o", folder, code=2, timeout=60).stderr
    assert f"cannot write in '{folder}': Read-only file system; give another -o" in error


def process_with(tmp_path, word):
    for pid in faults.processes_in(tmp_path):
        try:
            words = Path(f"/proc/{pid}/cmdline").read_bytes().split(b"\0")
        except OSError:
            continue
        if word in words:
            return pid
    return None


@pytest.mark.parametrize(
    "victim, stop",
    [("host", signal.SIGINT), ("host", signal.SIGKILL), ("guest", signal.SIGKILL)],
)
def test_a_signal_keeps_the_earlier_answer(compiler, tmp_path, victim, stop):
    compiler("exec sleep 599")
    with subprocess.Popen([stock.WHITTLE, *TRIAGE], stderr=subprocess.PIPE, text=True) as host:
        faults.wait_until(lambda: process_with(tmp_path, b"599"))
        status = Path(f"/proc/{process_with(tmp_path, b'599')}/stat").read_text()
        guest = int(status.split()[3])
        os.kill(host.pid if victim == "host" else guest, stop)
        error = host.communicate(timeout=60)[1]
    assert host.returncode == (-stop if victim == "host" else 2)
    assert victim == "host" or "the whittle in the sandbox was killed" in error
    faults.wait_until(lambda: not faults.processes_in(tmp_path) and not os.listdir("tmp"))
    assert content_of("answer") == content_of(SAMPLE)


def test_a_damaged_known_bug_does_not_stop_a_triage(triage, compiler, write):
    compiler()
    write("bugs/cut.mlir", "// RUN: iree-comp")
    answer = triage(Path("report.md"), "--corpus", "bugs")
    assert answer["status"] == "not-reproduced" and "bugs/cut.mlir" in answer["notes"]
