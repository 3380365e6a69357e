"""Times programs, and prints tables."""

import os
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tests import stock

TICKS = os.sysconf("SC_CLK_TCK")


@dataclass
class Usage:
    seconds: float = 0
    own_cpu_seconds: float = 0
    own_megabytes: float = 0
    tree_megabytes: float = 0  # The peak of the sum over it and its descendants.


def _megabytes(pid: int, file: str, key: str) -> float:
    try:
        lines = Path(f"/proc/{pid}/{file}").read_text().splitlines()
    except OSError:
        return 0
    return sum(int(line.split()[1]) / 1024 for line in lines if line.startswith(key))


def _tree(pid: int) -> list[int]:
    try:
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return []
    return [pid, *(each for child in " ".join(lists).split() for each in _tree(int(child)))]


def watch(command: Sequence[object]) -> Usage:
    """Samples memory as it runs, which slows it; use `seconds` for timing alone."""
    usage = Usage()
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([str(word) for word in command], stdout=quiet, stderr=quiet)
    while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        usage.own_megabytes = max(usage.own_megabytes, _megabytes(process.pid, "status", "VmHWM"))
        total = sum(_megabytes(pid, "smaps_rollup", "Pss:") for pid in _tree(process.pid))
        usage.tree_megabytes = max(usage.tree_megabytes, total)
        time.sleep(0.01)
    usage.seconds = time.perf_counter() - started
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(") ")[2].split()
    usage.own_cpu_seconds = (int(fields[11]) + int(fields[12])) / TICKS
    process.wait()
    return usage


def seconds(command: Sequence[object]) -> float:
    started = time.perf_counter()
    subprocess.run(
        [str(word) for word in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    return time.perf_counter() - started


def compile_seconds(case: stock.Case) -> float:
    """The least of up to five stock compiles, or of fewer when they are slow."""
    times = [seconds(case.command())]
    while len(times) < 5 and sum(times) < 4:
        times.append(seconds(case.command()))
    return min(times)


def print_row(*cells: object) -> None:
    print(
        "| "
        + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
        + " |",
        flush=True,
    )


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|" + "---|" * len(names))
