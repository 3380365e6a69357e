"""Runs the OpInfo modules on IREE, and holds whittle's verdicts against PyTorch's answers.

python -m tests.conformance.hunt [REGEX] prints a line of JSON for each case.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

import numpy

from tests import stock
from tests.conformance import cache, case, tensors

SECONDS_FOR_A_RUN = 20
# PyTorch confirms a mismatch past its own tolerance. It refutes a pass only past this one, since
# IREE's transcendentals are less exact than its own.
LOOSE = 1e-3

# Keeps the results of the first run, which is of the untouched module.
RUNTIME = """#!/bin/sh
"{real}" "$@"
status=$?
[ $status -le 128 ] || kill -$((status - 128)) $$
[ $status = 0 ] || exit $status
[ -e "{kept}" ] || {{ mkdir "{kept}"; cp output* "{kept}"; }}
"""


def make_toolchain(folder: Path, release: str) -> None:
    programs = stock.programs(release)
    for name in ("iree-compile", "iree-lld", "iree-opt"):
        (folder / name).symlink_to(programs / name)
    runtime = folder / "iree-run-module"
    real = programs.parents[1] / "_runtime_libs/iree-run-module"
    runtime.write_text(RUNTIME.format(real=real, kept=folder / "kept"))
    runtime.chmod(0o755)


def differs(kept: Path, folder: Path, sample: case.Case, least_tolerance: float) -> bool | None:
    """None if the runtime's results are not all in NumPy's format."""
    for i, result in enumerate(sample.results):
        if not (kept / f"output{i}.npy").exists():
            return None
        got = numpy.load(kept / f"output{i}.npy")
        rtol, atol = (max(each, least_tolerance) for each in (result.rtol, result.atol))
        answers = [numpy.load(folder / f) for f in (result.file, result.float64_file) if f]
        if got.dtype.kind in "iub" and answers[0].dtype.kind in "iub":
            got = got.astype(answers[0].dtype)
        if all(tensors.first_difference(got, answer, rtol, atol) for answer in answers):
            return True
    return False


def hunt(suite: Path, sample: case.Case) -> dict[str, object]:
    folder = suite / sample.name
    with tempfile.TemporaryDirectory() as scratch:
        make_toolchain(Path(scratch), sample.release)
        words = ["--iree", Path(scratch) / "iree-compile", "--timeout", SECONDS_FOR_A_RUN]
        words += [f"--input={each.replace('@', f'@{folder}/')}" for each in sample.inputs]
        verdict = stock.whittle_json("check", folder / case.ORIGINAL, "--run", *words)
        kept = Path(scratch) / "kept"
        return {
            "name": sample.name,
            "class": verdict.get("class", "error"),
            "signature": verdict.get("signature"),
            "reference": verdict.get("reference"),
            "message": verdict.get("message", verdict.get("error")),
            "differs": differs(kept, folder, sample, 0),
            "differs_widely": differs(kept, folder, sample, LOOSE),
        }


def is_contradicted(row: dict[str, object]) -> bool:
    if row["class"] == "mismatch":
        return row["differs"] is False
    is_own_pass = row["class"] == "pass" and row["reference"] == "independent"
    return is_own_pass and row["differs_widely"] is True


if __name__ == "__main__":
    aten = cache.folder("aten")
    samples = [x for x in case.load_all(aten) if re.search("".join(sys.argv[1:]), x.name)]
    # Every op comes early, for a run that is cut short.
    for sample in [each for first in range(7) for each in samples[first::7]]:
        print(json.dumps(hunt(aten, sample)), flush=True)
