"""Holds what the op rows say of operands, attributes and element types to real MLIR.

A row must allow the ops in tests/ops, and MLIR must accept the operands that a row allows.
"""

import re

import pytest

from tests import stock
from tests.commands.test_ops import FILES, FUNCTION, REFUSALS

PROGRAM = stock.WHITTLE.parent / "tests" / "arguments_test"
NEWEST_FORMS = [path for path in FILES if not path.read_text().startswith("// iree:")]
TORCH_TYPES = {
    "tensor": "!torch.vtensor",
    "tensors": "!torch.list<vtensor>",
    "number": "!torch.number",
    "int": "!torch.int",
    "ints": "!torch.list<int>",
    "float": "!torch.float",
    "bool": "!torch.bool",
    "string": "!torch.str",
    "type": "!torch.int",
    "unstated": "!torch.none",
}
SCALAR_DIALECTS = ("arith", "complex", "index", "math")


@pytest.mark.parametrize("path", NEWEST_FORMS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_real_ops_fit_their_rows(write, path):
    generic = stock.run(*stock.opt_command("3.14.0"), path, "--mlir-print-op-generic")
    result = stock.run(PROGRAM, write("generic.mlir", generic.stdout))
    assert generic.returncode == result.returncode == 0, generic.stderr + result.stderr
    refused = {
        name
        for comments, name in FUNCTION.findall(path.read_text())
        if any(f"// {refusal}:" in comments for refusal in REFUSALS if refusal != "undefined")
    }
    assert not [line for line in result.stdout.splitlines() if line.split(":")[0] not in refused]


def operand_types(name, elements, arguments):
    """Lists of operand types that the row allows."""
    dialect = name.split(".")[0]
    operands = [words[1:] for words in arguments if "#" in words[0]]
    if dialect == "torch":
        yield [TORCH_TYPES[kind] for kind, _, _ in operands]
        yield [
            "!torch.none" if need == "optional" else TORCH_TYPES[kind] for kind, _, need in operands
        ]
        return
    # MLIR looks at the operands only once the op has the attributes that it requires.
    if any(words[3] == "required" and "#" not in words[0] for words in arguments):
        return
    # It knows nothing of ONNX's ops, and linalg's take any type.
    if dialect in ("onnx", "linalg") or any(k != "tensor" or t == "own" for k, t, _ in operands):
        return
    form = "{}" if dialect in SCALAR_DIALECTS else "tensor<2x{}>"
    for element in elements:
        yield [form.format(element if own == "same" else own) for _, own, _ in operands]


def test_mlir_accepts_the_operands_that_rows_allow(write):
    lines = []
    for row in stock.run(PROGRAM, "--list").stdout.splitlines():
        name, elements, *arguments = row.split("; ")
        for types in operand_types(name, elements.split(), [each.split() for each in arguments]):
            values = [f"%a{i}" for i in range(len(types))]
            declared = ", ".join(
                f"{value}: {each}" for value, each in zip(values, types, strict=True)
            )
            op = f'"{name}"({", ".join(values)}) : ({", ".join(types)}) -> {types[0]}'
            lines += [f"func.func @f({declared}) {{ %r = {op} return }}", "// -----"]
    module = write("ops.mlir", "\n".join(lines))
    result = stock.run(*stock.opt_command("3.14.0"), module, "--split-input-file")
    # The result's type is only a guess, so MLIR may complain of that, but it checks operands first.
    complaints = re.findall(
        r"error: (.* op (?:operand #\d+ must|\w+ \w+ \w* ?operands?\b).*)", result.stderr
    )
    assert result.stdout.count("func.func") > 1000
    assert not complaints
