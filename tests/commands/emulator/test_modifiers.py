"""Operand modifiers, the wave's mode, and moves between lanes, as the manuals define them."""

import numpy as np
import pytest

from tests import gpu

pytestmark = gpu.needs_assembler

ONE, TWO, THREE, HALF = 0x3F800000, 0x40000000, 0x40400000, 0x3F000000
OLD = 0xAAAABBBB
# The f16 pairs (1, 2) and (3, 4), and f32's least denormal.
F16_1_2, F16_3_4, TINY = 0x40003C00, 0x44004200, 1
FLUSH = "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0\n"
KEEP = "\ns_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3"

# The code, what v17 and v18 hold, and what v16 then holds. It starts as OLD.
# fmt: off
EVERYWHERE = [
    ("v_add_f32_e64 v16, -v17, |v18|", ONE, THREE | 1 << 31, TWO),
    ("v_mul_f32_e64 v16, -|v17|, neg(2.0)", ONE, 0, TWO),
    ("v_add_f32_e64 v16, v17, v18 clamp", ONE, TWO, ONE),
    ("v_add_f32_e64 v16, v17, v18 clamp", 0x7FC00000, TWO, 0),
    ("v_add_f32_e64 v16, v17, v17 div:2", THREE, 0, THREE),
    ("v_mul_f32_e64 v16, v17, v17 mul:2", ONE, 0, TWO),
    ("v_mov_b32 v16, 0.15915494", 0, 0, 0x3E22F983),
    ("v_mov_b32 v16, -4.0", 0, 0, 0xC0800000),
    ("v_mov_b32 v16, -16", 0, 0, 0xFFFFFFF0),
    ("v_cvt_f32_f64 v16, 3.0", 0, 0, THREE),
    ("v_cvt_f32_f64 v16, 0.5", 0, 0, HALF),
    ("s_ashr_i64 s[20:21], -100, 1\nv_mov_b32 v16, s21", 0, 0, 0xFFFFFFFF),
    ("s_mov_b64 s[20:21], 0x80000000\nv_mov_b32 v16, s21", 0, 0, 0),
    ("s_movk_i32 s20, -5\ns_addk_i32 s20, -2\ns_mulk_i32 s20, 3\nv_mov_b32 v16, s20", 0, 0, -21),
    ("v_cndmask_b32_e64 v16, -v17, -v17, {vcc}", ONE, 0, ONE | 1 << 31),
    ("v_pk_add_f16 v16, v17, v18 op_sel:[1,0] op_sel_hi:[0,0]", F16_1_2, F16_3_4, 0x44004500),
    ("v_pk_add_f16 v16, v17, v18 neg_lo:[1,0] neg_hi:[0,1]", F16_1_2, F16_3_4, 0xC0004000),
    ("v_pk_mul_f16 v16, v17, 2.0 op_sel_hi:[1,0]", F16_1_2, 0, 0x44004000),
    ("v_pk_add_u16 v16, v17, v18 clamp", 0xFFFF0001, 0x00020002, 0xFFFF0003),
    ("v_pk_sub_i16 v16, v17, v18 clamp", 0x80000001, 0x00020002, 0x8000FFFF),
    ("v_fma_mix_f32 v16, v17, -v17, v18 op_sel:[1,0,0] op_sel_hi:[1,1,0]", F16_1_2, THREE, ONE),
    ("v_fma_mixlo_f16 v16, v17, v17, v18", ONE, TWO, 0xAAAA4200),
    ("v_fma_mixhi_f16 v16, v17, v17, v18", ONE, TWO, 0x4200BBBB),
    ("v_dot2_f32_f16 v16, v17, v18, 0 neg_hi:[1,0,0]", F16_1_2, F16_3_4, 0xC0A00000),
    ("v_fma_f16 v16, v17, v18, 1.0 op_sel:[1,0,0,1]", F16_1_2, F16_3_4, 0x4700BBBB),
    ("v_pack_b32_f16 v16, v17, -v18 op_sel:[1,0,0]", F16_1_2, F16_3_4, 0xC2004000),
    ("v_mul_f32 v16, 1.0, v17", TINY, 0, TINY),
    (FLUSH + "v_mul_f32 v16, 0x4b000000, v17" + KEEP, TINY | 1 << 31, 0, 1 << 31),
    (FLUSH + "v_mul_f32 v16, 0.5, v17" + KEEP, 0x00800000, 0, 0),
    (FLUSH + "v_mov_b32 v16, v17" + KEEP, TINY, 0, TINY),
    ("v_swap_b32 v16, v17", 5, 0, 5),
    *(("v_cmp_class_f32 {vcc}, v17, v18\nv_cndmask_b32 v16, 0, 1, {vcc}", bits, mask, want)
      for place, bits in enumerate([0x7F800001, 0x7FC00000, 0xFF800000, 0xBF800000, 0x80000001,
                                    0x80000000, 0, TINY, ONE, 0x7F800000])
      for mask, want in [(1 << place, 1), (~(1 << place), 0)]),
]
ON_CDNA = [
    ("v_add_f16 v16, v17, v18", F16_1_2, F16_3_4, 0x4400),
    ("v_add_u32_e64 v16, v17, v18 clamp", -1, 2, -1),
    ("v_sub_i32 v16, v17, v18 clamp", 1 << 31, 2, 1 << 31),
    ("v_add_u32_sdwa v16, v17, sext(v18) src0_sel:WORD_1 src1_sel:BYTE_1", 0x70000, 0xFE00, 5),
    ("v_mov_b32_sdwa v16, v17 dst_sel:BYTE_1 dst_unused:UNUSED_PAD", 0x1F0, 0, 0xF000),
    ("v_mov_b32_sdwa v16, v17 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT", 0x1F0, 0, 0xFFFFF000),
    ("v_mov_b32_sdwa v16, v17 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE", 0x1F0, 0, 0x01F0BBBB),
    ("v_cvt_f32_f16_sdwa v16, -v17 src0_sel:WORD_1", F16_1_2, 0, TWO | 1 << 31),
    ("v_dot4_i32_i8 v16, v17, v18, 0", 0xFF02, 0x0304, 5),
    ("v_accvgpr_write_b32 a3, v17\nv_accvgpr_mov_b32 a4, a3\nv_accvgpr_read_b32 v16, a4", 7, 0, 7),
    ("s_set_gpr_idx_on 1, gpr_idx(SRC0)\nv_mov_b32 v16, v17\ns_set_gpr_idx_off", 1, 2, 2),
    ("s_set_gpr_idx_on 2, gpr_idx(DST)\nv_mov_b32 v14, v17\ns_set_gpr_idx_off", 9, 2, 9),
    ("v_mov_b32 v19, 4\nv_pk_mov_b32 v[20:21], v[16:17], v[18:19] op_sel:[1,1]\n"
     "v_sub_u32 v16, v20, v21", 7, 0, 3),
]
ON_RDNA = [
    ("v_add_f16 v16, v17, v18", F16_1_2, F16_3_4, 0xAAAA4400),
    ("v_add_nc_u32_e64 v16, v17, v18 clamp", -1, 2, -1),
    ("v_dot4_i32_iu8 v16, v17, v18, 0 neg_lo:[1,0,0]", 0xFF, 0xFF, -255),
    ("v_dual_mov_b32 v17, v18 :: v_dual_add_nc_u32 v16, v17, v17", 3, 4, 6),
    ("s_mov_b32 m0, 1\nv_movrels_b32 v16, v17", 1, 2, 2),
    ("s_mov_b32 m0, 2\nv_movreld_b32 v14, v17", 9, 2, 9),
    ("s_denorm_mode 12\nv_mul_f32 v16, 1.0, v17\ns_denorm_mode 15", TINY, 0, 0),
]
ON_HALVES = [
    ("v_add_f16 v16.h, v17.l, v18.h", F16_1_2, F16_3_4, 0x4500BBBB),
    ("v_mov_b16 v16.l, v17.h", F16_1_2, 0, 0xAAAA4000),
    ("v_fmac_f16 v18.h, v17.l, v17.h\nv_mov_b32 v16, v18", F16_1_2, F16_3_4, 0x46004200),
    ("v_swap_b16 v16.h, v17.l", 0x1234, 0, 0x1234BBBB),
]
OF_ONE_CHIP = {
    "gfx90a": [("v_madak_f32 v16, v17, v18, 0x40000000", ONE, ONE, THREE)],
    "gfx1100": [("v_fmaak_f16 v16, v17, v18, 0x4000", F16_1_2, F16_3_4, 0xAAAA4500)],
    "gfx942": [
        ("v_fmamk_f32 v16, v17, 0x40000000, v18", ONE, ONE, THREE),
        ("v_fmaak_f32 v16, v17, v18, 0x40000000", ONE, ONE, THREE),
        ("v_cvt_f32_fp8_sdwa v16, v17 src0_sel:BYTE_2", 0x480000, 0, TWO),
        ("v_cvt_pk_fp8_f32 v16, v17, v18 op_sel:[0,0,1]", ONE, TWO, 0x4840BBBB),
    ],
    "gfx950": [
        ("v_bitop3_b32 v16, v17, v18, v16 bitop3:0x30", 0b1100, 0b1010, 0b0100),
        ("v_cvt_scalef32_f32_fp8 v16, v17, v18 op_sel:[0,1,0]", 0x380000, TWO, TWO),
        ("v_cvt_scalef32_pk_fp4_f32 v16, v17, v18, 1.0 op_sel:[0,0,1,0]", ONE, TWO, 0xAAAA42BB),
    ],
    "gfx1201": [("v_cvt_f32_fp8_e64 v16, v17 byte_sel:2", 0x400000, 0, TWO)],
}
# fmt: on


