"""`suite run`, `report` and `merge` on bad disks and databases, and under signals."""

import json
import random
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests import faults, stock
from tests.suites import changes, column, fails, query

disks = faults.disks

CLASSES = {f"case{i}": "compile-error" if i % 2 else "pass" for i in range(6)}
RESULTS = """SELECT name, class FROM results JOIN cases ON cases.id = case_id
             JOIN verdicts ON verdicts.id = verdict_id"""


@pytest.fixture
def cases(suite):
    for name, kind in CLASSES.items():
        suite.add(name, "true" if kind == "pass" else fails(f"no widget_{name}"))
    return suite


def assert_all_right(path):
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    for name, kind in query(path, f"{RESULTS} WHERE outcome != 'unknown'"):
        assert kind == CLASSES[name.removesuffix(".mlir")]


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


def spoil(path, how):
    whole = path.read_bytes()
    if how == "foreign":
        path.unlink()
        query(path, "CREATE TABLE runs (x)")
    elif how == "newer":
        query(path, "PRAGMA user_version = 99")
    elif how == "changed text":
        path.write_bytes(whole.replace(b"it compiles", b"it compile?"))
    elif how == "unread page":
        [[page]] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'attachments'")
        path.write_bytes(whole[: (page - 1) * 4096] + bytes(4096) + whole[page * 4096 :])
    else:
        noise = random.Random(0).randbytes(len(whole))
        ends = {"half": len(whole) // 2, "last page": -9, "one byte": 1}
        path.write_bytes(whole[: ends[how]] if how in ends else noise)


@pytest.mark.parametrize(
    "how, message",
    [
        ("foreign", "not a database of whittle's"),
        ("newer", "upgrade whittle"),
        ("noise", "not a database"),
        ("half", "is damaged"),
        ("last page", "is damaged"),
        ("one byte", "is damaged"),
        ("unread page", "is damaged"),
        ("changed text", "'verdicts' fails its checksum"),
    ],
)
def test_a_bad_database_is_left_alone(suite, whittle, how, message):
    suite.add("a")
    suite.run(code=0)
    whittle("suite", "report", code=0)
    bad = Path(shutil.copy("whittle.db", "bad.db"))
    spoil(bad, how)
    before = bad.read_bytes(), Path("whittle.db").read_bytes(), contents("site")
    for words in (
        [*suite.words[1:], "--db", bad],
        ["report", "--db", bad],
        ["merge", bad],
        ["merge", "whittle.db", "--db", bad],
    ):
        error = whittle("suite", *words, code=2).stderr
        assert "bad.db" in error and message in error
    assert (bad.read_bytes(), Path("whittle.db").read_bytes(), contents("site")) == before


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE cases SET name = 'another' WHERE id = 1",
        "DELETE FROM results WHERE case_id = 1",
        "ALTER TABLE verdicts ADD COLUMN mine DEFAULT 1",
        "DROP TRIGGER count_UPDATE_runs; UPDATE runs SET label = 'mine'",
        "VACUUM",
    ],
)
def test_an_edit_through_sqlite_is_no_damage(cases, whittle, edit):
    cases.run("--db", "shard.db")
    cases.run()
    with closing(sqlite3.connect("whittle.db")) as db:
        db.executescript(edit)
    whittle("suite", "report", code=0)
    cases.run(code=1)
    whittle("suite", "merge", "shard.db", code=1)
    whittle("suite", "report", code=0)
    assert query("whittle.db", "SELECT DISTINCT edits FROM checksums") == [(0,)]
    spoil(Path("whittle.db"), "changed text")
    assert "fails its checksum" in whittle("suite", "report", code=2).stderr


def test_an_emptied_database_is_no_history(whittle):
    Path("empty.db").touch()
    for words in ["report", "--db", "empty.db"], ["merge", "empty.db"]:
        assert "empty.db is empty" in whittle("suite", *words, code=2).stderr
    assert not Path("empty.db").read_bytes() and not Path("site").exists()


