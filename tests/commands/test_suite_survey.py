"""`suite run --survey`: all of a case's blockers, and what a fix would do to it."""

import json
from pathlib import Path

from tests import nights, stock
from tests.suites import column, fails, query

FOO = "legalization: failed to legalize 'onnx.Foo'"
BAR = "legalization: failed to legalize 'onnx.Bar'"


def chain(*ops):
    """The op at index N comes from line N + 1 of net.py."""
    tensor = "!torch.vtensor<[4],f32>"
    body = "".join(
        f'  %v{i + 1} = torch.operator "onnx.{op}"(%v{i}) : ({tensor}) -> {tensor}'
        f' loc("net.py":{i + 1}:0)\n'
        for i, op in enumerate(ops)
    )
    meta = "torch.onnx_meta.ir_version = 8 : si64, torch.onnx_meta.opset_version = 17 : si64"
    head = f"func.func @f(%v0: {tensor}) -> {tensor} attributes {{{meta}}}"
    return f"{head} {{\n{body}  return %v{len(ops)} : {tensor}\n}}\n"


def test_every_blocker_is_recorded_recalled_and_merged(whittle, write):
    write("cases/both.mlir", chain("Foo", "Bar", "Foo"))

    def run(*words):
        words = "suite", "run", "cases", "--iree", "3.1.0", "--no-run", "--json", *words
        return json.loads(whittle(*words, code=1).stdout)

    [plain] = run()["cases"]
    assert (plain["cause"], plain["origin"], plain["survey"]) == (FOO, "net.py:1", None)

    result = run("--survey")
    [case] = result["cases"]
    for key in "outcome", "cause", "op", "as_expected":
        assert case[key] == plain[key]
    assert case["survey"]["complete"]
    keys = "class", "cause", "op", "count", "origin"
    assert [[each[key] for key in keys] for each in case["survey"]["blockers"]] == [
        ["legalization", FOO, "onnx.Foo", 2, "net.py:1"],
        ["legalization", BAR, "onnx.Bar", 1, "net.py:2"],
    ]
    [foo], [bar] = result["runs"][0]["causes"], result["runs"][0]["hidden_causes"]
    assert (foo["frees"], foo["moves"]) == ([], [{"name": "both.mlir", "next": BAR}])
    assert (bar["cases"], bar["hidden"]) == (0, [{"name": "both.mlir", "next": FOO}])

    again = run("--survey")
    assert (again["judged"], again["cases"]) == (0, [case])
    merged = whittle("suite", "merge", "whittle.db", "--db", "merged.db", "--json", code=1)
    assert json.loads(merged.stdout)["cases"] == [case]
    database = Path("merged.db")
    database.write_bytes(database.read_bytes().replace(b"net.py:2", b"net.py:9"))
    assert "fails its checksum" in whittle("suite", "runs", "--db", database, code=2).stderr


def test_a_module_that_cannot_be_cut_is_not_freed(suite):
    """The stand-in has no iree-opt."""
    suite.add("a", fails("no widget"))
    suite.add("b")
    result = suite.run("--survey", code=1)
    surveys = column(result, "survey")
    assert surveys["b"] is None and not surveys["a"]["complete"]
    assert "cannot read the module" in surveys["a"]["obstacle"]
    [cause] = result["runs"][0]["causes"]
    assert (cause["frees"], cause["cannot_tell"]) == ([], [{"name": "a.mlir", "next": None}])


def test_a_survey_that_is_killed_keeps_the_first_verdict(suite, write):
    """The compiler kills the case's process once it gets a part of the module."""
    (suite.compiler.parent / "iree-opt").symlink_to(stock.programs("3.14.0") / "iree-opt")
    suite.compiler.write_text(f"""#!/bin/sh
grep -qs onnx.Foo -- "$1" || exit 0
grep -qs onnx.Relu -- "$1" || kill -KILL $PPID
{fails("no widget")}
""")
    suite.publish()
    write("cases/a.mlir", chain("Foo", "Relu"))
    [case] = suite.run("--survey", "--no-run", code=1)["cases"]
    assert (case["outcome"], case["message"]) == ("failed", "no widget")
    assert not case["survey"]["complete"] and "Killed" in case["survey"]["obstacle"]
    assert query("whittle.db", "SELECT key FROM verdicts") == [(None,)]


def test_a_draft_says_what_its_fix_would_do(suite, tmp_path):
    """The cases pass once the verdicts are stored, which spares a reduction."""
    for name in "abc":
        suite.add(name, f"[ -e {tmp_path}/mended ] && exit 0; {fails('no widget')}")
    suite.publish()
    suite.run(code=1)
    widget, gadget = nights.failed("compile-error: no widget"), nights.failed("crash: no gadget")
    for name, verdict in ("a", nights.surveyed(widget)), ("b", nights.surveyed(widget, gadget)):
        where = f"command LIKE '%/{name}.mlir %'"
        query("whittle.db", f"UPDATE verdicts SET survey = '{verdict.survey}' WHERE {where}")
    (tmp_path / "mended").touch()
    suite.run("--minimize", code=1)
    [(draft,)] = query("whittle.db", "SELECT draft FROM causes")
    assert "would free 1. 1 would still fail for another cause. For 1, it is not known" in draft
    assert "`b.mlir`, which also has `crash: no gadget`" in draft
