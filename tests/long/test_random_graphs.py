"""whittle and PyTorch must agree on which random graphs IREE gets wrong."""

import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.conformance import cache
from tests.graphs import verdicts

MOST_UNDECIDED = 15  # For each of the two.


def test_whittle_and_pytorch_agree():
    suite = cache.folder("graphs")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        judged = list(pool.map(lambda seed: verdicts.judge(suite, seed), verdicts.seeds(suite)))
    counts = Counter((each.pytorch, each.whittle) for each in judged)
    for (pytorch, whittle), count in sorted(counts.items()):
        print(f"{count:4} {pytorch} for PyTorch, {whittle} for whittle")
    for each in judged:
        if "undecided" in (each.pytorch, each.whittle):
            print(each)

    disagreements = [str(x) for x in judged if {x.pytorch, x.whittle} == {"right", "wrong"}]
    assert not disagreements, "\n".join(disagreements)
    assert len(judged) == verdicts.COUNT
    assert counts["wrong", "wrong"], "agreement means little if IREE gets none wrong"
    assert sum(each.whittle == "undecided" for each in judged) <= MOST_UNDECIDED
    assert sum(each.pytorch == "undecided" for each in judged) <= MOST_UNDECIDED
