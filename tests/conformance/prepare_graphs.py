"""Exports random graphs, runs them on IREE's stock tools, and records PyTorch's opinion of each.

They go into the folder that is its argument, with a folder for each seed. If that argument is
such a folder's `every-step`, it gets that graph with every step among its results.
"""

import itertools
import json
import math
import multiprocessing
import os
import shutil
import sys
import warnings
from pathlib import Path

import torch

from tests import stock
from tests.conformance import case, torch_import
from tests.graphs import generate, graph, opinion, verdicts

SECONDS_FOR_A_TOOL = 300


class LeftOut(Exception):
    pass


def export(drawn, folder):
    try:
        program = torch.export.export(graph.Exported(drawn), tuple(drawn.arguments()))
        (folder / case.ORIGINAL).write_text(torch_import.to_mlir(program).get_asm())
    except Exception as error:  # Exporting fails in as many ways as there are ops.
        raise LeftOut(f"it does not export: {error!r:.200}") from error


def run_on_iree(folder, inputs, count):
    """Leaves the results in got_N.bin. Gives the runtime's complaint, or None."""
    programs = stock.programs(case.RELEASE)
    options = {"cwd": folder, "timeout": SECONDS_FOR_A_TOOL}
    words = [programs / "iree-compile", case.ORIGINAL, *verdicts.FLAGS, "-o", "module.vmfb"]
    if (compiled := stock.run(*words, **options)).returncode:
        raise LeftOut(f"it does not compile: {compiled.stderr!r:.200}")
    words = [programs.parents[1] / "_runtime_libs/iree-run-module", "--module=module.vmfb"]
    words += ["--device=local-sync", "--function=main", *(f"--input={each}" for each in inputs)]
    ran = stock.run(*words, *(f"--output=@got_{i}.bin" for i in range(count)), **options)
    return f"the runtime exits with {ran.returncode}: {ran.stderr:.200}" if ran.returncode else None


def worst_error(drawn, folder):
    results = []
    for i, like in enumerate(drawn.results()):
        content = bytearray((folder / f"got_{i}.bin").read_bytes())
        if len(content) != like.numel() * like.element_size():
            return math.inf, f"result {i} has {len(content)} bytes"
        results.append(torch.frombuffer(content, dtype=like.dtype).reshape(like.shape))
    return opinion.worst_error(drawn, results)


def prepare(folder):
    """Says whether the graph counts."""
    folder.mkdir()
    is_second = folder.name == verdicts.EVERY_STEP
    drawn = generate.generate(int(folder.parent.name if is_second else folder.name))
    drawn.returns_every_step = is_second
    arguments = enumerate(drawn.arguments())
    inputs = [torch_import.save_raw(x, folder / f"input_{i}.bin") for i, x in arguments]
    try:
        export(drawn, folder)
        complaint = run_on_iree(folder, inputs, len(drawn.results()))
    except LeftOut as reason:
        print(f"left out {folder.name}: {reason}", flush=True)
        shutil.rmtree(folder)
        return False
    error, detail = (math.inf, complaint) if complaint else worst_error(drawn, folder)
    record = {"inputs": inputs, "error": error, "detail": detail}
    (folder / verdicts.OPINION).write_text(json.dumps(record))
    return True


def main(suite):
    torch.set_num_threads(1)
    warnings.simplefilter("ignore")
    stock.programs(case.RELEASE)
    if suite.name == verdicts.EVERY_STEP:
        prepare(suite)
        return
    folders = (suite / str(seed) for seed in itertools.count())
    missing = verdicts.COUNT
    with multiprocessing.get_context("fork").Pool(len(os.sched_getaffinity(0))) as pool:
        while missing:
            missing -= sum(pool.imap(prepare, itertools.islice(folders, missing)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
