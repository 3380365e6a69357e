// runners/emulator/isa/vector/small_floats.c: conversions and dot products of the floats of 8 and 4
// bits.
//
// What fp8 and bf8 mean depends on the chip. A number that is too large gives infinity or NaN.
#include "runners/emulator/isa/vector/row.h"

#define FP8 (in->chip->fp8)
#define BF8 (in->chip->bf8)
#define FP4 (&wh_f4e2m1fn)

// Only the exponent of a scale counts.
static double scale_of(uint32_t bits) {
  return wh_real_from_bits(&wh_f8e8m0fnu, bits >> 23 & 0xFF);
}

static double unpack(const wh_element_t *format, uint32_t bits, unsigned number) {
  return wh_real_from_bits(format, bits >> number * format->bits & ((1U << format->bits) - 1));
}

// Converts the two numbers in `bits`, each times `scale`.
static uint64_t convert_pair(const wh_element_t *to, const wh_element_t *from, uint32_t bits,
                             double scale) {
  return wh_real_to_bits(to, unpack(from, bits, 0) * scale) |
         wh_real_to_bits(to, unpack(from, bits, 1) * scale) << to->bits;
}

static uint64_t pack(const wh_element_t *to, double low, double high) {
  return wh_real_to_bits(to, low) | wh_real_to_bits(to, high) << to->bits;
}

static double dot4(const wh_element_t *left, uint32_t a, const wh_element_t *right, uint32_t b) {
  double sum = 0;
  for (unsigned i = 0; i < 4; i++) sum += unpack(left, a, i) * unpack(right, b, i);
  return sum;
}

#define UNSCALED(suffix, F)                                                               \
  CONVERSION(v_cvt_f32_##suffix, F32, U8, unpack(F, a, 0));                               \
  CONVERSION(v_cvt_pk_f32_##suffix, U64, U16, convert_pair(&wh_f32, F, a, 1));            \
  ROW(v_cvt_pk_##suffix##_f32, U16, F32, F32, NONE, WH_KEEPS_HALF, pack(F, a, b));        \
  ROW(v_cvt_scalef32_f32_##suffix, F32, U8, U32, NONE, 0, unpack(F, a, 0) * scale_of(b)); \
  ROW(v_cvt_scalef32_f16_##suffix, F16, U8, U32, NONE, WH_KEEPS_HALF, unpack(F, a, 0) * scale_of(b))

// `PAIR` is the type that holds two of them.
#define SCALED_PAIRS(suffix, F, PAIR)                                            \
  ROW(v_cvt_scalef32_pk_f32_##suffix, U64, PAIR, U32, NONE, 0,                   \
      convert_pair(&wh_f32, F, a, scale_of(b)));                                 \
  ROW(v_cvt_scalef32_pk_f16_##suffix, U32, PAIR, U32, NONE, 0,                   \
      convert_pair(&wh_f16, F, a, scale_of(b)));                                 \
  ROW(v_cvt_scalef32_pk_bf16_##suffix, U32, PAIR, U32, NONE, 0,                  \
      convert_pair(&wh_bf16, F, a, scale_of(b)));                                \
  ROW(v_cvt_scalef32_pk_##suffix##_f32, PAIR, F32, F32, U32, WH_KEEPS_HALF,      \
      pack(F, a / scale_of(c), b / scale_of(c)));                                \
  ROW(v_cvt_scalef32_pk_##suffix##_f16, PAIR, F16X2, U32, NONE, WH_KEEPS_HALF,   \
      convert_pair(F, &wh_f16, a, 1 / scale_of(b)));                             \
  ROW(v_cvt_scalef32_pk_##suffix##_bf16, PAIR, BF16X2, U32, NONE, WH_KEEPS_HALF, \
      convert_pair(F, &wh_bf16, a, 1 / scale_of(b)))

UNSCALED(fp8, FP8);
UNSCALED(bf8, BF8);
SCALED_PAIRS(fp8, FP8, U16);
SCALED_PAIRS(bf8, BF8, U16);
SCALED_PAIRS(fp4, FP4, U8);

ROW(v_dot4_f32_fp8_fp8, F32, U32, U32, F32, 0, dot4(FP8, a, FP8, b) + c);
ROW(v_dot4_f32_fp8_bf8, F32, U32, U32, F32, 0, dot4(FP8, a, BF8, b) + c);
ROW(v_dot4_f32_bf8_fp8, F32, U32, U32, F32, 0, dot4(BF8, a, FP8, b) + c);
ROW(v_dot4_f32_bf8_bf8, F32, U32, U32, F32, 0, dot4(BF8, a, BF8, b) + c);