def test_a_full_disk_keeps_what_was_recorded(cases, disks):
    cases.run("--db", "shard.db")
    cases.whittle("suite", "merge", "--db", "out/whittle.db", code=0)
    path = disks.small("out") / "whittle.db"
    for words in ["suite", "merge", "shard.db"], cases.words:
        shutil.copy("out/whittle.db", path)
        refusals = 0
        for spare in range(0, 60, 4):
            disks.fill("out", spare)
            result = disks.whittle(*words, "--db", "out/whittle.db", "--json")
            # SQLite resolves links, so it cannot open the file from outside.
            assert_all_right(shutil.copy(path, "copy.db"))
            if result.returncode != 2:
                break
            assert "disk is full" in result.stderr and "make room" in result.stderr
            refusals += 1
        assert refusals and column(json.loads(result.stdout), "class") == CLASSES


def test_a_full_disk_keeps_the_site_and_the_config(cases, disks, write):
    cases.run()
    cases.whittle("suite", "report", "-o", "out/site", code=0)
    write("out/cpu.json", "{}")
    inside = disks.small("out")
    cases.add("case0", fails("no gadget"))
    disks.fill("out")
    before = contents(inside)
    update = disks.whittle(*cases.words, "--config", "out/cpu.json", "--update-config", code=2)
    assert "No space left" in update.stderr
    for spare in 0, 3, 20:
        disks.fill("out", spare)
        assert "No space left" in disks.whittle("suite", "report", "-o", "out/site", code=2).stderr
        assert contents(inside) == before
    disks.resize("out")
    disks.whittle("suite", "report", "-o", "out/site", code=0)
    assert "no gadget" in (inside / "site/index.html").read_text()


def test_a_full_temporary_folder_gives_no_verdict(cases, disks, tmp_path):
    """A compiler that cannot write even its log looks like one that fails in silence."""
    cases.publish()
    filler = 'cat /dev/zero > "$TMPDIR/filler" 2>/dev/null'
    cases.add("case2", f"[ -e {tmp_path}/go ] || {{ {filler}; {fails('no room')}; }}")
    disks.small("tmp")
    result = json.loads(disks.whittle(*cases.words, "-j", "1", "--json", code=1).stdout)
    assert column(result, "outcome")["case2"] == "unknown"
    (tmp_path / "go").touch()
    assert column(cases.run(), "class") == CLASSES


def test_read_only_places(cases, disks):
    cases.run("--db", "kept/whittle.db")
    disks.read_only("kept")
    for words, message in (
        ([*cases.words, "--db", "kept/whittle.db"], "is read-only"),
        ([*cases.words, "--db", "kept/new.db"], "cannot open or create"),
        (["suite", "report", "--db", "kept/whittle.db", "-o", "kept"], "Read-only"),
        ([*cases.words, "--junit", "kept/a.xml"], "Read-only"),
    ):
        assert message in disks.whittle(*words, code=2).stderr
    assert_all_right("whittle.db")
    disks.whittle("suite", "report", "--db", "kept/whittle.db", code=0)
    merged = disks.whittle("suite", "merge", "kept/whittle.db", "--db", "new.db", "--json", code=1)
    assert column(json.loads(merged.stdout), "class") == CLASSES


@pytest.mark.parametrize("kill", ["-TERM $PPID", "-KILL $PPID", "-KILL $$"])
def test_a_killed_process_costs_one_case_for_one_run(cases, tmp_path, kill):
    cases.publish()
    cases.add("case2", f"mkdir {tmp_path}/once 2>/dev/null && kill {kill}; true")
    result = cases.run("-j", "1", code=1)
    assert column(result, "outcome")["case2"] == "unknown"
    assert column(result, "class") | {"case2": "pass"} == CLASSES
    result = cases.run("-j", "1", code=1)
    assert (result["judged"], column(result, "class")) == (1, CLASSES)


