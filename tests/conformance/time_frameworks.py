"""For each model's name on standard input, runs it in its framework and prints the seconds."""

import functools
import sys
import time

import transformers

from tests.conformance import models


@functools.cache
def runner(name):
    if name == "minilm":
        return models.onnx_reference_runner(*models.minilm())
    load = {"resnet18": models.resnet18, "distilgpt2": models.distilgpt2}[name]
    return models.float64_runner(*load())


def main():
    answers, sys.stdout = sys.stdout, sys.stderr  # Whatever a framework prints is no answer.
    transformers.logging.disable_progress_bar()
    for line in sys.stdin:
        run = runner(line.strip())
        started = time.perf_counter()
        run()
        print(time.perf_counter() - started, file=answers, flush=True)


if __name__ == "__main__":
    main()
