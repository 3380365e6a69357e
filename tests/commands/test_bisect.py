"""Releases and nightlies: stand-ins for whole histories, and real ones for the flags."""

import pytest

from tests import stand_ins, stock
from tests.modules import CASES, GOOD

KEYS = "last_good", "first_bad", "last_bad", "fixed_in", "exact_start", "exact_end"


def edges(result):
    return tuple(result[key] for key in KEYS)


@pytest.fixture
def history(local_index, write, tmp_path):
    """Caches a stand-in for each mark of a row. A `w` is a failing wheel, and a `?` is missing."""
    write("m.mlir", GOOD)

    def make(row):
        releases = [
            each["version"] for each in stock.whittle_json("toolchain", "list")["toolchains"]
        ]
        for release, mark in zip(releases, row, strict=True):
            if mark == "w":
                stand_ins.make_wheel(
                    local_index, release, stand_ins.compiler("X", tmp_path / "log")
                )
            elif mark != "?":
                write(
                    f"cache/toolchains/{release}/{stand_ins.COMPILER}",
                    stand_ins.compiler(mark, tmp_path / "log"),
                )

    return make


def test_edges_and_a_free_second_run(bisect, whittle, history, local_index, tmp_path):
    history("o...XwXwXXXX.........")
    first = bisect("m.mlir", "--iree", "3.0.0")
    assert edges(first) == ("20240828.999", "20241104.1068", "3.5.0", "3.6.0", True, True)
    tried = {probe["iree"] for probe in first["probes"]}
    assert first["untried"] and not tried & set(first["untried"])

    compiles = (tmp_path / "log").read_text()
    whittle("toolchain", "remove", "3.0.0", code=0)
    for wheel in local_index.iterdir():
        wheel.unlink()
    assert edges(bisect("m.mlir", "--iree", "3.0.0")) == edges(first)
    assert (tmp_path / "log").read_text() == compiles
    printed = whittle("bisect", "m.mlir", "--iree", "3.0.0", code=0).stdout
    assert printed.startswith("first bad in 20241104.1068, fixed in 3.6.0\n")


@pytest.mark.slow
def test_other_answers_are_stepped_around(bisect, whittle, history):
    history("...ooXXoX?...........")
    result = bisect("m.mlir", "--iree", "3.0.0")
    assert edges(result) == ("20240724.964", "2.9.0", "3.2.0", "3.4.0", False, False)
    others = {
        probe["iree"]: probe["message"] for probe in result["probes"] if probe["result"] == "other"
    }
    assert others["20241104.1068"] == "some other bug" and "cannot fetch" in others["3.3.0"]
    assert "could not tell" in whittle("bisect", "m.mlir", "--iree", "3.0.0", code=0).stdout
    assert bisect("m.mlir", "--iree", "3.0.0", "--any-failure")["first_bad"] == "20240828.999"


def test_alias_joins_two_wordings(bisect, history, write):
    history("...ooXX..............")
    rules = write(
        "rules", "whittle-rules 1\nalias other bug|planted widget => compile-error: one bug\n"
    )
    assert bisect("m.mlir", "--iree", "3.0.0", "--rules", rules)["first_bad"] == "20240828.999"


def test_all_finds_a_bug_that_came_back(bisect, history):
    row = "o..XX.XXXXX.........."
    history(row)
    result = bisect("m.mlir", "--all", "--iree", "3.1.0")
    assert result["row"] == row and (result["first_bad"], result["last_bad"]) == ("3.0.0", "3.4.0")
    assert bisect("m.mlir", "--all", "--iree", "3.14.0")["first_bad"] == "3.0.0"
    assert bisect("m.mlir", "--iree", "3.1.0")["last_good"] == "2.9.0"


def test_bounds(bisect, history):
    history("......XXXXX..........")
    start = bisect("m.mlir", "--good", "20241104.1068", "--bad", "3.2.0")
    assert (start["first_bad"], start["fixed_in"], len(start["row"])) == ("3.0.0", None, 5)
    assert bisect("m.mlir", "--bad", "3.2.0", "--good", "3.9.0")["fixed_in"] == "3.5.0"


def test_learns_a_newer_release(bisect, history, local_index):
    history("...................XX")
    stand_ins.make_wheel(local_index, "3.100.0", stand_ins.compiler("."))
    assert bisect("m.mlir", "--iree", "3.14.0")["fixed_in"] == "3.100.0"


