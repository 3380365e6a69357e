// runners/emulator/isa/numbers.h: the bits of numbers, as scalar and vector instructions both need
// them.
//
// The conversions have no branch or table, so that loops over lanes vectorize.
#ifndef WH_RUNNERS_EMULATOR_ISA_NUMBERS_H
#define WH_RUNNERS_EMULATOR_ISA_NUMBERS_H

#include <math.h>

#include "runners/emulator/machine/lanes.h"

WH_INLINE float wh_f32_of(uint32_t bits) {
  float number = 0;
  memcpy(&number, &bits, sizeof number);
  return number;
}

WH_INLINE uint32_t wh_f32_bits(float number) {
  uint32_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

WH_INLINE double wh_f64_of(uint64_t bits) {
  double number = 0;
  memcpy(&number, &bits, sizeof number);
  return number;
}

WH_INLINE uint64_t wh_f64_bits(double number) {
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

// Of the low 16 bits.
WH_INLINE float wh_f16_of(uint32_t bits) {
  uint32_t magnitude = bits & 0x7FFF;
  uint32_t normal = (magnitude << 13) + (magnitude >= 0x7C00 ? 224U << 23 : 112U << 23);
  uint32_t denormal = wh_f32_bits((float)(int32_t)magnitude * 0x1p-24F);
  return wh_f32_of((magnitude < 0x400 ? denormal : normal) | (bits & 0x8000) << 16);
}

// To nearest, with ties to even.
WH_INLINE uint32_t wh_f16_bits(float number) {
  uint32_t magnitude = wh_f32_bits(number) & 0x7FFFFFFF;
  uint32_t normal = (magnitude - (112U << 23) + 0xFFF + (magnitude >> 13 & 1)) >> 13;
  // An f32 near a half is as finely spaced as the denormals of f16.
  uint32_t denormal = wh_f32_bits(wh_f32_of(magnitude) + 0.5F) - wh_f32_bits(0.5F);
  uint32_t finite = magnitude < 113U << 23 ? denormal : WH_MIN(normal, 0x7C00);
  return (magnitude > 0x7F800000 ? 0x7E00 : finite) | (wh_f32_bits(number) >> 16 & 0x8000);
}

WH_INLINE float wh_bf16_of(uint32_t bits) {
  return wh_f32_of(bits << 16);
}

WH_INLINE uint32_t wh_bf16_bits(float number) {
  uint32_t bits = wh_f32_bits(number);
  return isnan(number) ? bits >> 16 | 0x40 : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

// An inexact result gets an odd last bit, so that rounding it to 16 bits is like rounding once.
WH_INLINE float wh_round_to_odd(double number) {
  float nearest = (float)number;
  uint32_t truncated = wh_f32_bits(nearest) - (fabs((double)nearest) > fabs(number));
  return wh_f32_of(truncated | ((double)nearest != number));
}

// These two skip a NaN, and take -0 for less than +0.
WH_INLINE double wh_min_number(double a, double b) {
  return a == b ? wh_f64_of(wh_f64_bits(a) | wh_f64_bits(b)) : a < b || isnan(b) ? a : b;
}

WH_INLINE double wh_max_number(double a, double b) {
  return a == b ? wh_f64_of(wh_f64_bits(a) & wh_f64_bits(b)) : a > b || isnan(b) ? a : b;
}

WH_INLINE int64_t wh_saturate(int64_t number, int64_t least, int64_t most) {
  return number < least ? least : number > most ? most : number;
}

// The low `width` bits as a signed number. `width` is from 1 to 32.
WH_INLINE int32_t wh_extend_sign(uint32_t bits, uint32_t width) {
  uint32_t unused = (32 - width) % 32;
  return (int32_t)(bits << unused) >> unused;
}

// Of a number that is `width` bits wide. Each gives -1 if there is no such bit.
WH_INLINE int wh_first_one_from_top(uint64_t bits, int width) {
  return bits ? __builtin_clzll(bits) - (64 - width) : -1;
}

WH_INLINE int wh_first_one_from_bottom(uint64_t bits) {
  return bits ? __builtin_ctzll(bits) : -1;
}

WH_INLINE int wh_first_unlike_sign(int64_t number, int width) {
  return wh_first_one_from_top((uint64_t)(number < 0 ? ~number : number), width);
}

WH_INLINE uint64_t wh_reverse_bits(uint64_t bits, int width) {
  bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
  bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
  bits = (bits & 0x0F0F0F0F0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0F);
  return __builtin_bswap64(bits) >> (64 - width);
}

#endif
