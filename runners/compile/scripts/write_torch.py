"""Writes a PyTorch script, and beside it the export that it makes: write_torch.py GRAPH OUTPUT"""

import sys
from pathlib import Path

import graph
import torch
import torch_source
from failure import fail, summary


def main(path: str, output: str) -> None:
    try:
        script, program = torch_source.export(graph.load(path))
        torch.export.save(program, Path(output).with_suffix(".pt2"))
    except graph.Inexpressible as error:
        fail(str(error))
    except Exception as error:
        fail(f"PyTorch cannot export it: {summary(error)}")
    Path(output).write_text(script, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
