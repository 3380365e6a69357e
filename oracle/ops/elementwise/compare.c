// oracle/ops/elementwise/compare.c: comparisons, and tests for infinities and NaN.
#include <string.h>

#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/elementwise/family.h"

// Of these, only WH_UNEQUAL holds for NaN.
static wh_tensor_t *relate(wh_call_t *call, wh_relation_t relation, wh_tensor_t *a,
                           wh_tensor_t *b) {
  static const wh_function_t *const functions[] = {&wh_fn_equal,   &wh_fn_unequal, &wh_fn_less,
                                                   &wh_fn_at_most, &wh_fn_less,    &wh_fn_at_most};
  bool is_swapped = relation >= WH_GREATER;
  return wh_apply(call, functions[relation], is_swapped ? b : a, is_swapped ? a : b);
}

static void compare(wh_call_t *call) {
  wh_pair_t pair = wh_pair_comparable(call);
  wh_give(call, relate(call, call->row->variant.relation, pair.a, pair.b));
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
  size_t relation = wh_choice_from(call, "comparison_direction", WH_COMPARISONS);
  bool is_total = wh_choice_from(call, "compare_type", WH_COMPARED_TYPES) == 4;
  wh_pair_t pair = wh_pair_aligned(call);
  if (is_total && pair.a->element->kind == WH_REAL)
    pair = (wh_pair_t){wh_apply(call, &order, pair.a, pair.b), wh_number(call, pair.a, 0)};
  wh_give(call, relate(call, (wh_relation_t)relation, pair.a, pair.b));
}

// The predicates are eq, ne, then slt, sle, sgt, sge, and then those four without a sign.
static void give_integer_relation(wh_call_t *call, int64_t predicate) {
  enum { ORDERINGS = WH_RELATION_COUNT - WH_LESS };
  WH_REQUIRE(call, predicate >= 0 && predicate < WH_RELATION_COUNT + ORDERINGS,
             "has no known predicate");
  bool is_signed = predicate < WH_RELATION_COUNT;
  wh_tensor_t *(*view)(wh_call_t *, wh_tensor_t *) = is_signed ? wh_as_signed : wh_as_unsigned;
  wh_give(call, relate(call, (wh_relation_t)(is_signed ? predicate : predicate - ORDERINGS),
                       view(call, wh_operand(call, 0)), view(call, wh_operand(call, 1))));
}

static void compare_integers(wh_call_t *call) {
  give_integer_relation(call, wh_int_from(call, "predicate", -1));
}

static void compare_indices(wh_call_t *call) {
  size_t predicate = wh_choice_from(call, "pred", WH_INTEGER_PREDICATES);
  give_integer_relation(call, (int64_t)predicate);
}

// The predicates are false, oeq, ogt, oge, olt, ole, one, ord, and then their negations: ueq, ugt,
// uge, ult, ule, une, uno, true.
static wh_tensor_t *float_relation(wh_call_t *call, int64_t predicate, wh_tensor_t *a,
                                   wh_tensor_t *b) {
  enum { NEVER, OEQ, OGT, OGE, OLT, OLE, ONE, ORD };
  static const wh_relation_t plain[] = {
      [OEQ] = WH_EQUAL, WH_GREATER, WH_AT_LEAST, WH_LESS, WH_AT_MOST};
  static const int64_t opposites[] = {ONE, OLE, OLT, OGE, OGT, OEQ, ORD, NEVER};
  if (predicate > ORD)
    return wh_unary(call, not, float_relation(call, opposites[predicate - ORD - 1], a, b));
  if (predicate >= OEQ && predicate <= OLE) return relate(call, plain[predicate], a, b);
  wh_tensor_t *has_nan = wh_or(call, wh_unary(call, is_nan, a), wh_unary(call, is_nan, b));
  wh_tensor_t *ordered = wh_unary(call, not, has_nan);
  if (predicate == ORD) return ordered;
  return wh_and(call, ordered, predicate == ONE ? relate(call, WH_UNEQUAL, a, b) : has_nan);
}

