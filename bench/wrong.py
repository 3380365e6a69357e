"""The time to reduce a wrong result, in stock compiles and runs: `python -m bench.wrong`."""

import tempfile
from pathlib import Path

from bench import measure
from tests import planted, stock


def main(path: Path, folder: Path) -> None:
    case = stock.Case.load(path)
    compiled = folder / "case.vmfb"
    run = [planted.runtime_of(case.release), f"--module={compiled}", "--device=local-sync"]
    run += ["--function=main", f"--input=@{path.parent / case.header['input'][1:]}"]
    whole = min(
        measure.seconds([*case.command()[:-1], compiled]) + measure.seconds(run) for _ in range(2)
    )
    result = stock.whittle_json("reduce", path, "--fresh", "-o", folder / path.name)
    measure.print_header("Input", "Compute ops", "At the end", "T (s)", "Reduce (s)", "Reduce / T")
    seconds = result["seconds"]
    measure.print_row(
        f"`{path.stem}`", result["ops_before"], result["ops_after"], whole, seconds, seconds / whole
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(stock.SHARED / "models/super-resolution-x3.mlir", Path(scratch))
