"""What AMD's ISA manuals say that each arithmetic instruction gives, as formulas for one lane.

A row has names, the types of the result and the sources, and a formula on Python's numbers, which
are exact. The result is then wrapped or rounded to its type. A formula may give a flag as well.
`d` marks a source that is the destination, `mask` is a lane's bit, and `~` is an inexact result.
"""

import math
import operator
from fractions import Fraction

import numpy as np

from tests.gpu import FORMATS, signed

F16, BF16, F32 = FORMATS["f16"], FORMATS["bf16"], FORMATS["f32"]


def ieee(function):
    """Exact where all is finite and the result is not zero, and otherwise as the host has it."""

    def call(*numbers):
        with np.errstate(all="ignore"):
            plain = float(function(*map(np.float64, numbers)))
        if not all(map(math.isfinite, numbers)):
            # Its finite terms must not overflow on the way.
            with np.errstate(all="ignore"):
                return float(function(*map(np.longdouble, numbers)))
        return function(*map(Fraction, numbers)) or (plain if plain == 0 else 0.0)

    return call


def host(function):
    def call(*numbers):
        with np.errstate(all="ignore"):
            return float(function(*map(np.float64, numbers)))

    return call


def flushed(number):
    return math.copysign(0, number) if abs(number) < 2**-126 else number


def without_denormals(function):
    return lambda a: flushed(host(function)(flushed(a)))


def order(number):
    return number, math.copysign(1, number)


def least(*numbers):
    return min((each for each in numbers if each == each), key=order, default=math.nan)


def greatest(*numbers):
    return max((each for each in numbers if each == each), key=order, default=math.nan)


def with_nan(function):
    return lambda *numbers: math.nan if any(map(math.isnan, numbers)) else function(*numbers)


def median(*numbers):
    return least(*numbers) if any(map(math.isnan, numbers)) else sorted(numbers, key=order)[1]


def clamp(number, low, high):
    return 0 if number != number else int(max(low, min(high, number)))


def parts(bits, width, is_signed=False):
    pieces = [bits >> shift & (1 << width) - 1 for shift in range(0, 32, width)]
    return [signed(piece, width) if is_signed else piece for piece in pieces]


def join(width, *pieces):
    return sum((piece & (1 << width) - 1) << width * i for i, piece in enumerate(pieces))


def dot(width, is_signed):
    def call(a, b, c):
        return c + sum(map(operator.mul, parts(a, width, is_signed), parts(b, width, is_signed)))

    return call


def differences(width):
    return lambda a, b, c: c + sum(map(abs, np.subtract(parts(a, width), parts(b, width)).tolist()))


def carry(total, width=32):
    return total, total >> width & 1


def field(bits, offset, width, is_signed=False):
    piece = bits >> offset & (1 << width) - 1
    return signed(piece, width) if is_signed and width else piece


def leading(bits, width):
    return width - bits.bit_length() if bits else -1


def trailing(bits):
    return (bits & -bits).bit_length() - 1


def reverse(bits, width):
    return int(f"{bits:0{width}b}"[::-1], 2)


def permute(a, b, c):
    data = parts(b, 8) + parts(a, 8)
    table = data + [255 * (data[i] >> 7) for i in (1, 3, 5, 7)] + [0]
    return join(8, *(table[selector] if selector < 13 else 255 for selector in parts(c, 8)))


def towards_zero(number):
    bits = F16.encode(number)
    return bits - (abs(F16.value(bits)) > abs(number))


def fraction(bits):
    return lambda a: (
        min(Fraction(a) % 1, 1 - Fraction(1, 2**bits)) if math.isfinite(a) else math.nan
    )


def turns(function):
    return lambda a: function(math.fmod(a, 1) * math.tau) if math.isfinite(a) else math.nan


def ldexp(a, b):
    return Fraction(a) * Fraction(2) ** clamp(b, -3000, 3000) if a and math.isfinite(a) else a


FMA = ieee(lambda a, b, c: a * b + c)
REAL_RELATIONS = {
    "lt": operator.lt,
    "eq": operator.eq,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
    "lg": lambda a, b: a < b or a > b,
    "o": lambda a, b: a == a and b == b,
}
REAL_RELATIONS |= {
    "u" if name == "o" else f"n{name}": lambda a, b, holds=holds: not holds(a, b)
    for name, holds in REAL_RELATIONS.items()
}
RELATIONS = {name: getattr(operator, name) for name in ("lt", "eq", "le", "gt", "ge", "ne")}
LOGIC = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "nand": lambda a, b: ~(a & b),
    "nor": lambda a, b: ~(a | b),
    "xnor": lambda a, b: ~(a ^ b),
    "andn2": lambda a, b: a & ~b,
    "orn2": lambda a, b: a | ~b,
}

