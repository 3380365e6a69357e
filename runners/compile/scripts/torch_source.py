"""Spells a function of the torch dialect as a PyTorch script.

The module may be a stranger's, and the script is run. So all of its text is made here: a string
goes through repr, and an op's name is taken from PyTorch's own registry.
"""

from __future__ import annotations

import base64
import keyword
import math
import re
from typing import Any

import graph
import torch
from graph import Inexpressible

# isort: split
# IREE's libraries must load after PyTorch's.
from iree.compiler.extras import fx_importer

DTYPES = {
    "i1": "bool",
    "bf16": "bfloat16",
    "complex<f16>": "complex32",
    "complex<f32>": "complex64",
    "complex<f64>": "complex128",
}
ENUMS = {
    "ScalarType": fx_importer.TORCH_DTYPE_TO_INT,
    "Layout": fx_importer.TORCH_LAYOUT_TO_INT,
    "MemoryFormat": fx_importer.TORCH_MEMORY_FORMAT_TO_INT,
}
# Export follows Python's own arithmetic on sizes, and not PyTorch's ops for it.
OPERATORS = {"add": "+", "sub": "-", "mul": "*", "div": "/", "floordiv": "//", "remainder": "%"}
OPERATORS |= {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
SCALAR_FORMS = {
    **{
        f"torch.aten.{name}.{overload}": f"{{}} {sign} {{}}"
        for name, sign in OPERATORS.items()
        for overload in ("int", "float", "float_int")
    },
    "torch.aten.size.int": "{}.size({})",
    "torch.aten.numel": "{}.numel()",
    "torch.aten.item": "{}.item()",
    "torch.aten.neg.int": "-{}",
    "torch.aten.Float.Scalar": "torch.sym_float({})",
    "torch.aten.__getitem__.t": "{}[{}]",
    "torch.prim.ListUnpack": "{}",
}
# The importer puts these back where it needs them.
CONVERSIONS = {
    "torch_c.from_builtin_tensor",
    "torch_c.to_builtin_tensor",
    "torch.tensor_static_info_cast",
    "torch.derefine",
    "torch.prim.NumToTensor.Scalar",
    "torch.aten.Int.bool",
    "torch.aten.Float.bool",
}
MOST_SPELLED_ELEMENTS = 256
SCRIPT = '''"""A model that shows a failure of IREE's, as whittle has reduced it.

Run it to save the export: to the file that you name, or else beside this one.
"""

{notes}
{imports}import sys
from pathlib import Path

import torch


class Model(torch.nn.Module):
{weights}    def forward({parameters}):
{body}


def export():
    args = ({arguments}
    )
    return torch.export.export(Model(), args{dynamic})


if __name__ == "__main__":
    path = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_suffix(".exported.pt2")
    torch.export.save(export(), path)
'''


def dtype_of(element: str) -> Any:
    name = re.sub(r"^f8", "float8_", re.sub(r"^f(?=\d\d)", "float", element))
    dtype = getattr(torch, DTYPES.get(element, re.sub(r"^(u?)i", r"\1int", name).lower()), None)
    if not isinstance(dtype, torch.dtype):
        raise Inexpressible(f"PyTorch has no {element}")
    return dtype


def spell(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(spell, value))}]"
    if isinstance(value, complex):
        return f"complex({spell(value.real)}, {spell(value.imag)})"
    is_odd = isinstance(value, float) and not math.isfinite(value)
    return f'float("{value}")' if is_odd else repr(value)


def spell_tensor(array: Any) -> str:
    dtype, shape = dtype_of(array["element"]), array["shape"]
    content = bytearray.fromhex(array["hex"])
    if not math.prod(shape):
        return f"torch.zeros({shape}, dtype={dtype})"
    elements = torch.frombuffer(content, dtype=dtype)
    if array["is_splat"]:
        return f"torch.full({shape}, {spell(elements.item())}, dtype={dtype})"
    if len(elements) <= MOST_SPELLED_ELEMENTS:
        return f"torch.tensor({spell(elements.reshape(shape).tolist())}, dtype={dtype})"
    decoded = f"bytearray(base64.b64decode({base64.b64encode(content)!r}))"
    return f"torch.frombuffer({decoded}, dtype={dtype}).reshape({shape})"


def spell_any(type: Any, shape: list[int]) -> str:
    """A value of that type, where the failure depends on none."""
    if type["text"] == "!torch.int":
        return "2"
    if "shape" not in type or type["is_number"]:
        raise Inexpressible(f"an export cannot take a {type['text']}")
    dtype = dtype_of(type["element"])
    if dtype.is_floating_point:
        return f"torch.rand({shape})" + ("" if dtype == torch.float32 else f".to({dtype})")
    return f"torch.zeros({shape}, dtype={dtype})"


def find_op(kind: str) -> Any:
    match = re.fullmatch(r"torch\.(aten|prims)\.(\w+)(?:\.(\w+))?", kind, re.ASCII)
    packet = getattr(getattr(torch.ops, match[1]), match[2], None) if match else None
    op = getattr(packet, match[3] or "default", None) if match else None
    if not isinstance(op, torch._ops.OpOverload):
        raise Inexpressible(f"{kind} is none of PyTorch's own ops")
    if any(argument.name == "filename" for argument in op._schema.arguments):
        raise Inexpressible(f"{kind} would open a file")
    return op


