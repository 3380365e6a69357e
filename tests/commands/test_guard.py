"""A newer release that passes the input must pass the result too."""

import re

import pytest

from tests import stand_ins
from tests.modules import generic_chain

FAILURE = 'echo "error: the planted widget cannot be tiled" >&2; exit 1'


@pytest.fixture
def releases(only_releases, write, tmp_path):
    """Takes each release's condition for failing, in which `has OP` asks about the module."""

    def call(conditions):
        only_releases()
        for release, condition in conditions.items():
            compiler = write(
                f"cache/toolchains/{release}/{stand_ins.COMPILER}",
                f"""#!/bin/sh
module=$1
has() {{ grep -qs "test.$1" -- "$module"; }}
has '' || exit 0
has op0 && has op4 && echo {release} >> {tmp_path}/whole
if {condition}; then {FAILURE}; fi
""",
            )
            write(compiler.with_name("iree-opt"), '#!/bin/sh\nexec cp "$1" "$3"\n')
        return write("m.mlir", generic_chain(5)), "--iree", "3.0.0", "--passes=ops", "--no-explain"

    return call


def ops_of(result):
    return re.findall(r"test\.(op\d)", result["case"].body)


# A second bug, which every release has, shows once op1 has lost op2.
OTHER_BUG = "has op1 && ! has op2"


@pytest.mark.parametrize(
    "newer, guard, ops",
    [
        ({"3.1.0": OTHER_BUG}, "3.1.0", ["op1", "op2"]),
        ({"3.99.0": OTHER_BUG}, "3.99.0", ["op1", "op2"]),
        ({"3.1.0rc20241204": OTHER_BUG}, "3.1.0rc20241204", ["op1", "op2"]),
        # The bug has come back, or another hides it.
        ({"3.1.0": OTHER_BUG, "3.2.0": "has op1"}, "3.1.0", ["op1", "op2"]),
        (
            {"3.1.0": "has op1 && ! has op3", "3.2.0": OTHER_BUG},
            "3.2.0",
            ["op1", "op2", "op3"],
        ),
        ({"3.1.0": "has op1"}, None, ["op1"]),
        ({"2.9.0": OTHER_BUG, "20241104.1068": OTHER_BUG}, None, ["op1"]),
    ],
)
def test_which_releases_guard(releases, reduce, newer, guard, ops):
    result = reduce(*releases({"3.0.0": "has op1"} | newer))
    assert (result["guard"], ops_of(result)) == (guard, ops)


def test_one_chance_failure_is_no_objection(releases, reduce, tmp_path):
    result = reduce(*releases({"3.0.0": "has op1", "3.1.0": f"mkdir {tmp_path}/once"}))
    assert (result["guard"], ops_of(result)) == ("3.1.0", ["op1"])
    assert "another bug" not in result["notes"]


def test_the_input_is_not_compiled_again_for_a_result_that_passes(releases, whittle, tmp_path):
    words = releases({"3.0.0": "has op1", "3.1.0": "false", "3.2.0": "false"})
    assert "IREE 3.2.0 passes the result" in whittle("reduce", *words, code=0).stdout
    assert set((tmp_path / "whole").read_text().split()) == {"3.0.0"}


def test_a_large_input_is_tried_on_one_release_that_has_the_bug(releases, reduce, tmp_path):
    words = releases(dict.fromkeys(["3.0.0", "3.1.0", "3.2.0"], "has op1"))
    words[0].write_text(words[0].read_text() + " " * 70_000)
    assert reduce(*words)["guard"] is None
    assert set((tmp_path / "whole").read_text().split()) == {"3.0.0", "3.2.0"}


def test_good_takes_the_place_of_the_newer_releases(releases, reduce):
    words = releases({"2.9.0": "false", "3.0.0": "has op1", "3.1.0": OTHER_BUG})
    result = reduce(*words, "--good", "2.9.0")
    assert (result["guard"], ops_of(result)) == ("2.9.0", ["op1"])


def test_a_result_at_the_time_limit_is_guarded_too(releases, reduce, tmp_path):
    # It hangs once, at the first candidate after one that has met the other bug.
    hang = f"grep -qs op1 {tmp_path}/out.mlir && ! grep -qs op2 {tmp_path}/out.mlir"
    hang += f" && mkdir {tmp_path}/once && sleep 60"
    words = releases({"3.0.0": f"{hang}; has op1", "3.1.0": OTHER_BUG})
    result = reduce(*words, "-j1", "--time-limit=3")
    assert result["ending"] == "time-limit" and {"op1", "op2"} <= set(ops_of(result))
