"""Exports today's architectures, with PyTorch's answers, into the folder that is its argument."""

import copy
import sys
from pathlib import Path

import torch

from tests.conformance import architectures, archives, case, prepare_models, torch_import

# isort: split
# IREE's libraries must load after PyTorch's.
from iree.turbine import aot

# As parts of the answer's rms. PyTorch computes it in f32, so only whittle rounds casts to bf16.
TOLERANCES = {torch.float32: 1e-4, torch.bfloat16: 0.06}
WEIGHTS = "weights.irpa"


def with_turbine(module, inputs, folder):
    aot.externalize_module_parameters(module)
    aot.save_module_parameters(folder / WEIGHTS, module)
    return aot.export(module, *inputs).mlir_module.get_asm()


def with_fx_importer(module, inputs, folder):
    """Leaves each op as the model spells it."""
    prepare_models.freeze_buffers(module)
    return torch_import.to_mlir(torch.export.export(module, tuple(inputs))).get_asm()


def with_onnx(module, inputs, folder):
    torch.onnx.export(module, tuple(inputs), folder / "model.onnx", external_data=False)
    return prepare_models.iree_tool_output("iree-import-onnx", folder / "model.onnx")


def save(suite, build, dtype, export):
    element = torch_import.ELEMENTS[dtype]
    folder = suite / f"{build.__name__}-{element}-{export.__name__.removeprefix('with_')}"
    folder.mkdir()
    torch.manual_seed(0)
    module, inputs = build(dtype)
    module.eval().requires_grad_(False)
    wide = [x.float() if x.is_floating_point() else x for x in inputs]
    answer = copy.deepcopy(module).float()(*wide)
    original = export(module, inputs, folder)
    generic, _ = archives.generic_form(original)

    tolerance = TOLERANCES[dtype] * answer.square().mean().sqrt().item()
    result = case.Result("output_0.bin", 0, tolerance, element, list(answer.shape))
    torch_import.save_raw(answer.to(dtype), folder / result.file)
    given = [torch_import.save_raw(x, folder / f"input_{i}.bin") for i, x in enumerate(inputs)]
    described = case.Case(folder.name, case.op_names(generic), given, [result])
    described.parameters = WEIGHTS if (folder / WEIGHTS).exists() else None
    case.save(described, suite, original, generic)


def main(suite):
    for build in architectures.BUILDERS:
        for dtype in TOLERANCES:
            save(suite, build, dtype, with_turbine)
            save(suite, build, dtype, with_fx_importer)
        if build is not architectures.qwen3_moe:  # PyTorch has no ONNX for its grouped product.
            save(suite, build, torch.float32, with_onnx)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
