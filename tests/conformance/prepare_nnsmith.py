"""Writes NNSmith's graphs as MLIR: `python -m tests.conformance.prepare_nnsmith FOLDER COUNT`.

It needs the frameworks' Python, with `pip install nnsmith==0.1.0`.
"""

import itertools
import sys
from pathlib import Path

import torch
from nnsmith.graph_gen import model_gen
from nnsmith.materialize import Model
from nnsmith.narrow_spec import auto_opset

from tests.conformance import torch_import


def graph(kind, opset, seed):
    made = model_gen(opset=opset, seed=seed, max_nodes=9, max_elem_per_tensor=1024)
    model = kind.from_gir(made.make_concrete())
    model.torch_model.debug_numeric = lambda _: None  # It branches on values, which no export can.
    inputs = model.torch_model.get_random_inps(use_cuda=False).values()
    with torch.no_grad():
        return str(
            torch_import.to_mlir(torch_import.export(model.torch_model.eval(), inputs, False))
        )


def main(folder, count):
    folder.mkdir(parents=True, exist_ok=True)
    kind = Model.init("torch", backend_target="cpu")
    opset, written = auto_opset(kind), 0
    for seed in itertools.islice(itertools.count(), 4 * count):
        try:
            (folder / f"{seed:04}.mlir").write_text(graph(kind, opset, seed))
        except Exception as error:
            print(f"graph {seed} is left out: {error!r:.200}", file=sys.stderr)
            continue
        written += 1
        if written == count:
            break


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