# fmt: off
INTEGER = [
    ("v_add_u32 v_add_nc_u32", "u32 u32 u32", operator.add),
    ("v_sub_u32 v_sub_nc_u32", "u32 u32 u32", operator.sub),
    ("v_subrev_u32 v_subrev_nc_u32", "u32 u32 u32", lambda a, b: b - a),
    ("v_add_i32 v_add_nc_i32", "i32 i32 i32", operator.add),
    ("v_sub_i32 v_sub_nc_i32", "i32 i32 i32", operator.sub),
    ("v_add_u16 v_add_nc_u16 v_add_i16 v_add_nc_i16", "u16 u16 u16", operator.add),
    ("v_sub_u16 v_sub_nc_u16 v_sub_i16 v_sub_nc_i16", "u16 u16 u16", operator.sub),
    ("v_subrev_u16", "u16 u16 u16", lambda a, b: b - a),
    ("v_add3_u32", "u32 u32 u32 u32", lambda a, b, c: a + b + c),
    ("v_xad_u32", "u32 u32 u32 u32", lambda a, b, c: (a ^ b) + c),
    ("v_lshl_add_u32", "u32 u32 u32 u32", lambda a, b, c: (a << b % 32) + c),
    ("v_add_lshl_u32", "u32 u32 u32 u32", lambda a, b, c: a + b << c % 32),
    ("v_lshl_add_u64", "u64 u64 u32 u64", lambda a, b, c: (a << b % 8) + c),
    ("v_add_co_u32", "u32 flag u32 u32", lambda a, b: carry(a + b)),
    ("v_sub_co_u32", "u32 flag u32 u32", lambda a, b: (a - b, b > a)),
    ("v_subrev_co_u32", "u32 flag u32 u32", lambda a, b: (b - a, a > b)),
    ("v_addc_co_u32 v_add_co_ci_u32", "u32 flag u32 u32 mask", lambda a, b, c: carry(a + b + c)),
    ("v_subb_co_u32 v_sub_co_ci_u32", "u32 flag u32 u32 mask",
     lambda a, b, c: (a - b - c, b + c > a)),
    ("v_subbrev_co_u32 v_subrev_co_ci_u32", "u32 flag u32 u32 mask",
     lambda a, b, c: (b - a - c, a + c > b)),
    ("v_mul_lo_u16", "u16 u16 u16", operator.mul),
    ("v_mul_lo_u32", "u32 u32 u32", operator.mul),
    ("v_mul_hi_u32", "u32 u32 u32", lambda a, b: a * b >> 32),
    ("v_mul_hi_i32", "i32 i32 i32", lambda a, b: a * b >> 32),
    ("v_mul_u32_u24", "u32 u24 u24", operator.mul),
    ("v_mul_i32_i24", "i32 i24 i24", operator.mul),
    ("v_mul_hi_u32_u24", "u32 u24 u24", lambda a, b: a * b >> 32),
    ("v_mul_hi_i32_i24", "i32 i24 i24", lambda a, b: a * b >> 32),
    *((name, types, lambda a, b, c: a * b + c) for name, types in [
        ("v_mad_u32_u24", "u32 u24 u24 u32"), ("v_mad_i32_i24", "i32 i24 i24 i32"),
        ("v_mad_u16 v_mad_legacy_u16", "u16 u16 u16 u16"),
        ("v_mad_i16 v_mad_legacy_i16", "i16 i16 i16 i16"),
        ("v_mad_u32_u16", "u32 u16 u16 u32"), ("v_mad_i32_i16", "i32 i16 i16 i32")]),
    ("v_mad_u64_u32 v_mad_co_u64_u32", "u64 flag u32 u32 u64",
     lambda a, b, c: carry(a * b + c, 64)),
    ("v_mad_i64_i32 v_mad_co_i64_i32", "i64 flag i32 i32 i64",
     lambda a, b, c: carry(a * b + c, 64)),
    *(row for t in ("u16", "i16", "u32", "i32") for row in [
        (f"v_min_{t}", f"{t} {t} {t}", min),
        (f"v_max_{t}", f"{t} {t} {t}", max),
        (f"v_min3_{t}", f"{t} {t} {t} {t}", min),
        (f"v_max3_{t}", f"{t} {t} {t} {t}", max),
        (f"v_med3_{t}", f"{t} {t} {t} {t}", median)]),
    *(row for t in ("u32", "i32") for row in [
        (f"v_minmax_{t}", f"{t} {t} {t} {t}", lambda a, b, c: max(min(a, b), c)),
        (f"v_maxmin_{t}", f"{t} {t} {t} {t}", lambda a, b, c: min(max(a, b), c))]),
    ("v_dot2_u32_u16", "u32 u32 u32 u32", dot(16, False)),
    ("v_dot2_i32_i16", "i32 u32 u32 i32", dot(16, True)),
    ("v_dot2c_i32_i16", "i32 u32 u32 di32", dot(16, True)),
    ("v_dot4_u32_u8 v_dot4_i32_iu8", "u32 u32 u32 u32", dot(8, False)),
    ("v_dot4c_i32_i8", "i32 u32 u32 di32", dot(8, True)),
    ("v_dot8_u32_u4 v_dot8_i32_iu4", "u32 u32 u32 u32", dot(4, False)),
    ("v_dot8c_i32_i4", "i32 u32 u32 di32", dot(4, True)),
    ("v_sad_u8", "u32 u32 u32 u32", differences(8)),
    ("v_sad_u16", "u32 u32 u32 u32", differences(16)),
    ("v_sad_u32", "u32 u32 u32 u32", differences(32)),
]

