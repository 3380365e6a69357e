"""Asks PyTorch or onnxruntime about generated programs: `python -m tests.generated FOLDER`.

It prints a JSON line for each: its name, its ops, and whether the framework `agrees` with the
`right` lines of its header, `differs`, `refuses` it, or has `no kernel` for its types. It needs
the frameworks' Python.
"""

import json
import re
import sys
import warnings
from pathlib import Path

import ml_dtypes
import numpy as np
import onnx
import onnxruntime
import torch
from onnx import helper, numpy_helper

OP = re.compile(r'^  (%\w+)(?::\d+)? = "([\w.]+)"\((.*?)\) (?:\{(.*)\} )?: \(.*?\) -> \(?(.*?)\)?$')
TENSOR = re.compile(r"!torch\.vtensor<\[(.*?)\],(\w+)>")
TYPES = {"i1": "bool", "f16": "float16", "bf16": "bfloat16", "f32": "float32", "f64": "float64"}
TORCH_CODES = {0: "uint8", 1: "int8", 2: "int16", 3: "int32", 4: "int64", 11: "bool"}
TORCH_CODES |= {5: "float16", 6: "float32", 7: "float64", 15: "bfloat16"}
# A chain of three ops in a half type loses a few bits.
TOLERANCES = {"float16": 1e-2, "bfloat16": 8e-2, "float32": 2e-4, "float64": 2e-4}


class NoKernel(Exception):
    pass


def dtype_of(element):
    name = TYPES.get(element) or re.sub(r"^(?:s|(u))?i", r"\1int", element)
    return np.dtype(ml_dtypes.bfloat16 if name == "bfloat16" else name)


def array_of(type, words):
    *dims, element = type.split("x")
    dtype, shape = dtype_of(element), [int(size) for size in dims]
    words = [{"true": "1", "false": "0"}.get(word, word) for word in words]
    numbers = np.array([(float if "f" in element else int)(word) for word in words], object)
    return np.broadcast_to(numbers.astype(dtype), [int(np.prod(shape))]).reshape(shape).copy()


def header_arrays(text, key):
    found = re.findall(rf"^// {key}: (\w+)=(.*)", text, re.M)
    return [array_of(type, words.split()) for type, words in found]


def dense_of(attributes):
    content, type = re.search(r"dense<(.*)> : tensor<(\w+)>", attributes).groups()
    if not content.startswith('"'):
        return array_of(type, re.findall(r"[^][, ]+", content))
    like = array_of(type, ["0"])
    return np.frombuffer(bytes.fromhex(content[3:-1]), like.dtype).reshape(like.shape).copy()


def ops_of(text):
    return [match.groups("") for line in text.splitlines() if (match := OP.match(line))]


def arguments_of(text):
    return re.findall(r"(%\w+): (\S+>)", re.search(r"^\^bb0.*", text, re.M)[0])


def returned_of(text):
    return re.search(r'"func.return"\((.*?)\)', text)[1].split(", ")


def to_torch(array):
    if array.dtype == ml_dtypes.bfloat16:
        return torch.from_numpy(array.astype(np.float32)).bfloat16()
    return torch.from_numpy(array)


def from_torch(tensor):
    if tensor.dtype == torch.bfloat16:
        return tensor.float().numpy().astype(ml_dtypes.bfloat16)
    return tensor.numpy()


def call_torch(kind, operands):
    _, _, name, *overload = kind.split(".")
    op = getattr(getattr(torch.ops.aten, name), overload[0] if overload else "default")
    named = {}
    for argument, value in zip(op._schema.arguments, operands, strict=True):
        is_type = "ScalarType" in str(argument.real_type) and value is not None
        named[argument.name] = getattr(torch, TORCH_CODES[value]) if is_type else value
    by_name = [argument.name for argument in op._schema.arguments if argument.kwarg_only]
    keywords = {name: named.pop(name) for name in by_name}
    try:
        return op(*named.values(), **keywords)
    except (RuntimeError, NotImplementedError) as error:
        if re.search(r"not implemented for '(Half|BFloat16)'", str(error)):
            raise NoKernel from error
        raise


