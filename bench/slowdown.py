"""What it costs to cut ResNet-18 down to a slow op: `python -m bench.slowdown [MODEL.onnx]`.

The measure is one compile and benchmark with IREE's own programs, on each of the two releases.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bench import measure
from tests import planted, stock
from tests.conformance import cache

SLOW, FAST = "3.10.0", "3.6.0"
FLAGS = ["--iree-hal-target-backends=llvm-cpu", "--iree-llvmcpu-target-cpu=x86-64-v3"]
CALL = ["--device=local-sync", "--function=main_graph", "--input=1x3x224x224xf32=1"]
EXPORT = """import sys, timm, torch
model, image = timm.create_model("resnet18").eval(), torch.zeros(1, 3, 224, 224)
torch.onnx.export(model, (image,), sys.argv[1], opset_version=17, dynamo=False)"""


@dataclass
class Cost:
    seconds: float = 0
    cpu_seconds: float = 0


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@contextmanager
def costing() -> Iterator[Cost]:
    cost, started, used = Cost(), time.perf_counter(), children_cpu_seconds()
    yield cost
    cost.seconds, cost.cpu_seconds = time.perf_counter() - started, children_cpu_seconds() - used


def stock_cost(module: Path, release: str) -> Cost:
    compiler, compiled = stock.programs(release) / "iree-compile", module.with_suffix(".vmfb")
    benchmark = Path(planted.runtime_of(release)).with_name("iree-benchmark-module")
    with costing() as cost:
        stock.run(compiler, module, *FLAGS, "-o", compiled, check=True)
        stock.run(benchmark, f"--module={compiled}", *CALL, check=True)
    return cost


def main(model: Path, scratch: Path) -> None:
    if not model.exists():
        stock.run(cache.FRAMEWORKS_PYTHON, "-c", EXPORT, model, check=True)
    module = scratch / "model.mlir"
    importer = cache.FRAMEWORKS_PYTHON.with_name("iree-import-onnx")
    stock.run(importer, model, "-o", module, check=True)
    slow, fast = stock_cost(module, SLOW), stock_cost(module, FAST)
    both = Cost(slow.seconds + fast.seconds, slow.cpu_seconds + fast.cpu_seconds)
    options = ["--speed", "--iree", SLOW, "--against", FAST, "--fresh", "-o", scratch / "op.mlir"]
    with costing() as whole:
        result = stock.whittle_json("reduce", module, *options, "--", *FLAGS)
    print(
        f"{result['ops_before']} ops, {result['slowdown']:.2f} times as slow, became",
        f"{result['ops_after']}, {result['after']['slowdown']:.2f} times: {result['signature']}",
    )
    measure.print_header("ResNet-18", "Time (s)", "CPU time (s)", "Reduction / that", "By CPU time")
    for name, cost in (
        ("`reduce --speed`", whole),
        ("One compile and benchmark on each release", both),
        (f"On {SLOW} alone", slow),
    ):
        ratios = whole.seconds / cost.seconds, whole.cpu_seconds / cost.cpu_seconds
        measure.print_row(name, cost.seconds, cost.cpu_seconds, *ratios)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1] if sys.argv[1:] else f"{folder}/resnet18.onnx"), Path(folder))
