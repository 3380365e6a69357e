"""Entries of each version, damaged ones, and disks that cannot take another."""

import json
import os
import random
import shutil
import signal
from pathlib import Path

import pytest

from tests import stock

SAMPLES = stock.ROOT / "tests" / "formats" / "corpus-1"
ENTRY = (SAMPLES / "error.mlir").read_text()
ADD = ("corpus", "add", SAMPLES / "transform.mlir", "--corpus", "bugs")


def listed(whittle, folder):
    cases = json.loads(whittle("corpus", "list", "--json", "--corpus", folder, code=0).stdout)
    return {case["name"]: case for case in cases["cases"]}


def test_entries_of_version_1_are_read_whole(whittle):
    cases = listed(whittle, SAMPLES)
    assert list(cases) == [
        "crash",
        "error",
        "pass-pipeline",
        "transform",
        "with-files",
        "wrong-result",
    ]
    crash = cases["crash"]
    assert (crash["iree"], crash["source"]) == ("3.11.0", "iree-org/iree#24846")
    assert crash["signature"].startswith("crash: SIGSEGV in TensorImportOp::verify")
    assert list(crash["releases"].values()) == ["same"] * 18 + ["other"] * 3
    replayed = whittle("corpus", "replay", "--corpus", SAMPLES, "with-files", "transform", code=0)
    assert replayed.stdout.endswith("2 failing, 0 unexpected\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_entry_may_have_been_saved_on_windows(whittle, tmp_path, encoding):
    folder = tmp_path / "bekannte Fehler ä"
    folder.mkdir()
    (folder / "clean.mlir").write_text(ENTRY)
    (folder / "saved.mlir").write_bytes(ENTRY.replace("\n", "\r\n").encode(encoding))
    cases = listed(whittle, folder)
    for key in ("signature", "source", "iree", "releases"):
        assert cases["saved"][key] == cases["clean"][key]


DAMAGED = {
    "empty": (b"", "empty"),
    "random": (random.Random(1).randbytes(2000), ""),
    "half": (ENTRY[: len(ENTRY) // 2].encode(), ""),
    "headless": (ENTRY[ENTRY.index("module") :].encode(), "not a corpus entry"),
    "no-source": (ENTRY.replace("// source:", "// sauce:").encode(), "no 'source' line; restore"),
    "bad-record": (ENTRY.replace("3.3.0=same", "3.3.0=sam").encode(), "'3.3.0=sam' in its"),
    "newer": (ENTRY.replace("corpus: 1", "corpus: 1.1").encode(), "upgrade whittle"),
}


def test_every_damaged_entry_is_named(whittle, write):
    write("bugs/whole.mlir", ENTRY)
    for name, (content, _) in DAMAGED.items():
        Path(f"bugs/{name}.mlir").write_bytes(content)
    for verb in ("list", "replay"):
        lines = whittle("corpus", verb, "--corpus", "bugs", code=2).stderr.splitlines()
        assert len(lines) == len(DAMAGED)
        for name, (_, cause) in DAMAGED.items():
            assert [line for line in lines if f"bugs/{name}.mlir" in line and cause in line]
    whittle("corpus", "list", "whole", "--corpus", "bugs", code=0)


def test_an_entry_whose_array_is_damaged_does_not_pass(whittle):
    shutil.copytree(SAMPLES, "bugs")
    os.truncate("bugs/with-files.input0.npy", 70)
    replayed = whittle("corpus", "replay", "with-files", "--corpus", "bugs", code=2)
    assert "with-files.input0.npy" in replayed.stderr


def test_a_file_of_another_entry_is_neither_replaced_nor_used(whittle, only_releases, write):
    only_releases("3.14.0")
    other = write("bugs/spec.mlir", "another entry's")
    whittle(*ADD, code=0)
    assert other.read_text() == "another entry's"
    other.unlink()
    assert "1 failing" in whittle("corpus", "replay", "--corpus", "bugs", code=0).stdout


def test_a_full_disk_gets_all_of_an_entry_or_nothing(disks, only_releases):
    only_releases("3.14.0")
    disks.small("bugs")
    disks.fill("bugs", spare_pages=1)
    error = disks.whittle(*ADD, code=2).stderr
    assert "nothing was added: cannot write 'bugs/transform.mlir': No space left" in error
    assert disks.files("bugs") == []


def test_a_read_only_corpus_is_refused_before_any_work(disks, only_releases):
    only_releases()
    disks.read_only("bugs")
    error = disks.whittle(*ADD, code=2).stderr
    assert "cannot write in 'bugs': Read-only file system; name another folder" in error


def test_a_signal_adds_nothing(whittle, only_releases):
    hang = "kill -INT $PPID; exec sleep 599\n"
    only_releases(**{"3.14.0": '#!/bin/sh\ngrep -qs log10 -- "$1" || exit 0\n' + hang})
    whittle("corpus", "add", SAMPLES / "error.mlir", "--corpus", "bugs", code=-signal.SIGINT)
    assert not Path("bugs").exists()
