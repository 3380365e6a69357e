"""Loads, stores and atomics in each kind of memory, held against Python's own bytes."""

import operator
import struct

import numpy as np
import pytest

from tests import gpu

pytestmark = gpu.needs_assembler

OLD = 0xAAAABBBB
# A raw buffer at s[20:23] over the snippet's memory, and its flat address in v[2:3].
PRELUDE = """
s_mov_b32 s20, s6
s_and_b32 s21, s7, 0xffff
s_mov_b32 s22, {size}
s_mov_b32 s23, 0x31027000
v_mov_b32 v3, s7
v_add_co_u32 v2, {vcc}, s6, v20
{add_carry} v3, {vcc}, 0, v3, {vcc}
"""
# CDNA's name, its name for shared memory, and the format in memory.
LOADS = [
    ("ubyte", "u8", "B"),
    ("sbyte", "i8", "b"),
    ("ushort", "u16", "H"),
    ("sshort", "i16", "h"),
    ("dword", "b32", "I"),
    ("dwordx2", "b64", "2I"),
    ("dwordx3", "b96", "3I"),
    ("dwordx4", "b128", "4I"),
]
STORES = [("byte", "b8", "B"), ("short", "b16", "H"), *LOADS[4:]]
# Copies the memory to shared memory, and back.
TO_LDS = "global_load_dwordx4 v[4:7], v20, s[6:7]\nds_write_b128 v20, v[4:7]\n"
FROM_LDS = "\nds_read_b128 v[4:7], v20\nglobal_store_dwordx4 v20, v[4:7], s[6:7]"


def prelude(chip, size=4096):
    add_carry = "v_add_co_ci_u32" if chip in gpu.RDNA else "v_addc_co_u32"
    return PRELUDE.format(size=size, vcc=gpu.vcc(chip), add_carry=add_carry)


def snippet(chip, code, data=None, size=4096):
    """v16 to v19 hold `data`, and v20 is the offset of the lane's own 16 bytes of random memory."""
    lanes = gpu.lanes_of(chip)
    data = np.full((4, lanes), OLD) if data is None else data
    memory = np.random.default_rng(0).integers(0, 2**32, 4 * lanes, "u4")
    return gpu.Snippet(prelude(chip, size) + code, np.vstack([data, 16 * np.arange(lanes)]), memory)


def run(chip, code, **options):
    given = snippet(chip, code, **options)
    return given, gpu.run(chip, [given])[0]


def through_scratch(chip, code):
    """The lane's 16 bytes are at 16 in its scratch memory meanwhile."""
    if chip == "gfx90a":
        store, load = (
            f"buffer_{way}_dwordx4 v[4:7], off, s[0:3], 0 offset:16" for way in ("store", "load")
        )
    else:
        store = "scratch_store_dwordx4 off, v[4:7], off offset:16"
        load = "scratch_load_dwordx4 v[4:7], off, off offset:16"
    lines = ["v_mov_b32 v8, 12", "global_load_dwordx4 v[4:7], v20, s[6:7]", store, code, load]
    return "\n".join([*lines, "global_store_dwordx4 v20, v[4:7], s[6:7]"])


def forms(chip, is_load, name, lds_name, count):
    """Each way to move `count` registers from v16, at the start of the lane's 16 bytes."""
    data = f"v[16:{15 + count}]"
    way, lds_way = ("load", "read") if is_load else ("store", "write")

    def operands(address):
        return f"{data}, {address}" if is_load else f"{address}, {data}"

    in_scratch = f"scratch_{way}_{name} {operands('v8')}, off offset:4"
    if chip == "gfx90a":
        in_scratch = f"buffer_{way}_{name} {data}, v8, s[0:3], 0 offen offset:4"
    shared = "s_mov_b64 s[24:25], src_shared_base\nv_mov_b32 v8, v20\nv_mov_b32 v9, s25\n"
    return [
        f"global_{way}_{name} {operands('v20')}, s[6:7]",
        f"global_{way}_{name} {operands('v[2:3]')}, off",
        f"flat_{way}_{name} {operands('v[2:3]')}",
        f"s_mov_b32 s24, 0\nbuffer_{way}_{name} {data}, v20, s[20:23], s24 offen",
        f"{TO_LDS}ds_{lds_way}_{lds_name} {operands('v20')}{FROM_LDS}",
        f"{TO_LDS}{shared}flat_{way}_{name} {operands('v[8:9]')}{FROM_LDS}",
        through_scratch(chip, in_scratch),
    ]


