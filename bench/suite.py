"""`suite run` against a loop of IREE's own programs: `python -m bench.suite [CASES [JOBS]]`.

The cases are spread evenly over ../shared/suites/onnx-ops.tar.xz.
"""

import resource
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench import measure
from tests import stock

RELEASE = "3.14.0"
FLAGS = [
    "--iree-hal-target-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=generic",
    "--iree-input-demote-f64-to-f32=false",
]


def unpack(folder: Path, count: int) -> list[Path]:
    with tarfile.open(stock.SHARED / "suites" / "onnx-ops.tar.xz") as tar:
        tar.extractall(folder / "all", filter="data")
    every = sorted(path.parent for path in (folder / "all").rglob("model.mlir"))
    count = min(count, len(every))
    (folder / "cases").mkdir()
    chosen = [every[i * len(every) // count] for i in range(count)]
    return [case.rename(folder / "cases" / case.name) for case in chosen]


def stock_passes(case: Path) -> bool:
    programs = stock.programs(RELEASE)
    if stock.run(
        programs / "iree-compile", "model.mlir", "-o", "m.vmfb", *FLAGS, cwd=case
    ).returncode:
        return False
    runtime = programs.parents[1] / "_runtime_libs" / "iree-run-module"
    words = ["--module=m.vmfb", "--device=local-sync", "--flagfile=run_module_io_flags.txt"]
    return stock.run(runtime, *words, cwd=case).returncode == 0


def cost(work: Callable[[], int]) -> tuple[int, float, float]:
    """How many cases pass, the wall time, and the CPU time of all child processes."""

    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    started, used = time.perf_counter(), cpu()
    return work(), time.perf_counter() - started, cpu() - used


def main(folder: Path, count: int = 60, jobs: int = 1) -> None:
    cases = unpack(folder, count)
    stock.programs(RELEASE)

    def loop() -> int:
        with ThreadPoolExecutor(jobs) as pool:
            return sum(pool.map(stock_passes, cases))

    def suite() -> int:
        words = ["--db", folder / "whittle.db", "--iree", RELEASE, "-j", jobs, "--", *FLAGS]
        return int(
            stock.whittle_json("suite", "run", folder / "cases", *words)["runs"][0]["passed"]
        )

    rows = {"Stock loop": cost(loop), "First run": cost(suite), "Unchanged rerun": cost(suite)}
    _, loop_wall, loop_cpu = rows["Stock loop"]
    measure.print_header(
        f"{len(cases)} cases, -j {jobs}", "Pass", "Wall (s)", "CPU (s)", "Loop / wall", "Loop / CPU"
    )
    for name, (passes, wall, cpu) in rows.items():
        measure.print_row(name, passes, wall, cpu, loop_wall / wall, loop_cpu / cpu)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *map(int, sys.argv[1:]))
