"""Full disks, read-only folders, kills and signals, for tests of what whittle does about them.

def test_full(disks):
    disks.small("out")
    disks.fill("out")
    assert "No space left" in disks.whittle("reduce", "-o", "out/m.mlir", ..., code=2).stderr
    assert disks.files("out") == []
"""

import contextlib
import os
import shutil
import signal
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


SIGNALS = signal.SIGKILL, signal.SIGINT, signal.SIGTERM, signal.SIGHUP


def strike(event, number, blow, *words):
    """Runs whittle, and deals it `blow` at that event, as tests/strike.c describes.

    Gives the result, with the count of such events as `events`.
    """
    library = stock.WHITTLE.parent / "tests" / "libstrike.so"
    assert library.exists(), "build with -DWHITTLE_TESTS=ON"
    counter = Path(".events").absolute()
    counter.write_text("")
    print(f"striking with {blow!r} at {event} {number}")
    plan = f"{event} {number} {getattr(blow, 'value', blow)} {counter}"
    sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    changes = {"LD_PRELOAD": str(library), "WHITTLE_STRIKE": plan, "ASAN_OPTIONS": sanitizer}
    result = stock.run(stock.WHITTLE, *words, env=os.environ | changes, timeout=300)
    assert "Sanitizer" not in result.stderr and "runtime error" not in result.stderr
    wait_until(lambda: not processes_in(os.environ["TMPDIR"]))
    result.events = counter.stat().st_size
    counter.unlink()
    return result


def sweep(event, blows, most, *words):
    """Yields (None, result) for a whole run, and then (blow, result) for a strike at each event.

    With `most`, it strikes only that often, at even steps. Then, and for writes, which are many and
    alike, the blows take turns.
    WHITTLE_STRIKE_AT replays the strikes at the number that a failed test has printed last.
    """
    whole = strike(event, 0, "fail", *words)
    assert whole.events
    yield None, whole
    count = min(most or whole.events, whole.events)
    only = os.environ.get("WHITTLE_STRIKE_AT")
    numbers = [(2 * i + 1) * whole.events // (2 * count) + 1 for i in range(count)]
    takes_turns = (most or event == "write") and not only
    for turn, number in enumerate([int(only)] if only else numbers):
        for blow in [blows[turn % len(blows)]] if takes_turns else blows:
            yield blow, strike(event, number, blow, *words)