def count_of(layout):
    return max(struct.calcsize(layout) // 4, 1)


@pytest.mark.parametrize("chip", gpu.CHIPS)
def test_loads(chip):
    cases = [
        (snippet(chip, code), layout)
        for name, lds_name, layout in LOADS
        for code in forms(chip, True, name, lds_name, count_of(layout))
    ]
    for (given, layout), done in zip(
        cases, gpu.run(chip, [case[0] for case in cases]), strict=True
    ):
        for lane, got in enumerate(done.registers[:4].T.tolist()):
            wanted = struct.unpack_from(layout, given.memory.tobytes(), 16 * lane)
            assert got == [each % 2**32 for each in (*wanted, OLD, OLD, OLD)][:4], given.text


@pytest.mark.parametrize("chip", gpu.CHIPS)
def test_stores(chip):
    data = np.random.default_rng(1).integers(0, 2**32, (4, gpu.lanes_of(chip)), "u4")
    cases = [
        (snippet(chip, code, data), struct.calcsize(layout))
        for name, lds_name, layout in STORES
        for code in forms(chip, False, name, lds_name, count_of(layout))
    ]
    for (given, size), done in zip(cases, gpu.run(chip, [case[0] for case in cases]), strict=True):
        wanted = given.memory.copy().view("u1").reshape(-1, 16)
        wanted[:, :size] = data.T.copy().view("u1")[:, :size]
        assert done.memory.tobytes() == wanted.tobytes(), given.text


@pytest.mark.parametrize("chip", ["gfx942", "gfx1201"])
def test_halves_pairs_and_offsets(chip):
    given, done = run(
        chip,
        f"""global_load_short_d16_hi v16, v20, s[6:7] offset:2
        global_load_sbyte_d16 v17, v20, s[6:7] offset:4
        {TO_LDS}
        ds_read2_b32 v[18:19], v20 offset0:3 offset1:1
        ds_write2st64_b32 v1, v18, v19 offset0:8 offset1:10
        ds_read_b32 v20, v1 offset:2560
        global_store_short_d16_hi v[2:3], v17, off offset:8""",
    )
    words = given.memory.reshape(-1, 4).T.astype("i8")
    low_byte = words[1].astype("i1").astype("u2")
    wanted = [words[0] & ~0xFFFF | 0xBBBB, 0xAAAA0000 | low_byte.astype("i8"), *words[[3, 1, 1]]]
    np.testing.assert_array_equal(done.registers, wanted)
    np.testing.assert_array_equal(done.memory[2::4], words[2] & ~0xFFFF | 0xAAAA)


@pytest.mark.parametrize("chip", gpu.CHIPS)
def test_each_word_of_a_buffer_is_in_range_or_not(chip):
    """The range counts the scalar offset too."""
    code = """s_mov_b32 s24, 16
        buffer_load_dwordx4 v[4:7], v20, s[20:23], s24 offen
        buffer_store_dwordx4 v[16:19], v20, s[20:23], s24 offen
        v_mov_b32 v16, v5
        v_mov_b32 v17, v6"""
    given, done = run(chip, code, size=40)
    assert done.registers[:2, :3].tolist() == [[*given.memory[[5, 9]], 0], [given.memory[6], 0, 0]]
    assert done.memory.tolist() == [*given.memory[:4], *[OLD] * 6, *given.memory[10:]]


@pytest.mark.parametrize("chip", gpu.CHIPS)
def test_scalar_loads(chip):
    code = """s_mov_b32 s24, 8
        s_load_dwordx8 s[32:39], s[6:7], s24 offset:4
        s_buffer_load_dwordx2 s[40:41], s[20:23], 36
        v_mov_b32 v16, s32
        v_mov_b32 v17, s39
        v_mov_b32 v18, s40
        v_mov_b32 v19, s41"""
    given, done = run(chip, code, size=40)
    assert done.registers[:4, 0].tolist() == [*given.memory[[3, 10, 9]], 0]


@pytest.mark.parametrize(
    "chip, load, words",
    [
        ("gfx942", "global_load_lds_dword v20, s[6:7]", 1),
        ("gfx90a", "buffer_load_dword v20, s[20:23], 0 offen lds", 1),
        ("gfx950", "buffer_load_dwordx4 v20, s[20:23], 0 offen lds", 4),
    ],
)
def test_a_load_straight_to_shared_memory(chip, load, words):
    given, done = run(chip, f"s_mov_b32 m0, 64\n{load}\nds_read_b32 v16, v1 offset:64")
    assert (
        done.registers[0].tolist() == given.memory.reshape(-1, 4)[:, :words].ravel()[:64].tolist()
    )


@pytest.mark.parametrize("name, kind", [("b16", "u2"), ("b8", "u1")])
def test_a_transposing_load(name, kind):
    given, done = run(
        "gfx950", f"{TO_LDS}v_lshlrev_b32 v8, 3, v0\nds_read_b64_tr_{name} v[16:17], v8"
    )
    matrices = given.memory[:128].view(kind).reshape(4, -1, 16)
    assert done.registers[:2].T.tobytes() == matrices.transpose(0, 2, 1).tobytes()


def as_floats(function, layout):
    def call(*words):
        numbers = [np.array([word], "u4").view(layout) for word in words]
        return int(function(*numbers).view("u4")[0])

    return call


def as_signed(function):
    return lambda *words: function(*(gpu.signed(word, 32) for word in words))


# The name in global memory, the name in shared memory, and the new value.
ATOMICS = [
    ("swap", "wrxchg_rtn_b32", lambda old, value: value),
    ("add", "add_rtn_u32", operator.add),
    ("sub", "sub_rtn_u32", operator.sub),
    ("smin", "min_rtn_i32", as_signed(min)),
    ("smax", "max_rtn_i32", as_signed(max)),
    ("umin", "min_rtn_u32", min),
    ("umax", "max_rtn_u32", max),
    ("and", "and_rtn_b32", operator.and_),
    ("or", "or_rtn_b32", operator.or_),
    ("xor", "xor_rtn_b32", operator.xor),
    ("inc", "inc_rtn_u32", lambda old, value: 0 if old >= value else old + 1),
    ("dec", "dec_rtn_u32", lambda old, value: value if not 0 < old <= value else old - 1),
    ("add_f32", "add_rtn_f32", as_floats(operator.add, "f4")),
    ("pk_add_f16", "pk_add_rtn_f16", as_floats(operator.add, "f2")),
]


@pytest.mark.parametrize("chip, returns", [("gfx942", "sc0"), ("gfx1201", "th:TH_ATOMIC_RETURN")])
def test_atomics(chip, returns):
    """All lanes update one word, in their order."""
    values = np.random.default_rng(2).normal(size=2 * gpu.lanes_of(chip)).astype("f2").view("u4")
    data = np.tile(values, (4, 1))
    zero = "s_mov_b32 s24, 0\nv_mov_b32 v8, 0\n"
    cases = [
        (snippet(chip, zero + code, data), update)
        for name, lds_name, update in ATOMICS
        for code in [
            f"global_atomic_{name} v16, v8, v17, s[6:7] {returns}",
            f"buffer_atomic_{name} v16, off, s[20:23], s24 {returns}",
            f"{TO_LDS}ds_{lds_name} v16, v8, v17{FROM_LDS}",
        ]
    ]
    for given, _ in cases:
        given.memory[0] = values[3]
    for (given, update), done in zip(
        cases, gpu.run(chip, [case[0] for case in cases]), strict=True
    ):
        history = [int(values[3])]
        for value in values.tolist():
            history.append(update(history[-1], value) % 2**32)
        assert [*done.registers[0], done.memory[0]] == history, given.text


@pytest.mark.parametrize(
    "chip, code",
    [
        ("gfx942", "global_atomic_cmpswap v20, v[16:17], s[6:7]"),
        ("gfx942", f"{TO_LDS}ds_cmpst_b32 v20, v17, v16{FROM_LDS}"),
        ("gfx1100", f"{TO_LDS}ds_cmpstore_b32 v20, v16, v17{FROM_LDS}"),
    ],
)
def test_compare_and_swap(chip, code):
    given = snippet(chip, code)
    given.registers[1, ::2] = given.memory[::8]
    wanted = given.memory.copy()
    wanted[::8] = OLD
    np.testing.assert_array_equal(gpu.run(chip, [given])[0].memory, wanted)


def test_an_atomic_of_64_bits():
    given, done = run("gfx942", "global_atomic_add_x2 v20, v[16:17], s[6:7]")
    wanted = given.memory.view("u8")[::2] + np.uint64(OLD << 32 | OLD)
    np.testing.assert_array_equal(done.memory.view("u8")[::2], wanted)