@pytest.mark.slow
def test_nightlies_go_by_date(bisect, history, tmp_path):
    history("................X....")
    # 3.10.0 was built on 2026-01-07, so the candidates of its own number that follow are newer.
    nightlies = {
        "3.10.0rc20251201": ".",
        "3.10.0rc20251210": ".",
        "3.10.0rc20251220": "X",
        "3.10.0rc20260202": "X",
        "3.11.0rc20260120": "X",
        "3.11.0rc20260210": "o",
        "3.11.0rc20260301": ".",
    }
    for version, mark in nightlies.items():
        stand_ins.make_wheel(tmp_path / "nightlies", version, stand_ins.compiler(mark))
    result = bisect("m.mlir", "--iree", "3.10.0", "--find-links", "nightlies")
    assert edges(result) == (
        "3.10.0rc20251210",
        "3.10.0rc20251220",
        "3.10.0rc20260202",
        "3.11.0rc20260301",
        True,
        False,
    )
    assert result["releases"]["fixed_in"] == "3.11.0"


@pytest.mark.parametrize(
    "row, words, code, message",
    [
        ("." * 21, ["--iree", "3.0.0"], 1, "compiles on 3.0.0"),
        ("." * 21, ["--iree", "3.0.0", "--all"], 1, "no other release has the failure"),
        ("......XXXXX..........", ["--good", "3.0.0", "--bad", "2.9.0"], 2, "reversed"),
        ("......XXXXX..........", ["--good", "3.0.0", "--bad", "3.1.0"], 2, "does not compile on"),
        ("......XXXXX..........", ["--iree", "3.0.77"], 125, "cannot fetch IREE 3.0.77"),
        ("......XXXXX..........", ["--iree", "3.0.0", "--find-links", "."], 125, "no wheel"),
        (
            "??????X??????????????",
            ["--iree", "3.0.0", "--good", "2.9.0"],
            125,
            "Cached releases: 3.0.0",
        ),
        pytest.param(
            "??????X??????????????",
            ["--iree", "3.0.0"],
            125,
            "could not be fetched",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_clear_messages(whittle, history, row, words, code, message):
    history(row)
    assert message in whittle("bisect", "m.mlir", *words, code=code).stderr


@pytest.mark.parametrize("chip", ["rocm-target-chip", "hip-target", "rocm-target"])
def test_real_releases_in_each_spelling(bisect, chip):
    flags = ["--iree-hal-target-backends=rocm", f"--iree-{chip}=gfx942"]
    result = bisect(CASES / "onnx-softmax-rocm-dynamic-alloca.mlir", "--fresh", "--", *flags)
    assert edges(result) == ("2.9.0", "3.0.0", "3.0.0", "3.1.0", True, True)


def test_a_script_judges_each_release(bisect, whittle, history, write):
    history("o...XXXXXXXX.........")
    write(
        "test.sh",
        """#!/bin/sh
test "$WHITTLE_IREE" != "$1" || exit "$2"
iree-compile "$3" 2>&1 | grep -q widget && exit 1
exit 0
""",
    )

    def words(release, code):
        return (
            "m.mlir",
            "--iree=3.0.0",
            "--test=./test.sh",
            *(f"--test-arg={w}" for w in (release, code)),
        )

    result = bisect(*words("none", 0))
    assert edges(result) == ("20240828.999", "20241104.1068", "3.5.0", "3.6.0", True, True)
    assert edges(bisect(*words("3.6.0", 125)))[2:] == ("3.5.0", "3.7.1", True, False)
    assert "139" in whittle("bisect", *words("3.6.0", 139), code=2).stderr


def test_a_compile_that_is_slower_than_a_limit(bisect, local_index, write):
    """The slow one never ends, and the others do nothing."""
    write("m.mlir", GOOD)
    for release, script in ("3.0.0", "exit 0"), ("3.1.0", "exec sleep 600"):
        text = stand_ins.compiler(".").replace("\nexit 0\n", f"\n{script}\n")
        write(f"cache/toolchains/{release}/{stand_ins.COMPILER}", text)
    result = bisect("m.mlir", "--good", "3.0.0", "--bad", "3.1.0", "--slower-than", "2")
    assert edges(result)[:2] == ("3.0.0", "3.1.0")
