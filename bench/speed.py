"""How long a reduction takes, in failing compiles: `python -m bench.speed [CASE.mlir ...]`.

T is one stock failing compile of the input, and t one of the result.
"""

import sys
import tempfile
from pathlib import Path

from bench import measure
from tests import stock


def default_inputs() -> list[Path]:
    models = sorted(stock.SHARED.glob("models/*.mlir"))
    failing = [path for path in models if stock.Case.load(path).header["class"] != "mismatch"]
    return failing or sorted(stock.ROOT.glob("examples/*.mlir"))


def main(paths: list[Path], folder: Path) -> None:
    measure.print_header(
        "Input",
        "Compute ops",
        "At the cut",
        "At the end",
        "T (s)",
        "t (s)",
        "Cut (s)",
        "Cut / T",
        "Cut / (2 T + 20 t)",
        "The rest / t",
    )
    for path in paths:
        case = stock.Case.load(path)
        whole = measure.compile_seconds(case)
        result = stock.whittle_json("reduce", path, "--fresh", "-o", folder / path.name)
        small = measure.compile_seconds(stock.Case.load(folder / path.name))
        cut = result["seconds_to_cut"]
        measure.print_row(
            f"`{path.stem}`",
            result["ops_before"],
            result["ops_at_cut"],
            result["ops_after"],
            whole,
            small,
            cut,
            cut / whole,
            cut / (2 * whole + 20 * small),
            round((result["seconds"] - cut) / small),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main([Path(word) for word in sys.argv[1:]] or default_inputs(), Path(scratch))
