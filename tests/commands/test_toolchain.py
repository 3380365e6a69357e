"""Fetching, with pip pointed at a local folder of stand-in wheels."""

import platform
import subprocess

import pytest

from tests import stand_ins, stock
from tests.modules import GOOD, NEWEST

VERSION = "3.99.0"


@pytest.fixture
def index(local_index):
    stand_ins.make_wheel(local_index, VERSION)


def cached():
    return [
        row["version"]
        for row in stock.whittle_json("toolchain", "list")["toolchains"]
        if row["cached"]
    ]


def test_two_fetches_at_once_and_removal(whittle, index):
    command = [stock.WHITTLE, "toolchain", "add", VERSION]
    fetches = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    notes = "".join(fetch.communicate()[1] for fetch in fetches)
    assert [fetch.returncode for fetch in fetches] == [0, 0] and notes.count("fetching") == 1
    assert cached() == [VERSION]
    whittle("toolchain", "remove", VERSION, code=0)
    assert cached() == []
    assert "not cached" in whittle("toolchain", "remove", VERSION, code=2).stderr


def test_killed_fetch_leaves_no_toolchain(whittle, write, index, tmp_path, monkeypatch):
    # This pip unpacks half of a release, and then whittle is killed.
    write(
        "bin/pip3",
        """#!/bin/sh
while test "$1" != --target; do shift; done
mkdir -p "$2/iree/compiler/_mlir_libs" && cp "$0" "$2/iree/compiler/_mlir_libs/iree-compile"
kill -KILL $PPID
""",
    )
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
        whittle("toolchain", "add", VERSION, code=-9)
    assert cached() == []
    whittle("toolchain", "add", VERSION, code=0)
    assert cached() == [VERSION]


def test_offline_message(whittle, write, index):
    whittle("toolchain", "add", VERSION, code=0)
    shown = whittle("check", write("m.mlir", GOOD), "--iree", "3.0.0", code=125).stderr
    assert f"Cached releases: {VERSION}" in shown and "build tree" in shown


def test_environment_and_path(check, write, tmp_path, monkeypatch):
    path = write("m.mlir", GOOD)
    packages = tmp_path / "venv/lib/python3.11/site-packages"
    packages.mkdir(parents=True)
    (packages / "iree").symlink_to(stock.programs(NEWEST).parent.parent)
    assert check(path, "--iree", "venv", code=0)["iree"] == NEWEST
    monkeypatch.setenv("PATH", str(stock.programs("3.0.0")), prepend=":")
    assert check(path, code=0)["iree"] == "3.0.0"


@pytest.mark.slow
def test_the_latest_release_may_have_only_a_wheel_for_the_stable_abi(check, write, local_index):
    stand_ins.make_wheel(local_index, "3.98.0")
    stand_ins.make_wheel(local_index, VERSION)
    [wheel] = local_index.glob(f"*{VERSION}*")
    tags = f"cp312-abi3-linux_{platform.machine()}"
    wheel.rename(wheel.with_name(wheel.name.replace("py3-none-any", tags)))
    write("m.mlir", GOOD)
    assert check("m.mlir", "--iree", "latest", code=0)["iree"] == VERSION
