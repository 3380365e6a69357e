"""What is no module, or is past a limit, gets a message and is never blamed on the compiler."""

import gzip
import random
import zlib
from pathlib import Path

import pytest

from tests import stock
from tests.modules import CPU, GOOD, NEWEST, generic_chain

DEEP = 200_000
COMMANDS = ["check", "reduce", "bisect", "eval", "diff"]


def nest(opening, middle, closing, depth=DEEP):
    return opening * depth + middle + closing * depth


def chain(first, link):
    return f"#a0 = {first}\n" + "".join(f"#a{i + 1} = {link % f'#a{i}'}\n" for i in range(5000))


def bomb():
    """A gzip of 10 GB of spaces, as one block that is repeated. It need not have an end."""
    packer = zlib.compressobj(wbits=31)
    start, block = (packer.compress(b" " * 2**20) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    return start + block * 10_000


def halve(content):
    return content[: len(content) // 2]


NEITHER, NESTS = "neither MLIR text nor", "nest more than 1000 deep"
FOR_EVERY_COMMAND = {
    "empty": (lambda: "", "it is empty"),
    "random": (lambda: random.Random(1).randbytes(100_000), NEITHER),
    "modules": (lambda: nest("module {\n", "", "}\n"), f"at line 1001 its brackets {NESTS}"),
}
FOR_ONE = {
    "few-random": (lambda: b"\xc7\x91{x", NEITHER),
    "comments": (lambda: "// RUN: iree-compile %s\n// -----\n", "empty but for comments"),
    "no-mark": (lambda: GOOD.encode("utf-16-le"), "UTF-16 with no byte-order mark"),
    "pointer": (lambda: "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    "no-dump": (lambda: "// -----// IR Dump After A //----- //\n*** Aborted", "no IR follows"),
    "half-gz": (lambda: halve(gzip.compress(generic_chain(99).encode())), "cannot be unpacked"),
    "empty-gz": (lambda: gzip.compress(b""), "empty"),
    "half-utf-16": (lambda: GOOD.encode("utf-16")[:51], "UTF-16 is damaged"),
    "generic": (lambda: nest('"builtin.module"() ({', "", "}) : () -> ()"), NESTS),
    "attributes": (lambda: "module attributes {a.b = " + nest("[", "", "]") + "} {}", NESTS),
    "types": (lambda: "func.func private @f(" + nest("tuple<", "", ">") + ")", NESTS),
    "locations": (lambda: "module {} loc(" + nest('"a"(', "unknown", ")") + ")", NESTS),
    "aliases": (lambda: chain("1", "[%s]") + "module {}", f"aliases {NESTS}"),
    "callers": (lambda: "module {}\n" + chain("loc(unknown)", 'loc("f"(%s))'), NESTS),
    "dumped": (lambda: "$ x\n// -----// IR Dump After A //----- //\n" + "module {" * DEEP, NESTS),
    "header": (lambda: "//\n" * DEEP + GOOD, "lines of comments"),
    "bomb": (bomb, "compression bomb"),
}
CASES = [(command, kind) for kind in FOR_EVERY_COMMAND for command in COMMANDS]
CASES += [(COMMANDS[i % len(COMMANDS)], kind) for i, kind in enumerate(FOR_ONE)]


def call(whittle, command, content, code):
    Path("m.mlir").write_bytes(content.encode() if isinstance(content, str) else content)
    files = ["m.mlir"] * (2 if command == "diff" else 1)
    flags = [] if command in ("eval", "diff") else ["--", *CPU]
    result = whittle(command, *files, "--iree", NEWEST, *flags, code=code)
    return result.stdout + result.stderr


@pytest.mark.parametrize("command, kind", CASES)
def test_refusal_names_the_file_and_the_cause(whittle, command, kind):
    make, cause = (FOR_EVERY_COMMAND | FOR_ONE)[kind]
    said = call(whittle, command, make(), 2)
    assert said.startswith("whittle: m.mlir: ") and cause in said


@pytest.mark.parametrize("command", COMMANDS)
def test_half_a_module_is_rejected(whittle, command):
    assert "m.mlir:" in call(whittle, command, halve(GOOD), 125)


def test_half_of_bytecode_is_rejected(whittle, write):
    stock.run(*stock.opt_command(NEWEST), write("g.mlir", GOOD), "--emit-bytecode", "-o", "bc")
    assert "rejected" in call(whittle, "check", halve(Path("bc").read_bytes()), 125)


def test_mlir_survives_what_is_within_the_limit(whittle, write):
    path = write("m.mlir", nest("module {\n", "", "}\n", 1000))
    whittle("check", path, "--tool", "iree-opt", "--iree", NEWEST, code=0)


def test_endless_device_is_refused(whittle):
    assert "is a device" in whittle("check", "/dev/zero", code=2).stderr
