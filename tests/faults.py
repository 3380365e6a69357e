"""Full disks, read-only folders and signals, for tests of what whittle does about them.

def test_full(disks):
    disks.small("out")
    disks.fill("out")
    assert "No space left" in disks.whittle("reduce", "-o", "out/m.mlir", ..., code=2).stderr
    assert disks.files("out") == []
"""

import contextlib
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests import stock

PAGE = os.sysconf("SC_PAGE_SIZE")


class Disks:
    """Real mounts, in a namespace that only `run` and `whittle` enter. They bind root too."""

    def __init__(self):
        self.holder = subprocess.Popen(
            ["unshare", "--map-root-user", "--mount", "sh", "-c", "echo; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.holder.stdout.readline()

    def close(self):
        self.holder.communicate()

    def command(self, *words):
        """For Popen. The program keeps the process id, so signals reach it."""
        enter = ["nsenter", f"--target={self.holder.pid}", "-U", "-m", "--preserve-credentials"]
        return [*enter, "env", f"--chdir={Path.cwd()}", *map(str, words)]

    def run(self, *words, **options):
        return stock.run(*self.command(*words), **options)

    def whittle(self, *words, code=None, **options):
        result = self.run(stock.WHITTLE, *words, **options)
        assert "Sanitizer" not in result.stderr and "runtime error" not in result.stderr
        assert code is None or result.returncode == code, result.stdout + result.stderr
        return result

    def inside(self, path):
        """The path by which the test sees what whittle sees at `path`."""
        return Path(f"/proc/{self.holder.pid}/root{Path(path).absolute()}")

    def _mount(self, *words):
        result = self.run("mount", *words)
        assert result.returncode == 0, result.stderr

    def small(self, folder, size=4 << 20):
        """Puts a disk of its own, with a copy of its files, on `folder`. Gives `inside(folder)`."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        self._mount("-t", "tmpfs", "-o", f"size={size}", "small", folder)
        shutil.copytree(folder, self.inside(folder), symlinks=True, dirs_exist_ok=True)
        return self.inside(folder)

    def fill(self, folder, spare_pages=0):
        """Shrinks the small disk on `folder` to what it holds, and so many pages more."""
        about = os.statvfs(self.inside(folder))
        if about.f_blocks == about.f_bfree:  # To tmpfs, a size of zero means no limit.
            (self.inside(folder) / ".ballast").write_bytes(b".")
            about = os.statvfs(self.inside(folder))
        self.resize(folder, (about.f_blocks - about.f_bfree + spare_pages) * PAGE)

    def resize(self, folder, size=4 << 20):
        self._mount("--options-mode=ignore", "-o", f"remount,size={size}", folder)

    def files(self, folder):
        """The names of all files and folders under `folder`, as whittle left them."""
        root = self.inside(folder)
        return sorted(str(p.relative_to(root)) for p in root.rglob("*") if p.name != ".ballast")

    def read_only(self, folder):
        Path(folder).mkdir(parents=True, exist_ok=True)
        self._mount("--bind", "-o", "ro", folder, folder)

    def restore(self, folder):
        """Undoes the latest `small` or `read_only` of `folder`."""
        assert self.run("umount", "--lazy", folder).returncode == 0


@pytest.fixture
def disks(tmp_path):
    probe = ["unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "probe", tmp_path]
    if not shutil.which("unshare") or stock.run(*probe).returncode != 0:
        pytest.skip("this machine does not allow a private mount namespace")
    with contextlib.closing(Disks()) as mounts:
        yield mounts


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def processes_in(folder):
    """The ids of live processes, but for this one, whose environment has a TMPDIR in `folder`."""
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        with contextlib.suppress(OSError):
            if b"\0TMPDIR=" + os.fsencode(folder) in b"\0" + path.read_bytes():
                found.append(int(path.parent.name))
    return [pid for pid in found if pid != os.getpid()]


def interrupt(command, stop, seconds):
    """Sends the signal `stop` after `seconds`, unless the command has ended. Gives its result."""
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            output = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            process.send_signal(stop)
            output = process.communicate(timeout=60)
    return subprocess.CompletedProcess(command, process.returncode, *output)
