"""Holds each arithmetic instruction, on each chip that has it, to its formula in tests/alu.py."""

import math
import random
import re
from dataclasses import dataclass

import numpy as np
import pytest

from tests import alu, gpu

pytestmark = gpu.needs_assembler

# Rows of registers: the result's two, the flag, the mask, and two for each source.
RESULT, FLAG, MASK, SOURCES, ROWS = 0, 2, 3, 4, 10
REALS = [0.0, -0.0, 1.0, -1.0, 0.5, 1.5, 2.5, -2.5, 65504, 1e-7, 1e-40, 3e9, math.inf, math.nan]


@dataclass
class Type:
    """`count` numbers side by side."""

    name: str
    chip: str

    def __post_init__(self):
        self.is_approximate, self.is_result = "~" in self.name, self.name.startswith("d")
        count, self.name = re.fullmatch(r"[~d]?(\d?)(\w+)", self.name).groups()
        self.count = int(count or 1)
        self.format = gpu.formats_of(self.chip).get(self.name)
        integer_width = int(self.name[1:]) if self.name[1:].isdigit() else 32
        self.width = self.format.bits if self.format else integer_width
        self.words = 2 if self.width * self.count > 32 else 1

    def draw_one(self, rng):
        if self.name == "scale":
            return rng.randrange(120, 135) << 23 | rng.getrandbits(23)
        if self.name == "selectors":
            return alu.join(8, *(rng.randrange(16) for _ in range(4)))
        if rng.random() < 0.3:
            return rng.getrandbits(self.width)
        if self.format:
            number = rng.choice(REALS) if rng.random() < 0.5 else rng.gauss(0, 4)
            return self.format.encode(number)
        half = 1 << self.width - 1
        return rng.choice([0, 1, -1, half, half - 1, rng.randrange(-70, 70), 5 << 16 | 3])

    def draw(self, rng):
        """The bits that the type does not use are noise."""
        used = self.width * self.count
        return rng.getrandbits(64) << used | alu.join(
            self.width, *(self.draw_one(rng) for _ in range(self.count))
        )

    def read_one(self, bits):
        if self.name == "scale":
            return 2.0 ** ((bits >> 23) - 127)
        if self.format:
            return self.format.value(bits)
        return gpu.signed(bits, self.width) if self.name.startswith("i") else bits

    def read(self, bits):
        numbers = [
            self.read_one(alu.field(bits, i * self.width, self.width)) for i in range(self.count)
        ]
        return numbers if self.count > 1 else numbers[0]

    def admits_one(self, wanted, got):
        if not self.format:
            return (wanted - got) % (1 << self.width) == 0
        # These formats have no NaN, and the manual does not say what takes its place.
        if wanted != wanted and not self.format.top:
            return True
        wanted = self.format.value(self.format.encode(wanted))
        if self.is_approximate and math.isfinite(wanted):
            error = 2.0**-self.format.fraction_bits
            return got == pytest.approx(wanted, rel=error, abs=max(error**2, 1e-300))
        return repr(wanted) == repr(got)

    def admits(self, wanted, got):
        return (
            all(map(self.admits_one, wanted, got))
            if self.count > 1
            else self.admits_one(wanted, got)
        )


class Instruction:
    def __init__(self, chip, name, types, formula):
        self.chip, self.name, self.formula = chip, name, formula
        types = types.split()
        self.has_flag, self.has_mask = "flag" in types, "mask" in types
        numbers = [Type(each, chip) for each in types if each not in ("flag", "mask")]
        self.result = None if types[0] == "flag" else numbers.pop(0)
        self.sources = numbers
        self.is_scalar = name.startswith(("s_", "v_s_"))

    def row_of(self, position):
        return RESULT if self.sources[position].is_result else SOURCES + 2 * position

    def spell(self):
        def register(row, kind):
            first = gpu.FIRST_REGISTER + row
            return f"{'s' if self.is_scalar else 'v'}[{first}:{first + kind.words - 1}]"

        mask = [] if self.is_scalar else [gpu.vcc(self.chip)]
        operands = [register(RESULT, self.result)] if self.result else []
        operands += mask * self.has_flag
        operands += [
            register(self.row_of(i), kind)
            for i, kind in enumerate(self.sources)
            if not kind.is_result
        ]
        return f"{self.name} {', '.join(operands + mask * self.has_mask)}"

    def code(self):
        flag, mask = gpu.FIRST_REGISTER + FLAG, gpu.FIRST_REGISTER + MASK
        if not self.is_scalar:
            vcc = gpu.vcc(self.chip)
            before = f"v_cmp_ne_u32 {vcc}, 0, v{mask}"
            return f"{before}\n{self.spell()}\nv_cndmask_b32 v{flag}, 0, 1, {vcc}"
        rows = range(gpu.FIRST_REGISTER, gpu.FIRST_REGISTER + ROWS)
        return "\n".join(
            ["s_mov_b32 m0, 0", "1:"]
            + [f"v_readlane_b32 s{row}, v{row}, m0" for row in rows]
            + [f"s_cmp_lg_u32 s{mask}, 0", self.spell(), f"s_cselect_b32 s{flag}, 1, 0"]
            + [f"v_writelane_b32 v{row}, s{row}, m0" for row in rows[:MASK]]
            + ["s_add_u32 m0, m0, 1", f"s_cmp_lt_u32 m0, {gpu.lanes_of(self.chip)}"]
            + ["s_cbranch_scc1 1b"]
        )

    def draw(self):
        rng = random.Random(self.name + self.chip)
        registers = np.zeros((ROWS, gpu.lanes_of(self.chip)), "u4")
        for lane in registers.T:
            lane[MASK] = rng.getrandbits(1)
            for position, kind in enumerate(self.sources):
                row, bits = self.row_of(position), kind.draw(rng)
                lane[row : row + 2] = bits % 2**32, (bits >> 32) % 2**32
        return registers

    def first_mistake(self, before, after):
        def bits(lane, row):
            return lane[row] | lane[row + 1] << 32

        for given, got in zip(before.T.tolist(), after.T.tolist(), strict=True):
            sources = [
                kind.read(bits(given, self.row_of(i))) for i, kind in enumerate(self.sources)
            ]
            sources += [given[MASK]] * self.has_mask
            answer = self.formula(*sources)
            # What sets no flag leaves it.
            wanted, flag = answer, given[MASK]
            if self.has_flag:
                wanted, flag = answer if self.result else (None, answer)
            result = self.result and self.result.read(bits(got, RESULT))
            if got[FLAG] != flag or (self.result and not self.result.admits(wanted, result)):
                return f"{self.name} of {sources} is {result}, flag {got[FLAG]}, not {answer}"
        return None