BITS = [
    ("v_mov_b32", "u32 u32", int),
    ("v_mov_b64", "u64 u64", int),
    ("v_cndmask_b32", "u32 u32 u32 mask", lambda a, b, c: b if c else a),
    ("v_cndmask_b16", "u16 u16 u16 mask", lambda a, b, c: b if c else a),
    ("v_not_b32", "u32 u32", operator.invert),
    ("v_not_b16", "u16 u16", operator.invert),
    *((f"v_{name}_b{n}", f"u{n} u{n} u{n}", LOGIC[name])
      for name in ("and", "or", "xor") for n in (16, 32)),
    ("v_xnor_b32", "u32 u32 u32", LOGIC["xnor"]),
    ("v_or3_b32", "u32 u32 u32 u32", lambda a, b, c: a | b | c),
    ("v_xor3_b32", "u32 u32 u32 u32", lambda a, b, c: a ^ b ^ c),
    ("v_and_or_b32", "u32 u32 u32 u32", lambda a, b, c: a & b | c),
    ("v_bfi_b32", "u32 u32 u32 u32", lambda a, b, c: a & b | ~a & c),
    *(row for n, shift in ((16, "u16"), (32, "u32"), (64, "u32")) for row in [
        (f"v_lshlrev_b{n}", f"u{n} {shift} u{n}", lambda a, b, n=n: b << a % n),
        (f"v_lshrrev_b{n}", f"u{n} {shift} u{n}", lambda a, b, n=n: b >> a % n),
        (f"v_ashrrev_i{n}", f"i{n} {shift} i{n}", lambda a, b, n=n: b >> a % n)]),
    ("v_lshl_or_b32", "u32 u32 u32 u32", lambda a, b, c: a << b % 32 | c),
    ("v_alignbit_b32", "u32 u32 u32 u32", lambda a, b, c: (a << 32 | b) >> c % 32),
    ("v_alignbyte_b32", "u32 u32 u32 u32", lambda a, b, c: (a << 32 | b) >> c % 4 * 8),
    ("v_perm_b32", "u32 u32 u32 selectors", permute),
    ("v_bfm_b32", "u32 u32 u32", lambda a, b: (1 << a % 32) - 1 << b % 32),
    ("v_bfe_u32", "u32 u32 u32 u32", lambda a, b, c: field(a, b % 32, c % 32)),
    ("v_bfe_i32", "i32 i32 u32 u32", lambda a, b, c: field(a, b % 32, c % 32, True)),
    ("v_bfrev_b32", "u32 u32", lambda a: reverse(a, 32)),
    ("v_ffbh_u32 v_clz_i32_u32", "i32 u32", lambda a: leading(a, 32)),
    ("v_ffbh_i32 v_cls_i32", "i32 i32", lambda a: leading(max(a, ~a), 32)),
    ("v_ffbl_b32 v_ctz_i32_b32", "i32 u32", trailing),
    ("v_bcnt_u32_b32", "u32 u32 u32", lambda a, b: a.bit_count() + b),
]

