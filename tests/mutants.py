"""Seeded chains of the ops that networks are made of, for faults to be planted in."""

import random
from dataclasses import dataclass

# Each step keeps the shape, [ROWS, width]. In its text, X is the last value, A the function's first
# argument, W its second, which is [width, width], and T and M are their types.
ROWS = 6
TORCH = {
    "torch.aten.silu": "{X} : {T} -> {T}",
    "torch.aten.tanh": "{X} : {T} -> {T}",
    "torch.aten.sigmoid": "{X} : {T} -> {T}",
    "torch.aten.gelu": "{X}, %exact : {T}, !torch.str -> {T}",
    "torch.aten.mul.Tensor": "{X}, {A} : {T}, {T} -> {T}",
    "torch.aten.add.Tensor": "{X}, {A}, %one : {T}, {T}, !torch.int -> {T}",
    "torch.aten.mm": "{X}, {W} : {T}, {M} -> {T}",
    "torch.aten.linear": "{X}, {W}, %none : {T}, {M}, !torch.none -> {T}",
    "torch.aten.softmax.int": "{X}, %one, %none : {T}, !torch.int, !torch.none -> {T}",
}
TORCH_CONSTANTS = """%one = torch.constant.int 1
  %none = torch.constant.none
  %exact = torch.constant.str "none\""""
STABLEHLO = {
    "stablehlo.tanh": "{X} : {T}",
    "stablehlo.logistic": "{X} : {T}",
    "stablehlo.subtract": "{X}, {A} : {T}",
    "stablehlo.add": "{X}, {A} : {T}",
    "stablehlo.dot": "{X}, {W} : ({T}, {M}) -> {T}",
}
DIALECTS = {"torch": TORCH, "stablehlo": STABLEHLO}
# The ops that keep a chain's values from growing without end.
SQUASHING = {"torch": "torch.aten.tanh", "stablehlo": "stablehlo.tanh"}
PRODUCTS = ("torch.aten.mm", "torch.aten.linear", "stablehlo.dot")


@dataclass
class Chain:
    text: str
    ops: list[str]


def chain(dialect: str, element: str, ops: list[str], width: int) -> Chain:
    def tensor(rows: int) -> str:
        if dialect == "torch":
            return f"!torch.vtensor<[{rows},{width}],{element}>"
        return f"tensor<{rows}x{width}x{element}>"

    names = {"A": "%0", "W": "%w", "T": tensor(ROWS), "M": tensor(width)}
    lines = [TORCH_CONSTANTS] if dialect == "torch" else []
    for i, op in enumerate(ops):
        lines.append(f"%{i + 1} = {op} " + DIALECTS[dialect][op].format(X=f"%{i}", **names))
    lines.append(f"return %{len(ops)} : {tensor(ROWS)}")
    head = "func.func @main(%0: {T}, %w: {M}) -> {T} {{".format(**names)
    return Chain("\n  ".join([head, *lines]) + "\n}\n", ops)


def random_chain(seed: int, dialect: str, element: str, length: int) -> Chain:
    """IREE has no tanh for f64, and takes minutes over more than a few ops on 8-bit floats."""
    chance = random.Random(f"{seed} {dialect} {element}")
    is_tiny = element.startswith("f8")
    choices = list(DIALECTS[dialect])
    if element == "f64" or is_tiny:
        choices = ["stablehlo.add", "stablehlo.dot"][: 1 if is_tiny else 2]
    ops: list[str] = []
    while len(ops) < (2 if is_tiny else length):
        ops.append(chance.choice(choices))
        if ops[-1] in PRODUCTS and SQUASHING[dialect] in choices:
            ops.append(SQUASHING[dialect])
    return chain(dialect, element, ops, 4 if is_tiny else chance.choice([24, 70, 300]))
