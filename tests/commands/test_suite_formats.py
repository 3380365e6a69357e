"""What version 1 stored must still open, whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests import stock
from tests.suites import changes, column, fails, query

FORMATS = stock.ROOT / "tests/formats"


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
