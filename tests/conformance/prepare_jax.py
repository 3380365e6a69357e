"""Exports JAX programs, with JAX's answers, into the folder that is its argument.

Each is there as StableHLO text, and as the portable artifact that `jax.export` serializes.
"""

import sys
from pathlib import Path

import jax
import numpy

from tests.conformance import archives, case, jax_programs

TOLERANCE = 1e-4


def save(suite, name, module, ops, inputs, answers):
    folder = suite / name
    folder.mkdir()
    results = [case.Result(f"output_{i}.npy", TOLERANCE, TOLERANCE) for i in range(len(answers))]
    files = [f"input_{i}.npy" for i in range(len(inputs))]
    for file, array in zip(files + [x.file for x in results], inputs + answers, strict=True):
        numpy.save(folder / file, array)
    case.describe(case.Case(name, ops, [f"@{file}" for file in files], results), suite)
    (folder / case.ORIGINAL).write_bytes(module)


def main(suite):
    for build in jax_programs.BUILDERS:
        function, inputs = build()
        shapes = jax_programs.SYMBOLIC_SHAPES.get(build)
        arguments = jax.export.symbolic_args_specs(inputs, shapes) if shapes else inputs
        exported = jax.export.export(jax.jit(function))(*arguments)
        answers = jax.tree.leaves(jax.jit(function)(*inputs))
        ops = case.op_names(archives.generic_form(exported.mlir_module())[0])
        forms = {"text": exported.mlir_module().encode(), "vhlo": exported.mlir_module_serialized}
        for form, module in forms.items():
            save(suite, f"{build.__name__}-{form}", module, ops, inputs, answers)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
