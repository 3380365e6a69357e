"""Builds an ONNX model that the checker accepts: write_onnx.py GRAPH OUTPUT"""

from __future__ import annotations

import re
import sys
from typing import Any

import graph
import numpy as np
import onnx
from failure import fail, summary
from graph import Inexpressible
from onnx import TensorProto, helper, numpy_helper

ELEMENTS = {
    "i1": "BOOL",
    "f16": "FLOAT16",
    "bf16": "BFLOAT16",
    "f32": "FLOAT",
    "f64": "DOUBLE",
    "complex<f32>": "COMPLEX64",
    "complex<f64>": "COMPLEX128",
    "f4E2M1FN": "FLOAT4E2M1",
}
PREFIX = "torch.onnx."
NONE = "!torch.none"


def element_of(name: str) -> Any:
    spelled = re.sub(r"^f8", "float8", re.sub(r"^(u?)i", r"\1int", name)).upper()
    return TensorProto.DataType.Value(ELEMENTS.get(name, spelled))


def type_of(type: Any) -> Any:
    if "item" in type:
        return helper.make_sequence_type_proto(type_of(type["item"]))
    if "shape" not in type:
        raise Inexpressible(f"ONNX has no {type['text']}")
    return helper.make_tensor_type_proto(element_of(type["element"]), type["shape"])


def attribute_of(name: str, attribute: Any, schema: Any) -> Any:
    declared = schema.attributes[name].type if schema and name in schema.attributes else None
    value: Any
    if attribute.get("is_tensor"):
        dtype = helper.tensor_dtype_to_np_dtype(element_of(attribute["element"]))
        array = np.frombuffer(graph.raw(attribute), dtype).reshape(attribute["shape"])
        value = numpy_helper.from_array(array)
    elif "hex" in attribute:
        value = graph.numbers(attribute)
    elif attribute["text"].startswith(('"', '["')):
        value = graph.strings(attribute)
        value = value if attribute["text"].startswith("[") else value[0]
    else:
        raise Inexpressible(f"the attribute {name} has no value that ONNX can hold")
    if value == []:
        return helper.make_attribute(name, [], attr_type=int(declared or onnx.AttributeProto.INTS))
    return helper.make_attribute(name, value)


class Builder:
    def __init__(self, function: Any) -> None:
        self.values = function["values"]
        self.names: dict[int, str] = {}
        self.node_count = 0
        attributes = function["attributes"]
        others = attributes.get("torch.onnx_meta.opset_versions", {}).get("text", "")
        self.opsets = {name: int(n) for name, n in re.findall(r'([\w.]+)"? = (\d+)', others)}
        if version := attributes.get("torch.onnx_meta.opset_version"):
            self.opsets = {"": graph.numbers(version), **self.opsets}

    def name(self, value: int, stem: str) -> str:
        is_left_out = self.values[value]["text"] == NONE and not self.values[value]["is_used"]
        self.names[value] = "" if is_left_out else f"{stem}{len(self.names)}"
        return self.names[value]

    def describe(self, value: int) -> Any:
        return helper.make_value_info(self.names[value], type_of(self.values[value]))

    def find_schema(self, op_type: str) -> tuple[str, Any]:
        """The importer drops an op's domain. One that ONNX does not define is a vendor's."""
        for domain, version in self.opsets.items():
            if onnx.defs.has(op_type, domain):
                return domain, onnx.defs.get_schema(op_type, version, domain)
        return next((x for x in self.opsets if x and not x.startswith("ai.onnx")), ""), None

    def node(self, op: Any) -> Any:
        if not op["kind"].startswith("onnx."):
            raise Inexpressible(f"{op['kind']} is no op of ONNX")
        op_type = op["kind"].removeprefix("onnx.")
        domain, schema = self.find_schema(op_type)
        inputs = [self.names[value] for value in op["operands"]]
        outputs = [self.name(value, "v") for value in op["results"]]
        self.node_count += 1
        name = f"{op_type}_{self.node_count}"
        node = helper.make_node(op_type, inputs, outputs, name, domain=domain or None)
        for key, attribute in op["attributes"].items():
            if key.startswith(PREFIX):
                node.attribute.append(attribute_of(key.removeprefix(PREFIX), attribute, schema))
        # The importer sorts an op's graphs by their names.
        declared = schema.attributes.items() if schema else []
        keys = sorted(key for key, x in declared if int(x.type) == onnx.AttributeProto.GRAPH)
        for key, block in zip(keys, op["blocks"]):
            node.attribute.append(helper.make_attribute(key, self.graph(block, f"{name}_{key}")))
        return node

    def graph(self, block: Any, name: str) -> Any:
        for value in block["arguments"]:
            self.name(value, "x")
        nodes, inner = [], []
        for op in block["ops"]:
            if op["kind"] == "torch.constant.none":
                self.names[op["results"][0]] = ""
                continue
            nodes.append(self.node(op))
            inner += [x for x in op["results"] if self.values[x]["text"] != NONE]
        return helper.make_graph(
            nodes,
            name,
            [self.describe(value) for value in block["arguments"]],
            [self.describe(value) for value in block["results"]],
            value_info=[self.describe(value) for value in inner if value not in block["results"]],
        )


def build(function: Any) -> Any:
    builder = Builder(function)
    opsets = [helper.make_opsetid(domain, version) for domain, version in builder.opsets.items()]
    version = function["attributes"].get("torch.onnx_meta.ir_version")
    return helper.make_model(
        builder.graph(function["body"], "main"),
        opset_imports=opsets,
        ir_version=graph.numbers(version)
        if version
        else helper.find_min_ir_version_for(opsets, True),
        producer_name="whittle",
        doc_string="\n".join(function["notes"]),
    )


def main(path: str, output: str) -> None:
    try:
        model = build(graph.load(path))
        onnx.checker.check_model(model)
    except Inexpressible as error:
        fail(str(error))
    except Exception as error:
        fail(f"ONNX refuses it: {summary(error)}")
    onnx.save(model, output)


if __name__ == "__main__":
    main(*sys.argv[1:])
