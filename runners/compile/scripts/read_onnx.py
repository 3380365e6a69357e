"""Does what iree-import-onnx does, and keeps each node's origin.

read_onnx.py MODEL [--opset-version=N] OUTPUT
"""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import onnx
from failure import OTHER_IMPORTER, fail
from iree.compiler import ir
from iree.compiler.extras import onnx_importer
from iree.compiler.tools.import_onnx import __main__ as tool

FRAME = re.compile(r'^ *File "([^"]+)", line (\d{1,9})\b', re.MULTILINE)


def load(path: str) -> Any:
    arguments = tool.parse_arguments([path])
    takes_path = "file_path" in inspect.signature(tool.load_onnx_model).parameters
    return tool.load_onnx_model(arguments.input_file if takes_path else arguments)


def opset_of(model: Any) -> int:
    return max((x.version for x in model.opset_import if x.domain in ("", "ai.onnx")), default=0)


def upgrade_to(model: Any, opset: int) -> Any:
    """The tool of the oldest releases has no option for this."""
    if not 0 < opset_of(model) < opset:
        return model
    try:
        model = onnx.version_converter.convert_version(model, opset)
        return onnx.shape_inference.infer_shapes(model, data_prop=True)
    except Exception:
        fail(None, f"onnx cannot convert it to opset {opset}; --opset-version 1 leaves it as it is")


def cure_for(path: str) -> str:
    try:
        model = onnx.load(path, load_external_data=False)
    except Exception:
        return "the file is damaged or is no model, so copy or export it again"
    opset = opset_of(model)
    if model.ir_version <= onnx.IR_VERSION and opset <= onnx.defs.onnx_opset_version():
        return "mend what that names, or export the model again"
    folder = Path(onnx.__file__).parents[1]
    is_cached = folder.parent.name == "importers"
    upgrade = f"remove {folder} to get" if is_cached else f"give {sys.executable}"
    return (
        f"it has IR version {model.ir_version} and opset {opset}, and onnx {onnx.__version__} "
        f"knows up to {onnx.IR_VERSION} and {onnx.defs.onnx_opset_version()}, so export it for "
        f"those, or {upgrade} the newest onnx"
    )


def nodes_of(graph: Any) -> Iterator[Any]:
    for node in graph.node:
        yield node
        for attribute in node.attribute:
            yield from nodes_of(attribute.g)


def location_of(node: Any) -> Any:
    notes = getattr(node, "metadata_props", [])
    stack = "\n".join(str(note.value) for note in notes if note.key.endswith("stack_trace"))
    frames = [ir.Location.file(file, int(line), 0) for file, line in FRAME.findall(stack)][::-1]
    if len(frames) > 1:
        return ir.Location.name(node.name, ir.Location.callsite(frames[0], frames[1:]))
    return ir.Location.name(node.name, *frames)


def add_stacks(body: str, model: Any) -> str:
    """All aliases go below the module, so that each op is on the line that the tool gives it."""
    stacks = {str(ir.Location.name(x.name)): str(location_of(x)) for x in nodes_of(model.graph)}
    code, aliases = [], []
    for line in body.split("\n"):
        name, _, location = line.partition(" = ")
        if line.startswith("#loc"):
            aliases.append(f"{name} = {stacks.get(location, location)}")
        else:
            code.append(line)
    return "\n".join(code + aliases) + "\n"


def main(path: str, output: str, opset: int) -> None:
    try:
        model = load(path)
    except Exception:
        fail(None, cure_for(path))
    model = upgrade_to(model, opset)
    # A viewer shows a node that has no name by what it gives.
    for node in nodes_of(model.graph):
        node.name = node.name or next(iter(node.output), "")
    context = ir.Context()
    try:
        about = onnx_importer.ModelInfo(model)
        module = about.create_module(context=context).operation
        onnx_importer.NodeImporter.define_function(about.main_graph, module).import_all()
        module.verify()
    except Exception:
        fail(None, OTHER_IMPORTER)
    text = module.get_asm(enable_debug_info=True, assume_verified=True)
    body, opening, weights = text.partition("\n{-#")
    with context, open(output, "w", encoding="utf-8") as file:
        file.writelines([add_stacks(body, model), opening, weights, "\n"])


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[-1], int(sys.argv[2].split("=")[1]) if len(sys.argv) > 3 else 0)
