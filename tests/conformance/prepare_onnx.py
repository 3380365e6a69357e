"""Unpacks ONNX's node tests into the folder that is its argument."""

import re
import sys
from pathlib import Path

from tests.conformance import archives, case

RANDOM_OP = re.compile(r"onnx\.(Bernoulli|Random\w+|Multinomial)")
DROPOUT_WITH_MODE = re.compile(r'"onnx\.Dropout"\(%\w+, %arg(\d+), %arg(\d+)\)')
EXPECTED = re.compile(r"^--expected_output=((?:\d+x)*)(\w+)=@(\S+)", re.MULTILINE)
RESULT_TYPES = re.compile(r"func\.func .*?\) -> (.*?) attributes")


def is_random(ops, original, folder):
    drops = any(
        all(any((folder / f"input_{i}.bin").read_bytes()) for i in ratio_and_training_mode)
        for ratio_and_training_mode in DROPOUT_WITH_MODE.findall(original)
    )
    return drops or any(RANDOM_OP.fullmatch(op) for op in ops)


def results(flags, original):
    """The flags do not tell unsigned types from signed ones, but the function does."""
    elements = re.findall(r"\],(\w+)>", RESULT_TYPES.search(original)[1])
    for (sizes, _, file), element in zip(EXPECTED.findall(flags), elements, strict=True):
        shape = [int(size) for size in re.findall(r"\d+", sizes)]
        # These are the tolerances of ONNX's own test runner.
        yield case.Result(file, 2**-6 if element == "bf16" else 1e-3, 1e-7, element, shape)


def main(suite):
    files = archives.files("onnx-ops")
    for path, content in files.items():
        if path.suffix == ".bin":
            (suite / path.parent.name).mkdir(exist_ok=True)
            (suite / path.parent.name / path.name).write_bytes(content)
    for path in (path for path in files if path.name == "model.mlir"):
        name, original = path.parent.name, files[path].decode()
        flags = files[path.with_name("run_module_io_flags.txt")].decode()
        generic, release = archives.generic_form(original)
        ops = case.op_names(generic)
        inputs = re.findall(r"^--input=(\S+)", flags, re.MULTILINE)
        described = case.Case(name, ops, inputs, list(results(flags, original)), release=release)
        described.random = is_random(ops, original, suite / name)
        case.save(described, suite, original, generic)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
