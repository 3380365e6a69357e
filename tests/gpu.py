"""Assembles small AMD GPU kernels with LLVM, and runs them on the emulator."""

import math
import os
import re
import shutil
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tests import stock

CDNA = ["gfx90a", "gfx942", "gfx950"]
RDNA = ["gfx1100", "gfx1201"]
CHIPS = CDNA + RDNA
LIBRARY = stock.WHITTLE.with_name("emulator")
ASSEMBLER = next(filter(None, (shutil.which(f"llvm-mc-{n}") for n in range(30, 19, -1))), None)

needs_emulator = pytest.mark.skipif(not LIBRARY.exists(), reason="it was built without LLVM")
needs_assembler = pytest.mark.skipif(
    not ASSEMBLER or not LIBRARY.exists(), reason="there is no LLVM 20 or later"
)

# s[4:5] is the buffer, and v1 is four times the thread's number.
KERNEL = """
.text
.globl test
.p2align 8
.type test,@function
test:
  s_mov_b32 s8, {workgroup}
  s_load_dwordx2 s[4:5], s[{arguments}:{arguments}+1], 0
  v_lshlrev_b32 v1, 2, v0
{body}
.Lend:
.size test, .Lend-test
.rodata
.p2align 6
.amdhsa_kernel test
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_group_segment_fixed_size {lds}
  .amdhsa_private_segment_fixed_size {scratch}
  .amdhsa_next_free_vgpr 160
  .amdhsa_next_free_sgpr 64
  .amdhsa_float_denorm_mode_32 3
  {settings}
.end_amdhsa_kernel
.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - {{.name: test, .symbol: test.kd, .kernarg_segment_size: 8, .kernarg_segment_align: 8,
      .group_segment_fixed_size: 0, .private_segment_fixed_size: 0, .wavefront_size: 64,
      .sgpr_count: 64, .vgpr_count: 160, .max_flat_workgroup_size: 256,
      .args: [{{.offset: 0, .size: 8, .value_kind: global_buffer}}]}}
...
.end_amdgpu_metadata
"""
FIRST_REGISTER = 16


def lanes_of(chip):
    return 32 if chip in RDNA else 64


def vcc(chip):
    return "vcc_lo" if chip in RDNA else "vcc"


def _assemble(chip, text, *words):
    # RDNA's 16-bit instructions then take whole registers, as CDNA's do.
    has_halves = re.search(r"\d\.[lh]\b", text)
    features = [f"-mattr={'+' if has_halves else '-'}real-true16"] if chip in RDNA else []
    words = ["-triple=amdgcn-amd-amdhsa", f"-mcpu={chip}", *features, *words]
    return stock.run(ASSEMBLER, *words, input=text)


def chip_has(chip, lines):
    """Whether each line is an instruction of the chip's."""
    refused = re.findall(r"<stdin>:(\d+):\d+: error", _assemble(chip, "\n".join(lines)).stderr)
    return [str(number) not in refused for number in range(1, len(lines) + 1)]


def known_names(chip, names):
    """Those that are instructions of the chip's. With no operands, that is all that they lack."""
    complaints = _assemble(chip, "\n".join(names)).stderr
    return re.findall(r"error: too few operands for instruction\n(\w+)", complaints)


def build(chip, body, lds=4096, scratch=64):
    """Gives a code object in the working folder."""
    settings = ".amdhsa_wavefront_size32 1" if chip in RDNA else ".amdhsa_accum_offset 128"
    arguments = 4 if chip == "gfx90a" else 0
    if arguments:
        settings += "\n.amdhsa_user_sgpr_private_segment_buffer 1"
    workgroup = "ttmp9" if chip == "gfx1201" else f"s{arguments + 2}"
    text = KERNEL.format(**locals())
    assembled = _assemble(chip, text, "-filetype=obj", "-o", "kernel.o")
    assert assembled.returncode == 0, assembled.stderr
    linker = stock.programs("3.14.0") / "iree-lld"
    stock.run(linker, "-flavor", "gnu", "-shared", "kernel.o", "-o", "kernel.hsaco", check=True)
    return Path("kernel.hsaco")


@dataclass
class Outcome:
    words: np.ndarray
    code: int
    reports: list  # Of each: its kind's letter, its title and its message.


def launch(code_object, words, size, workgroups=1, **settings):
    """`size` is the threads of a workgroup. `settings` are the emulator's, such as `reverse=1`."""
    np.asarray(words, "u4").tofile("buffer.bin")
    Path("reports").write_text("")
    settings = {f"WHITTLE_EMULATOR_{key.upper()}": str(value) for key, value in settings.items()}
    result = stock.run(
        *(stock.WHITTLE.with_name("tests") / "launch", code_object, workgroups, size),
        "buffer.bin",
        env=os.environ | settings | {"WHITTLE_EMULATOR_REPORTS": "reports"},
    )
    assert "Sanitizer" not in result.stderr and "runtime error" not in result.stderr, result.stderr
    reports = [line.split("\t") for line in Path("reports").read_text().splitlines()]
    return Outcome(np.fromfile("buffer.bin", "u4"), result.returncode, reports)


