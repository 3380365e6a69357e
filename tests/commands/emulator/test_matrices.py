"""Each matrix instruction against numpy's product, with the layouts that AMD's manuals give."""

import itertools
import re

import numpy as np
import pytest

from tests import gpu

pytestmark = gpu.needs_assembler

# Where the operands start among a snippet's registers.
D, A, B, EXTRA, ROWS = 0, 32, 40, 48, 50
WIDTHS = {"i8": 8, "iu8": 8, "iu4": 4, "i32": 32, "xf32": 32}
EIGHT_BITS = ["_".join(pair) for pair in itertools.product(["fp8", "bf8"], repeat=2)]
SIZES, DEPTHS = (4, 16, 32), (1, 2, 4, 8, 16, 32, 64)
# For each type of result, those of its factors.
TYPES = {
    "f64": ["f64"],
    "f32": ["f32", "xf32", "f16", "bf16", *EIGHT_BITS],
    "i32": ["i8", "iu8", "iu4"],
    "f16": ["f16"],
    "bf16": ["bf16"],
}


class Product:
    """Lays out random small integers, which every type holds and sums exactly."""

    def __init__(self, chip, name, types=None):
        self.chip, self.name = chip, name
        self.is_sparse, self.is_wmma = "smfmac" in name, "wmma" in name
        self.d, m, k, rest = re.fullmatch(r"v_\w+?_([a-z]+\d+)_(\d+)x\d+x(\d+)(.*)", name).groups()
        self.m, self.k = int(m), int(k)
        self.types = types or (re.findall(r"[a-z]+\d+", rest) * 2)[:2]
        # A block has a lane for each row, times as many as its depth fills.
        self.blocks = {1: 64 // self.m}.get(self.k, 1)
        if found := re.search(r"_(\d+)b_", name):
            self.blocks = int(found[1])
        elif chip == "gfx90a":
            per_lane = {"f64": 1, "f32": 1, "bf16": 4 if "1k" in name else 2}.get(self.types[0], 4)
            self.blocks = max(64 * per_lane // (self.m * self.k), 1)
        self.lanes = gpu.lanes_of(chip)
        self.registers = np.zeros((ROWS, self.lanes), "u4")
        self.counts = {}
        rng = np.random.default_rng(len(name))
        self.a = rng.integers(-3, 4, (self.blocks, self.m, self.k))
        self.b = rng.integers(-3, 4, (self.blocks, self.k, self.m))
        self.c = rng.integers(-3, 4, (self.blocks, self.m, self.m))
        self.rng = rng

    def put(self, registers, first, kind, item, lane, number, stride=None):
        real = gpu.formats_of(self.chip).get(kind.lstrip("x"))
        width = real.bits if real else WIDTHS[kind]
        bit = item * (stride or width)
        bits = (real.encode(float(number)) if real else int(number) % 2**width) << bit % 32
        last = (bit + width - 1) // 32
        for word in range(bit // 32, last + 1):
            registers[first + word, lane] |= bits >> 32 * (word - bit // 32) & 0xFFFFFFFF
        self.counts[first] = max(self.counts.get(first, 0), last + 1)

    def places_of_factor(self, kind, block, i, k):
        """The items and lanes that hold A[i][k], or B[k][i]."""
        if self.chip == "gfx1100":
            return [(k, i), (k, i + 16)]
        if self.is_wmma and kind in ("f16", "bf16"):
            return [(k // 8 * 4 + k % 4, k // 4 % 2 * 16 + i)]
        per_lane = self.k * self.m * self.blocks // self.lanes
        if "f8f6f4" in self.name and kind in ("fp8", "bf8"):
            half, k = divmod(k, self.k // 2)
            return [(16 * half + k % 16, k // 16 * self.m + i)]
        return [(k % per_lane, i + self.m * (block + self.blocks * (k // per_lane)))]

    def place_of_sum(self, block, i, j):
        if self.is_wmma:
            return (i // 2, i % 2 * 16 + j) if self.chip == "gfx1100" else (i % 8, i // 8 * 16 + j)
        if self.d == "f64":
            return i // 4, 16 * (i % 4) + 4 * block + j
        if self.m == 4:
            return i, 4 * block + j
        if self.m == 16:
            return 4 * block + i % 4, 16 * (i // 4) + j
        return 16 * block + 4 * (i // 8) + i % 4, 32 * (i // 4) % 64 + j

    def put_sums(self, registers, sums):
        stride = 32 if self.chip == "gfx1100" else None
        for (block, i, j), number in np.ndenumerate(sums):
            self.put(registers, D, self.d, *self.place_of_sum(block, i, j), number, stride)
        return registers

    def put_sparse_a(self, first_index_bit):
        for i, group in itertools.product(range(self.m), range(self.k // 4)):
            kept = sorted(self.rng.choice(4, 2, replace=False).tolist())
            self.a[0, i, [4 * group + n for n in range(4) if n not in kept]] = 0
            [(item, lane)] = self.places_of_factor(self.types[0], 0, i, 4 * group)
            for n, index in enumerate(kept):
                number = self.a[0, i, 4 * group + index]
                self.put(self.registers, A, self.types[0], item // 2 + n, lane, number)
                self.registers[EXTRA, lane] |= index << first_index_bit + item + 2 * n

    def lay_out(self, first_index_bit=0):
        factors = [(B, self.types[1], self.b.transpose(0, 2, 1))]
        if self.is_sparse:
            self.put_sparse_a(first_index_bit)
        else:
            factors.append((A, self.types[0], self.a))
        for first, kind, matrix in factors:
            for (block, i, k), number in np.ndenumerate(matrix):
                for item, lane in self.places_of_factor(kind, block, i, k):
                    self.put(self.registers, first, kind, item, lane, number)
        self.put_sums(self.registers, self.c)
        return self

    def spell(self, rest=""):
        start = gpu.FIRST_REGISTER
        d, a, b = (f"v[{start + n}:{start + n + self.counts[n] - 1}]" for n in (D, A, B))
        signs = " neg_lo:[1,1,0]" if self.types[0].startswith("iu") else ""
        last = f"v{start + EXTRA}" if self.is_sparse else d
        return f"{self.name} {d}, {a}, {b}, {last}{signs}{rest}"

    def check(self, rest="", a=None, b=None):
        """`a` and `b` are what the modifiers in `rest` make of the factors."""
        [done] = gpu.run(self.chip, [gpu.Snippet(self.spell(rest), self.registers)])
        sums = (self.a if a is None else a) @ (self.b if b is None else b) + self.c
        wanted = self.put_sums(np.zeros_like(self.registers), sums)
        np.testing.assert_array_equal(done.registers[:A], wanted[:A], self.name)


def names_of(chip):
    """Those that LLVM knows for the chip, even if it dislikes the operands."""
    families = ["wmma"] if chip in gpu.RDNA else ["mfma", "smfmac"]
    names = [
        f"v_{family}_{d}_{m}x{m}x{k}{joint}{kind}"
        for family, (d, kinds), m, k in itertools.product(families, TYPES.items(), SIZES, DEPTHS)
        if (m == 16 and k >= 16 if family == "wmma" else d != "f16" and d != "bf16")
        if m * k <= 1024 and (k >= 16 or family == "mfma")
        for joint in (
            [""] if chip == "gfx90a" else ["_", f"_{64 // m}b_", "_4b_"][: 1 + 2 * (k <= 4)]
        )
        for kind in kinds
        if k >= 16 or kind not in EIGHT_BITS
    ]
    if chip == "gfx90a":
        names += [f"{name}_1k" for name in names if name.endswith("bf16")]
    return gpu.known_names(chip, sorted(set(names)))


@pytest.mark.parametrize(
    "chip, count", [("gfx90a", 27), ("gfx942", 46), ("gfx950", 6), ("gfx1100", 6), ("gfx1201", 11)]
)
def test_every_shape(chip, count):
    names = names_of(chip)
    if chip == "gfx950":
        names = [name for name in set(names) - set(names_of("gfx942")) if "smfmac" not in name]
    assert len(names) == count
    for name in names:
        Product(chip, name).lay_out().check()


def test_broadcasts():
    product = Product("gfx942", "v_mfma_f32_16x16x4_4b_f16").lay_out()
    product.check(" cbsz:1 abid:1", a=product.a[[1, 1, 3, 3]])
    for pattern, blocks in (1, [0, 1, 0, 1]), (2, [2, 3, 2, 3]), (3, [1, 2, 3, 0]), (6, [2] * 4):
        product.check(f" blgp:{pattern}", b=product.b[blocks])


def test_another_set_of_sparse_indices():
    Product("gfx942", "v_smfmac_f32_16x16x32_f16").lay_out(first_index_bit=16).check(" abid:2")


@pytest.mark.parametrize("shape", ["16x16x128", "32x32x64"])
@pytest.mark.parametrize("a, b", [(0, 1), (0, 4), (2, 1), (4, 3)])
def test_scaled_products_of_small_floats(shape, a, b):
    kinds = ["fp8", "bf8", "fp6", "bf6", "fp4"]
    product = Product("gfx950", f"v_mfma_scale_f32_{shape}_f8f6f4", [kinds[a], kinds[b]]).lay_out()
    # A lane has the power of two for its row or column, and for 32 of k.
    powers = product.rng.integers(-2, 3, (2, 64))
    product.registers[EXTRA:] = (127 + powers) << [[8], [16]]
    scales = 2.0 ** powers.reshape(2, -1, product.m).repeat(32, axis=1)
    first = gpu.FIRST_REGISTER + EXTRA
    rest = f", v{first}, v{first + 1} op_sel:[1,0,0] op_sel_hi:[0,1,0] cbsz:{a} blgp:{b}"
    product.check(rest, product.a * scales[0].T, product.b * scales[1])