REAL = [
    *(row for t in ("f16", "f32", "f64") for row in [
        (f"v_add_{t}", f"{t} {t} {t}", ieee(operator.add)),
        (f"v_mul_{t}", f"{t} {t} {t}", ieee(operator.mul)),
        (f"v_fma_{t}", f"{t} {t} {t} {t}", FMA),
        (f"v_fmac_{t}", f"{t} {t} {t} d{t}", FMA),
        (f"v_min_{t} v_min_num_{t}", f"{t} {t} {t}", least),
        (f"v_max_{t} v_max_num_{t}", f"{t} {t} {t}", greatest),
        (f"v_minimum_{t}", f"{t} {t} {t}", with_nan(least)),
        (f"v_maximum_{t}", f"{t} {t} {t}", with_nan(greatest)),
        (f"v_floor_{t}", f"{t} {t}", host(np.floor)),
        (f"v_ceil_{t}", f"{t} {t}", host(np.ceil)),
        (f"v_trunc_{t}", f"{t} {t}", host(np.trunc)),
        (f"v_rndne_{t}", f"{t} {t}", host(np.rint)),
        (f"v_fract_{t}", f"{t} {t}", fraction(FORMATS[t].fraction_bits + 1)),
        (f"v_frexp_mant_{t}", f"{t} {t}", lambda a: math.frexp(a)[0]),
        (f"v_ldexp_{t}", f"{t} {t} {'i16' if t == 'f16' else 'i32'}", ldexp)]),
    *(row for t in ("f16", "f32") for row in [
        (f"v_sub_{t}", f"{t} {t} {t}", ieee(operator.sub)),
        (f"v_subrev_{t}", f"{t} {t} {t}", ieee(lambda a, b: b - a)),
        (f"v_min3_{t} v_min3_num_{t}", f"{t} {t} {t} {t}", least),
        (f"v_max3_{t} v_max3_num_{t}", f"{t} {t} {t} {t}", greatest),
        (f"v_med3_{t} v_med3_num_{t}", f"{t} {t} {t} {t}", median),
        (f"v_minmax_{t}", f"{t} {t} {t} {t}", lambda a, b, c: greatest(least(a, b), c)),
        (f"v_maxmin_{t}", f"{t} {t} {t} {t}", lambda a, b, c: least(greatest(a, b), c)),
        (f"v_minimum3_{t}", f"{t} {t} {t} {t}", with_nan(least)),
        (f"v_maximum3_{t}", f"{t} {t} {t} {t}", with_nan(greatest)),
        (f"v_minimummaximum_{t}", f"{t} {t} {t} {t}",
         with_nan(lambda a, b, c: greatest(least(a, b), c))),
        (f"v_maximumminimum_{t}", f"{t} {t} {t} {t}",
         with_nan(lambda a, b, c: least(greatest(a, b), c))),
        (f"v_sin_{t}", f"~{t} {t}", turns(math.sin)),
        (f"v_cos_{t}", f"~{t} {t}", turns(math.cos))]),
    ("v_frexp_exp_i16_f16", "i16 f16", lambda a: math.frexp(a)[1]),
    ("v_frexp_exp_i32_f32", "i32 f32", lambda a: math.frexp(a)[1]),
    ("v_frexp_exp_i32_f64", "i32 f64", lambda a: math.frexp(a)[1]),
    ("v_mul_legacy_f32", "f32 f32 f32", lambda a, b: ieee(operator.mul)(a, b) if a and b else 0),
    *(row for name, function in {
        "rcp": np.reciprocal, "sqrt": np.sqrt, "rsq": lambda a: 1 / np.sqrt(a), "exp": np.exp2,
        "log": np.log2}.items() for row in [
        (f"v_{name}_f16", "~f16 f16", host(function)),
        (f"v_{name}_f32", "~f32 f32", without_denormals(function))]),
    ("v_rcp_f64", "~f64 f64", host(np.reciprocal)),
    ("v_sqrt_f64", "~f64 f64", host(np.sqrt)),
    ("v_rsq_f64", "~f64 f64", host(lambda a: 1 / np.sqrt(a))),
]

