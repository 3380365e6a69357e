"""ResNet-18 on the emulated GPU, beside IREE's own code for the CPU: `python -m bench.emulate`."""

import tempfile
from pathlib import Path

import numpy as np

from bench import measure
from tests import planted, stock
from tests.conformance import cache

RELEASE = "3.14.0"
ROUNDS = 7
FLAGS = {
    "local-sync": ["--iree-hal-target-backends=llvm-cpu", "--iree-llvmcpu-target-cpu=x86-64-v3"],
    "hip": ["--iree-hal-target-backends=rocm", "--iree-rocm-target=gfx942"],
}
EMULATE: list[object] = [stock.WHITTLE, "emulate"]
ONE_CORE: list[object] = ["taskset", "--cpu-list", "0"]
# What is measured, its device, what starts it, and the most for the ratio.
WAYS = [
    ("`llvm-cpu` for x86-64-v3", "local-sync", ONE_CORE, ""),
    ("Emulated", "hip", [*ONE_CORE, *EMULATE, "-j1", "--no-race-check", "--"], "≤ 3"),
    ("Emulated, with the race check", "hip", [*ONE_CORE, *EMULATE, "-j1", "--"], "≤ 5"),
    ("The same on two cores", "hip", [*EMULATE, "-j2", "--"], ""),
]


def main(scratch: Path) -> None:
    model = cache.folder("models") / "resnet18"
    for device, flags in FLAGS.items():
        compiler = stock.programs(RELEASE) / "iree-compile"
        stock.run(compiler, model / "original.mlir", *flags, "-o", scratch / device, check=True)
    commands = [
        [*start, planted.runtime_of(RELEASE), f"--module={scratch / device}", f"--device={device}"]
        + [f"--input=@{model}/input_0.npy", f"--output=@{scratch}/y.npy"]
        for _, device, start, _ in WAYS
    ]
    for command in commands:
        stock.run(*command, check=True)
        right = np.load(model / "output_0.npy")
        np.testing.assert_allclose(np.load(scratch / "y.npy"), right, atol=1e-4)
    rounds = [[measure.seconds(command) for command in commands] for _ in range(ROUNDS)]
    times = [min(column) for column in zip(*rounds, strict=True)]
    measure.print_header("ResNet-18", "Time (s)", "Ratio", "Target")
    for (name, _, _, most), seconds in zip(WAYS, times, strict=True):
        measure.print_row(name, seconds, seconds / times[0], most)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
