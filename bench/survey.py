"""What a survey costs, in stock compiles and in checks: `python -m bench.survey`."""

import tempfile
from pathlib import Path

from bench import measure
from tests import llama, stock

MODELS = "llama-bf16-three-blockers", "qwen3-moe"
NEWEST = "3.14.0"


def time_blocked_models(folder: Path) -> None:
    measure.print_header("Model", "Blockers", "T (s)", "Survey (s)", "Survey / T", "The rest (s)")
    for name in MODELS:
        path = stock.SHARED / f"faults/models/{name}.mlir"
        words = "-o", folder / name, "--iree", NEWEST, "--target=cpu"
        result = stock.whittle_json("survey", path, *words)
        whole = measure.compile_seconds(stock.Case.load(Path(result["rest"]["output"])))
        survey = result["survey_seconds"]
        count, studies = len(result["findings"]), result["seconds"] - survey
        measure.print_row(f"`{name}`", count, whole, survey, survey / whole, studies)


def time_clean_model(folder: Path) -> None:
    words = llama.write(folder, "f32", 2).check(NEWEST)[1:]
    rounds = [
        [measure.seconds([stock.WHITTLE, command, *words]) for command in ("check", "survey")]
        for _ in range(2)
    ]
    check, survey = map(min, zip(*rounds, strict=True))
    measure.print_header("`check --run` (s)", "`survey --run` (s)", "Ratio")
    measure.print_row(check, survey, survey / check)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        time_blocked_models(Path(scratch))
        time_clean_model(Path(scratch))
