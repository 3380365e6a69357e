"""Large reports, and those that once took quadratic time. A script is the compiler."""

import pytest

from tests.commands.test_triage_files import (
    DEPTH,
    MODULE,
    PATIENCE,
    PROSE,
    REPORT,
    assert_is_clean_answer,
    compiler,  # noqa: F401
)
from tests.report_forms import fence, tar_of

STRETCHES = {
    "modules": "module {\n" * DEPTH,
    "quotes": "> " * DEPTH + "a*" * DEPTH,
    "lists": "- " * DEPTH + "a" + "\n" * DEPTH,
    "images": "![[]()" * DEPTH,
    "comments": "<!--" * DEPTH,
    "aliases": "#a = b\n" * (DEPTH // 4),
    "open-ops": "%0 = a.b(\n" * (DEPTH // 4),
    "declarations": "".join(f"func.func private @f{n}()\n" for n in range(DEPTH // 4)),
}


@pytest.mark.parametrize("name", STRETCHES)
def test_a_long_stretch_does_not_hide_the_report(triage, name):
    assert_is_clean_answer(triage(f"{REPORT}\n{STRETCHES[name]}", timeout=PATIENCE))


@pytest.mark.parametrize(
    "stretch", ["module {\n" * DEPTH + "}\n" * DEPTH, "// file\n" * DEPTH, 'loc "' + '\\"' * DEPTH],
    ids=["nested", "names", "escapes"],
)  # fmt: skip
def test_a_long_stretch_in_a_module_is_screened(triage, stretch):
    answer = triage(PROSE + fence(f"module {{\n{stretch}\n}}"), timeout=PATIENCE)
    assert answer["attempts"][0]["class"] == "pass"


def test_a_dump_that_is_longer_than_what_is_kept_of_a_log(triage, tmp_path):
    values = "".join(f"  %c{n} = arith.constant {n} : i32\n" for n in range(70_000))
    module = "module {\n" + MODULE.replace("  %0", values + "  %0", 1) + "\n}"
    log = f"// -----// IR Dump Before AutoInputConversionPipeline //----- //\n{module}\n"
    (tmp_path / "r.tar.gz").write_bytes(tar_of({"r.md": PROSE, "log.txt": log}))
    answer = triage(tmp_path / "r.tar.gz", timeout=PATIENCE)
    assert "Used IR that the compiler had dumped as its input." in answer["repairs"]
    assert "%c0 = arith.constant" in answer["attempts"][0]["message"]


def test_logs_past_the_limit_are_named(triage, tmp_path):
    log = PROSE + ("=" * 999 + "\n") * 2100
    (tmp_path / "r.tar.gz").write_bytes(tar_of({f"{n}.log": log for n in range(9)} | {"m": MODULE}))
    answer = triage(tmp_path / "r.tar.gz", timeout=PATIENCE)
    text = answer["text"]
    assert answer["attempts"]
    assert "`8.log` was not read: only 16 MB" in text and "7.log" not in text
