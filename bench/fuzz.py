"""Causes found in the same CPU time, by `whittle fuzz` and by NNSmith's graphs under `check --run`:
`python -m bench.fuzz GRAPHS [SECONDS]`. tests/conformance/prepare_nnsmith.py writes the graphs.

NNSmith's side is favoured: making its graphs is not timed, nothing of its is reduced, and each
signature counts as a cause.
"""

import resource
import sys
import tempfile
from pathlib import Path

from bench import measure
from tests import stock

COMMON = "--iree", "3.14.0", "--target", "cpu"


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def check_graphs(folder: Path, seconds: float) -> tuple[int, set[str], float]:
    started, count, signatures = cpu_seconds(), 0, set()
    for path in sorted(folder.glob("*.mlir")):
        if cpu_seconds() - started >= seconds:
            break
        checked = stock.run(stock.WHITTLE, "check", path, "--run", "-j1", *COMMON[:2])
        count += 1
        if checked.returncode == 1:
            signatures.add(checked.stdout.splitlines()[0])
    return count, signatures, cpu_seconds() - started


def fuzz(folder: Path, seconds: float) -> tuple[int, list[str], float]:
    """A busy machine gives less CPU time than the time limit, so it goes on until it has had it."""
    (folder / "none").mkdir()
    words = "-o", folder / "found", "--db", folder / "db", "--corpus", folder / "none", "--seed", 1
    started = cpu_seconds()
    while True:
        left = seconds - (cpu_seconds() - started)
        result = stock.whittle_json("fuzz", *words, *COMMON, "-j1", "--time-limit", left)
        spent = cpu_seconds() - started
        if spent >= 0.9 * seconds:
            return result["programs"], [each["kind"] for each in result["findings"]], spent


def main(graphs: Path, seconds: float) -> None:
    measure.print_header("Source", "CPU (s)", "Programs", "Causes", "Missing lowerings")
    count, signatures, spent = check_graphs(graphs, seconds)
    missing = sum(each.startswith("legalization") for each in signatures)
    measure.print_row("NNSmith, `check --run`", spent, count, len(signatures) - missing, missing)
    with tempfile.TemporaryDirectory() as scratch:
        count, kinds, spent = fuzz(Path(scratch), spent)
    missing = kinds.count("missing-lowering")
    measure.print_row("`whittle fuzz`", spent, count, len(kinds) - missing, missing)


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]) if len(sys.argv) > 2 else 600)
