"""Exports real models, with their frameworks' answers, into the folder that is its argument."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy
import torch
from torch._decomp import get_decompositions

from tests.conformance import archives, case, models, torch_import

# Both sides compute in float64, so little but the result's own rounding lies between them.
FLOAT64_TOLERANCE = 1e-5
FLOAT32_TOLERANCE = 1e-4
UNKNOWN_TO_IREE = [
    torch.ops.aten._native_batch_norm_legit,
    torch.ops.aten._native_batch_norm_legit_no_training,
]


def save(suite, name, original, inputs, answer, tolerance, function=None):
    """The answer is rounded to float32, the type that all these models declare."""
    generic, release = archives.generic_form(original)
    arrays = {f"input_{i}.npy": numpy.asarray(x) for i, x in enumerate(inputs)}
    result = case.Result("output_0.npy", tolerance, tolerance)
    described = case.Case(name, case.op_names(generic), [f"@{file}" for file in arrays], [result])
    described.function, described.release = function, release
    case.save(described, suite, original, generic)
    for file, array in (arrays | {result.file: answer.astype(numpy.float32)}).items():
        numpy.save(suite / name / file, array)


def freeze_buffers(module):
    """The importer would make an argument of each buffer."""
    for part in module.modules():
        for name, buffer in list(part.named_buffers(recurse=False)):
            delattr(part, name)
            part.register_parameter(name, torch.nn.Parameter(buffer, requires_grad=False))


def save_pytorch(suite, name, module, inputs):
    freeze_buffers(module)
    table = torch.export.default_decompositions()
    table.update(get_decompositions(UNKNOWN_TO_IREE))
    program = torch.export.export(module, tuple(inputs)).run_decompositions(table)
    original = torch_import.to_mlir(program).get_asm()
    answer = models.float64_runner(module, inputs)()
    save(suite, name, original, inputs, answer, FLOAT64_TOLERANCE)
    return inputs, answer


def iree_tool_output(tool, *words):
    with tempfile.NamedTemporaryFile(suffix=".mlir") as output:
        subprocess.check_call([Path(sys.executable).with_name(tool), *words, "-o", output.name])
        return Path(output.name).read_text()


def main(suite):
    inputs, answer = save_pytorch(suite, "resnet18", *models.resnet18())
    source = suite / "resnet18" / case.ORIGINAL
    lowered = iree_tool_output("iree-compile", source, "--compile-to=input")
    save(suite, "resnet18-linalg", lowered, inputs, answer, FLOAT64_TOLERANCE, function="main")

    path, feeds = models.minilm()
    imported = iree_tool_output("iree-import-onnx", path, "--opset-version=17")
    answer = models.onnx_reference_runner(path, feeds)()
    save(suite, "minilm", imported, feeds.values(), answer, FLOAT32_TOLERANCE)

    save_pytorch(suite, "distilgpt2", *models.distilgpt2())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
