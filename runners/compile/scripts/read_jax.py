"""Prints the module in what `jax.export` has serialized: read_jax.py MODEL OUTPUT"""

import sys
from pathlib import Path

import jax
from failure import fail, summary


def main(path: str, output: str) -> None:
    try:
        text = jax.export.deserialize(bytearray(Path(path).read_bytes())).mlir_module()
    except Exception as error:
        fail(
            f"the JAX {jax.__version__} of {sys.executable} cannot load it: {summary(error)}",
            "if the file is whole, set WHITTLE_PYTHON to a Python with the JAX that wrote it, or "
            "save the export's mlir_module() as a .mlir file",
            blames_machine=True,
        )
    Path(output).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