static void compare_floats(wh_call_t *call) {
  int64_t predicate = wh_int_from(call, "predicate", -1);
  WH_REQUIRE(call, predicate >= 0 && predicate < 16, "has no known predicate");
  wh_give_checked(call, float_relation(call, predicate, wh_operand(call, 0), wh_operand(call, 1)));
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
static double complex has_finite_parts(double complex z, double complex b) {
  (void)b;
  return isfinite(creal(z)) && isfinite(cimag(z));
}

static const wh_function_t finite_number = {
    .real = is_finite, .complexes = has_finite_parts, .gives = WH_GIVES_BOOL};
static const wh_function_t plus_infinity = {.real = is_plus_infinity, .gives = WH_GIVES_BOOL};
static const wh_function_t minus_infinity = {.real = is_minus_infinity, .gives = WH_GIVES_BOOL};
static const wh_function_t sign_bit = {.real = has_sign_bit, .gives = WH_GIVES_BOOL};

// A number that is held unrounded may be infinite in its type.
static wh_tensor_t *tested(wh_call_t *call, wh_tensor_t *x) {
  return x->element->kind == WH_INTEGER ? wh_cast(call, x, &wh_f64) : wh_round_to_type(call, x);
}

static void classify(wh_call_t *call) {
  wh_give_checked(call,
                  wh_apply(call, call->row->function, tested(call, wh_operand(call, 0)), NULL));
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
  wh_give_checked(call, wh_and(call, wh_at_most(call, least, size),
                               wh_apply(call, &finite_number, size, NULL)));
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
      wh_and(call, wh_apply(call, &finite_number, error, NULL), wh_at_most(call, error, allowed));
  wh_give(call, wh_or(call, close, near));
}

// clang-format off
static const wh_op_argument_t aten_isclose_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_EPSILON, WH_KIND_FLOAT}, {"#3", WH_ROLE_EPSILON, WH_KIND_FLOAT},
    {"#4", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t onnx_is_inf_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"detect_negative", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true},
    {"detect_positive", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t stablehlo_compare_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"comparison_direction", WH_ROLE_OPTION, WH_KIND_STRING, .choices = WH_COMPARISONS},
    {"compare_type", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true,
     .choices = WH_COMPARED_TYPES}, {0}};
static const wh_op_argument_t chlo_broadcast_compare_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"broadcast_dimensions", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"comparison_direction", WH_ROLE_OPTION, WH_KIND_STRING, .choices = WH_COMPARISONS},
    {"compare_type", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true,
     .choices = WH_COMPARED_TYPES}, {0}};
static const wh_op_argument_t arith_cmpf_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"predicate", WH_ROLE_OPTION, WH_KIND_INT, .choices = WH_FLOAT_PREDICATES}, WH_HINT("fastmath"),
    {0}};
static const wh_op_argument_t arith_cmpi_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"predicate", WH_ROLE_OPTION, WH_KIND_INT, .choices = WH_INTEGER_PREDICATES}, {0}};
static const wh_op_argument_t index_cmp_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"pred", WH_ROLE_OPTION, WH_KIND_STRING, .choices = WH_INTEGER_PREDICATES}, {0}};

