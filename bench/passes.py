"""What it costs to name the pass, and how much IR can be evaluated: `python -m bench.passes`."""

import collections
import sys
import tempfile
from pathlib import Path

from bench import measure
from tests import stock

CASES = (
    "cases/numeric/num-onnx-depthtospace-crd",
    "cases/numeric/num-onnx-pow-negative-base",
    "cases/numeric/num-stablehlo-slice-reverse",
    "rocm/cases/rocm-conv-reduction-order",
    "rocm/cases/rocm-conv-weight-grad-3d",
)


def time_searches(folder: Path) -> None:
    measure.print_header("Case", "t (s)", "Search (s)", "Search / t")
    for name in CASES:
        path = folder / f"{Path(name).name}.mlir"
        stock.whittle_json("reduce", stock.SHARED / f"{name}.mlir", "--run", "-o", path)
        check = [stock.WHITTLE, "check", path, "--run"]
        rounds = [
            (measure.seconds(check), measure.seconds([*check, "--to-pass"])) for _ in range(3)
        ]
        without, whole = map(min, zip(*rounds, strict=True))
        one = measure.compile_seconds(stock.Case.load(path))
        measure.print_row(f"`{path.stem}`", one, whole - without, (whole - without) / one)


def count_dumps() -> None:
    measure.print_header("Target", "Kernels", "Dumps", "Right", "Wrong", "Out of time", "No answer")
    for target in "cpu", "rocm:gfx942":
        words = "--run", "--every-pass", "--iree", "3.14.0", f"--target={target}"
        kernels = sorted((stock.SHARED / "rocm/kernels").glob("*.mlir"))
        verdicts = [stock.whittle_json("check", kernel, *words) for kernel in kernels]
        passed = [verdict for verdict in verdicts if verdict["class"] == "pass"]
        counts = collections.Counter(
            "late" if "--time-limit" in (dump["note"] or "") else dump["standing"]
            for verdict in passed
            for dump in verdict["dumps"]
        )
        shares = [
            f"{counts[key] / counts.total():.1%}" for key in ("right", "wrong", "late", "unknown")
        ]
        measure.print_row(f"`{target}`", len(passed), counts.total(), *shares)


if __name__ == "__main__":
    if sys.argv[1:] == ["dumps"]:
        count_dumps()
    else:
        with tempfile.TemporaryDirectory() as scratch:
            time_searches(Path(scratch))
