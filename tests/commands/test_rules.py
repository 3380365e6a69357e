"""Rule files as people have them, and the signatures that their scripts rely on."""

import json
import random
from pathlib import Path

import pytest

from tests import modules, stock

SAMPLE = (stock.ROOT / "tests/formats/rules-1.txt").read_text()
LOGS = stock.ROOT / "tests/fuzz/inputs/log"
FAILS, ABORTS, SEGFAULTS = "exit 1", "kill -ABRT $$", "kill -SEGV $$"
# What each rule of the sample is there for.
ERRORS = """m.mlir:3:3: error: deprecated attribute 'x'
m.mlir:3:3: error: my pipeline failed
error: it needs 9 tiles of f32
error: Cannot compute; cannot tile the größe
error: cannot tile the größe
error: cannot split the größe
"""
FROM_ERRORS = [
    "resource-limit: too many tiles of f32",
    "codegen: Cannot compute; cannot tile the größe",
    "codegen: cannot divide",
]


@pytest.fixture
def judge(whittle, write):
    """Checks a module with a compiler that prints `log`, and then ends as `ending` says."""

    def call(log, *words, ending=FAILS, code=1):
        script = f"""#!/bin/sh
grep -qs math.exp -- "$1" || exit 0
cat '{write("log", log)}' >&2
{ending}
"""
        words = [write("m.mlir", modules.GOOD), "--iree", write("iree-compile", script), *words]
        result = whittle("check", "--json", *words, "--", *modules.CPU, code=code, timeout=60)
        return json.loads(result.stdout) | {"notes": result.stderr}

    return call


def signatures(verdict):
    return [failure["signature"] for failure in verdict["failures"]]


def test_version_1_is_read_whole(judge, write):
    rules = ["--rules", write("rules", SAMPLE)]
    assert signatures(judge(ERRORS, *rules)) == FROM_ERRORS
    only_noise = "".join(ERRORS.splitlines(keepends=True)[:2])
    assert signatures(judge(only_noise, *rules)) == ["compile-error: my pipeline failed"]
    stack = "#0 0x10 MyLogger::die()\n#1 0x20 Tiler::split(int)\n"
    assert signatures(judge(stack, *rules, ending=SEGFAULTS)) == ["crash: SIGSEGV in Tiler::split"]


@pytest.mark.parametrize(
    ("encoding", "mark", "line_end"),
    [
        ("utf-8", "", "\r\n"),
        ("utf-8", "", "\r"),
        ("utf-8", "\ufeff", "\n"),
        ("utf-16-le", "\ufeff", "\r\n"),
        ("utf-16-be", "\ufeff", "\n"),
    ],
)
def test_as_editors_save_it(judge, encoding, mark, line_end):
    path = Path("my règles.txt")
    path.write_bytes((mark + SAMPLE.replace("\n", line_end)).encode(encoding))
    verdict = judge(ERRORS, "--rules", path)
    assert (signatures(verdict), verdict["notes"]) == (FROM_ERRORS, "")


BROKEN = {
    "empty": (b"", "rules: a rule file starts with"),
    "random": (random.Random(0).randbytes(4096), "rules: "),
    "newer": (b"whittle-rules 2\nnovel x\n", "rules: it needs a newer whittle"),
    "cut-in-a-group": (SAMPLE[: SAMPLE.index("+)")].encode(), "rules:4: pattern"),
    "cut-in-a-character": (SAMPLE.encode("utf-16")[:201], "UTF-16"),
    "class-of-a-run": (b"whittle-rules 1\nmismatch x\n", "rules:2: 'mismatch' is not a class"),
    "hidden-nul": (b"whittle-rules 1\nignore .\0x\n", "rules:2: it has a control character"),
    "huge": (b"whittle-rules 1\n" + b"ignore x\n" * 200_000, "rules: a rule file has at most 1 MB"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_refused(judge, name):
    content, message = BROKEN[name]
    Path("rules").write_bytes(content)
    assert message in judge(ERRORS, "--rules=rules", code=2)["error"]


def test_half_a_file_that_still_parses_gets_a_note(judge, write):
    rules = write("rules", SAMPLE[: SAMPLE.index("pipeline")] + "pipe")
    assert "rules:6: the last rule has no line end" in judge(ERRORS, "--rules", rules)["notes"]


# The second never reaches PCRE2's own limit, which is for one starting position.
@pytest.mark.parametrize("pattern", ["(a+)+$", r"a(a|\w){0,17}\d"])
def test_a_pattern_that_backtracks_without_end_is_named(judge, write, pattern):
    rules = write("rules", f"whittle-rules 1\nignore harmless\ncodegen {pattern}\n")
    verdict = judge(f"error: {'a' * 900}!\n" * 300, "--rules", rules, code=125)
    assert verdict["class"] == "inconclusive" and "rules:3 backtracks" in verdict["message"]


# Scripts and headers hold these, so a change here breaks them.
PINNED = {
    "legalization": (FAILS, ["legalization: failed to legalize 'torch.aten.as_strided'"]),
    "dispatch": (FAILS, ["resource-limit: exceeded the limit of shared memory"]),
    "linker": (FAILS, ["codegen: undefined symbol log10f", "alloca: unsupported dynamic alloca"]),
    "cast": (
        FAILS,
        [
            "materialization: unresolved cast from 'tensor<...>' to 'i32'",
            "verifier: 'arith.addf' op operand #N must be floating-point-like",
        ],
    ),
    "assertion": (ABORTS, ['crash: assertion `isa<To>(Val) && "bad cast"` in cast']),
    "stack": (
        SEGFAULTS,
        ["crash: SIGSEGV in Value::getType < FoldPad::matchAndRewrite < TilePass::runOnOperation"],
    ),
    "recursion": (SEGFAULTS, ["crash: SIGSEGV in a recursion through a"]),
    "sanitizer": (
        FAILS,
        ["crash: AddressSanitizer: heap-use-after-free in Block::operator < Fuse::runOnOperation"],
    ),
    "fatal": (ABORTS, ["out-of-memory: an allocation failed"]),
}


@pytest.mark.parametrize("name", PINNED)
def test_signatures_stay_as_they_are(judge, name):
    ending, pinned = PINNED[name]
    log = (LOGS / name).read_text()
    assert signatures(judge(log, ending=ending)) == pinned
