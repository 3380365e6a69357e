"""Tells whittle about this Python: environment.py (program | lacks | load | install) WORD..."""

import importlib
import importlib.util
import runpy
import sys


def has(requirement: str) -> bool:
    """Takes a module, or PACKAGE==VERSION."""
    name, _, version = requirement.partition("==")
    if not version:
        return importlib.util.find_spec(name) is not None
    from importlib import metadata

    return any(found.version == version for found in metadata.distributions(name=name))


if __name__ == "__main__":
    question, *words = sys.argv[1:]
    if question == "program":
        print("answer:", sys.executable, sep="\t")
    elif question == "lacks":
        print("answer:", *(word for word in words if not has(word)), sep="\t")
    elif question == "load":
        importlib.import_module(words[0])
    else:
        quietly = ["--no-input", "--disable-pip-version-check"]
        sys.argv = ["pip", "install", *quietly, "--only-binary=:all:", *words]
        runpy.run_module("pip", run_name="__main__", alter_sys=True)