def check_rows(chip, rows):
    lanes = np.ones(gpu.lanes_of(chip), "i8")
    snippets = [
        gpu.Snippet(code.replace("{vcc}", gpu.vcc(chip)), np.outer([OLD, a, b], lanes))
        for code, a, b, _ in rows
    ]
    got = [(done.text, hex(done.registers[0, 5])) for done in gpu.run(chip, snippets)]
    assert got == [
        (each.text, hex(row[3] % 2**32)) for each, row in zip(snippets, rows, strict=True)
    ]


@pytest.mark.parametrize("chip", gpu.CHIPS)
def test_operands_and_modifiers(chip):
    check_rows(chip, EVERYWHERE + (ON_RDNA if chip in gpu.RDNA else ON_CDNA) + OF_ONE_CHIP[chip])


@pytest.mark.parametrize("chip", gpu.RDNA)
def test_halves_of_registers(chip):
    check_rows(chip, ON_HALVES)


def dpp(pattern):
    return f"v_mov_b32_dpp v16, v17 {pattern}"


def rows_of(lanes, size, move):
    return [
        each for start in range(0, len(lanes), size) for each in move(lanes[start : start + size])
    ]


# The code, and what it makes of a list of v17's lanes. None is a lane that is left as it was.
# fmt: off
MOVES = [
    (dpp("quad_perm:[2,0,3,3]"), lambda v: rows_of(v, 4, lambda q: [q[2], q[0], q[3], q[3]])),
    (dpp("row_shl:3"), lambda v: rows_of(v, 16, lambda r: r[3:] + [None] * 3)),
    (dpp("row_shr:2 bound_ctrl:1"), lambda v: rows_of(v, 16, lambda r: [0, 0] + r[:-2])),
    (dpp("row_ror:5"), lambda v: rows_of(v, 16, lambda r: r[-5:] + r[:-5])),
    (dpp("row_mirror"), lambda v: rows_of(v, 16, reversed)),
    (dpp("row_half_mirror"), lambda v: rows_of(v, 8, reversed)),
    (dpp("quad_perm:[0,1,2,3] row_mask:0x2 bank_mask:0x4"),
     lambda v: [None] * 24 + v[24:28] + [None] * (len(v) - 28)),
    ("ds_swizzle_b32 v16, v17 offset:swizzle(SWAP,4)",
     lambda v: rows_of(v, 8, lambda r: r[4:] + r[:4])),
    ("ds_swizzle_b32 v16, v17 offset:swizzle(BROADCAST,8,3)",
     lambda v: rows_of(v, 8, lambda r: [r[3]] * 8)),
    ("ds_swizzle_b32 v16, v17 offset:swizzle(QUAD_PERM,1,1,0,3)",
     lambda v: rows_of(v, 4, lambda q: [q[1], q[1], q[0], q[3]])),
    ("ds_bpermute_b32 v16, v1, v17 offset:8", lambda v: v[2:] + v[:2]),
    ("ds_permute_b32 v16, v1, v17 offset:8", lambda v: v[-2:] + v[:-2]),
    ("v_readlane_b32 s20, v17, 7\nv_writelane_b32 v16, s20, 1",
     lambda v: [None, v[7]] + [None] * (len(v) - 2)),
    ("v_cmpx_lt_u32 {cmpx}4, v0\nv_readfirstlane_b32 s20, v17\nv_mov_b32 v16, s20",
     lambda v: [None] * 5 + [v[5]] * (len(v) - 5)),
    ("v_cmpx_ne_u32 {cmpx}1, v0\n" + dpp("quad_perm:[1,0,2,2] bound_ctrl:1"),
     lambda v: [0, None, v[2], v[2]] + rows_of(v[4:], 4, lambda q: [q[1], q[0], q[2], q[2]])),
    ("v_mbcnt_lo_u32_b32 v16, -1, 0\nv_mbcnt_hi_u32_b32 v16, -1, v16",
     lambda v: list(range(len(v)))),
]
CDNA_MOVES = [
    (dpp("wave_shl:1"), lambda v: v[1:] + [None]),
    (dpp("wave_shr:1"), lambda v: [None] + v[:-1]),
    (dpp("wave_rol:1"), lambda v: v[1:] + v[:1]),
    (dpp("wave_ror:1"), lambda v: v[-1:] + v[:-1]),
    (dpp("row_bcast:15 row_mask:0xa"),
     lambda v: rows_of(v, 32, lambda r: [None] * 16 + [r[15]] * 16)),
    (dpp("row_bcast:31 row_mask:0xc"), lambda v: [None] * 32 + [v[31]] * 32),
    (dpp("row_newbcast:3"), lambda v: rows_of(v, 16, lambda r: [r[3]] * 16)),
]
GFX950_MOVES = [
    ("v_permlane32_swap_b32 v16, v17", lambda v: [None] * 32 + v[:32]),
    ("v_permlane16_swap_b32 v17, v16", lambda v: rows_of(v, 32, lambda r: r[16:] + [None] * 16)),
]
RDNA_MOVES = [
    (dpp("row_share:3"), lambda v: rows_of(v, 16, lambda r: [r[3]] * 16)),
    (dpp("row_xmask:8"), lambda v: rows_of(v, 16, lambda r: r[8:] + r[:8])),
    (dpp("dpp8:[1,2,3,4,5,6,7,0]"), lambda v: rows_of(v, 8, lambda r: r[1:] + r[:1])),
    ("v_permlanex16_b32 v16, v17, -1, 0",
     lambda v: [v[31]] * 8 + [v[16]] * 8 + [v[15]] * 8 + [v[0]] * 8),
    ("s_mov_b32 s20, 0x01234567\nv_permlane16_b32 v16, v17, s20, s20",
     lambda v: rows_of(v, 16, lambda r: r[7::-1] * 2)),
]
# fmt: on


