// runners/emulator/isa/vector/functions.c: roots, exponentials, sines, and the steps of a division.
//
// Hardware approximates the functions to about the last bit. These are the host's.
#include <float.h>

#include "runners/emulator/isa/vector/row.h"

// The angle is in turns. Folding it onto a quarter of one makes the zeros exact.
static double sine(double turns) {
  double near = turns - nearbyint(turns);
  if (fabs(near) > 0.25) near = copysign(0.5, near) - near;
  return turns == 0 ? turns : sin(2 * M_PI * near);
}

static double cosine(double turns) {
  return sine(0.25 - fabs(turns - nearbyint(turns)));
}

// In f32, these have no denormals in any mode.
#define FUNCTION(name, ...)            \
  UNARY(name##_f16, F16, __VA_ARGS__); \
  ROW(name##_f32, F32, F32, NONE, NONE, WH_FLUSHES, __VA_ARGS__)

FUNCTION(v_rcp, 1 / a);
FUNCTION(v_rsq, 1 / sqrt((double)a));
FUNCTION(v_sqrt, sqrtf(a));
FUNCTION(v_exp, exp2f(a));
FUNCTION(v_log, log2f(a));
WH_ALIAS(v_rcp_iflag_f32, v_rcp_f32);
UNARY(v_rcp_f64, F64, 1 / a);
UNARY(v_rsq_f64, F64, 1 / sqrt(a));
UNARY(v_sqrt_f64, F64, sqrt(a));
UNARY(v_sin_f16, F16, sine(a));
UNARY(v_sin_f32, F32, sine(a));
UNARY(v_cos_f16, F16, cosine(a));
UNARY(v_cos_f32, F32, cosine(a));

// The binary digits of 2 / pi, after the point.
static const uint64_t two_over_pi[] = {
    0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561,
    0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484,
    0xE99C7026B45F7E41, 0x3991D639835339F4, 0x9C845F8BBDF9283B, 0x1FF897FFDE05980F,
    0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D, 0x7527BAC7EBE5F17B,
    0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB,
};
enum { DIGITS_OF_TWO_OVER_PI = 1201 };

// 53 of those digits, from where they start to matter for the remainder of `angle`.
static double segment_of_two_over_pi(double angle, uint32_t segment) {
  int exponent = (int)(wh_f64_bits(angle) >> 52 & 0x7FF);
  int first = (int)(segment & 31) * 53 + WH_MAX(exponent - 1077, 0);
  uint64_t digits = 0;
  for (int i = first; i < first + 53; i++)
    digits = digits << 1 | (i < DIGITS_OF_TWO_OVER_PI && two_over_pi[i / 64] >> (63 - i % 64) & 1);
  return ldexp((double)digits, -53 - first + (exponent >= 1968 ? 128 : 0));
}

ROW(v_trig_preop_f64, F64, F64, U32, NONE, 0, segment_of_two_over_pi(a, b));

// A division scales its operands away from the denormals, refines a reciprocal, scales back in its
// last FMA, and then mends the special cases. The manual's pseudocode for the scaling does not give
// IEEE's quotients. This does, which is what compilers rely on.
typedef struct {
  double least_normal;
  double scale;
  int widest_gap;  // Between the exponents, before the quotient is near overflow.
  int precision;
} division_t;

static const division_t F32_DIVISION = {FLT_MIN, 0x1p64, 96, FLT_MANT_DIG};
static const division_t F64_DIVISION = {DBL_MIN, 0x1p128, 768, DBL_MANT_DIG};

// As its bits have it: zero for a denormal.
static int exponent_field(const division_t *format, double number) {
  return WH_MAX(
      (int)(wh_f64_bits(number) >> 52 & 0x7FF) - (int)(wh_f64_bits(format->least_normal) >> 52) + 1,
      0);
}

// `number` is one of the other two. The flag says that only one of them gets scaled.
static double scale_for_division(const division_t *format, double number, double divisor,
                                 double dividend, uint32_t *flag) {
  if (divisor == 0 || dividend == 0) return NAN;
  if (!isfinite(divisor) || !isfinite(dividend)) return number;
  double up = number * format->scale;
  if (exponent_field(format, dividend) - exponent_field(format, divisor) >= format->widest_gap) {
    *flag = 1;
    return number == divisor ? up : number;
  }
  if (fabs(divisor) < format->least_normal) return up;
  *flag = fabs(dividend) < fabs(divisor) * format->least_normal;
  if (fabs(divisor) > 1 / format->least_normal)
    return *flag && number != divisor ? number : number / format->scale;
  if (*flag) return number == dividend ? up : number;
  return exponent_field(format, dividend) <= format->precision ? up : number;
}

// A large quotient had been scaled down, and a small one up. It is rounded only once.
static long double scale_back(const division_t *format, double a, double b, double quotient) {
  long double exact = fmal(a, b, quotient);
  return fabs(quotient) >= 2 ? exact * format->scale : exact / format->scale;
}

// The steps give NaN where the quotient is far out of range, as they do for the special cases.
WH_INLINE double fix_up(double quotient, double divisor, double dividend) {
  bool is_special = divisor == 0 || dividend == 0 || !isfinite(divisor) || !isfinite(dividend);
  if (is_special || isnan(quotient)) return dividend / divisor;
  return copysign(quotient, copysign(1, divisor) * dividend);
}

ROW(v_div_scale_f32, F32, F32, F32, F32, WH_SETS_FLAGS,
    scale_for_division(&F32_DIVISION, a, b, c, &flag));
ROW(v_div_scale_f64, F64, F64, F64, F64, WH_SETS_FLAGS,
    scale_for_division(&F64_DIVISION, a, b, c, &flag));
ROW(v_div_fmas_f32, F32, F32, F32, F32, WH_READS_VCC | WH_KEEPS_DENORMALS,
    flag ? (float)scale_back(&F32_DIVISION, a, b, c) : fmaf(a, b, c));
ROW(v_div_fmas_f64, F64, F64, F64, F64, WH_READS_VCC | WH_KEEPS_DENORMALS,
    flag ? (double)scale_back(&F64_DIVISION, a, b, c) : fma(a, b, c));
TERNARY(v_div_fixup_f16, F16, fix_up(a, b, c));
TERNARY(v_div_fixup_f32, F32, fix_up(a, b, c));
TERNARY(v_div_fixup_f64, F64, fix_up(a, b, c));
WH_VECTOR_OPCODE(v_div_fixup_legacy_f16, F16, F16, F16, F16, 0, v_div_fixup_f16);