RANGES = {"i16": (-2**15, 2**15 - 1), "u16": (0, 2**16 - 1), "i32": (-2**31, 2**31 - 1),
          "u32": (0, 2**32 - 1)}
CONVERSIONS = [
    *((f"v_cvt_{to}_{of}", f"{to} {of}", lambda a: a) for to, of in map(str.split, [
        "f32 i32", "f32 u32", "f64 i32", "f64 u32", "f16 i16", "f16 u16", "f16 f32", "f32 f16",
        "f32 bf16", "f32 f64", "f64 f32", "i32 i16", "u32 u16", "f32 fp8", "f32 bf8"])),
    *((f"v_cvt_{to}_{of}", f"{to} {of}", lambda a, to=to: clamp(a, *RANGES[to]))
      for to, of in map(str.split, [
          "i32 f32", "u32 f32", "i32 f64", "u32 f64", "i16 f16", "u16 f16"])),
    *((f"v_cvt_f32_ubyte{n}", "f32 u32", lambda a, n=n: parts(a, 8)[n]) for n in range(4)),
    ("v_cvt_flr_i32_f32", "i32 f32", lambda a: clamp(host(np.floor)(a), *RANGES["i32"])),
    ("v_cvt_rpi_i32_f32", "i32 f32", lambda a: clamp(host(np.floor)(a + 0.5), *RANGES["i32"])),
    ("v_pack_b32_f16", "u32 u16 u16", lambda a, b: join(16, a, b)),
    *((f"v_cvt_pk_{t}_f32", f"2{t} f32 f32", lambda a, b: [a, b])
      for t in ("f16", "bf16", "fp8", "bf8")),
    *((f"v_cvt_pk_f32_{t}", f"2f32 2{t}", list) for t in ("fp8", "bf8")),
    ("v_cvt_pkrtz_f16_f32", "2f16 f32 f32", lambda *ab: [F16.value(towards_zero(x)) for x in ab]),
    *((f"v_cvt_pk_{to}_{of}", f"2{to} {of} {of}",
       lambda *ab, to=to: [clamp(x, *RANGES[to]) for x in ab])
      for to, of in map(str.split, ["i16 f32", "u16 f32", "i16 i32", "u16 u32"])),
    ("v_sat_pk_u8_i16", "2u8 2i16", lambda a: [clamp(x, 0, 255) for x in a]),
    ("v_ashr_pk_i8_i32", "2i8 i32 i32 u32",
     lambda a, b, c: [clamp(x >> c % 32, -128, 127) for x in (a, b)]),
    ("v_ashr_pk_u8_i32", "2u8 i32 i32 u32",
     lambda a, b, c: [clamp(x >> c % 32, 0, 255) for x in (a, b)]),
    *(row for t in ("fp8", "bf8", "fp4") for row in [
        *((f"v_cvt_scalef32_pk_{to}_{t}", f"2{to} 2{t} scale", lambda a, s: [x * s for x in a])
          for to in ("f32", "f16", "bf16")),
        *((f"v_cvt_scalef32_pk_{t}_{of}", f"2{t} 2{of} scale", lambda a, s: [x / s for x in a])
          for of in ("f16", "bf16")),
        (f"v_cvt_scalef32_pk_{t}_f32", f"2{t} f32 f32 scale", lambda a, b, s: [a / s, b / s])]),
    *((f"v_cvt_scalef32_{to}_{t}", f"{to} {t} scale", operator.mul)
      for to in ("f32", "f16") for t in ("fp8", "bf8")),
]

COMPARISONS = [
    *((f"v_cmp_{name}_{t}", f"flag {t} {t}", holds)
      for name, holds in RELATIONS.items() for t in ("u16", "i16", "u32", "i32", "u64", "i64")),
    *((f"v_cmp_{name}_{t}", f"flag {t} {t}", holds)
      for name, holds in REAL_RELATIONS.items() for t in ("f16", "f32", "f64")),
]


def each_half(function):
    return lambda *pairs: [function(*halves) for halves in zip(*pairs, strict=True)]


def real_dot(a, b, c):
    return ieee(lambda c, *n: c + sum(map(operator.mul, n[: len(a)], n[len(a) :])))(c, *a, *b)


