"""How soon triage answers a one-op report, with the releases cached: `python -m bench.triage`."""

import json
import os
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

from bench import measure
from tests import stock

CASES = "onnx-gather-no-axis", "onnx-unique-crash", "numeric/num-onnx-pow-negative-base"


def report_of(case: stock.Case) -> str:
    """The module, its command and the release's own log, but no version."""
    log = "\n".join(case.compile().stderr.splitlines()[:24])
    blocks = case.body, f"iree-compile m.mlir {shlex.join(case.flags)}", log
    return "".join(f"```\n{block}\n```\n" for block in blocks)


def cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def time_answers(report: Path) -> tuple[float, float, int]:
    """The seconds to the first comment and to the last, and the compiles of the search."""
    folder = report.with_suffix(".triage")
    command = [str(word) for word in (stock.WHITTLE, *stock.TRIAGE, report, "-o", folder)]
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet) as process:
        while not (folder / "comment.md").exists() and process.poll() is None:
            time.sleep(0.01)
        first = time.perf_counter() - started
    last = time.perf_counter() - started
    result = json.loads((folder / "result.json").read_text())
    assert (result["status"], result["finished"]) == ("reproduced", True)
    return first, last, len(result["attempts"])


def main(folder: Path) -> None:
    columns = "Attempts", "T (s)", "First comment (s)", "First / T", "Last comment (s)", "CPU (s)"
    measure.print_header("Report", "Version", *columns)
    for name in CASES:
        case = stock.Case.load(stock.ROOT / "tests" / "cases" / f"{name}.mlir")
        text = report_of(case)
        for version, content in ("named", f"IREE {case.release}\n{text}"), ("none", text):
            report = folder / f"{case.path.stem}-{version}.md"
            report.write_text(content)
            before = cpu_seconds()
            first, last, attempts = time_answers(report)
            cpu = cpu_seconds() - before
            one = measure.compile_seconds(case)
            measure.print_row(
                f"`{case.path.stem}`", version, attempts, one, first, first / one, last, cpu
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
