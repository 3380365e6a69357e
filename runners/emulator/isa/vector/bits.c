// runners/emulator/isa/vector/bits.c: vector moves, logic, shifts and bit fields.
#include "runners/emulator/isa/vector/row.h"

UNARY(v_mov_b32, U32, a);
UNARY(v_mov_b16, U16, a);
UNARY(v_mov_b64, U64, a);
WH_ALIAS(v_accvgpr_mov_b32, v_mov_b32);
WH_ALIAS(v_accvgpr_read_b32, v_mov_b32);
WH_ALIAS(v_accvgpr_write_b32, v_mov_b32);
WH_VECTOR_OPCODE(v_movrels_b32, U32, U32, NONE, NONE, WH_INDEXES_SOURCE, v_mov_b32);
WH_VECTOR_OPCODE(v_movreld_b32, U32, U32, NONE, NONE, WH_INDEXES_RESULT, v_mov_b32);
WH_VECTOR_OPCODE(v_movrelsd_b32, U32, U32, NONE, NONE, WH_INDEXES_SOURCE | WH_INDEXES_RESULT,
                 v_mov_b32);
ROW(v_cndmask_b32, U32, U32, U32, MASK, 0, c ? b : a);
ROW(v_cndmask_b16, U16, U16, U16, MASK, 0, c ? b : a);

// `table` has the result for each of the eight combinations of three bits.
WH_INLINE uint32_t look_up_bits(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (uint32_t row = 0; row < 8; row++)
    result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c) & -(table >> row & 1);
  return result;
}

UNARY(v_not_b32, U32, ~a);
UNARY(v_not_b16, U16, ~a);
BINARY(v_and_b32, U32, (a & b));
BINARY(v_and_b16, U16, (a & b));
BINARY(v_or_b32, U32, a | b);
BINARY(v_or_b16, U16, a | b);
BINARY(v_xor_b32, U32, a ^ b);
BINARY(v_xor_b16, U16, a ^ b);
BINARY(v_xnor_b32, U32, ~(a ^ b));
TERNARY(v_or3_b32, U32, a | b | c);
TERNARY(v_xor3_b32, U32, a ^ b ^ c);
TERNARY(v_and_or_b32, U32, (a & b) | c);
TERNARY(v_bfi_b32, U32, (a & b) | (~a & c));
TERNARY(v_bitop3_b32, U32, look_up_bits(a, b, c, in->immediate));
TERNARY(v_bitop3_b16, U16, look_up_bits(a, b, c, in->immediate));

BINARY(v_lshlrev_b16, U16, b << (a & 15));
BINARY(v_lshrrev_b16, U16, b >> (a & 15));
BINARY(v_ashrrev_i16, I16, b >> (a & 15));
BINARY(v_lshlrev_b32, U32, b << (a & 31));
BINARY(v_lshrrev_b32, U32, b >> (a & 31));
BINARY(v_ashrrev_i32, I32, b >> (a & 31));
ROW(v_lshlrev_b64, U64, U32, U64, NONE, 0, b << (a & 63));
ROW(v_lshrrev_b64, U64, U32, U64, NONE, 0, b >> (a & 63));
ROW(v_ashrrev_i64, I64, U32, I64, NONE, 0, b >> (a & 63));
TERNARY(v_lshl_or_b32, U32, a << (b & 31) | c);
TERNARY(v_alignbit_b32, U32, ((uint64_t)a << 32 | b) >> (c & 31));
TERNARY(v_alignbyte_b32, U32, ((uint64_t)a << 32 | b) >> (c & 3) * 8);

// A selector from 8 to 11 repeats the sign of an odd byte, 12 gives zeros, and any higher one ones.
WH_INLINE uint32_t permute_bytes(uint32_t high, uint32_t low, uint32_t selectors) {
  uint32_t result = 0;
  for (uint32_t shift = 0; shift < 32; shift += 8) {
    uint32_t selector = selectors >> shift & 0xFF;
    uint32_t byte = (selector & 4 ? high : low) >> (selector & 3) * 8;
    uint32_t sign = -((selector & 2 ? high : low) >> ((selector & 1) * 16 + 15) & 1);
    result |= ((selector < 8     ? byte
                : selector < 12  ? sign
                : selector == 12 ? 0
                                 : 0xFF) &
               0xFF)
              << shift;
  }
  return result;
}

WH_INLINE uint32_t count_below(uint32_t bits, int limit) {
  return (uint32_t)__builtin_popcountll(bits & ((UINT64_C(1) << wh_saturate(limit, 0, 32)) - 1));
}

TERNARY(v_perm_b32, U32, permute_bytes(a, b, c));
BINARY(v_bfm_b32, U32, ((1U << (a & 31)) - 1) << (b & 31));
TERNARY(v_bfe_u32, U32, a >> (b & 31) & ((1U << (c & 31)) - 1));
ROW(v_bfe_i32, I32, I32, U32, U32, 0,
    c & 31 ? wh_extend_sign((uint32_t)(a >> (b & 31)), c & 31) : 0);
UNARY(v_bfrev_b32, U32, wh_reverse_bits(a, 32));
UNARY(v_ffbh_u32, U32, wh_first_one_from_top(a, 32));
UNARY(v_ffbh_i32, I32, wh_first_unlike_sign(a, 32));
UNARY(v_ffbl_b32, U32, wh_first_one_from_bottom(a));
BINARY(v_bcnt_u32_b32, U32, count_below(a, 32) + b);
BINARY(v_mbcnt_lo_u32_b32, U32, count_below(a, (int)lane) + b);
BINARY(v_mbcnt_hi_u32_b32, U32, count_below(a, (int)lane - 32) + b);
WH_ALIAS(v_clz_i32_u32, v_ffbh_u32);
WH_ALIAS(v_cls_i32, v_ffbh_i32);
WH_ALIAS(v_ctz_i32_b32, v_ffbl_b32);