PACKED = [
    *(row for t in ("2f16", "2f32") for row in [
        (f"v_pk_add_{t[1:]}", f"{t} {t} {t}", each_half(ieee(operator.add))),
        (f"v_pk_mul_{t[1:]}", f"{t} {t} {t}", each_half(ieee(operator.mul))),
        (f"v_pk_fma_{t[1:]}", f"{t} {t} {t} {t}", each_half(FMA))]),
    ("v_pk_min_f16", "2f16 2f16 2f16", each_half(least)),
    ("v_pk_max_f16", "2f16 2f16 2f16", each_half(greatest)),
    ("v_pk_maximum3_f16", "2f16 2f16 2f16 2f16", each_half(with_nan(greatest))),
    *(row for t in ("2i16", "2u16") for row in [
        (f"v_pk_add_{t[1:]}", f"{t} {t} {t}", each_half(operator.add)),
        (f"v_pk_sub_{t[1:]}", f"{t} {t} {t}", each_half(operator.sub)),
        (f"v_pk_min_{t[1:]}", f"{t} {t} {t}", each_half(min)),
        (f"v_pk_max_{t[1:]}", f"{t} {t} {t}", each_half(max)),
        (f"v_pk_mad_{t[1:]}", f"{t} {t} {t} {t}", each_half(lambda a, b, c: a * b + c))]),
    ("v_pk_mul_lo_u16", "2u16 2u16 2u16", each_half(operator.mul)),
    ("v_pk_lshlrev_b16", "2u16 2u16 2u16", each_half(lambda a, b: b << a % 16)),
    ("v_pk_ashrrev_i16", "2i16 2u16 2i16", each_half(lambda a, b: b >> a % 16)),
    ("v_dot2_f32_f16", "~f32 2f16 2f16 f32", real_dot),
    ("v_dot2c_f32_f16", "~f32 2f16 2f16 df32", real_dot),
    ("v_dot2_f32_bf16", "~f32 2bf16 2bf16 f32", real_dot),
    ("v_dot2_f16_f16", "~f16 2f16 2f16 f16", real_dot),
    ("v_dot4_f32_fp8_bf8", "~f32 4fp8 4bf8 f32", real_dot),
]


# Here `flag` and `mask` are SCC.
def nonzero(width, function):
    return lambda *sources: (function(*sources), function(*sources) % 2**width != 0)


def overflow(total):
    return total, total != signed(total, 32)


