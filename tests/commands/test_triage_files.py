"""Reports as people have them, and files that are none. The compiler tells what it was given."""

import gzip
import json
import random
from pathlib import Path

import pytest

from tests import stock
from tests.report_forms import CPU, elementwise, fence, tar_of, zip_of

MODULE = elementwise("math.exp %a")
PROSE = (
    f"Übersetzen\n\nerror: the widget cannot be tiled\n\niree-compile m.mlir {CPU}\nIREE 3.14.0\n"
)
REPORT = PROSE + fence(MODULE) + "\n"
WINDOWS = REPORT.replace("\n", "\r\n")
COMPILER = """#!/bin/sh
grep -qs math.exp -- "$1" || exit 0
echo "error: saw $(tr '\\r\\n' '~ ' < "$1")" >&2; exit 1
"""
DEPTH = 200_000
# Only a guard against a hang: quadratic time would take hours.
PATIENCE = 60


@pytest.fixture(autouse=True)
def compiler(only_releases):
    only_releases(**{"3.14.0": COMPILER})


def assert_is_clean_answer(answer, is_alone=True):
    attempt, *others = answer["attempts"]
    assert not (is_alone and others)
    assert attempt["message"].split() == f"saw module {{ {MODULE} }}".split()
    assert attempt["flags"] == [CPU]
    assert answer["reported_error"] == "the widget cannot be tiled"
    assert answer["reported_version"] == "3.14.0"


FORMS = {
    "clean.md": REPORT.encode(),
    "crlf.md": WINDOWS.encode(),
    "cr.md": REPORT.replace("\n", "\r").encode(),
    "bom.md": WINDOWS.encode("utf-8-sig"),
    "utf-16.md": WINDOWS.encode("utf-16"),
    "utf-16-be.md": ("\ufeff" + REPORT).encode("utf-16-be"),
    "windows-1252.md": WINDOWS.encode("cp1252"),
    "utf-16.json": json.dumps({"body": WINDOWS}).encode("utf-16"),
    "nul.md": b"\0" + REPORT.encode(),
    "nul.json": json.dumps({"body": "\0" + REPORT}).encode(),
    "report.md.gz": gzip.compress(WINDOWS.encode("utf-16")),
    "one.zip": zip_of({"my report.txt": REPORT}),
    "mac.zip": zip_of({"r.md": REPORT, "__MACOSX/._r.md": b"\0\5\26\7", ".DS_Store": b"\0\0"}),
    "with-module.zip": zip_of(
        {"a/m.mlir": MODULE, "a/Prüfbericht.md": PROSE, "a/config.json": "{}"}
    ),
    "no-report.tar.gz": tar_of({"m.mlir": MODULE, "log.txt": PROSE}),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_clean_answer(triage, tmp_path, name):
    (tmp_path / name).write_bytes(FORMS[name])
    assert_is_clean_answer(triage(tmp_path / name))


def test_a_decimal_comma(triage, comma_locale):
    assert_is_clean_answer(triage(REPORT, "--timeout", "30.5"))


def test_odd_paths(whittle, tmp_path, monkeypatch):
    temporary = tmp_path / "mes données"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    (tmp_path / "mein Prüfbericht.md.gz").write_bytes(FORMS["report.md.gz"])
    whittle(*stock.TRIAGE, "mein Prüfbericht.md.gz", code=1)
    result = tmp_path / "mein Prüfbericht.triage" / "result.json"
    assert_is_clean_answer(json.loads(result.read_text()))
    assert not list(temporary.iterdir())


def test_a_packed_report_may_be_piped(triage, tmp_path):
    (tmp_path / "piped").write_bytes(FORMS["with-module.zip"])
    with open(tmp_path / "piped") as piped:
        assert_is_clean_answer(triage(Path("-"), stdin=piped))


REFUSED = {
    "empty": (b"", "it is empty"),
    "empty.gz": (gzip.compress(b""), "it is empty"),
    "random": (random.Random(1).randbytes(100_000), "it is not text"),
    "half.json": (json.dumps({"body": REPORT}).encode()[:100], "may be cut short"),
    "half.gz": (FORMS["report.md.gz"][:100], "cannot be unpacked"),
    "half.zip": (FORMS["one.zip"][:100], "cannot be unpacked"),
    "two.zip": (zip_of({"a.md": REPORT, "b.md": REPORT}), "both 'a.md' and 'b.md'"),
    "wide": (b"a" * (9 << 20), "more than 8 MB"),
    "long": (b"a\n" * 1_000_001, "1000000 lines"),
    "deep.json": (b'{"body": ' + b"[" * DEPTH, "depth"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_the_error_names_the_file_and_the_cause(triage, tmp_path, name):
    content, cause = REFUSED[name]
    (tmp_path / name).write_bytes(content)
    error = triage(tmp_path / name, code=2, timeout=PATIENCE)["error"]
    assert error.startswith(str(tmp_path / name)) and cause in error
    assert not (tmp_path / "answer").exists()


def test_half_a_report_gets_a_request_for_the_rest(triage):
    answer = triage(REPORT[: REPORT.index("math.exp")])
    assert answer["status"] == "needs-input" and "MLIR module" in answer["text"]


@pytest.mark.parametrize(
    "stretch", ["module {" * DEPTH + "}" * DEPTH, "> " * DEPTH + "a"], ids=["modules", "quotes"]
)
def test_deep_nesting_gets_an_answer(triage, stretch):
    assert_is_clean_answer(triage(f"{REPORT}\n{stretch}", timeout=PATIENCE), is_alone=False)


def test_a_carriage_return_ends_a_comment_for_the_screen(triage, tmp_path):
    module = 'module attributes {a.b = {path //\r= "data.o"\n}} {\n}\n'
    (tmp_path / "r.zip").write_bytes(zip_of({"r.md": PROSE, "m.mlir": module}))
    assert "its `path` could make the compiler touch files" in triage(tmp_path / "r.zip")["text"]