def spell_call(kind: str, operands: list[str]) -> str:
    op = find_op(kind)
    declared = op._schema.arguments
    if len(declared) != len(operands):
        raise Inexpressible(f"PyTorch's {kind} takes {len(declared)} operands")
    words: list[str] = []
    has_gap = False
    for argument, operand in zip(declared, operands):
        can_be_named = not keyword.iskeyword(argument.name)
        if argument.has_default_value() and operand == spell(argument.default_value):
            has_gap = True
            continue
        for enum, numbers in ENUMS.items():
            if enum in str(argument.real_type):
                operand = {str(n): str(x) for x, n in numbers.items()}.get(operand, operand)
        if not (argument.kwarg_only or has_gap):
            words.append(operand)
        elif can_be_named:
            words.append(f"{argument.name}={operand}")
        else:
            words.append(f"**{{{argument.name!r}: {operand}}}")
    return f"torch.ops.{op}({', '.join(words)})"


def spell_constant(op: Any) -> str:
    kind = op["kind"].removeprefix("torch.constant.")
    if kind == "none":
        return "None"
    value = op["attributes"]["value"]
    if kind not in ("str", "device"):
        return spell(graph.numbers(value))
    # IREE ignores the device, and this machine may lack it.
    return repr(graph.strings(value)[0].decode()) if kind == "str" else 'torch.device("cpu")'


class Source:
    def __init__(self, function: Any) -> None:
        self.function = function
        self.values = function["values"]
        block = function["body"]
        self.parameters = [f"x{i}" for i in range(len(block["arguments"]))]
        self.spelled = dict(zip(block["arguments"], self.parameters))
        self.weights: list[str] = []
        self.lines: list[str] = []
        self.result_count = 0
        for op in block["ops"]:
            # What gives nothing only asserts, and export does so again.
            if op["results"] and op["kind"] != "torch.symbolic_int":
                self.add(op)
        results = [self.spelled[value] for value in block["results"]]
        self.lines.append(f"return {', '.join(results) or '()'}")

    def add_weight(self, op: Any) -> str:
        type = self.values[op["results"][0]]
        held = [x for x in op["attributes"].values() if x.get("is_tensor")]
        tensor = spell_tensor(held[0]) if held else spell_any(type, type.get("shape"))
        name = f"self.w{len(self.weights)}"
        self.weights.append(f"{name} = torch.nn.Parameter({tensor}, requires_grad=False)")
        return name

    def add(self, op: Any) -> None:
        kind, first = op["kind"], op["results"][0]
        operands = [self.spelled[value] for value in op["operands"]]
        if kind.startswith("torch.constant."):
            self.spelled[first] = spell_constant(op)
        elif kind in ("torch.vtensor.literal", "arith.constant", "util.global.load"):
            self.spelled[first] = self.add_weight(op)
        elif kind == "torch.prim.ListConstruct":
            self.spelled[first] = f"[{', '.join(operands)}]"
        elif kind in CONVERSIONS:
            self.spelled[first] = operands[0]
        else:
            form = SCALAR_FORMS.get(kind)
            call = form.format(*operands) if form else spell_call(kind, operands)
            names = [f"v{self.result_count + i}" for i in range(len(op["results"]))]
            self.result_count += len(names)
            self.spelled.update(zip(op["results"], names))
            unpacks_one = kind == "torch.prim.ListUnpack" and len(names) == 1
            self.lines.append(f"{', '.join(names)}{',' * unpacks_one} = {call}")

    def dynamic_shapes(self) -> str:
        each = []
        for value in self.function["body"]["arguments"]:
            type = self.values[value]
            axes = [axis for axis, size in enumerate(type.get("shape", [])) if size is None]
            sizes = ", ".join(f"{axis}: torch.export.Dim.AUTO" for axis in axes)
            is_size = type["text"] == "!torch.int"
            each.append("torch.export.Dim.AUTO" if is_size else f"{{{sizes}}}" if axes else "None")
        return f", dynamic_shapes=[{', '.join(each)}]" if set(each) - {"None"} else ""

    def examples(self) -> list[list[str]]:
        """The lists of arguments that are worth trying, the likeliest first."""
        types = [self.values[value] for value in self.function["body"]["arguments"]]
        if inputs := self.function["inputs"]:
            return [
                [
                    spell(graph.numbers(x)) if type["is_number"] else spell_tensor(x)
                    for type, x in zip(types, inputs)
                ]
            ]
        return [list(map(spell_any, types, shapes)) for shapes in self.function["shapes"]]

    def script(self, arguments: list[str]) -> str:
        def indented(lines: list[str]) -> str:
            return "\n".join(f"        {line}" for line in lines)

        setup = indented(["super().__init__()", *self.weights])
        has_blobs = any("base64." in line for line in self.weights + arguments)
        return SCRIPT.format(
            notes="".join(f"# {note}\n" for note in self.function["notes"]),
            imports="import base64\n" * has_blobs,
            weights=f"    def __init__(self):\n{setup}\n\n" if self.weights else "",
            parameters=", ".join(["self", *self.parameters]),
            body=indented(self.lines),
            arguments="".join(f"\n        {argument}," for argument in arguments),
            dynamic=self.dynamic_shapes(),
        )


def export(function: Any) -> tuple[str, Any]:
    """Gives the first script that PyTorch can export, and that export."""
    source = Source(function)
    errors: list[Exception] = []
    for arguments in source.examples():
        script = source.script(arguments)
        names: dict[str, Any] = {"__name__": "reproducer"}
        try:
            exec(compile(script, "reproducer.py", "exec"), names)
            return script, names["export"]()
        except Exception as error:
            errors.append(error)
    raise errors[0] if errors else Inexpressible("no sizes suit its arguments")
