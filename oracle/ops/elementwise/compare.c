// oracle/ops/elementwise/compare.c: comparisons, and tests for infinities and NaN.
#include <string.h>

#include "oracle/ops/elementwise/family.h"

typedef enum { EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST, RELATIONS } relation_t;

// Of these, only UNEQUAL holds for NaN.
static wh_tensor_t *relate(wh_call_t *call, relation_t relation, wh_tensor_t *a, wh_tensor_t *b) {
  static const wh_function_t *const functions[] = {&wh_fn_equal,   &wh_fn_unequal, &wh_fn_less,
                                                   &wh_fn_at_most, &wh_fn_less,    &wh_fn_at_most};
  bool is_swapped = relation >= GREATER;
  return wh_apply(call, functions[relation], is_swapped ? b : a, is_swapped ? a : b);
}

static void compare(wh_call_t *call) {
  wh_pair_t pair = wh_pair_comparable(call);
  wh_give(call, relate(call, *(const relation_t *)call->with, pair.a, pair.b));
}

// An integer that orders floats as IEEE 754's totalOrder does, from -NaN to NaN.
static int64_t total_rank(double x) {
  int64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits < 0 ? bits ^ INT64_MAX : bits;
}
static double total_order(double a, double b) {
  return (total_rank(a) > total_rank(b)) - (total_rank(a) < total_rank(b));
}

static void compare_hlo(wh_call_t *call) {
  static const wh_function_t order = {.reals = total_order};
  WH_REQUIRE(call, wh_has(call, "comparison_direction"), "has no direction");
  size_t relation = wh_choice_from(call, "comparison_direction", "EQ|NE|LT|LE|GT|GE");
  bool is_total =
      wh_choice_from(call, "compare_type", "NOTYPE|FLOAT|SIGNED|UNSIGNED|TOTALORDER") == 4;
  wh_pair_t pair = wh_pair_aligned(call);
  if (is_total && pair.a->element->kind == WH_REAL)
    pair = (wh_pair_t){wh_apply(call, &order, pair.a, pair.b), wh_number(call, pair.a, 0)};
  wh_give(call, relate(call, (relation_t)relation, pair.a, pair.b));
}

// The predicates are eq, ne, then slt, sle, sgt, sge, and then those four without a sign.
static void give_integer_relation(wh_call_t *call, int64_t predicate) {
  enum { ORDERINGS = RELATIONS - LESS };
  WH_REQUIRE(call, predicate >= 0 && predicate < RELATIONS + ORDERINGS, "has no known predicate");
  bool is_signed = predicate < RELATIONS;
  wh_tensor_t *(*view)(wh_call_t *, wh_tensor_t *) = is_signed ? wh_as_signed : wh_as_unsigned;
  wh_give(call, relate(call, (relation_t)(is_signed ? predicate : predicate - ORDERINGS),
                       view(call, wh_operand(call, 0)), view(call, wh_operand(call, 1))));
}

static void compare_integers(wh_call_t *call) {
  give_integer_relation(call, wh_int_from(call, "predicate", -1));
}

static void compare_indices(wh_call_t *call) {
  size_t predicate = wh_choice_from(call, "pred", "eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge");
  give_integer_relation(call, (int64_t)predicate);
}

// The predicates are false, oeq, ogt, oge, olt, ole, one, ord, and then their negations: ueq, ugt,
// uge, ult, ule, une, uno, true.
static wh_tensor_t *float_relation(wh_call_t *call, int64_t predicate, wh_tensor_t *a,
                                   wh_tensor_t *b) {
  enum { NEVER, OEQ, OGT, OGE, OLT, OLE, ONE, ORD };
  static const relation_t plain[] = {[OEQ] = EQUAL, GREATER, AT_LEAST, LESS, AT_MOST};
  static const int64_t opposites[] = {ONE, OLE, OLT, OGE, OGT, OEQ, ORD, NEVER};
  if (predicate > ORD)
    return wh_unary(call, not, float_relation(call, opposites[predicate - ORD - 1], a, b));
  if (predicate >= OEQ && predicate <= OLE) return relate(call, plain[predicate], a, b);
  wh_tensor_t *has_nan = wh_or(call, wh_unary(call, is_nan, a), wh_unary(call, is_nan, b));
  wh_tensor_t *ordered = wh_unary(call, not, has_nan);
  if (predicate == ORD) return ordered;
  return wh_and(call, ordered, predicate == ONE ? relate(call, UNEQUAL, a, b) : has_nan);
}

