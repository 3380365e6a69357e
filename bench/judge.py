"""The cost of judging a language model, and the smallest fault that is caught in one.

`python -m bench.judge cost` and `python -m bench.judge faults`.
"""

import bisect
import sys
import tempfile
from pathlib import Path

from bench import measure
from tests import llama, planted, stock

RELEASE = "3.14.0"
FAULTS = [digit * 10.0**power for power in range(-7, 0) for digit in (1, 2, 5)]
OPS = ["torch.aten.silu ", r"torch.aten.linear .*\[576,1536\]"]


def cost(folder: Path) -> None:
    model = llama.write(folder)
    compiled = folder / "model.vmfb"
    compiler = [stock.programs(RELEASE) / "iree-compile", model.path, *llama.FLAGS, "-o", compiled]
    runtime = [planted.runtime_of(RELEASE), f"--module={compiled}", "--device=local-sync"]
    runtime += ["--function=main", f"--input=@{llama.TOKENS}", f"--output=@{folder}/logits.bin"]
    runtime += [f"--parameters=model={model.weights}"]
    stock_times, own_times = [], []
    for _ in range(2):
        stock_times.append(measure.seconds(compiler) + measure.seconds(runtime))
        own_times.append(measure.seconds([stock.WHITTLE, *model.check(RELEASE)]))
    verdict = stock.whittle_json(*model.check(RELEASE))
    assert verdict["class"] == "pass", verdict["message"]
    measure.print_header("T (s)", "`check --run` (s)", "Ratio", "Ops", "Values", "Error", "Allowed")
    measure.print_row(
        min(stock_times),
        min(own_times),
        min(own_times) / min(stock_times),
        *(verdict[key] for key in ("ops_judged", "magnitude", "observed_error", "allowance")),
    )


def smallest_fault(folder: Path, model: llama.Model, op: str) -> str:
    def is_caught(fault: float) -> bool:
        faulty = planted.toolchain(folder / f"faulty-{fault}", planted.scaling(op, 1 + fault, 0))
        culprit = stock.whittle_json(*model.check(faulty))["culprit"]
        return bool(culprit) and op.startswith(culprit["op"])

    position = bisect.bisect_left(FAULTS, True, key=is_caught)
    return f"{100 * FAULTS[position]:.5f}".rstrip("0").rstrip(".") + "%"


def faults(folder: Path) -> None:
    measure.print_header("Type", "In an activation", "In a product of 1,536 terms")
    for element in llama.DTYPES:
        model = llama.write(folder, element, layers=2)
        measure.print_row(element, *(smallest_fault(folder, model, op) for op in OPS))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"cost": cost, "faults": faults}[sys.argv[1]](Path(scratch))
