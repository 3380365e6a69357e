// runners/emulator/isa/vector/integer.c: vector arithmetic on integers.
#include "runners/emulator/isa/vector/row.h"

#define WIDE(x) ((int64_t)(x))
#define U24(x) WIDE((x)&0xFFFFFF)
#define I24(x) WIDE(wh_extend_sign(x, 24))

SATURATING(v_add_u32, U32, U32, U32, NONE, 0, WIDE(a) + b);
SATURATING(v_sub_u32, U32, U32, U32, NONE, 0, WIDE(a) - b);
SATURATING(v_subrev_u32, U32, U32, U32, NONE, 0, WIDE(b) - a);
SATURATING(v_add_i32, I32, I32, I32, NONE, 0, WIDE(a) + b);
SATURATING(v_sub_i32, I32, I32, I32, NONE, 0, WIDE(a) - b);
SATURATING(v_add_u16, U16, U16, U16, NONE, 0, WIDE(a) + b);
SATURATING(v_sub_u16, U16, U16, U16, NONE, 0, WIDE(a) - b);
SATURATING(v_subrev_u16, U16, U16, U16, NONE, 0, WIDE(b) - a);
SATURATING(v_add_i16, I16, I16, I16, NONE, WH_KEEPS_HALF, a + b);
SATURATING(v_sub_i16, I16, I16, I16, NONE, WH_KEEPS_HALF, a - b);
TERNARY(v_add3_u32, U32, a + b + c);
TERNARY(v_xad_u32, U32, (a ^ b) + c);
TERNARY(v_lshl_add_u32, U32, (a << (b & 31)) + c);
TERNARY(v_add_lshl_u32, U32, (a + b) << (c & 31));
ROW(v_lshl_add_u64, U64, U64, U32, U64, 0, (a << (b & 7)) + c);
WH_ALIAS(v_add_nc_u32, v_add_u32);
WH_ALIAS(v_sub_nc_u32, v_sub_u32);
WH_ALIAS(v_subrev_nc_u32, v_subrev_u32);
WH_ALIAS(v_add_nc_i32, v_add_i32);
WH_ALIAS(v_sub_nc_i32, v_sub_i32);
WH_ALIAS(v_add_nc_u16, v_add_u16);
WH_ALIAS(v_sub_nc_u16, v_sub_u16);
WH_ALIAS(v_add_nc_i16, v_add_i16);
WH_ALIAS(v_sub_nc_i16, v_sub_i16);

WH_INLINE int64_t carrying(int64_t sum, uint32_t *flag) {
  *flag = sum >> 32 & 1;
  return sum;
}

SATURATING(v_add_co_u32, U32, U32, U32, NONE, WH_SETS_FLAGS, carrying(WIDE(a) + b, &flag));
SATURATING(v_sub_co_u32, U32, U32, U32, NONE, WH_SETS_FLAGS, carrying(WIDE(a) - b, &flag));
SATURATING(v_subrev_co_u32, U32, U32, U32, NONE, WH_SETS_FLAGS, carrying(WIDE(b) - a, &flag));
ROW(v_addc_co_u32, U32, U32, U32, MASK, WH_SETS_FLAGS, carrying(WIDE(a) + b + c, &flag));
ROW(v_subb_co_u32, U32, U32, U32, MASK, WH_SETS_FLAGS, carrying(WIDE(a) - b - c, &flag));
ROW(v_subbrev_co_u32, U32, U32, U32, MASK, WH_SETS_FLAGS, carrying(WIDE(b) - a - c, &flag));
WH_ALIAS(v_add_co_ci_u32, v_addc_co_u32);
WH_ALIAS(v_sub_co_ci_u32, v_subb_co_u32);
WH_ALIAS(v_subrev_co_ci_u32, v_subbrev_co_u32);

// The flag is bit 64 of the exact sum.
WH_INLINE uint64_t add_65_bits(uint64_t a, uint64_t b, bool is_signed, uint32_t *flag) {
  *flag = (a + b < a) ^ (is_signed && (a ^ b) >> 63);
  return a + b;
}

BINARY(v_mul_lo_u16, U16, (a * b));
BINARY(v_mul_lo_u32, U32, (a * b));
BINARY(v_mul_hi_u32, U32, ((uint64_t)a * b) >> 32);
BINARY(v_mul_hi_i32, I32, (WIDE(a) * b) >> 32);
SATURATING(v_mul_u32_u24, U32, U32, U32, NONE, 0, U24(a) * U24(b));
SATURATING(v_mul_i32_i24, I32, U32, U32, NONE, 0, I24(a) * I24(b));
BINARY(v_mul_hi_u32_u24, U32, U24(a) * U24(b) >> 32);
BINARY(v_mul_hi_i32_i24, U32, I24(a) * I24(b) >> 32);
SATURATING(v_mad_u32_u24, U32, U32, U32, U32, 0, U24(a) * U24(b) + c);
SATURATING(v_mad_i32_i24, I32, U32, U32, I32, 0, I24(a) * I24(b) + c);
SATURATING(v_mad_u16, U16, U16, U16, U16, WH_KEEPS_HALF, WIDE(a) * b + c);
SATURATING(v_mad_i16, I16, I16, I16, I16, WH_KEEPS_HALF, WIDE(a) * b + c);
SATURATING(v_mad_legacy_u16, U16, U16, U16, U16, 0, WIDE(a) * b + c);
SATURATING(v_mad_legacy_i16, I16, I16, I16, I16, 0, WIDE(a) * b + c);
SATURATING(v_mad_u32_u16, U32, U16, U16, U32, 0, WIDE(a) * b + c);
SATURATING(v_mad_i32_i16, I32, I16, I16, I32, 0, WIDE(a) * b + c);
ROW(v_mad_u64_u32, U64, U32, U32, U64, WH_SETS_FLAGS,
    add_65_bits(((uint64_t)a * b), c, false, &flag));
