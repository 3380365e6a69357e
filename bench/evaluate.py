"""The evaluator beside the frameworks, on real models: `python -m bench.evaluate`."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import measure
from tests import stock
from tests.conformance import cache, case, judge

ROUNDS = 7
# A framework's threads spin for a while after its work, and would take a core from whittle.
SETTLING_SECONDS = 0.3

# A prepared model, the framework's model beside it, that framework, and the most for the ratio.
COMPARISONS = [
    ("resnet18", "resnet18", "PyTorch, float64", 3),
    ("distilgpt2", "distilgpt2", "PyTorch, float64", 3),
    ("minilm", "minilm", "`onnx.reference`", 1),
    ("resnet18-linalg", "resnet18", "PyTorch, float64", 10),
]


def framework_seconds(server: subprocess.Popen[str], name: str) -> float:
    """It runs twice, so that the second run finds its threads awake and its caches warm."""
    assert server.stdin and server.stdout
    print(name, name, sep="\n", file=server.stdin, flush=True)
    answers = [server.stdout.readline(), server.stdout.readline()]
    if not all(answers):
        sys.exit(f"The framework could not run {name}.")
    time.sleep(SETTLING_SECONDS)
    return min(map(float, answers))


def whittle_seconds(suite: Path, model: case.Case) -> tuple[float, float]:
    """Gives the time to parse the generic form, and the time to evaluate it."""
    with tempfile.TemporaryDirectory() as scratch:
        ran = stock.run(*judge.command(suite, model), "--json", "--output", f"@{scratch}/y.npy")
    if ran.returncode != 0:
        sys.exit(f"whittle could not evaluate {model.name}: {ran.stdout}{ran.stderr}")
    answer = json.loads(ran.stdout)
    return answer["seconds_to_parse"], answer["seconds_to_evaluate"]


def compare(
    server: subprocess.Popen[str], suite: Path, model: case.Case, peer: str
) -> tuple[float, float, float]:
    """Gives the least times to parse, to evaluate, and of the framework."""
    outcome = judge.judge(suite, model)  # This also warms the page cache.
    if outcome.grade != "right":
        sys.exit(f"Only a right answer is worth timing. {outcome}")
    rounds = [
        (framework_seconds(server, peer), *whittle_seconds(suite, model)) for _ in range(ROUNDS)
    ]
    framework, parsing, evaluating = map(min, zip(*rounds, strict=True))
    return parsing, evaluating, framework


def main() -> None:
    suite = cache.folder("models")
    models = {model.name: model for model in case.load_all(suite)}
    with subprocess.Popen(
        [cache.FRAMEWORKS_PYTHON, "-m", "tests.conformance.time_frameworks"],
        cwd=stock.ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        measure.print_header(
            "Model", "Parsing (ms)", "Evaluating (ms)", "Peer", "Peer (ms)", "Ratio", "Target"
        )
        for name, peer, framework, most in COMPARISONS:
            times = compare(server, suite, models[name], peer)
            parsing, ours, theirs = (f"{1000 * seconds:.0f}" for seconds in times)
            ratio = times[1] / times[2]
            measure.print_row(name, parsing, ours, framework, theirs, ratio, f"≤ {most}")


if __name__ == "__main__":
    try:
        main()
    except cache.CannotPrepare as error:
        sys.exit(str(error))