static void compare_floats(wh_call_t *call) {
  int64_t predicate = wh_int_from(call, "predicate", -1);
  WH_REQUIRE(call, predicate >= 0 && predicate < 16, "has no known predicate");
  wh_give_checked(call, float_relation(call, predicate, wh_operand(call, 0), wh_operand(call, 1)));
}

static double is_infinite(double x) {
  return isinf(x) != 0;
}
static double is_finite(double x) {
  return isfinite(x) != 0;
}
static double is_plus_infinity(double x) {
  return x == INFINITY;
}
static double is_minus_infinity(double x) {
  return x == -INFINITY;
}
static double has_sign_bit(double x) {
  return signbit(x) != 0;
}
static double complex has_infinite_part(double complex z, double complex b) {
  (void)b;
  return isinf(creal(z)) || isinf(cimag(z));
}
static double complex has_finite_parts(double complex z, double complex b) {
  (void)b;
  return isfinite(creal(z)) && isfinite(cimag(z));
}

const wh_function_t wh_fn_is_inf = {
    .real = is_infinite, .complexes = has_infinite_part, .gives = WH_GIVES_BOOL};
const wh_function_t wh_fn_is_finite = {
    .real = is_finite, .complexes = has_finite_parts, .gives = WH_GIVES_BOOL};
static const wh_function_t plus_infinity = {.real = is_plus_infinity, .gives = WH_GIVES_BOOL};
static const wh_function_t minus_infinity = {.real = is_minus_infinity, .gives = WH_GIVES_BOOL};
static const wh_function_t sign_bit = {.real = has_sign_bit, .gives = WH_GIVES_BOOL};

// A number that is held unrounded may be infinite in its type.
static wh_tensor_t *tested(wh_call_t *call, wh_tensor_t *x) {
  return x->element->kind == WH_INTEGER ? wh_cast(call, x, &wh_f64) : wh_round_to_type(call, x);
}

static void classify(wh_call_t *call) {
  wh_give_checked(call, wh_apply(call, call->with, tested(call, wh_operand(call, 0)), NULL));
}

static void onnx_is_inf(wh_call_t *call) {
  wh_tensor_t *x = tested(call, wh_operand(call, 0));
  wh_tensor_t *found = wh_tensor_new(call, WH_BOOL, x->shape);
  if (wh_int_from(call, "detect_negative", 1))
    found = wh_or(call, found, wh_apply(call, &minus_infinity, x, NULL));
  if (wh_int_from(call, "detect_positive", 1))
    found = wh_or(call, found, wh_apply(call, &plus_infinity, x, NULL));
  wh_give(call, found);
}

static void is_normal(wh_call_t *call) {
  wh_tensor_t *size = wh_unary(call, abs, tested(call, wh_operand(call, 0)));
  wh_tensor_t *least = wh_number(call, size, ldexp(1, size->element->least_exponent));
  wh_give_checked(call,
                  wh_and(call, wh_at_most(call, least, size), wh_unary(call, is_finite, size)));
}

static void is_close(wh_call_t *call) {
  wh_pair_t pair = wh_pair_comparable(call);
  wh_tensor_t *close = wh_equal(call, pair.a, pair.b);
  const wh_element_t *element = pair.a->element->kind == WH_INTEGER ? &wh_f32 : pair.a->element;
  wh_tensor_t *a = wh_promote(call, pair.a, element), *b = wh_promote(call, pair.b, element);
  if (wh_int_from(call, "#4", 0))
    close = wh_or(call, close, wh_and(call, wh_unary(call, is_nan, a), wh_unary(call, is_nan, b)));
  wh_tensor_t *error = wh_unary(call, abs, wh_sub(call, a, b));
  wh_tensor_t *relative =
      wh_mul(call, wh_coefficient(call, "#2", error, 1e-5), wh_unary(call, abs, b));
  wh_tensor_t *allowed = wh_add(call, wh_coefficient(call, "#3", error, 1e-8), relative);
  wh_tensor_t *near =
      wh_and(call, wh_unary(call, is_finite, error), wh_at_most(call, error, allowed));
  wh_give(call, wh_or(call, close, near));
}

