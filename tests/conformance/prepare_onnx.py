"""Unpacks ONNX's node tests into the folder that is its argument."""

import re
import sys
from pathlib import Path

from tests.conformance import archives, case

RANDOM_OP = re.compile(r"onnx\.(Bernoulli|Random\w+|Multinomial)")
DROPOUT_WITH_MODE = re.compile(r'"onnx\.Dropout"\(%\w+, %arg(\d+), %arg(\d+)\)')
SIGNATURE = re.compile(r"func\.func (.*?\)) -> (.*?) attributes")


def is_random(ops, original, folder):
    drops = any(
        all(any((folder / f"input_{i}.bin").read_bytes()) for i in ratio_and_training_mode)
        for ratio_and_training_mode in DROPOUT_WITH_MODE.findall(original)
    )
    return drops or any(RANDOM_OP.fullmatch(op) for op in ops)


def tensors(option, flags, types):
    """Gives each tensor's shape, element type as flag and function spell it, and file.

    The flags have no unsigned types. They also keep the batch dimension of an opset 8 Scan, which
    the conversion to opset 17 took from the function, so a static shape is the function's.
    """
    given = re.findall(rf"^--{option}=((?:\d+x)*)(\w+)=@(\S+)", flags, re.MULTILINE)
    declared = re.findall(r"vtensor<\[(.*?)\],(\w+)>", types)
    for (sizes, signless, file), (static, element) in zip(given, declared, strict=True):
        shape = [int(size) for size in re.findall(r"\d+", sizes if "?" in static else static)]
        yield shape, signless, element, file


def inputs(flags, types):
    for shape, signless, _, file in tensors("input", flags, types):
        yield "".join(f"{size}x" for size in shape) + f"{signless}=@{file}"


def results(flags, types):
    for shape, _, element, file in tensors("expected_output", flags, types):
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
        takes, gives = SIGNATURE.search(original).groups()
        described = case.Case(name, ops, [*inputs(flags, takes)], [*results(flags, gives)])
        described.release = release
        described.random = is_random(ops, original, suite / name)
        case.save(described, suite, original, generic)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
