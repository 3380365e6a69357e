// ir/data/element.c: the table of element types, and one rounding rule for every float format.
#include "ir/data/element.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"

#define REAL(name, bits, precision, least_exponent, largest, specials) \
  { name, WH_REAL, bits, false, precision, least_exponent, largest, WH_SPECIALS_##specials }

const wh_element_t wh_f16 = REAL("f16", 16, 11, -14, 65504, IEEE);
const wh_element_t wh_bf16 = REAL("bf16", 16, 8, -126, 0x1.FEp127, IEEE);
const wh_element_t wh_f32 = REAL("f32", 32, 24, -126, FLT_MAX, IEEE);
const wh_element_t wh_f64 = REAL("f64", 64, 53, -1022, DBL_MAX, IEEE);
const wh_element_t wh_f8e5m2 = REAL("f8E5M2", 8, 3, -14, 57344, IEEE);
const wh_element_t wh_f8e4m3fn = REAL("f8E4M3FN", 8, 4, -6, 448, NAN);
const wh_element_t wh_f8e5m2fnuz = REAL("f8E5M2FNUZ", 8, 3, -15, 57344, UNSIGNED_ZERO);
const wh_element_t wh_f8e4m3fnuz = REAL("f8E4M3FNUZ", 8, 4, -7, 240, UNSIGNED_ZERO);
const wh_element_t wh_f8e8m0fnu = REAL("f8E8M0FNU", 8, 1, -127, 0x1p127, POWERS);
const wh_element_t wh_f6e2m3fn = REAL("f6E2M3FN", 6, 4, 0, 7.5, NONE);
const wh_element_t wh_f6e3m2fn = REAL("f6E3M2FN", 6, 3, -2, 28, NONE);
const wh_element_t wh_f4e2m1fn = REAL("f4E2M1FN", 4, 2, 0, 6, NONE);

static const wh_element_t *const named[] = {
    &wh_f32,        &wh_f16,        &wh_bf16,      &wh_f64,      &wh_f8e5m2,   &wh_f8e4m3fn,
    &wh_f8e5m2fnuz, &wh_f8e4m3fnuz, &wh_f8e8m0fnu, &wh_f6e2m3fn, &wh_f6e3m2fn, &wh_f4e2m1fn};

static const wh_element_t others[] = {
    {"complex<f16>", WH_COMPLEX, 32, .part = &wh_f16},
    {"complex<f32>", WH_COMPLEX, 64, .part = &wh_f32},
    {"complex<f64>", WH_COMPLEX, 128, .part = &wh_f64},
    REAL("f8E4M3", 8, 4, -6, 240, IEEE),
    REAL("f8E3M4", 8, 5, -2, 15.5, IEEE),
    REAL("f8E4M3B11FNUZ", 8, 4, -10, 30, UNSIGNED_ZERO),
};

static const char *const synonyms[][2] = {
    {"index", "i64"},         {"!torch.int", "i64"},    {"!torch.float", "f64"},
    {"!torch.bool", "i1"},    {"!torch.qint8", "i8"},   {"!torch.quint8", "ui8"},
    {"!torch.qint16", "i16"}, {"!torch.qint32", "i32"},
};

const wh_element_t *wh_element_of_integer(unsigned bits, bool is_unsigned) {
  static struct {
    wh_element_t element;
    char name[16];
  } integers[65][2];
  is_unsigned |= bits == 1;
  wh_element_t *element = &integers[bits][is_unsigned].element;
  if (!element->name) {
    char *name = integers[bits][is_unsigned].name;
    snprintf(name, sizeof integers[0][0].name, "%si%u", is_unsigned && bits > 1 ? "u" : "", bits);
    *element = (wh_element_t){name, WH_INTEGER, bits, is_unsigned};
  }
  return element;
}

static const wh_element_t *find_integer(const char *type) {
  wh_match_t match;
  const wh_regex_t *regex =
      wh_regex_of("\\A(?|s?(u?)i(\\d\\d?)\\z|!quant\\.uniform<(?|(u)|()i)(\\d\\d?)\\b)");
  if (!wh_regex_find(regex, wh_text_of(type), &match)) return NULL;
  unsigned bits = (unsigned)strtoul(match.groups[2].data, NULL, 10);
  return bits >= 1 && bits <= 64 ? wh_element_of_integer(bits, match.groups[1].size) : NULL;
}

const wh_element_t *wh_element_find(const char *type) {
  for (size_t i = 0; i < WH_COUNT_OF(synonyms); i++) {
    if (wh_string_equal(type, synonyms[i][0])) type = synonyms[i][1];
  }
  for (size_t i = 0; i < WH_COUNT_OF(named); i++) {
    if (wh_string_equal(type, named[i]->name)) return named[i];
  }
  for (size_t i = 0; i < WH_COUNT_OF(others); i++) {
    if (wh_string_equal(type, others[i].name)) return &others[i];
  }
  return find_integer(type);
}

const wh_element_t *wh_element_of_complex(const wh_element_t *part) {
  for (size_t i = 0; part && i < WH_COUNT_OF(others); i++) {
    if (others[i].part == part) return &others[i];
  }
  return NULL;
}

size_t wh_element_bytes(const wh_element_t *element) {
  return (element->bits + 7) / 8;
}

bool wh_element_can_stand_for(const wh_element_t *given, const wh_element_t *wanted) {
  if (given->kind != WH_INTEGER || wanted->kind != WH_INTEGER) return given == wanted;
  return given->bits == wanted->bits || (given->bits == 8 && wanted->bits == 1);
}

int64_t wh_int_wrap(const wh_element_t *element, int64_t number) {
  if (element->bits >= 64) return number;
  uint64_t bits = (uint64_t)number & ((UINT64_C(1) << element->bits) - 1);
  uint64_t sign = element->is_unsigned ? 0 : UINT64_C(1) << (element->bits - 1);
  return (int64_t)((bits ^ sign) - sign);
}

int64_t wh_int_greatest(const wh_element_t *element) {
  return (int64_t)(UINT64_MAX >> (64 - element->bits + !element->is_unsigned));
}

int64_t wh_int_least(const wh_element_t *element) {
  return element->is_unsigned ? 0 : -wh_int_greatest(element) - 1;
}

double wh_int_to_real(const wh_element_t *element, int64_t number) {
  return element->is_unsigned ? (double)(uint64_t)number : (double)number;
}

static uint64_t bits_of_double(double number) {
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

static double double_of_bits(uint64_t bits) {
  double number = 0;
  memcpy(&number, &bits, sizeof number);
  return number;
}

// That of the smallest normal number for anything below it.
static int exponent_of(const wh_element_t *element, double number) {
  int exponent = (int)(bits_of_double(number) >> 52 & 0x7FF) - 1023;
  return WH_MAX(exponent, element->least_exponent);
}

double wh_real_ulp(const wh_element_t *element, double number) {
  int exponent = exponent_of(element, number) - element->precision + 1;
  return exponent < -1022 ? ldexp(1, exponent) : double_of_bits((uint64_t)(exponent + 1023) << 52);
}

double wh_real_least_normal(const wh_element_t *element) {
  return double_of_bits((uint64_t)(element->least_exponent + 1023) << 52);
}

double wh_real_round(const wh_element_t *element, double number) {
  if (element == &wh_f64 || isnan(number)) return number;
  if (element == &wh_f32) return (float)number;
  double ulp = wh_real_ulp(element, number);
  double rounded = nearbyint(number / ulp) * ulp;
  if (element->specials == WH_SPECIALS_POWERS) rounded = number < 0 ? NAN : fmax(rounded, 0x1p-127);
  if (element->specials == WH_SPECIALS_UNSIGNED_ZERO && rounded == 0) return 0;
  if (!(fabs(rounded) > element->largest)) return rounded;
  if (element->specials == WH_SPECIALS_NONE) return copysign(element->largest, number);
  return copysign(element->specials == WH_SPECIALS_IEEE ? INFINITY : NAN, number);
}

double wh_real_from_bits(const wh_element_t *element, uint64_t bits) {
  if (element == &wh_f64) return double_of_bits(bits);
  if (element->specials == WH_SPECIALS_POWERS)
    return bits == 0xFF ? NAN : ldexp(1, (int)bits - 127);
  int places = element->precision - 1;
  uint64_t sign_bit = UINT64_C(1) << (element->bits - 1);
  uint64_t magnitude = bits & (sign_bit - 1);
  uint64_t fraction = bits & ((UINT64_C(1) << places) - 1);
  uint64_t field = magnitude >> places;
  uint64_t sign = bits & sign_bit ? UINT64_C(1) << 63 : 0;
  // A NaN keeps its payload, for bitcasts.
  if (element->specials == WH_SPECIALS_IEEE && field == (sign_bit - 1) >> places)
    return double_of_bits(sign | UINT64_C(0x7FF) << 52 | fraction << (52 - places));
  if (element->specials == WH_SPECIALS_NAN && magnitude == sign_bit - 1) return sign ? -NAN : NAN;
  if (element->specials == WH_SPECIALS_UNSIGNED_ZERO && sign && !magnitude) return NAN;
  if (field == 0)
    return (sign ? -1 : 1) * ldexp((double)fraction, element->least_exponent - places);
  uint64_t exponent = field + (uint64_t)(element->least_exponent + 1022);
  return double_of_bits(sign | exponent << 52 | fraction << (52 - places));
}

static uint64_t special_to_bits(const wh_element_t *element, double number) {
  int places = element->precision - 1;
  uint64_t sign_bit = UINT64_C(1) << (element->bits - 1);
  uint64_t sign = signbit(number) ? sign_bit : 0;
  if (element->specials == WH_SPECIALS_UNSIGNED_ZERO) return sign_bit;
  if (element->specials != WH_SPECIALS_IEEE) return sign | (sign_bit - 1);
  uint64_t payload = bits_of_double(number) << 12 >> (64 - places);
  if (isnan(number) && !payload) payload = UINT64_C(1) << (places - 1);
  return sign | (sign_bit - 1) >> places << places | payload;
}

uint64_t wh_real_to_bits(const wh_element_t *element, double number) {
  if (element == &wh_f64) return bits_of_double(number);
  number = wh_real_round(element, number);
  if (element->specials == WH_SPECIALS_POWERS)
    return isnan(number) ? 0xFF : (uint64_t)(ilogb(number) + 127);
  if (!isfinite(number)) return special_to_bits(element, number);
  // The hidden bit of a normal number carries into the exponent's field.
  uint64_t field = (uint64_t)(exponent_of(element, number) - element->least_exponent);
  uint64_t significand = (uint64_t)(fabs(number) / wh_real_ulp(element, number));
  uint64_t sign = signbit(number) ? UINT64_C(1) << (element->bits - 1) : 0;
  return sign | ((field << (element->precision - 1)) + significand);
}