@dataclass
class Snippet:
    """Code for one wave, which finds `registers` from v16 on, and `memory` at s[6:7]."""

    text: str
    registers: np.ndarray  # A row of lanes for each.
    memory: np.ndarray = field(default_factory=lambda: np.zeros(0, "u4"))


def _advance(pair, size):
    low, high = f"s{pair}", f"s{pair + 1}"
    return [f"s_add_u32 {low}, {low}, {size}", f"s_addc_u32 {high}, {high}, 0"]


def run(chip, snippets):
    """Runs them one after another. Gives each with what its registers and its memory then hold."""
    lanes = lanes_of(chip)
    lines, pieces = [], []
    for snippet in snippets:
        rows = range(len(snippet.registers))
        lines.append("s_mov_b64 s[6:7], s[4:5]")
        for row in rows:
            lines += [f"global_load_dword v{FIRST_REGISTER + row}, v1, s[6:7]"]
            lines += _advance(6, 4 * lanes)
        lines += [snippet.text, f"s_mov_b{lanes} {'exec_lo' if lanes == 32 else 'exec'}, -1"]
        for row in rows:
            lines += [f"global_store_dword v1, v{FIRST_REGISTER + row}, s[4:5]"]
            lines += _advance(4, 4 * lanes)
        lines += _advance(4, 4 * len(snippet.memory))
        pieces += [np.asarray(snippet.registers).astype("u4").ravel(), snippet.memory.astype("u4")]
    outcome = launch(build(chip, "\n".join([*lines, "s_endpgm"])), np.concatenate(pieces), lanes)
    assert (outcome.code, outcome.reports) == (0, [])
    parts = np.split(outcome.words, np.cumsum([len(piece) for piece in pieces]))
    return [
        Snippet(snippet.text, parts[2 * i].reshape(-1, lanes), parts[2 * i + 1])
        for i, snippet in enumerate(snippets)
    ]


def run_one(chip, text, *registers, memory=()):
    rows = [np.broadcast_to(np.asarray(each).astype("u4"), lanes_of(chip)) for each in registers]
    return run(chip, [Snippet(text, np.array(rows), np.array(memory, "u4"))])[0]


@dataclass(frozen=True)
class Format:
    """A float format, by its definition. `top` says what the highest patterns are."""

    exponent_bits: int
    fraction_bits: int
    bias: int
    top: str = "ieee"  # Or "fn" for one NaN, "fnuz" for a NaN in place of -0, or "" for none.

    @property
    def bits(self):
        return 1 + self.exponent_bits + self.fraction_bits

    def value(self, bits):
        sign_bit = 1 << self.bits - 1
        sign, magnitude = -1.0 if bits & sign_bit else 1.0, bits & sign_bit - 1
        exponent, fraction = divmod(magnitude, 1 << self.fraction_bits)
        if self.top == "ieee" and exponent == (1 << self.exponent_bits) - 1:
            return math.nan if fraction else sign * math.inf
        if (self.top, magnitude) == ("fn", sign_bit - 1) or (self.top, bits) == ("fnuz", sign_bit):
            return math.nan
        significand = fraction + (bool(exponent) << self.fraction_bits)
        return sign * math.ldexp(significand, max(exponent, 1) - self.bias - self.fraction_bits)

    def encode(self, number):
        """To nearest, with ties to even. `number` is a float or an exact fraction."""
        sign_bit = 1 << self.bits - 1
        nan = sign_bit if self.top == "fnuz" else sign_bit - 1
        infinity = sign_bit - (1 << self.fraction_bits)
        if number != number:
            return nan
        sign = sign_bit if number < 0 or (number == 0 and math.copysign(1, number) < 0) else 0
        magnitude = sign_bit
        if abs(number) != math.inf:
            exact = abs(Fraction(number))
            power = exact.numerator.bit_length() - exact.denominator.bit_length()
            power = max(power - (exact < Fraction(2) ** power), 1 - self.bias)
            steps = round(exact / Fraction(2) ** (power - self.fraction_bits))
            magnitude = (power + self.bias - 1 << self.fraction_bits) + steps if exact else 0
        if magnitude >= {"ieee": infinity, "fn": sign_bit - 1}.get(self.top, sign_bit):
            return {"ieee": sign | infinity, "fnuz": nan}.get(self.top, sign | sign_bit - 1)
        return 0 if (self.top, magnitude) == ("fnuz", 0) else sign | magnitude


FORMATS = {
    "f16": Format(5, 10, 15),
    "bf16": Format(8, 7, 127),
    "f32": Format(8, 23, 127),
    "f64": Format(11, 52, 1023),
    "fp6": Format(2, 3, 1, ""),
    "bf6": Format(3, 2, 3, ""),
    "fp4": Format(2, 1, 1, ""),
}


def formats_of(chip):
    if chip == "gfx942":
        return FORMATS | {"fp8": Format(4, 3, 8, "fnuz"), "bf8": Format(5, 2, 16, "fnuz")}
    return FORMATS | {"fp8": Format(4, 3, 7, "fn"), "bf8": Format(5, 2, 15)}


def signed(bits, width):
    return (bits + (1 << width - 1)) % (1 << width) - (1 << width - 1)