def instructions(chip, rows):
    every = [
        Instruction(chip, name, types, formula)
        for names, types, formula in rows
        for name in names.split()
    ]
    has = gpu.chip_has(chip, [each.spell() for each in every])
    return [each for each, is_had in zip(every, has, strict=True) if is_had]


@pytest.mark.parametrize("family", alu.FAMILIES)
def test_a_family_follows_the_manual(family):
    untried = {name for row in alu.FAMILIES[family] for name in row[0].split()}
    for chip in gpu.CHIPS:
        chosen = instructions(chip, alu.FAMILIES[family])
        snippets = [gpu.Snippet(each.code(), each.draw()) for each in chosen]
        mistakes = [
            each.first_mistake(before.registers, after.registers)
            for each, before, after in zip(chosen, snippets, gpu.run(chip, snippets), strict=True)
        ]
        assert not any(mistakes), "\n".join([chip, *filter(None, mistakes)])
        untried -= {each.name for each in chosen}
    assert not untried


# As LLVM lowers a division of v[16] by v[18], into v[20].
DIVISION = """
v_div_scale_{t} {d}, s[20:21], {b}, {b}, {a}
v_rcp_{t} {r}, {d}
v_div_scale_{t} {n}, vcc, {a}, {b}, {a}
v_fma_{t} {e}, -{d}, {r}, 1.0
v_fma_{t} {r}, {e}, {r}, {r}
v_mul_{t} {q}, {n}, {r}
v_fma_{t} {e}, -{d}, {q}, {n}
v_fma_{t} {q}, {e}, {r}, {q}
v_fma_{t} {e}, -{d}, {q}, {n}
v_div_fmas_{t} {q}, {e}, {r}, {q}
v_div_fixup_{t} {q}, {q}, {b}, {a}
"""


@pytest.mark.parametrize("kind, words", [("f32", 1), ("f64", 2)])
def test_the_steps_of_a_division_give_ieees_quotient(kind, words):
    """On random bits, so most quotients overflow, underflow or are denormal."""
    names = {name: f"v[{16 + 2 * i}:{15 + 2 * i + words}]" for i, name in enumerate("abqdrne")}
    registers = np.random.default_rng(0).integers(0, 2**32, (400, 6, 64), "u4")
    # These put a denormal or a huge number in every few lanes.
    top = registers[:, words - 1 : 4 : 2]
    top[:, :, ::5] &= 0x80FFFFFF >> 3 * (words - 1)
    top[:, :, ::7] |= 0x7E000000
    code = DIVISION.format(t=kind, **names)
    done = gpu.run("gfx942", [gpu.Snippet(code, each) for each in registers])
    after = np.array([each.registers for each in done])
    a, b, got = (
        after[:, row : row + words].transpose(0, 2, 1).copy().view(f"f{4 * words}")
        for row in (0, 2, 4)
    )
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(got, a / b)


def test_the_digits_of_two_over_pi():
    """They are held against Machin's formula."""

    def arctan_of_inverse(n):
        return sum((-1) ** k * (1 << 1300) // (n ** (2 * k + 1) * (2 * k + 1)) for k in range(300))

    digits = (2 << 2600) // (16 * arctan_of_inverse(5) - 4 * arctan_of_inverse(239))
    segments = np.arange(64) % 19
    done = gpu.run_one("gfx942", "v_trig_preop_f64 v[16:17], 1.0, v18", 0, 0, segments)
    wanted = [
        math.ldexp(digits >> 1300 - 53 * (n + 1) & 2**53 - 1, -53 * (n + 1))
        for n in segments.tolist()
    ]
    assert done.registers[:2].T.copy().view("f8").ravel().tolist() == wanted
