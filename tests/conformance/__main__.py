"""Runs a suite on $WHITTLE, or else build/whittle. Exits 1 if an undisputed answer is wrong."""

import argparse
import re
import sys
from collections import Counter, defaultdict

from tests import stock
from tests.conformance import cache, case, expected, judge

SUITES = ["onnx", "stablehlo", "aten", "models", "architectures", "jax"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m tests.conformance", description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    pattern = {"type": re.compile, "default": "", "metavar": "REGEX"}
    parser.add_argument("--ops", **pattern, help="only cases that use an op whose name has this")
    parser.add_argument("--name", **pattern, help="only cases whose name has this")
    parser.add_argument("--original", action="store_true", help="use the custom syntax, via IREE")
    parser.add_argument("--list-ops", action="store_true", help="count the cases of each op")
    parser.add_argument("-v", "--verbose", action="store_true", help="print a line for each case")
    parser.add_argument(
        "--update", action="store_true", help="rewrite the suite's list of expected outcomes"
    )
    options = parser.parse_args()
    if options.update:
        if options.suite not in expected.SUITES or options.ops.pattern or options.name.pattern:
            parser.error(f"--update takes one whole suite of {', '.join(expected.SUITES)}")
        options.original = True
    return options


def list_ops(cases: list[case.Case], pattern: re.Pattern[str]) -> None:
    for op, count in sorted(Counter(op for each in cases for op in each.ops).items()):
        if pattern.search(op):
            print(f"{count:5} {op}")


def print_unsupported(outcomes: list[judge.Outcome]) -> None:
    groups = defaultdict(list)
    for each in outcomes:
        if each.grade == "unsupported":
            without_place = re.sub(r"\S*:\d+:\d+:? ?| \(?(at |on )?line \d+\)?", "", each.detail)
            groups[without_place].append(each.case.name)
    for message, names in sorted(groups.items(), key=lambda group: -len(group[1])):
        print(f"{len(names):5} unsupported: {message}  # {names[0]}")


def main() -> int:
    options = parse_arguments()
    suite = cache.folder(options.suite)
    chosen = [
        each
        for each in case.load_all(suite)
        if options.name.search(each.name) and any(map(options.ops.search, each.ops))
    ]
    if not chosen:
        sys.exit("No case matches. --list-ops prints the ops that the suite uses.")
    if options.list_ops:
        list_ops(chosen, options.ops)
        return 0
    if not stock.WHITTLE.is_file():
        sys.exit(f"There is no {stock.WHITTLE}. Build it, or set WHITTLE.")

    outcomes = []
    for outcome in judge.judge_all(suite, chosen, options.original):
        outcomes.append(outcome)
        if options.verbose or outcome.grade == "wrong":
            print(outcome.grade, outcome, flush=True)
    if options.update:
        expected.save(options.suite, outcomes)
    print_unsupported(outcomes)
    counts = Counter(each.grade for each in outcomes)
    print(
        f"{options.suite}: {counts['right']} right ({counts['right'] / max(len(outcomes), 1):.1%}),"
        f" {counts['unsupported']} unsupported, {counts['wrong']} wrong"
        + (
            f"; {len(chosen) - len(outcomes)} random left out"
            if len(outcomes) < len(chosen)
            else ""
        )
    )
    if options.suite == "aten":
        used = {op for each in chosen for op in each.ops if op.startswith("torch.aten.")}
        print(f"{len(judge.aten_ops_that_agree(outcomes))} of {len(used)} aten ops agree")
    wrong = {each.case.name for each in outcomes if each.grade == "wrong"}
    return 1 if wrong - expected.DISPUTED.keys() else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except cache.CannotPrepare as error:
        sys.exit(str(error))
