"""Imports what `torch.export.save` has written: read_torch.py MODEL OUTPUT"""

from __future__ import annotations

import contextlib
import functools
import importlib
import json
import operator
import re
import sys
import zipfile
from collections.abc import Iterator
from typing import Any

import torch
from failure import OTHER_IMPORTER, fail, summary
from torch._export.serde import schema, serialize

PROGRAM = re.compile(r"[^/]+/models/[^/]+\.json|serialized_exported_program\.json")


def read_index(path: str) -> Any:
    """The program as JSON, which any version of PyTorch can look at."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if PROGRAM.fullmatch(name)]
            if names:
                return json.loads(archive.read(names[0]))
    except Exception as error:
        fail(
            f"it is damaged: {summary(error)}",
            "copy it again, or export it again",
            blames_machine=True,
        )
    fail(
        "it holds no exported program, and may be cut short, a checkpoint or compiled code",
        "copy it again, or write it with torch.export.save(torch.export.export(model, args), path)",
        blames_machine=True,
    )


def nodes_of(part: Any) -> Iterator[Any]:
    if isinstance(part, dict) and "target" in part:
        yield part
    if isinstance(part, (dict, list)):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from nodes_of(inner)


def is_known(node: Any) -> bool:
    root, *names = node["target"].split(".")
    return (
        root != "torch"
        or functools.reduce(lambda x, y: getattr(x, y, None), names, torch) is not None
    )


def register_ops(index: Any) -> list[str]:
    """A library registers its ops as it is imported. Gives those that are still unknown."""
    unknown = [node for node in nodes_of(index) if not is_known(node)]
    for node in unknown:
        classes = node.get("metadata", {}).get("nn_module_stack", "")
        modules = re.findall(r",([\w.]+)\.\w+(?:;|$)", classes)
        for module in [*node["target"].split(".")[2:3], *reversed(modules)]:
            if not is_known(node):
                with contextlib.suppress(Exception):
                    importlib.import_module(module)
    return sorted({node["target"] for node in unknown if not is_known(node)})


def forgive_unknown_containers() -> None:
    """A model may return a class of its author's, where only the tensors inside matter."""
    strict = serialize.treespec_loads

    def plain(spec: Any) -> Any:
        children = [plain(child) for child in spec["children_spec"]]
        if spec["type"] and not spec["type"].startswith("builtins."):
            spec = {"type": "builtins.tuple", "context": "null"}
        return {**spec, "children_spec": children}

    def loads(text: str) -> Any:
        try:
            return strict(text)
        except Exception:
            protocol, spec = json.loads(text)
            return strict(json.dumps([protocol, plain(spec)]))

    serialize.treespec_loads = loads


def load(path: str) -> Any:
    index = read_index(path)
    unknown = register_ops(index)
    forgive_unknown_containers()
    try:
        return torch.export.load(path)
    except Exception as error:
        message = f"the PyTorch {torch.__version__} of {sys.executable} cannot load it"
        saver = str(index.get("torch_version", "of another version"))
        has_same_format = index.get("schema_version", {}).get("major") == schema.SCHEMA_VERSION[0]
        if not has_same_format or saver.split(".")[:2] != torch.__version__.split(".")[:2]:
            message += f", since it was saved by PyTorch {saver}"
            cure = "set WHITTLE_PYTHON to a Python with that one, or export it again with this one"
        elif unknown:
            message += f", since it does not know {unknown[0]}"
            cure = "put the library of that op on PYTHONPATH, or decompose the op before you save"
        else:
            message += f": {summary(error)}"
            cure = "copy it again, or export it again with its weights on the CPU"
        fail(message, cure, blames_machine=True)


def keep_only_arguments(program: Any) -> None:
    """Some importers make arguments of buffers, and all do of the values that export has fixed."""
    nodes = {node.name: node for node in program.graph.nodes}
    for spec in program.graph_signature.input_specs:
        node = nodes.get(spec.arg.name)
        if node is None:
            continue
        if spec.kind.name == "BUFFER":
            if spec.target not in program.state_dict:
                program.state_dict[spec.target] = program.constants[spec.target]
            node.replace_all_uses_with(program.state_dict[spec.target])
            program.graph.erase_node(node)
        elif isinstance(spec.arg, torch.export.graph_signature.ConstantArgument) and not node.users:
            program.graph.erase_node(node)


def write_mlir(program: Any, output: str) -> None:
    # IREE's libraries must load after PyTorch's.
    from iree.compiler.extras.fx_importer import FxImporter

    keep_only_arguments(program)
    importer = FxImporter()
    importer.import_frozen_program(program)
    importer.module_op.verify()
    with open(output, "wb") as file:
        importer.module_op.print(file=file, binary=True, enable_debug_info=True)


def is_plain(node: Any) -> bool:
    """Whether it is an op that can neither mutate nor hide an op that does."""
    op = node.target
    if node.op != "call_function" or op is operator.getitem:
        return True
    if not isinstance(op, torch._ops.OpOverload) or op._schema.is_mutable:
        return False
    may_alias = op.is_view or any(tag.name == "maybe_aliasing_or_mutating" for tag in op.tags)
    return not (may_alias and op._can_decompose())


def main(path: str, output: str) -> None:
    program = load(path)
    try:
        # The importer cannot express mutation. Taking that out is slow, and changes a few ops.
        if not all(map(is_plain, program.graph.nodes)):
            program = program.run_decompositions({})
    except Exception as error:
        cure = "call run_decompositions({}) on the export before you save it"
        fail(f"PyTorch cannot make it functional: {summary(error)}", cure, blames_machine=True)
    try:
        write_mlir(program, output)
    except Exception:
        fail(
            None, f"call run_decompositions() on the export before you save it, or {OTHER_IMPORTER}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
