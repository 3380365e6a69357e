// ir/data/element.h: the types of a tensor's elements: their ranges, their rounding and their bits.
#ifndef WH_IR_DATA_ELEMENT_H
#define WH_IR_DATA_ELEMENT_H

#include "base/text.h"

typedef enum { WH_INTEGER, WH_REAL, WH_COMPLEX } wh_element_kind_t;

// Which bit patterns of a float are no finite number.
typedef enum {
  WH_SPECIALS_IEEE,
  WH_SPECIALS_NAN,            // "FN": all ones is NaN, and there is no infinity.
  WH_SPECIALS_UNSIGNED_ZERO,  // "FNUZ": negative zero's pattern is NaN. Likewise.
  WH_SPECIALS_NONE,
  WH_SPECIALS_POWERS,  // f8E8M0FNU: only powers of two and NaN.
} wh_specials_t;

// There is one of each, so `==` compares them. `i32`, `si32` and `!torch.qint32` are one.
typedef struct wh_element {
  const char *name;  // As MLIR's builtin types spell it.
  wh_element_kind_t kind;
  unsigned bits;
  bool is_unsigned;    // `uiN`, and `i1`, whose values are 0 and 1.
  int precision;       // A float's significant bits, with the hidden one.
  int least_exponent;  // Its smallest normal number is two to this power.
  double largest;
  wh_specials_t specials;
  const struct wh_element *part;  // Of a complex number.
} wh_element_t;

extern const wh_element_t wh_f16, wh_bf16, wh_f32, wh_f64;
extern const wh_element_t wh_f8e5m2, wh_f8e4m3fn, wh_f8e5m2fnuz, wh_f8e4m3fnuz, wh_f8e8m0fnu;
extern const wh_element_t wh_f6e2m3fn, wh_f6e3m2fn, wh_f4e2m1fn;
#define WH_BOOL wh_element_of_integer(1, true)
#define WH_I32 wh_element_of_integer(32, false)
#define WH_I64 wh_element_of_integer(64, false)

// For an element type, or a scalar type such as `index` or `!torch.float`. A quantized type gives
// its storage type. NULL for any other.
const wh_element_t *wh_element_find(const char *type);
// `bits` is from 1 to 64.
const wh_element_t *wh_element_of_integer(unsigned bits, bool is_unsigned);
// NULL unless `part` is f16, f32 or f64.
const wh_element_t *wh_element_of_complex(const wh_element_t *part);
// What each of its numbers is: a complex number's part, and any other type itself.
static inline const wh_element_t *wh_element_number(const wh_element_t *element) {
  return element->part ? element->part : element;
}
// How many of those one element has.
static inline int64_t wh_element_parts(const wh_element_t *element) {
  return element->part ? 2 : 1;
}
// What one element takes in a file: at least a byte.
size_t wh_element_bytes(const wh_element_t *element);

// Whether the same bytes serve for both. The runtime knows no signedness, and keeps i1 in a byte.
bool wh_element_can_stand_for(const wh_element_t *given, const wh_element_t *wanted);

// An integer is held sign-extended, or zero-extended if it is unsigned. ui64 is held as its bits.
int64_t wh_int_wrap(const wh_element_t *element, int64_t number);
int64_t wh_int_least(const wh_element_t *element);
int64_t wh_int_greatest(const wh_element_t *element);
double wh_int_to_real(const wh_element_t *element, int64_t number);

// To nearest, ties to even. Too large a number gives infinity, else NaN, else the largest.
double wh_real_round(const wh_element_t *element, double number);
// The distance between the type's numbers near `number`.
double wh_real_ulp(const wh_element_t *element, double number);
// Anything nearer to zero is subnormal.
double wh_real_least_normal(const wh_element_t *element);
double wh_real_from_bits(const wh_element_t *element, uint64_t bits);
// Rounds first.
uint64_t wh_real_to_bits(const wh_element_t *element, double number);

#endif