@pytest.mark.parametrize("chip", gpu.CHIPS)
def test_moves_between_lanes(chip):
    is_rdna = chip in gpu.RDNA
    moves = MOVES + (RDNA_MOVES if is_rdna else CDNA_MOVES) + GFX950_MOVES * (chip == "gfx950")
    values = list(range(100, 100 + gpu.lanes_of(chip)))
    registers = np.array([[OLD] * len(values), values])
    snippets = [
        gpu.Snippet(code.format(cmpx="" if is_rdna else "vcc, "), registers) for code, _ in moves
    ]
    for (code, move), done in zip(moves, gpu.run(chip, snippets), strict=True):
        wanted = [OLD if each is None else each for each in move(values)]
        assert done.registers[0].tolist() == wanted, code


# Lanes below 3 take one branch and the rest another, which calls a function.
BRANCHES = """
  v_cmp_gt_u32 {vcc}, 3, v0
  s_and_saveexec_b{n} {saved}, {vcc}
  v_mov_b32 v16, 1
  s_xor_b{n} {exec}, {exec}, {saved}
  s_cbranch_execz 2f
  s_getpc_b64 s[22:23]
1:
  s_add_u32 s22, s22, 3f-1b
  s_addc_u32 s23, s23, 0
  s_swappc_b64 s[24:25], s[22:23]
  s_branch 2f
3:
  v_mov_b32 v16, 2
  s_setpc_b64 s[24:25]
2:
  s_or_b{n} {exec}, {exec}, {saved}
  v_cmp_eq_u32 {vcc}, 9, v16
  s_cbranch_vccz 4f
  v_mov_b32 v16, 9
4:
"""


@pytest.mark.parametrize("chip", gpu.CHIPS)
def test_branches_and_calls(chip):
    n = gpu.lanes_of(chip)
    names = (
        {"exec": "exec_lo", "saved": "s20"} if n == 32 else {"exec": "exec", "saved": "s[20:21]"}
    )
    done = gpu.run_one(chip, BRANCHES.format(n=n, vcc=gpu.vcc(chip), **names), 0)
    assert done.registers[0].tolist() == [1] * 3 + [2] * (n - 3)
