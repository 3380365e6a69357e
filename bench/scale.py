"""whittle's own cost on large inputs: `python -m bench.scale`."""

import sys
import tempfile
from pathlib import Path

from bench import generate, measure
from tests import stock

RELEASE = "3.14.0"


def many_ops(folder: Path) -> None:
    """A script gives no location, so this is a blind search over the whole graph."""
    script = folder / "test.sh"
    script.write_text('#!/bin/sh\ngrep -q math.log10 "$1"\n')
    script.chmod(0o755)
    measure.print_header("Compute ops", "Own CPU (s)", "Own memory (MB)")
    least = []
    for ops in 5_000, 50_000:
        path = folder / f"{ops}.mlir"
        text = generate.network(ops // 5, "math.log10")
        stock.run(*stock.opt_command(RELEASE), "--mlir-print-op-generic", "-o", path, input=text)
        command = [stock.WHITTLE, "reduce", path, "--test", script, "-o", folder / "out.mlir"]
        runs = [measure.watch(command) for _ in range(3)]
        assert len(stock.compute_ops(folder / "out.mlir", RELEASE)) == 2
        least.append(
            (min(run.own_cpu_seconds for run in runs), min(run.own_megabytes for run in runs))
        )
        measure.print_row(f"{ops:,}", *least[-1])
    measure.print_row("Growth", least[1][0] / least[0][0], least[1][1] / least[0][1])


def large_weights(folder: Path) -> None:
    model = stock.SHARED / "models" / "sdxl-vae-safe-softmax.mlir"
    if not model.exists():
        print("\nSkipped the model with its weights: there is no ../shared.")
        return
    path = folder / "inflated.mlir"
    stock.run(
        sys.executable, stock.SHARED / "tools" / "inflate_weights.py", model, path, check=True
    )
    case = stock.Case(path, stock.Case.load(model).header, "")
    commands: list[list[object]] = [
        [*case.command()],
        [stock.WHITTLE, "reduce", path, "-o", folder / "out.mlir"],
    ]
    rounds = [[measure.seconds(command) for command in commands] for _ in range(3)]
    times = [min(column) for column in zip(*rounds, strict=True)]
    memory = [measure.watch(command).tree_megabytes for command in commands]
    assert len(stock.compute_ops(folder / "out.mlir", case.release)) == 1
    measure.print_header(
        f"{path.stat().st_size / 1e6:.0f} MB file", "Seconds", "Memory of all processes (MB)"
    )
    measure.print_row("One failing compile", times[0], round(memory[0]))
    measure.print_row("The whole reduction", times[1], round(memory[1]))
    measure.print_row("Ratio", times[1] / times[0], memory[1] / memory[0])


def own_share(folder: Path) -> None:
    model = stock.ROOT / "examples" / "whisper.mlir"
    usage = measure.watch([stock.WHITTLE, "reduce", model, "-o", folder / "out.mlir"])
    measure.print_header("Input", "Seconds", "Own CPU (s)", "Share")
    measure.print_row(
        f"`{model.name}`",
        usage.seconds,
        usage.own_cpu_seconds,
        f"{usage.own_cpu_seconds / usage.seconds:.0%}",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for benchmark in many_ops, large_weights, own_share:
            benchmark(Path(scratch))
