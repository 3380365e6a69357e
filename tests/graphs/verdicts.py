"""Holds whittle's verdicts on the prepared graphs against PyTorch's opinions.

python -m tests.graphs.verdicts SEED... does so for some, and prints the commands that it runs.
"""

import json
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from tests import stock
from tests.conformance import cache, case

COUNT = 300
FLAGS = ["--iree-hal-target-backends=llvm-cpu", "--iree-llvmcpu-target-cpu=generic"]
OPINION = "opinion.json"
EVERY_STEP = "every-step"
# In the units of tests/graphs/opinion.py. Between the two, PyTorch cannot tell.
RIGHT_UP_TO = 2
WRONG_FROM = 32
MEANINGS = {"pass": "right"} | dict.fromkeys(
    ["mismatch", "runtime-error", "runtime-crash"], "wrong"
)


@dataclass
class Verdicts:
    seed: int
    pytorch: str  # "right", "wrong" or "undecided"
    whittle: str  # Likewise.
    detail: str
    command: list[str]

    def __str__(self):
        return (
            f"seed {self.seed}: {self.pytorch} for PyTorch, {self.whittle} for whittle\n"
            f"{self.detail}\n  {shlex.join(self.command)}"
        )


def seeds(suite):
    return sorted(int(path.parent.name) for path in suite.glob(f"*/{OPINION}"))


def opinion_of_every_step(folder):
    """For a graph of which whittle says that an op is wrong, though the results do not show it."""
    path = folder / EVERY_STEP / OPINION
    if not path.exists():
        cache.run_preparer("graphs", path.parent, folder / f"{EVERY_STEP}.log")
    return json.loads(path.read_text())


def judge(suite, seed):
    folder = suite / str(seed)
    opinion = json.loads((folder / OPINION).read_text())
    words = ["check", str(folder / case.ORIGINAL), "--iree", case.RELEASE]
    words += [f"--input={each.replace('@', f'@{folder}/')}" for each in opinion["inputs"]]
    words += ["--", *FLAGS]
    verdict = stock.whittle_json(*words)
    assert "error" not in verdict, f"seed {seed}: {verdict['error']}"
    if (verdict.get("difference") or {}).get("inside"):
        opinion = opinion_of_every_step(folder)
    error = opinion["error"]
    pytorch = "right" if error <= RIGHT_UP_TO else "wrong" if error >= WRONG_FROM else "undecided"
    whittle = MEANINGS.get(verdict["class"], "undecided")
    detail = (
        f"  PyTorch: {opinion['detail']}\n"
        f"  whittle: {verdict['signature'] or verdict['class']}: {verdict['message']}"
    )
    return Verdicts(seed, pytorch, whittle, detail, [str(stock.WHITTLE), *words])


def main(suite: Path, wanted):
    for seed in wanted:
        if seed in seeds(suite):
            print(judge(suite, seed), flush=True)
        else:
            print(f"seed {seed} is not among the {COUNT}: see {suite}.log")


if __name__ == "__main__":
    main(cache.folder("graphs"), map(int, sys.argv[1:]))