const wh_op_row_t wh_comparison_ops[] = {
    {"torch.aten.eq.Tensor", WH_EACH(compare), .variant.relation = WH_EQUAL,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {"torch.aten.eq.Scalar", WH_EACH(compare), .variant.relation = WH_EQUAL,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_ALL, .arguments = wh_tensor_number_arguments},
    {"torch.aten.eq.int", .kernel = compare, .variant.relation = WH_EQUAL,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.eq.float", .kernel = compare, .variant.relation = WH_EQUAL,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.eq.float_int", .kernel = compare, .variant.relation = WH_EQUAL,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.eq.int_float", .kernel = compare, .variant.relation = WH_EQUAL,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.eq.bool", .kernel = compare, .variant.relation = WH_EQUAL,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.ne.Tensor", WH_EACH(compare), .variant.relation = WH_UNEQUAL,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {"torch.aten.ne.Scalar", WH_EACH(compare), .variant.relation = WH_UNEQUAL,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_ALL, .arguments = wh_tensor_number_arguments},
    {"torch.aten.ne.int", .kernel = compare, .variant.relation = WH_UNEQUAL,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.ne.float", .kernel = compare, .variant.relation = WH_UNEQUAL,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.ne.float_int", .kernel = compare, .variant.relation = WH_UNEQUAL,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.ne.int_float", .kernel = compare, .variant.relation = WH_UNEQUAL,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.ne.bool", .kernel = compare, .variant.relation = WH_UNEQUAL,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.lt.Tensor", WH_EACH(compare), .variant.relation = WH_LESS,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_binary_arguments},
    {"torch.aten.lt.Scalar", WH_EACH(compare), .variant.relation = WH_LESS,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.lt.int", .kernel = compare, .variant.relation = WH_LESS,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.lt.float", .kernel = compare, .variant.relation = WH_LESS,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.lt.float_int", .kernel = compare, .variant.relation = WH_LESS,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.lt.int_float", .kernel = compare, .variant.relation = WH_LESS,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.le.Tensor", WH_EACH(compare), .variant.relation = WH_AT_MOST,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_binary_arguments},
    {"torch.aten.le.Scalar", WH_EACH(compare), .variant.relation = WH_AT_MOST,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.le.int", .kernel = compare, .variant.relation = WH_AT_MOST,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.le.float", .kernel = compare, .variant.relation = WH_AT_MOST,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.le.float_int", .kernel = compare, .variant.relation = WH_AT_MOST,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.le.int_float", .kernel = compare, .variant.relation = WH_AT_MOST,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.gt.Tensor", WH_EACH(compare), .variant.relation = WH_GREATER,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_binary_arguments},
    {"torch.aten.gt.Scalar", WH_EACH(compare), .variant.relation = WH_GREATER,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.gt.int", .kernel = compare, .variant.relation = WH_GREATER,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.gt.float", .kernel = compare, .variant.relation = WH_GREATER,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.gt.float_int", .kernel = compare, .variant.relation = WH_GREATER,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.gt.int_float", .kernel = compare, .variant.relation = WH_GREATER,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.ge.Tensor", WH_EACH(compare), .variant.relation = WH_AT_LEAST,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_binary_arguments},
    {"torch.aten.ge.Scalar", WH_EACH(compare), .variant.relation = WH_AT_LEAST,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.ge.int", .kernel = compare, .variant.relation = WH_AT_LEAST,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.ge.float", .kernel = compare, .variant.relation = WH_AT_LEAST,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.ge.float_int", .kernel = compare, .variant.relation = WH_AT_LEAST,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.ge.int_float", .kernel = compare, .variant.relation = WH_AT_LEAST,
     .error_model = WH_DISCONTINUOUS},
    {"torch.aten.isclose", WH_EACH(is_close), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_isclose_arguments},
    {"torch.aten.isfinite", WH_EACH(classify), .function = &finite_number,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.isinf", WH_EACH(classify), .function = &wh_fn_is_inf,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.isnan", WH_EACH(classify), .function = &wh_fn_is_nan,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.isneginf", WH_EACH(classify), .function = &minus_infinity,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.isposinf", WH_EACH(classify), .function = &plus_infinity,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.signbit", WH_EACH(classify), .function = &sign_bit,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = wh_unary_arguments},

    {"onnx.Equal", WH_EACH(compare), .variant.relation = WH_EQUAL, .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = wh_binary_arguments},
    {"onnx.Less", WH_EACH(compare), .variant.relation = WH_LESS, .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_REALS,
     .arguments = wh_binary_arguments},
    {"onnx.LessOrEqual", WH_EACH(compare), .variant.relation = WH_AT_MOST,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_REALS, .arguments = wh_binary_arguments},
    {"onnx.Greater", WH_EACH(compare), .variant.relation = WH_GREATER,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_REALS, .arguments = wh_binary_arguments},
    {"onnx.GreaterOrEqual", WH_EACH(compare), .variant.relation = WH_AT_LEAST,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_REALS, .arguments = wh_binary_arguments},
    {"onnx.IsInf", WH_EACH(onnx_is_inf), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = onnx_is_inf_arguments},
    {"onnx.IsNaN", WH_EACH(classify), .function = &wh_fn_is_nan, .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},

    {"stablehlo.compare", WH_EACH(compare_hlo), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_ALL,
     .arguments = stablehlo_compare_arguments},
    {"chlo.broadcast_compare", .kernel = compare_hlo, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = chlo_broadcast_compare_arguments},
    {"stablehlo.is_finite", WH_EACH(classify), .function = &finite_number,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.is_inf", WH_EACH(classify), .function = &wh_fn_is_inf, .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.is_neg_inf", WH_EACH(classify), .function = &minus_infinity,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"chlo.is_pos_inf", WH_EACH(classify), .function = &plus_infinity,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},

    {"tosa.equal", WH_EACH(compare), .variant.relation = WH_EQUAL, .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_I32 | WH_OF_TOSA_FLOATS,
     .arguments = wh_binary_arguments},
    {"tosa.greater", WH_EACH(compare), .variant.relation = WH_GREATER,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_TOSA_FLOATS, .arguments = wh_binary_arguments},
    {"tosa.greater_equal", WH_EACH(compare), .variant.relation = WH_AT_LEAST,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_TOSA_FLOATS, .arguments = wh_binary_arguments},

    {"arith.cmpf", WH_EACH(compare_floats), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = arith_cmpf_arguments},
    {"arith.cmpi", WH_EACH(compare_integers), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = arith_cmpi_arguments},
    {"index.cmp", WH_EACH(compare_indices), .elements = WH_OF_INDEX,
     .arguments = index_cmp_arguments},
    {"complex.eq", WH_EACH(compare), .variant.relation = WH_EQUAL, .error_model = WH_DISCONTINUOUS,
     .elements = WH_OF_COMPLEX, .arguments = wh_binary_arguments},
    {"complex.neq", WH_EACH(compare), .variant.relation = WH_UNEQUAL,
     .error_model = WH_DISCONTINUOUS, .elements = WH_OF_COMPLEX, .arguments = wh_binary_arguments},
    {"math.isfinite", WH_EACH(classify), .function = &finite_number,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"math.isinf", WH_EACH(classify), .function = &wh_fn_is_inf, .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"math.isnan", WH_EACH(classify), .function = &wh_fn_is_nan, .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"math.isnormal", WH_EACH(is_normal), .error_model = WH_DISCONTINUOUS, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {0},
};
// clang-format on
