// runners/emulator/isa/vector/compare.c: vector comparisons, and tests of a number's class.
#include <float.h>

#include "runners/emulator/isa/vector/row.h"

// A comparison is the set of outcomes for which it is true.
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

#define OUTCOME (a < b ? LESS : a == b ? EQUAL : a > b ? GREATER : UNORDERED)
#define COMPARISON(relation, suffix, T, outcomes)                                            \
  WH_VECTOR_OPCODE(v_cmp_##relation##_##suffix, MASK, T, T, NONE, 0, compare_##suffix, NULL, \
                   outcomes)

#define ORDERINGS(suffix, T)                                                          \
  WH_LANE_LOOP(compare_##suffix, MASK, T, T, NONE, 0, (OUTCOME & in->immediate) != 0) \
  COMPARISON(f, suffix, T, 0);                                                        \
  COMPARISON(lt, suffix, T, LESS);                                                    \
  COMPARISON(eq, suffix, T, EQUAL);                                                   \
  COMPARISON(le, suffix, T, LESS | EQUAL);                                            \
  COMPARISON(gt, suffix, T, GREATER);                                                 \
  COMPARISON(ge, suffix, T, GREATER | EQUAL);                                         \
  COMPARISON(t, suffix, T, LESS | EQUAL | GREATER | UNORDERED)

#define INTEGER_COMPARISONS(suffix, T) \
  ORDERINGS(suffix, T);                \
  COMPARISON(ne, suffix, T, LESS | GREATER)

#define REAL_COMPARISONS(suffix, T)                        \
  ORDERINGS(suffix, T);                                    \
  COMPARISON(lg, suffix, T, LESS | GREATER);               \
  COMPARISON(o, suffix, T, LESS | EQUAL | GREATER);        \
  COMPARISON(u, suffix, T, UNORDERED);                     \
  COMPARISON(nge, suffix, T, UNORDERED | LESS);            \
  COMPARISON(nlg, suffix, T, UNORDERED | EQUAL);           \
  COMPARISON(ngt, suffix, T, UNORDERED | LESS | EQUAL);    \
  COMPARISON(nle, suffix, T, UNORDERED | GREATER);         \
  COMPARISON(neq, suffix, T, UNORDERED | LESS | GREATER);  \
  COMPARISON(nlt, suffix, T, UNORDERED | GREATER | EQUAL); \
  WH_ALIAS(v_cmp_tru_##suffix, v_cmp_t_##suffix)

INTEGER_COMPARISONS(u16, U16);
INTEGER_COMPARISONS(i16, I16);
INTEGER_COMPARISONS(u32, U32);
INTEGER_COMPARISONS(i32, I32);
INTEGER_COMPARISONS(u64, U64);
INTEGER_COMPARISONS(i64, I64);
REAL_COMPARISONS(f16, F16);
REAL_COMPARISONS(f32, F32);
REAL_COMPARISONS(f64, F64);

// Signalling NaN, quiet NaN, and then from -infinity to +infinity: normal, denormal and zero.
WH_INLINE uint32_t class_of(double number, double least_normal, bool is_quiet) {
  double size = fabs(number);
  uint32_t rank = (uint32_t)(size > 0) + (size >= least_normal) + (size == INFINITY);
  return isnan(number) ? is_quiet : signbit(number) ? 5 - rank : 6 + rank;
}

ROW(v_cmp_class_f16, MASK, F16, U16, NONE, WH_KEEPS_DENORMALS,
    b >> class_of(a, 0x1p-14, wh_f32_bits(a) >> 22 & 1) & 1);
ROW(v_cmp_class_f32, MASK, F32, U32, NONE, WH_KEEPS_DENORMALS,
    b >> class_of(a, FLT_MIN, wh_f32_bits(a) >> 22 & 1) & 1);
ROW(v_cmp_class_f64, MASK, F64, U32, NONE, WH_KEEPS_DENORMALS,
    b >> class_of(a, DBL_MIN, wh_f64_bits(a) >> 51 & 1) & 1);
