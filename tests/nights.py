"""Writes made-up histories into a suite's database, for the dashboard's tests and benchmark."""

import datetime
import json
import random
import sqlite3
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tests import stock


@dataclass(frozen=True)
class Verdict:
    outcome: str
    cause: str
    stage: str | None = None
    message: str = ""
    seconds: float = 0.2
    is_flaky: bool = False
    log: str | None = None
    origin: str | None = None
    survey: str | None = None


PASSED = Verdict("passed", "pass")
COMPILED = Verdict("compiled", "no-device")
SKIPPED = Verdict("skipped", "skipped", seconds=0)


def failed(cause: str, stage: str = "compile") -> Verdict:
    return Verdict("failed", cause, stage, f"error: {cause.partition(': ')[2]}")


def unknown(cause: str, stage: str = "compare") -> Verdict:
    return replace(failed(cause, stage), outcome="unknown")


def surveyed(*blockers: Verdict, obstacle: str | None = None) -> Verdict:
    """A case that stops at the first. Its survey is complete unless there is an obstacle."""
    listed = [
        {"class": each.cause.partition(":")[0], "signature": each.cause, "cause": each.cause}
        | {"message": each.message, "stage": each.stage, "origin": each.origin, "count": 1}
        for each in blockers
    ]
    survey = {"complete": not obstacle, "obstacle": obstacle, "blockers": listed}
    return replace(blockers[0], survey=json.dumps(survey))


class History:
    def __init__(self, path: Path) -> None:
        made = stock.run(stock.WHITTLE, "suite", "merge", "--db", path)
        assert made.returncode == 0, made.stderr
        self.path = path
        self.db = sqlite3.connect(path)
        self.db.execute("PRAGMA synchronous = OFF")
        self.cases: dict[str, int] = {}
        self.verdicts: dict[tuple[str, str, str, Verdict], int] = {}

    def insert(self, table: str, **row: object) -> int:
        marks = ", ".join("?" * len(row))
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})"
        return self.db.execute(sql, list(row.values())).lastrowid or 0

    def case_id(self, name: str) -> int:
        if name not in self.cases:
            self.cases[name] = self.insert("cases", name=name)
        return self.cases[name]

    def verdict_id(self, name: str, config: str, iree: str, verdict: Verdict) -> int:
        """As in a real history, runs share a verdict only while the toolchain stays the same."""
        key = name, config, iree, verdict
        if key not in self.verdicts:
            self.verdicts[key] = self.insert(
                "verdicts",
                uid=str(len(self.verdicts)),
                outcome=verdict.outcome,
                stage=verdict.stage,
                signature=verdict.cause,
                cause=verdict.cause,
                message=verdict.message,
                compile_seconds=verdict.seconds,
                is_flaky=verdict.is_flaky,
                command=f"whittle check {name} --iree {iree}",
                log=verdict.log,
                origin=verdict.origin,
                survey=verdict.survey,
                **{"class": verdict.cause.partition(":")[0]},
            )
        return self.verdicts[key]

    def add_run(
        self,
        night: int,
        results: Mapping[str, Verdict],
        config: str = "cpu",
        iree: str = "3.14.0",
        **facts: object,
    ) -> None:
        """Night 0 is 2026-03-01. `facts` replace columns of the table `runs`."""
        started = f"{datetime.date(2026, 3, 1) + datetime.timedelta(night)}T02:00:00Z"
        row = {
            "uid": uuid.uuid4().hex,
            "plan": uuid.uuid4().hex,
            "suite": "models",
            "config": config,
            "target": config.upper(),
            "iree": iree,
            "flags": "--iree-hal-target-backends=llvm-cpu",
            "case_count": len(results),
            "started": started,
            "finished": started,
        }
        run = self.insert("runs", **(row | facts))
        self.db.executemany(
            "INSERT INTO results VALUES (?, ?, ?, NULL, 1)",
            [
                (run, self.case_id(name), self.verdict_id(name, config, iree, verdict))
                for name, verdict in results.items()
            ],
        )
        self.db.commit()

    def add_cause(self, cause: str, files: Mapping[str, bytes] = {}, **facts: object) -> None:
        self.insert("causes", cause=cause, **facts)
        for name, content in files.items():
            self.insert("attachments", cause=cause, name=name, content=content)
        self.db.commit()


def generate(path: Path, cases: int, nights: int) -> History:
    """A new toolchain each night, on a CPU and on a GPU that only compiles.

    There is a cause for each 20 cases, and a few of them have most of the failures.
    """
    chance = random.Random(0)
    causes = [failed(f"legalization: failed to legalize 'onnx.Op{i}'") for i in range(cases // 20)]
    causes[1] = failed("mismatch: wrong values in onnx.Resize", "compare")
    causes[3] = failed("runtime-crash: SIGSEGV in onnx.TopK", "run")
    causes[5] = unknown("unsupported: onnx.StringNormalizer")
    weights = [1 / (i + 1) for i in range(len(causes))]

    def draw() -> Verdict:
        return chance.choices(causes, weights)[0] if chance.random() < 0.2 else PASSED

    states = {f"onnx/zoo/family_{i % 97}/model_{i}": draw() for i in range(cases)}
    history = History(path)
    for night in range(nights):
        for name in chance.sample(list(states), cases // 50):
            states[name] = draw()
        for config in "cpu", "rocm":
            results = {}
            for name, state in states.items():
                verdict = COMPILED if config == "rocm" and state.stage != "compile" else state
                seconds = chance.uniform(1, 1.2) * (3 if chance.random() < 0.002 else 1)
                results[name] = replace(verdict, seconds=seconds)
            history.add_run(night, results, config, f"3.15.0rc{20260301 + night}")
    return history


def add_hostile_text(history: History) -> str:
    """Puts markup into every string that a suite can choose, and gives it."""
    text = """</title></script></pre><img src=x onerror="document.title='ran'">"""
    text += "&amp; '#%é\\ {{>head}}"
    facts = {"suite": text, "target": text, "flags": text, "label": text}
    bug = Verdict("failed", text, "compare", text, 9, log=text)
    history.add_run(0, {text: PASSED}, text, f"{text}0", **facts)
    history.add_run(0, {text: bug, "z": replace(bug, outcome="unknown")}, text, text, **facts)
    columns = "case_name reproducer command last_good first_bad fixed_in draft known_bug"
    known = dict.fromkeys(columns.split(), text) | {"source": "javascript:alert(1)"}
    history.add_cause(text, {"<img src=x>.npy": b""}, **known)
    return text
