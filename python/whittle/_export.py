"""Saves a PyTorch module and its example arguments as files for the whittle program."""

from __future__ import annotations

import contextlib
import ctypes
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from ._program import Error

if TYPE_CHECKING:
    import torch

Model = Union[str, "os.PathLike[str]", "torch.nn.Module", "torch.export.ExportedProgram"]

EXPORT_OPTIONS = ("kwargs", "dynamic_shapes")
ELEMENTS = {"bool": "i1", "complex64": "complex<f32>", "complex128": "complex<f64>"}


def save_input(tensor: Any, path: Path) -> str:
    """Gives the form that --input takes. NumPy, which may be missing, has no bf16 either."""
    dense = tensor.detach().cpu().resolve_conj().resolve_neg().contiguous()
    path.write_bytes(ctypes.string_at(dense.data_ptr(), dense.numel() * dense.element_size()))
    name = str(dense.dtype).removeprefix("torch.")
    element = ELEMENTS.get(name) or re.sub("loat|nt|_", "", name)
    element = re.sub(r"(?<=f8).*", lambda rest: rest[0].upper(), element)
    return "x".join([*map(str, dense.shape), element]) + f"=@{path}"


def export(model: Any, args: Any, settings: dict[str, Any], path: Path) -> Any:
    torch = sys.modules.get("torch")
    if not torch or not isinstance(model, (torch.nn.Module, torch.export.ExportedProgram)):
        raise TypeError(f"a model is a path or a torch.nn.Module, and not {type(model).__name__}")
    args = tuple(args) if isinstance(args, (list, tuple)) else (args,)
    try:
        is_module = isinstance(model, torch.nn.Module)
        program = torch.export.export(model, args, **settings) if is_module else model
        examples = (args, settings.get("kwargs")) if args or is_module else program.example_inputs
        torch.export.save(program, path)
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise Error(
            f"PyTorch cannot export the model: {type(error).__name__}: {reason}; make sure that "
            "model(*args) runs and has no branch on a tensor's values, and see what "
            "torch.export.draft_export(model, args) reports"
        ) from error
    return [x for x in torch.utils._pytree.tree_leaves(examples) if isinstance(x, torch.Tensor)]


@contextlib.contextmanager
def opened(
    model: Model, args: Any, options: dict[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Gives the model's path, and the options for the command."""
    settings = {key: options[key] for key in EXPORT_OPTIONS if key in options}
    remaining = {key: value for key, value in options.items() if key not in settings}
    if isinstance(model, (str, os.PathLike)):
        if settings or not isinstance(args, (list, tuple)) or args:
            raise TypeError("example arguments go with a module; for a path, give input=[...]")
        yield os.fspath(model), remaining
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tensors = export(model, args, settings, folder / "model.pt2")
        if remaining.get("run") and "input" not in remaining:
            remaining["input"] = [save_input(x, folder / f"{i}.bin") for i, x in enumerate(tensors)]
        yield str(folder / "model.pt2"), remaining