@pytest.mark.parametrize("killed", [1, 2])
def test_a_killed_try_does_not_make_a_case_flaky(suite, tmp_path, killed):
    suite.add("a", fails("no widget"))
    suite.run()
    suite.compiled()
    count = f"$(wc -l < {tmp_path}/compiles)"
    suite.add("a", f"[ {count} = {killed} ] && kill -KILL $$; true")
    assert changes(suite.run(code=0)) == {"fixed": ["a"]}


def test_a_killed_importer_is_no_failure(suite, write):
    suite.publish()
    write("cases/a.onnx", "a model")
    write("tools/iree-import-onnx", "#!/bin/sh\nkill -KILL $$\n")
    assert column(suite.run(code=1), "outcome") == {"a.onnx": "unknown"}
    assert suite.run()["judged"] == 1


def test_the_same_command_twice_at_once(cases):
    processes = [cases.start() for _ in range(3)]
    assert [process.wait() for process in processes] == [1, 1, 1]
    assert_all_right("whittle.db")
    assert query("whittle.db", "SELECT DISTINCT finished NOT NULL FROM runs") == [(1,)]
    report = [stock.WHITTLE, "suite", "report"]
    processes = [subprocess.Popen(report, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]


def test_a_signal_ends_the_wait_for_a_lock(cases):
    cases.whittle("suite", "merge", code=0)
    with closing(sqlite3.connect("whittle.db")) as db:
        db.execute("BEGIN EXCLUSIVE")
        result = faults.strike("pause", 3, signal.SIGINT, *cases.words)
    assert result.returncode == -signal.SIGINT


@pytest.fixture
def strikes():
    """How often a sweep strikes. In tests/long it does at every event."""
    return 3


def interruptions(strikes, event, blows, *words):
    """Yields None after a whole run of the command, and then each blow after it has struck."""
    for blow, result in faults.sweep(event, blows, strikes, *words):
        assert result.returncode in (0, 1, -blow if blow in faults.SIGNALS else 2), result.stderr
        yield blow


WRITES = "write", [*faults.SIGNALS[:2], "fail"]


@pytest.mark.parametrize("blows", [WRITES, ("spawn", [signal.SIGTERM, "kill", "fail"])])
def test_a_run_takes_a_strike_at_any_moment(cases, strikes, blows):
    cases.publish()
    for _ in interruptions(strikes, *blows, *cases.words, "-j1"):
        assert column(cases.run(code=1), "class") == CLASSES
        assert_all_right("whittle.db")
        Path("whittle.db").unlink()


def test_a_merge_takes_a_strike_at_any_moment(cases, strikes):
    for shard in "12":
        cases.run("--db", f"{shard}.db", "--shard", f"{shard}/2")
    words = "suite", "merge", "1.db", "2.db", "--json"
    for _ in interruptions(strikes, *WRITES, *words):
        assert column(json.loads(cases.whittle(*words, code=1).stdout), "class") == CLASSES
        assert query("whittle.db", "SELECT count(*) FROM runs") == [(1,)]
        Path("whittle.db").unlink()


def test_a_report_takes_a_strike_at_any_moment(cases, strikes, whittle):
    cases.run()
    whittle("suite", "report", "-o", "old", code=0)
    cases.add("case1", fails("no gadget"))
    cases.run()
    whittle("suite", "report", "-o", "new", code=0)
    old, new = contents("old"), contents("new")
    for stop in interruptions(strikes, *WRITES, "suite", "report"):
        if stop == signal.SIGKILL:
            shutil.rmtree("site/.whittle-drafts", ignore_errors=True)
        # The batch's last renames need no room, so only this test's library makes one fail.
        if stop != "fail":
            assert contents("site") in (old, new)
        whittle("suite", "report", code=0)
        assert contents("site") == new
        shutil.rmtree("site")
        shutil.copytree("old", "site")