// clang-format off
#define COMPARE(name, types, relation) \
  WH_EACH(name, types, compare, DISCONTINUOUS, &(const relation_t){relation})
#define ATEN(name, relation) WH_ATEN_PAIR(name, compare, DISCONTINUOUS, &(const relation_t){relation})
#define CLASSIFY(name, types, function) WH_EACH(name, types, classify, DISCONTINUOUS, &(function))
#define SCALARS(name, relation) \
  {"torch.aten." name, NULL, WH_TYPES_FIXED, NULL, compare, WH_DISCONTINUOUS, &(const relation_t){relation}}
#define NUMBERS(name, relation) \
  SCALARS(name ".int", relation), SCALARS(name ".float", relation), \
  SCALARS(name ".float_int", relation), SCALARS(name ".int_float", relation)

const wh_op_row_t wh_comparison_ops[] = {
    ATEN("eq", EQUAL), NUMBERS("eq", EQUAL), SCALARS("eq.bool", EQUAL),
    ATEN("ne", UNEQUAL), NUMBERS("ne", UNEQUAL), SCALARS("ne.bool", UNEQUAL),
    ATEN("lt", LESS), NUMBERS("lt", LESS),
    ATEN("le", AT_MOST), NUMBERS("le", AT_MOST),
    ATEN("gt", GREATER), NUMBERS("gt", GREATER),
    ATEN("ge", AT_LEAST), NUMBERS("ge", AT_LEAST),
    WH_EACH("torch.aten.isclose", FLOATS, is_close, DISCONTINUOUS, NULL),
    CLASSIFY("torch.aten.isfinite", FLOATS, wh_fn_is_finite),
    CLASSIFY("torch.aten.isinf", FLOATS, wh_fn_is_inf),
    CLASSIFY("torch.aten.isnan", FLOATS, wh_fn_is_nan),
    CLASSIFY("torch.aten.isneginf", FLOATS, minus_infinity),
    CLASSIFY("torch.aten.isposinf", FLOATS, plus_infinity),
    CLASSIFY("torch.aten.signbit", FLOATS, sign_bit),

    COMPARE("onnx.Equal", FLOATS, EQUAL),
    COMPARE("onnx.Less", FLOATS, LESS),
    COMPARE("onnx.LessOrEqual", FLOATS, AT_MOST),
    COMPARE("onnx.Greater", FLOATS, GREATER),
    COMPARE("onnx.GreaterOrEqual", FLOATS, AT_LEAST),
    WH_EACH("onnx.IsInf", FLOATS, onnx_is_inf, DISCONTINUOUS, NULL),
    CLASSIFY("onnx.IsNaN", FLOATS, wh_fn_is_nan),

    WH_HLO("compare", compare_hlo, DISCONTINUOUS, NULL),
    CLASSIFY("stablehlo.is_finite", ANY, wh_fn_is_finite),
    CLASSIFY("chlo.is_inf", FLOATS, wh_fn_is_inf),
    CLASSIFY("chlo.is_neg_inf", FLOATS, minus_infinity),
    CLASSIFY("chlo.is_pos_inf", FLOATS, plus_infinity),

    COMPARE("tosa.equal", FLOATS, EQUAL),
    COMPARE("tosa.greater", FLOATS, GREATER),
    COMPARE("tosa.greater_equal", FLOATS, AT_LEAST),

    WH_EACH("arith.cmpf", ANY, compare_floats, DISCONTINUOUS, NULL),
    WH_EACH("arith.cmpi", ANY, compare_integers, EXACT, NULL),
    WH_EACH("index.cmp", FIXED, compare_indices, EXACT, NULL),
    COMPARE("complex.eq", FIXED, EQUAL),
    COMPARE("complex.neq", FIXED, UNEQUAL),
    CLASSIFY("math.isfinite", ANY, wh_fn_is_finite),
    CLASSIFY("math.isinf", ANY, wh_fn_is_inf),
    CLASSIFY("math.isnan", ANY, wh_fn_is_nan),
    WH_EACH("math.isnormal", FIXED, is_normal, DISCONTINUOUS, NULL),
    {0},
};
// clang-format on