SCALAR = [
    ("s_add_u32", "u32 flag u32 u32", lambda a, b: carry(a + b)),
    ("s_sub_u32", "u32 flag u32 u32", lambda a, b: (a - b, b > a)),
    ("s_addc_u32", "u32 flag u32 u32 mask", lambda a, b, c: carry(a + b + c)),
    ("s_subb_u32", "u32 flag u32 u32 mask", lambda a, b, c: (a - b - c, b + c > a)),
    ("s_add_i32", "i32 flag i32 i32", lambda a, b: overflow(a + b)),
    ("s_sub_i32", "i32 flag i32 i32", lambda a, b: overflow(a - b)),
    *((f"s_lshl{n}_add_u32", "u32 flag u32 u32",
       lambda a, b, n=n: ((a << n) + b, (a << n) + b >= 2**32)) for n in range(1, 5)),
    ("s_add_nc_u64", "u64 u64 u64", operator.add),
    ("s_sub_nc_u64", "u64 u64 u64", operator.sub),
    ("s_mul_u64", "u64 u64 u64", operator.mul),
    ("s_mul_i32", "i32 i32 i32", operator.mul),
    *(row for t in ("i32", "u32") for row in [
        (f"s_mul_hi_{t}", f"{t} {t} {t}", lambda a, b: a * b >> 32),
        (f"s_min_{t}", f"{t} flag {t} {t}", lambda a, b: (min(a, b), a < b)),
        (f"s_max_{t}", f"{t} flag {t} {t}", lambda a, b: (max(a, b), a >= b)),
        *((f"s_cmp_{name.replace('ne', 'lg')}_{t}", f"flag {t} {t}", holds)
          for name, holds in RELATIONS.items())]),
    ("s_cmp_eq_u64", "flag u64 u64", operator.eq),
    ("s_cmp_lg_u64", "flag u64 u64", operator.ne),
    ("s_abs_i32", "i32 flag i32", nonzero(32, abs)),
    ("s_absdiff_i32", "i32 flag i32 i32", nonzero(32, lambda a, b: abs(signed(a - b, 32)))),
    ("s_sext_i32_i8", "i32 i8", int),
    ("s_sext_i32_i16", "i32 i16", int),
    *((f"s_pack_{x}{y}_b32_b16", "2u16 2u16 2u16",
       lambda a, b, x=x, y=y: [a[x == "h"], b[y == "h"]]) for x in "lh" for y in "lh"),
    *(row for n in (32, 64) for u, i in [(f"u{n}", f"i{n}")] for row in [
        (f"s_mov_b{n}", f"{u} {u}", int),
        (f"s_cmov_b{n}", f"{u} {u} d{u} mask", lambda a, d, scc: a if scc else d),
        (f"s_cselect_b{n}", f"{u} {u} {u} mask", lambda a, b, scc: a if scc else b),
        (f"s_not_b{n}", f"{u} flag {u}", nonzero(n, operator.invert)),
        *((f"s_{name}_b{n}", f"{u} flag {u} {u}", nonzero(n, f)) for name, f in LOGIC.items()),
        (f"s_lshl_b{n}", f"{u} flag {u} u32", nonzero(n, lambda a, b, n=n: a << b % n)),
        (f"s_lshr_b{n}", f"{u} flag {u} u32", nonzero(n, lambda a, b, n=n: a >> b % n)),
        (f"s_ashr_{i}", f"{i} flag {i} u32", nonzero(n, lambda a, b, n=n: a >> b % n)),
        (f"s_bfm_b{n}", f"{u} u32 u32", lambda a, b, n=n: (1 << a % n) - 1 << b % n),
        (f"s_bfe_{u}", f"{u} flag {u} u32",
         nonzero(n, lambda a, b, n=n: field(a, b % n, b >> 16 & 127))),
        (f"s_bfe_{i}", f"{i} flag {i} u32",
         nonzero(n, lambda a, b, n=n: field(a, b % n, b >> 16 & 127, True))),
        (f"s_bitset0_b{n}", f"{u} u32 d{u}", lambda a, d, n=n: d & ~(1 << a % n)),
        (f"s_bitset1_b{n}", f"{u} u32 d{u}", lambda a, d, n=n: d | 1 << a % n),
        (f"s_bitcmp0_b{n}", f"flag {u} u32", lambda a, b, n=n: not a >> b % n & 1),
        (f"s_bitcmp1_b{n}", f"flag {u} u32", lambda a, b, n=n: a >> b % n & 1),
        (f"s_brev_b{n}", f"{u} {u}", lambda a, n=n: reverse(a, n)),
        (f"s_bcnt0_i32_b{n}", f"i32 flag {u}", nonzero(32, lambda a, n=n: n - a.bit_count())),
        (f"s_bcnt1_i32_b{n}", f"i32 flag {u}", nonzero(32, int.bit_count)),
        (f"s_ff0_i32_b{n}", f"i32 {u}", lambda a, n=n: trailing(~a % 2**n)),
        (f"s_ff1_i32_b{n}", f"i32 {u}", trailing),
        (f"s_flbit_i32_b{n}", f"i32 {u}", lambda a, n=n: leading(a, n))]),
    ("s_flbit_i32", "i32 i32", lambda a: leading(max(a, ~a), 32)),
    ("s_flbit_i32_i64", "i32 i64", lambda a: leading(max(a, ~a), 64)),
    *(row for t in ("f16", "f32") for row in [
        (f"s_add_{t}", f"{t} {t} {t}", ieee(operator.add)),
        (f"s_fmac_{t}", f"{t} {t} {t} d{t}", FMA),
        (f"s_min_num_{t}", f"{t} {t} {t}", least),
        (f"s_rndne_{t}", f"{t} {t}", host(np.rint)),
        (f"s_cmp_nlt_{t}", f"flag {t} {t}", REAL_RELATIONS["nlt"])]),
    ("s_cvt_u32_f32", "u32 f32", lambda a: clamp(a, *RANGES["u32"])),
    ("s_cvt_hi_f32_f16", "f32 2f16", lambda a: a[1]),
    ("v_s_rcp_f32", "~f32 f32", without_denormals(np.reciprocal)),
]
# fmt: on

FAMILIES = {
    "integer": INTEGER,
    "bits": BITS,
    "real": REAL,
    "conversions": CONVERSIONS,
    "comparisons": COMPARISONS,
    "packed": PACKED,
    "scalar": SCALAR,
}
