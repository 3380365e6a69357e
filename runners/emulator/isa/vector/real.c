// runners/emulator/isa/vector/real.c: vector arithmetic on f16, f32 and f64.
//
// An f32 has more than twice the bits of an f16, so one operation on f16 can be done in f32.
#include "runners/emulator/isa/vector/row.h"

WH_INLINE float fma_f16(float a, float b, float c) {
  return wh_round_to_odd((double)a * b + c);
}

WH_INLINE float round_f16(float number) {
  return wh_f16_of(wh_f16_bits(number));
}

BINARY(v_add_f16, F16, a + b);
BINARY(v_add_f32, F32, a + b);
BINARY(v_add_f64, F64, a + b);
BINARY(v_sub_f16, F16, a - b);
BINARY(v_sub_f32, F32, a - b);
BINARY(v_subrev_f16, F16, b - a);
BINARY(v_subrev_f32, F32, b - a);
BINARY(v_mul_f16, F16, (a * b));
BINARY(v_mul_f32, F32, (a * b));
BINARY(v_mul_f64, F64, (a * b));
BINARY(v_mul_legacy_f32, F32, a == 0 || b == 0 ? 0 : a * b);
WH_ALIAS(v_mul_dx9_zero_f32, v_mul_legacy_f32);

TERNARY(v_fma_f16, F16, fma_f16(a, b, c));
TERNARY(v_fma_f32, F32, fmaf(a, b, c));
TERNARY(v_fma_f64, F64, fma(a, b, c));
WH_VECTOR_OPCODE(v_fma_legacy_f16, F16, F16, F16, F16, 0, v_fma_f16);
WH_VECTOR_OPCODE(v_fmac_f16, F16, F16, F16, F16, WH_ACCUMULATES, v_fma_f16);
WH_VECTOR_OPCODE(v_fmac_f32, F32, F32, F32, F32, WH_ACCUMULATES, v_fma_f32);
WH_VECTOR_OPCODE(v_fmac_f64, F64, F64, F64, F64, WH_ACCUMULATES, v_fma_f64);
// The text has their constant in its place among the sources.
WH_ALIAS(v_fmaak_f16, v_fma_f16);
WH_ALIAS(v_fmamk_f16, v_fma_f16);
WH_ALIAS(v_fmaak_f32, v_fma_f32);
WH_ALIAS(v_fmamk_f32, v_fma_f32);

WH_VECTOR_OPCODE(v_fma_mix_f32, F32, F32, F32, F32, WH_MIXED, v_fma_f32);
ROW(v_fma_mixlo_f16, F16, F32, F32, F32, WH_MIXED | WH_KEEPS_HALF, fmaf(a, b, c));
WH_VECTOR_OPCODE(v_fma_mixhi_f16, F16, F32, F32, F32, WH_MIXED | WH_KEEPS_HALF | WH_WRITES_HIGH,
                 v_fma_mixlo_f16);

// These round the product too.
ROW(v_mad_f16, F16, F16, F16, F16, WH_KEEPS_HALF | WH_FLUSHES, round_f16(a *b) + c);
WH_VECTOR_OPCODE(v_mad_legacy_f16, F16, F16, F16, F16, WH_FLUSHES, v_mad_f16);
WH_VECTOR_OPCODE(v_mac_f16, F16, F16, F16, F16, WH_FLUSHES | WH_ACCUMULATES, v_mad_f16);
ROW(v_mad_f32, F32, F32, F32, F32, WH_FLUSHES, (a * b) + c);
WH_VECTOR_OPCODE(v_mac_f32, F32, F32, F32, F32, WH_FLUSHES | WH_ACCUMULATES, v_mad_f32);
WH_ALIAS(v_madak_f16, v_mad_legacy_f16);
WH_ALIAS(v_madmk_f16, v_mad_legacy_f16);
WH_ALIAS(v_madak_f32, v_mad_f32);
WH_ALIAS(v_madmk_f32, v_mad_f32);

#define DOT2(read) (c + (double)read(a) * read(b) + (double)read(a >> 16) * read(b >> 16))
ROW(v_dot2_f32_f16, F32, F16X2, F16X2, F32, 0, DOT2(wh_f16_of));
ROW(v_dot2_f32_bf16, F32, BF16X2, BF16X2, F32, 0, DOT2(wh_bf16_of));
ROW(v_dot2_f16_f16, F16, F16X2, F16X2, F16, 0, wh_round_to_odd(DOT2(wh_f16_of)));
ROW(v_dot2_bf16_bf16, BF16, BF16X2, BF16X2, BF16, 0, wh_round_to_odd(DOT2(wh_bf16_of)));
WH_VECTOR_OPCODE(v_dot2c_f32_f16, F32, F16X2, F16X2, F32, WH_ACCUMULATES, v_dot2_f32_f16);
WH_VECTOR_OPCODE(v_dot2c_f32_bf16, F32, BF16X2, BF16X2, F32, WH_ACCUMULATES, v_dot2_f32_bf16);
WH_ALIAS(v_dot2acc_f32_f16, v_dot2c_f32_f16);
WH_ALIAS(v_dot2acc_f32_bf16, v_dot2c_f32_bf16);

