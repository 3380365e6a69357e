"""Imports a function again with one op decomposed: decompose.py GRAPH OP OUTPUT"""

import sys

import graph
import read_torch
import torch
import torch_source
from failure import fail


def main(path: str, kind: str, output: str) -> None:
    op = torch_source.find_op(kind)
    # The second table is slow to build, but only it has the ops that are defined by other ops.
    table = torch._decomp.get_decompositions([op])
    if op not in table and op._can_decompose():
        table = torch.export.default_decompositions()
    if op not in table:
        fail("PyTorch has no decomposition of it")
    _, program = torch_source.export(graph.load(path))
    program = program.run_decompositions({op: table[op]})
    if any(node.target is op for node in program.graph.nodes):
        fail("its decomposition does not apply")
    read_torch.write_mlir(program, output)


if __name__ == "__main__":
    main(*sys.argv[1:])