ROW(v_mad_i64_i32, I64, I32, I32, I64, WH_SETS_FLAGS,
    add_65_bits((uint64_t)(WIDE(a) * b), (uint64_t)c, true, &flag));
WH_ALIAS(v_mad_co_u64_u32, v_mad_u64_u32);
WH_ALIAS(v_mad_co_i64_i32, v_mad_i64_i32);

#define EXTREMES(suffix, T)                             \
  BINARY(v_min_##suffix, T, WH_MIN(a, b));              \
  BINARY(v_max_##suffix, T, WH_MAX(a, b));              \
  TERNARY(v_min3_##suffix, T, WH_MIN(WH_MIN(a, b), c)); \
  TERNARY(v_max3_##suffix, T, WH_MAX(WH_MAX(a, b), c)); \
  TERNARY(v_med3_##suffix, T, WH_MAX(WH_MIN(a, b), WH_MIN(WH_MAX(a, b), c)))

EXTREMES(u16, U16);
EXTREMES(i16, I16);
EXTREMES(u32, U32);
EXTREMES(i32, I32);
TERNARY(v_minmax_u32, U32, WH_MAX(WH_MIN(a, b), c));
TERNARY(v_minmax_i32, I32, WH_MAX(WH_MIN(a, b), c));
TERNARY(v_maxmin_u32, U32, WH_MIN(WH_MAX(a, b), c));
TERNARY(v_maxmin_i32, I32, WH_MIN(WH_MAX(a, b), c));

WH_INLINE int64_t part(uint32_t bits, uint32_t number, uint32_t width, bool is_signed) {
  uint32_t shifted = bits >> number * width;
  return is_signed ? WIDE(wh_extend_sign(shifted, width))
                   : WIDE(shifted & UINT32_MAX >> (32 - width));
}

// `signs` has a bit for each of the two sources.
WH_INLINE int64_t dot(uint32_t a, uint32_t b, uint32_t width, uint32_t signs) {
  int64_t sum = 0;
  for (uint32_t i = 0; i < 32 / width; i++)
    sum += part(a, i, width, signs & 1) * part(b, i, width, signs & 2);
  return sum;
}

WH_INLINE int64_t sum_of_differences(uint32_t a, uint32_t b, uint32_t width) {
  int64_t sum = 0;
  for (uint32_t i = 0; i < 32 / width; i++) {
    int64_t difference = part(a, i, width, false) - part(b, i, width, false);
    sum += WH_MAX(difference, -difference);
  }
  return sum;
}

SATURATING(v_dot2_u32_u16, U32, U32, U32, U32, 0, dot(a, b, 16, 0) + c);
SATURATING(v_dot2_i32_i16, I32, U32, U32, I32, 0, dot(a, b, 16, 3) + c);
SATURATING(v_dot4_u32_u8, U32, U32, U32, U32, 0, dot(a, b, 8, 0) + c);
SATURATING(v_dot4_i32_i8, I32, U32, U32, I32, 0, dot(a, b, 8, 3) + c);
SATURATING(v_dot4_i32_iu8, I32, U32, U32, I32, WH_SIGNS_IN_NEG, dot(a, b, 8, in->immediate) + c);
SATURATING(v_dot8_u32_u4, U32, U32, U32, U32, 0, dot(a, b, 4, 0) + c);
SATURATING(v_dot8_i32_i4, I32, U32, U32, I32, 0, dot(a, b, 4, 3) + c);
SATURATING(v_dot8_i32_iu4, I32, U32, U32, I32, WH_SIGNS_IN_NEG, dot(a, b, 4, in->immediate) + c);
WH_VECTOR_OPCODE(v_dot2c_i32_i16, I32, U32, U32, I32, WH_ACCUMULATES, v_dot2_i32_i16);
WH_VECTOR_OPCODE(v_dot4c_i32_i8, I32, U32, U32, I32, WH_ACCUMULATES, v_dot4_i32_i8);
WH_VECTOR_OPCODE(v_dot8c_i32_i4, I32, U32, U32, I32, WH_ACCUMULATES, v_dot8_i32_i4);
SATURATING(v_sad_u8, U32, U32, U32, U32, 0, sum_of_differences(a, b, 8) + c);
SATURATING(v_sad_u16, U32, U32, U32, U32, 0, sum_of_differences(a, b, 16) + c);
SATURATING(v_sad_u32, U32, U32, U32, U32, 0, sum_of_differences(a, b, 32) + c);
