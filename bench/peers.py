"""whittle beside other reducers: `python -m bench.peers [NAME ...]`.

Every reducer runs one test at a time, pinned to one core. A peer gets 100 times whittle's
`seconds_to_cut`, up to ten minutes. The peers that are not installed are left out.
"""

import contextlib
import json
import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bench import generate, measure
from tests import stock

CPU = "--iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic"
ROCM = "--iree-hal-target-backends=rocm --iree-hip-target=gfx942"
VMVX = "--iree-hal-target-backends=vmvx"

IREE_REDUCE = """
import ctypes, sys
words = [word.encode() for word in sys.argv[1:]]
arguments = (ctypes.c_char_p * len(words))(*words)
sys.exit(ctypes.CDLL(sys.argv[1]).ireeReduceRunMain(len(words), arguments))
"""


@dataclass
class Subject:
    name: str
    release: str
    flags: str
    load: Callable[[], str]


def model(name: str, release: str, flags: str = CPU) -> Subject:
    return Subject(
        name, release, flags, lambda: stock.Case.load(stock.SHARED / "models" / f"{name}.mlir").body
    )


# A peer's time is a multiple of whittle's, so most of these are on a release that fails early.
SUBJECTS = [
    model("sdxl-vae-safe-softmax", "20240828.999"),
    model("whisper-rocm-anchoring", "20240828.999", ROCM),
    model("minilm-q8-large-vector", "20240828.999"),
    model("piper-crash", "20240828.999"),
    Subject("linalg-40-layers", "3.14.0", VMVX, lambda: generate.network(40, "math.cbrt")),
    Subject("linalg-4-layers", "3.14.0", VMVX, lambda: generate.network(4, "math.cbrt")),
]


@dataclass
class Peer:
    name: str
    program: str
    arguments: str
    wants_generic: bool = False  # It knows no dialect of IREE's.
    is_inverted: bool = False


PEERS = [
    Peer("C-Vise", "cvise", "--not-c --n 1 --tidy --skip-key-off {test} m.mlir"),
    Peer(
        "shrinkray",
        "shrinkray",
        "--no-llm --ui=basic --parallelism=1 --no-history --assume-deterministic "
        "--input-type=basename {test} m.mlir",
    ),
    Peer(
        "mlir-reduce",
        "mlir-reduce-22",
        "m.mlir --allow-unregistered-dialect -o out.mlir "
        "-reduction-tree='traversal-mode=0 test={test}'",
        wants_generic=True,
        is_inverted=True,
    ),
    Peer(
        "iree-reduce",
        sys.executable,
        f"-c {shlex.quote(IREE_REDUCE)} {{library}} {{test}} m.mlir -o out.mlir",
    ),
]

free_cores: queue.Queue[int] = queue.Queue()


def run_pinned(command: list[str], folder: Path, limit: float) -> tuple[str, str]:
    """Gives how it ended, and what it printed."""
    core = free_cores.get()
    with (folder / "printed").open("w") as printed:
        process = subprocess.Popen(
            ["taskset", "-c", str(core), *command],
            cwd=folder,
            env=os.environ | {"TMPDIR": str(folder)},
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            ending = "failed" if process.wait(limit) else "finished"
        except subprocess.TimeoutExpired:
            ending = "out of time"
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    free_cores.put(core)
    return ending, (folder / "printed").read_text()


def write_test(
    folder: Path, subject: Subject, result: stock.Case, phase: str, is_inverted: bool
) -> Path:
    """Stops at the failing phase, and asks for the same message and kind of op as whittle does.

    It also keeps each candidate that it accepts, for the peers that write only at their end.
    """
    culprit = stock.compute_ops(result.path, subject.release)[-1]
    compiler = stock.programs(subject.release) / "iree-compile"
    yes, no = (1, 0) if is_inverted else (0, 1)
    test = folder / "test.sh"
    test.write_text(f"""#!/bin/sh
file="${{1:-m.mlir}}"
echo >> {folder}/tests
grep -qF {shlex.quote(culprit)} "$file" || exit {no}
{compiler} "$file" {subject.flags} --compile-to={phase} -o /dev/null 2>&1 |
  grep -qF {shlex.quote(result.header["expect"])} || exit {no}
cp "$file" {folder}/draft && mv {folder}/draft {folder}/accepted-$(cksum < "$file" | tr ' ' -)
exit {yes}
""")
    test.chmod(0o755)
    return test


def try_peer(peer: Peer, subject: Subject, source: Path, result: dict[str, object]) -> str:
    folder = source.parent / peer.name
    folder.mkdir()
    shutil.copy(source, folder / "m.mlir")
    if peer.wants_generic and "torch." in source.read_text():
        stock.run(
            *stock.opt_command(subject.release),
            source,
            "--mlir-print-op-generic",
            "-o",
            folder / "m.mlir",
        )
    reduced = stock.Case.load(source.with_name("reduced.mlir"))
    test = write_test(folder, subject, reduced, str(result["phase"]), peer.is_inverted)
    library = stock.programs(subject.release) / "libIREECompiler.so"
    arguments = shlex.split(peer.arguments.format(test=test, library=library))
    ending, _ = run_pinned(
        [peer.program, *arguments], folder, min(100 * float(str(result["seconds_to_cut"])), 600)
    )
    smallest = sorted(folder.glob("accepted-*"), key=lambda path: path.stat().st_size)[:5]
    ops = min(len(stock.compute_ops(path, subject.release)) for path in [source, *smallest])
    tests = len((folder / "tests").read_text()) if (folder / "tests").exists() else 0
    return f"{ops} ({ending}, {tests} tests)"


def try_whittle(subject: Subject, source: Path) -> dict[str, object]:
    source.parent.mkdir()
    source.write_text(subject.load())
    stock.programs(subject.release)
    command = [
        str(stock.WHITTLE),
        "reduce",
        source.name,
        "-j1",
        "--json",
        "--no-explain",
        "-o",
        "reduced.mlir",
        "--iree",
        subject.release,
        "--",
        *subject.flags.split(),
    ]
    result: dict[str, object] = json.loads(run_pinned(command, source.parent, 3600)[1])
    return result


def main(names: list[str], scratch: Path) -> None:
    cores = sorted(os.sched_getaffinity(0))
    for core in cores:
        free_cores.put(core)
    peers = [peer for peer in PEERS if shutil.which(peer.program)]
    subjects = [
        each
        for each in SUBJECTS
        if each.name in names or not names and (stock.SHARED.is_dir() or "linalg" in each.name)
    ]
    sources = [scratch / subject.name / "m.mlir" for subject in subjects]
    results = [try_whittle(*pair) for pair in zip(subjects, sources, strict=True)]
    measure.print_header(
        "Module", "IREE", "Compute ops", "Cut (s)", "whittle", *(peer.name for peer in peers)
    )
    with ThreadPoolExecutor(len(cores)) as pool:
        rows = list(zip(subjects, sources, results, strict=True))
        tries = [[pool.submit(try_peer, peer, *row) for peer in peers] for row in rows]
        for (subject, source, result), cells in zip(rows, tries, strict=True):
            before, after = (
                len(stock.compute_ops(path, subject.release))
                for path in (source, source.with_name("reduced.mlir"))
            )
            measure.print_row(
                f"`{subject.name}`",
                subject.release,
                before,
                result["seconds_to_cut"],
                after,
                *(cell.result() for cell in cells),
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1:], Path(folder))
