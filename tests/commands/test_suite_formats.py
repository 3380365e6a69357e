"""What each version stored must still open, whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests import faults, stock
from tests.suites import changes, column, fails, query

FORMATS = stock.ROOT / "tests/formats"

disks = faults.disks


@pytest.fixture
def history():
    with closing(sqlite3.connect("whittle.db")) as db:
        db.executescript((FORMATS / "history-1.sql").read_text())


@pytest.mark.usefixtures("history")
def test_a_database_is_read_and_merged_whole(whittle):
    whittle("suite", "merge", "--db", "merged.db", "whittle.db", code=1)
    for [table] in query("whittle.db", "SELECT name FROM sqlite_master WHERE type = 'table'"):
        count = f"SELECT count(*) FROM {table}"
        assert query("merged.db", count) == query("whittle.db", count) != [(0,)]

    result = json.loads(whittle("suite", "changes", "--json", "--db", "merged.db", code=0).stdout)
    assert changes(result) == {"new": ["b"]}
    [cause] = result["runs"][0]["causes"]
    assert (cause["first_bad"], cause["known_bug"]) == ("3.1.0", "no-widget")

    whittle("suite", "report", "--db", "merged.db", code=0)
    [folder] = Path("site/reproducers").iterdir()
    assert (folder / "x.npy").read_bytes() == b"\x93NUMPY\0\xff"
    assert (folder / "reproducer.mlir").read_text() == "// input: @x.npy\nmodule {}\n"
    assert "A draft about widgets" in Path(f"site/causes/{folder.name}.html").read_text()


@pytest.mark.usefixtures("history")
def test_a_database_goes_on(suite):
    suite.add("a")
    suite.add("b")
    assert changes(suite.run(code=0)) == {"fixed": ["b"]}


@pytest.mark.usefixtures("history")
def test_migrating_version_1_keeps_every_row_and_claims_no_survey(whittle):
    tables = "runs", "cases", "verdicts", "results", "causes", "attachments"
    rows = {table: query("whittle.db", f"SELECT * FROM {table}") for table in tables}
    result = json.loads(whittle("suite", "changes", "--json", code=0).stdout)
    assert query("whittle.db", "PRAGMA user_version") == [(3,)]
    rows["runs"] = [(*row, None) for row in rows["runs"]]
    rows["verdicts"] = [(*row, *[None] * 4) for row in rows["verdicts"]]
    assert {table: query("whittle.db", f"SELECT * FROM {table}") for table in tables} == rows
    [cause] = result["runs"][0]["causes"]
    assert (cause["frees"], cause["cannot_tell"]) == ([], [{"name": "b.mlir", "next": None}])


@pytest.mark.usefixtures("history")
def test_a_read_only_database_of_version_1_is_read(disks):
    Path("kept").mkdir()
    shutil.move("whittle.db", "kept")
    disks.read_only("kept")
    disks.whittle("suite", "report", "--db", "kept/whittle.db", code=0)
    assert "no widget" in Path("site/index.html").read_text()
    merged = disks.whittle("suite", "merge", "kept/whittle.db", "--json", code=1)
    assert changes(json.loads(merged.stdout)) == {"new": ["b"]}


def test_a_database_of_version_2_has_its_surveys(whittle):
    """one.mlir has onnx.Foo, two.mlir also onnx.Bar, and parts.mlir a second module."""
    with closing(sqlite3.connect("whittle.db")) as db:
        db.executescript((FORMATS / "history-2.sql").read_text())
    [run] = json.loads(whittle("suite", "changes", "--json", code=0).stdout)["runs"]
    [foo], [bar] = run["causes"], run["hidden_causes"]
    names = [[case["name"] for case in foo[key]] for key in ("frees", "moves", "cannot_tell")]
    assert names == [["one.mlir"], ["two.mlir"], ["parts.mlir"]]
    assert bar["cause"].endswith("'onnx.Bar'")


def test_migrating_version_2_keeps_every_row_and_claims_no_times(whittle):
    with closing(sqlite3.connect("whittle.db")) as db:
        db.executescript((FORMATS / "history-2.sql").read_text())
    tables = "runs", "cases", "verdicts", "results", "causes", "attachments"
    rows = {table: query("whittle.db", f"SELECT * FROM {table}") for table in tables}
    whittle("suite", "report", code=0)
    rows["runs"] = [(*row, None) for row in rows["runs"]]
    rows["verdicts"] = [(*row, None, None) for row in rows["verdicts"]]
    assert {table: query("whittle.db", f"SELECT * FROM {table}") for table in tables} == rows
    assert 'id="slower"' not in Path("site/index.html").read_text()


def test_a_database_of_version_3_has_its_slowdowns(whittle):
    """It has two convolutions and a tanh, on IREE 3.6.0 and then 3.10.0."""
    with closing(sqlite3.connect("whittle.db")) as db:
        db.executescript((FORMATS / "history-3.sql").read_text())
    result = json.loads(whittle("suite", "merge", "--json", "--db", "all.db", "whittle.db").stdout)
    assert changes(result) == {"new": ["conv", "conv-transpose"]}
    whittle("suite", "report", "--db", "all.db", code=0)
    pages = "".join(path.read_text() for path in Path("site/causes").iterdir())
    assert "CPUConvTileAndDecomposeExpert" in pages


@pytest.mark.usefixtures("history")
def test_a_site_is_replaced(whittle, write):
    sample = (FORMATS / "site-list-1.txt").read_text()
    write("site/whittle-site.txt", sample)
    old = [write(f"site/{name}", "old") for name in sample.splitlines()[1:]]
    whittle("suite", "report", code=0)
    assert not [path for path in old if path.exists() and path.read_bytes() == b"old"]


def test_a_config(suite):
    shutil.copy(FORMATS / "suite-config-1.json5", "old.json5")
    suite.add("broken", fails("no widget"))
    suite.add("skipped")
    suite.add("unrun", header="// execute: yes\n")
    suite.add("wrong", header="// execute: yes\n")
    result = suite.run("--config", "old.json5")
    assert result["runs"][0]["config"] == "nightly"
    assert "--iree-hal-target-backends=vmvx" in result["runs"][0]["flags"]
    assert column(result, "expected") == {
        "broken": "compile",
        "skipped": None,
        "unrun": None,
        "wrong": "run",
    }
    assert column(result, "outcome")["skipped"] == "skipped"
    assert column(result, "class")["unrun"] == "pass" != column(result, "class")["wrong"]
