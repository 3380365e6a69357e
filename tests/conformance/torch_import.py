"""Turns a PyTorch module into MLIR, as users of IREE do."""

import operator

import torch

# isort: split
# IREE's libraries must load after PyTorch's.
from iree.compiler import ir
from iree.compiler.extras.fx_importer import FxImporter

ELEMENTS = {
    torch.float32: "f32",
    torch.float16: "f16",
    torch.bfloat16: "bf16",
    torch.int64: "i64",
    torch.int32: "i32",
    torch.int8: "i8",
    torch.uint8: "ui8",
    torch.bool: "i1",
}


def export(module, inputs, decompose):
    program = torch.export.export(module, tuple(inputs))
    if decompose:
        return program.run_decompositions()
    # This takes ten times as long as the export, so it is left out where it has nothing to do.
    if all(_is_functional(node) for node in program.graph.nodes):
        return program
    return program.run_decompositions({})


def _is_functional(node):
    if node.op != "call_function" or node.target is operator.getitem:
        return True
    op = node.target
    if not isinstance(op, torch._ops.OpOverload) or op._schema.is_mutable:
        return False
    is_composite = op.has_kernel_for_dispatch_key(torch.DispatchKey.CompositeImplicitAutograd)
    may_alias = op.is_view or torch.Tag.maybe_aliasing_or_mutating in op.tags
    return not (is_composite and may_alias)


def to_mlir(program, context=None):
    importer = FxImporter(context=context or ir.Context())
    importer.import_frozen_program(program)
    importer.module_op.verify()
    return importer.module_op


def save_raw(tensor, path):
    """Gives the file as --input takes it within its folder. NumPy's format has no bf16."""
    path.write_bytes(tensor.contiguous().flatten().view(torch.uint8).numpy().tobytes())
    return "x".join(map(str, [*tensor.shape, ELEMENTS[tensor.dtype]])) + f"=@{path.name}"