// Unlike `min` and `max`, these give NaN if either is one.
WH_INLINE double minimum(double a, double b) {
  return isnan(a) || isnan(b) ? a + b : wh_min_number(a, b);
}

WH_INLINE double maximum(double a, double b) {
  return isnan(a) || isnan(b) ? a + b : wh_max_number(a, b);
}

WH_INLINE double median(double a, double b, double c) {
  double least = wh_min_number(a, b);
  if (isnan(a) || isnan(b) || isnan(c)) return wh_min_number(least, c);
  return wh_max_number(least, wh_min_number(wh_max_number(a, b), c));
}

// RDNA4 spells `min` as `min_num`.
#define EXTREMES_OF_TWO(suffix, T)                \
  BINARY(v_min_##suffix, T, wh_min_number(a, b)); \
  BINARY(v_max_##suffix, T, wh_max_number(a, b)); \
  BINARY(v_minimum_##suffix, T, minimum(a, b));   \
  BINARY(v_maximum_##suffix, T, maximum(a, b));   \
  WH_ALIAS(v_min_num_##suffix, v_min_##suffix);   \
  WH_ALIAS(v_max_num_##suffix, v_max_##suffix)
#define EXTREMES_OF_THREE(suffix, T)                                    \
  TERNARY(v_min3_##suffix, T, wh_min_number(wh_min_number(a, b), c));   \
  TERNARY(v_max3_##suffix, T, wh_max_number(wh_max_number(a, b), c));   \
  TERNARY(v_med3_##suffix, T, median(a, b, c));                         \
  TERNARY(v_minmax_##suffix, T, wh_max_number(wh_min_number(a, b), c)); \
  TERNARY(v_maxmin_##suffix, T, wh_min_number(wh_max_number(a, b), c)); \
  TERNARY(v_minimum3_##suffix, T, minimum(minimum(a, b), c));           \
  TERNARY(v_maximum3_##suffix, T, maximum(maximum(a, b), c));           \
  TERNARY(v_minimummaximum_##suffix, T, maximum(minimum(a, b), c));     \
  TERNARY(v_maximumminimum_##suffix, T, minimum(maximum(a, b), c));     \
  WH_ALIAS(v_min3_num_##suffix, v_min3_##suffix);                       \
  WH_ALIAS(v_max3_num_##suffix, v_max3_##suffix);                       \
  WH_ALIAS(v_med3_num_##suffix, v_med3_##suffix);                       \
  WH_ALIAS(v_minmax_num_##suffix, v_minmax_##suffix);                   \
  WH_ALIAS(v_maxmin_num_##suffix, v_maxmin_##suffix)

EXTREMES_OF_TWO(f16, F16);
EXTREMES_OF_TWO(f32, F32);
EXTREMES_OF_TWO(f64, F64);
EXTREMES_OF_THREE(f16, F16);
EXTREMES_OF_THREE(f32, F32);

// `limit` is the largest number of the type below one.
WH_INLINE double fraction(double number, double limit) {
  double rest = number - floor(number);
  return rest > limit ? limit : rest;
}

static int exponent_of(double number) {
  int exponent = 0;
  if (isfinite(number)) frexp(number, &exponent);
  return exponent;
}

#define ROUNDINGS(suffix, T, below_one)               \
  UNARY(v_floor_##suffix, T, floor((double)a));       \
  UNARY(v_ceil_##suffix, T, ceil((double)a));         \
  UNARY(v_trunc_##suffix, T, trunc((double)a));       \
  UNARY(v_rndne_##suffix, T, nearbyint((double)a));   \
  UNARY(v_fract_##suffix, T, fraction(a, below_one)); \
  UNARY(v_frexp_mant_##suffix, T, ldexp((double)a, -exponent_of(a)))

ROUNDINGS(f16, F16, 1 - 0x1p-11);
ROUNDINGS(f32, F32, 1 - 0x1p-24);
ROUNDINGS(f64, F64, 1 - 0x1p-53);
CONVERSION(v_frexp_exp_i16_f16, I16, F16, exponent_of(a));
CONVERSION(v_frexp_exp_i32_f32, I32, F32, exponent_of(a));
CONVERSION(v_frexp_exp_i32_f64, I32, F64, exponent_of(a));
ROW(v_ldexp_f16, F16, F16, I16, NONE, 0, ldexpf(a, b));
ROW(v_ldexp_f32, F32, F32, I32, NONE, 0, ldexpf(a, b));
ROW(v_ldexp_f64, F64, F64, I32, NONE, 0, ldexp(a, b));
