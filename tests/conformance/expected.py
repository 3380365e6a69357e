"""The lists in outcomes/, which give the expected grade of every case of a suite."""

from pathlib import Path

from tests.conformance.judge import Outcome

FOLDER = Path(__file__).with_name("outcomes")
SUITES = ["onnx", "stablehlo", "aten"]

# Cases whose answers the specifications do not bear out. Only these may be listed as wrong.
DISPUTED = {
    "test_qlinearmatmul_2D_int8_float16": "wraps where ONNX says to saturate",
    "test_qlinearmatmul_2D_int8_float32": "likewise",
    "test_qlinearmatmul_3D_int8_float16": "likewise",
    "test_dft_inverse_opset19": "expects f32's rounding error where the answer is zero",
    "masked_select-float32-2": "the exported module asserts a size that its input exceeds",
    "resize_-float32-2": "the exported module's types contradict each other",
    "sort-bool-0": "expects one order of ties from an unstable sort",
}


def load(suite: str) -> dict[str, str]:
    rows = [line.split(maxsplit=1) for line in (FOLDER / f"{suite}.txt").read_text().splitlines()]
    return {name: grade for grade, name in rows}


def save(suite: str, outcomes: list[Outcome]) -> None:
    lines = [f"{each.grade} {each.case.name}\n" for each in outcomes]
    (FOLDER / f"{suite}.txt").write_text("".join(lines))


def changes(listed: dict[str, str], outcomes: list[Outcome]) -> list[str]:
    """A line for each case whose grade is not the listed one, whether it is better or worse."""
    judged = {each.case.name for each in outcomes}
    return [
        f"was {listed.get(each.case.name, 'not listed')}, is {each.grade}: {each}"
        for each in outcomes
        if listed.get(each.case.name) != each.grade
    ] + [f"was {grade}, is missing: {name}" for name, grade in listed.items() if name not in judged]