def run_torch(text, inputs):
    values = {name: to_torch(x) for (name, _), x in zip(arguments_of(text), inputs, strict=True)}
    for name, kind, operands, attributes, _ in ops_of(text):
        taken = [values[operand] for operand in operands.split(", ") if operand]
        if kind.startswith("torch.constant."):
            values[name] = json.loads(attributes.removeprefix("value = ") or "null")
        elif kind == "torch.vtensor.literal":
            values[name] = to_torch(dense_of(attributes))
        elif kind == "torch.prim.ListConstruct":
            values[name] = taken
        else:
            given = tuple(taken[0]) if kind == "torch.prim.ListUnpack" else call_torch(kind, taken)
            for i, each in enumerate(given if isinstance(given, tuple) else [given]):
                values[f"{name}#{i}"] = each
    return [from_torch(values[name]) for name in returned_of(text)]


def describe(name, type):
    dims, element = TENSOR.match(type).groups()
    shape = [None if size == "?" else int(size) for size in dims.split(",") if size]
    code = helper.np_dtype_to_tensor_dtype(dtype_of(element))
    return helper.make_tensor_value_info(name, code, shape)


def onnx_node(name, operands, attributes, types):
    op_type = re.search(r'name = "onnx\.(\w+)"', attributes)[1]
    if op_type == "Constant":
        value = numpy_helper.from_array(dense_of(attributes))
        return helper.make_node(op_type, [], [name], value=value)
    outputs = [f"{name}#{i}" for i in range(len(TENSOR.findall(types)))]
    node = helper.make_node(op_type, operands, outputs)
    for key, spelled in re.findall(r"torch\.onnx\.(\w+) = (\[.*?\]|[^,]+)", attributes):
        value = json.loads(re.sub(r" : \w+", "", spelled))
        kind = onnx.AttributeProto.INTS if value == [] else None
        node.attribute.append(helper.make_attribute(key, value, attr_type=kind))
    return node


def run_onnx(text, inputs):
    nodes, declared, nones = [], {}, set()
    for name, kind, operands, attributes, types in ops_of(text):
        if kind == "torch.constant.none":
            nones.add(name)
            continue
        taken = ["" if each in nones else each for each in operands.split(", ") if each]
        nodes.append(onnx_node(name, taken, attributes, types))
        declared |= zip(nodes[-1].output, (x[0] for x in TENSOR.finditer(types)), strict=True)
    arguments = [describe(name, type) for name, type in arguments_of(text)]
    results = [describe(name, declared[name]) for name in returned_of(text)]
    opset = int(re.search(r"opset_version = (\d+)", text)[1])
    graph = helper.make_graph(nodes, "main", arguments, results)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=12)
    onnx.checker.check_model(model, full_check=True)
    if "bf16" in text:  # Its Python interface can take no such tensor.
        raise NoKernel
    try:
        session = onnxruntime.InferenceSession(model.SerializeToString())
        return session.run(None, {x.name: y for x, y in zip(arguments, inputs, strict=True)})
    except onnxruntime.capi.onnxruntime_pybind11_state.NotImplemented as error:
        raise NoKernel from error


def difference(right, got, tolerance, largest_input):
    if (right.dtype, right.shape) != (got.dtype, got.shape):
        return f"{got.dtype}{got.shape}, and not {right.dtype}{right.shape}"
    if right.dtype.name not in TOLERANCES:
        is_near = right == got
    else:
        rounding = 4 * float(ml_dtypes.finfo(right.dtype).eps)
        right, got = right.astype(np.float64), got.astype(np.float64)
        # Where everything cancels, a framework may leave the rounding of the terms.
        floor = tolerance * np.abs(right).max() or rounding * largest_input
        is_near = np.isclose(got, right, tolerance, floor)
    return None if is_near.all() else f"{got[~is_near][:3]}, and not {right[~is_near][:3]}"


def judge(text):
    inputs, right = header_arrays(text, "input"), header_arrays(text, "right")
    try:
        got = (run_onnx if "onnx." in text else run_torch)(text, inputs)
    except NoKernel:
        return "no kernel", None
    except Exception as error:
        return "refuses", str(error).strip()[:300]
    tolerance = max(TOLERANCES.get(x.dtype.name, 0) for x in inputs + right)
    largest = max((np.abs(x.astype(np.float64)).max(initial=0) for x in inputs), default=0)
    differences = (difference(a, b, tolerance, largest) for a, b in zip(right, got, strict=True))
    why = next(filter(None, differences), None)
    return "differs" if why else "agrees", why


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    onnxruntime.set_default_logger_severity(4)
    for path in sorted(Path(sys.argv[1]).glob("*.mlir")):
        text = path.read_text()
        ops = re.findall(r'"(torch\.aten\.[\w.]+|onnx\.(?!Constant")\w+)"', text)
        outcome, why = judge(text)
        print(json.dumps({"name": path.name, "ops": ops, "outcome": outcome, "why": why}))
