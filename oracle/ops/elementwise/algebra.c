// oracle/ops/elementwise/algebra.c: sums, products, powers, roots and signs of floats and integers.
#include "oracle/ops/elementwise/family.h"

static double inverse(double a) {
  return 1 / a;
}
static double complex complex_inverse(double complex a, double complex b) {
  (void)b;
  return 1 / a;
}
static const wh_function_t reciprocal = {
    {.ulps = 4, .is_exact_if_it_can = true}, inverse, .complexes = complex_inverse};

static double inverse_root(double a) {
  return 1 / sqrt(a);
}
static double complex complex_inverse_root(double complex a, double complex b) {
  (void)b;
  return 1 / csqrt(a);
}
static const wh_function_t rsqrt = {{.ulps = 4}, inverse_root, .complexes = complex_inverse_root};

static double complex complex_cube_root(double complex a, double complex b) {
  (void)b;
  return cbrt(cabs(a)) * cexp(I * carg(a) / 3);
}
// Compilers raise to the power of a third.
static const wh_function_t cube_root = {{.ulps = 64}, cbrt, .complexes = complex_cube_root};

static const wh_function_t hypotenuse = {{.ulps = 4}, .reals = hypot};
static const wh_function_t fn_copysign = {.reals = copysign};

// Zeros and NaN stay as they are.
static double real_sign(double a) {
  return a > 0 ? 1 : a < 0 ? -1 : a;
}
static double real_sign_or_zero(double a) {
  return (a > 0) - (a < 0);
}
static int64_t int_sign(wh_int_args_t *args) {
  return args->a < 0 && !args->element->is_unsigned ? -1 : args->a != 0;
}
static double complex complex_sign(double complex a, double complex b) {
  (void)b;
  if (isnan(creal(a)) || isnan(cimag(a))) return CMPLX(NAN, NAN);
  return a == 0 ? 0 : a / cabs(a);
}
#define SIGN_ACCURACY \
  { .ulps = 4, .is_exact_if_it_can = true }
static const wh_function_t sign = {SIGN_ACCURACY, real_sign, NULL, int_sign, complex_sign};
// PyTorch gives zero for NaN.
static const wh_function_t torch_sign = {SIGN_ACCURACY, real_sign_or_zero, NULL, int_sign,
                                         complex_sign};

// PyTorch takes every negative power of zero to be zero.
static int64_t total_power(wh_int_args_t *args) {
  return args->a == 0 ? args->b == 0 : wh_fn_pow.ints(args);
}

static void torch_power(wh_call_t *call) {
  wh_function_t power = wh_fn_pow;
  power.ints = total_power;
  wh_pair_t pair = wh_pair_promoted(call);
  wh_give(call, wh_apply(call, &power, pair.a, pair.b));
}

// `x` times the operand at `position`, if there is one.
static wh_tensor_t *times_alpha(wh_call_t *call, wh_tensor_t *x, size_t position) {
  wh_tensor_t *alpha = wh_operand_optional(call, position);
  if (!alpha || (alpha->count == 1 && !alpha->doubts && wh_real_at(alpha, 0) == 1)) return x;
  return wh_mul(call, x, wh_argument_as(call, alpha, x->element));
}

// a + alpha * b, or with the difference.
static void add_scaled(wh_call_t *call) {
  wh_pair_t pair = wh_pair_promoted(call);
  wh_give(call, wh_apply(call, call->with, pair.a, times_alpha(call, pair.b, 2)));
}

static void subtract_from(wh_call_t *call) {
  wh_pair_t pair = wh_pair_promoted(call);
  wh_give(call, wh_sub(call, pair.b, times_alpha(call, pair.a, 2)));
}

// a + value * b * c, or with the quotient.
static void add_product(wh_call_t *call) {
  wh_tensor_t *scaled = times_alpha(call, wh_argument(call, 1), 3);
  wh_give(call, wh_add(call, wh_argument(call, 0),
                       wh_apply(call, call->with, scaled, wh_argument(call, 2))));
}

// It rounds once, but back ends without the instruction round twice.
static void fused_multiply_add(wh_call_t *call) {
  call->rounds_steps = false;
  wh_tensor_t *product = wh_mul(call, wh_operand(call, 0), wh_operand(call, 1));
  wh_tensor_t *sum = wh_add(call, product, wh_operand(call, 2));
  wh_give_checked(call, sum);
}

static void interpolate(wh_call_t *call) {
  wh_tensor_t *start = wh_argument(call, 0), *span = wh_sub(call, wh_argument(call, 1), start);
  wh_tensor_t *result = wh_add(call, start, wh_mul(call, wh_argument(call, 2), span));
  // PyTorch works back from the end when the weight is large.
  wh_give(call, wh_allow(call, result, 2, span));
}

static void square(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  wh_give(call, wh_mul(call, x, x));
}

// `with` is the factor.
static void scale(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  wh_tensor_t *product = wh_mul(call, x, wh_number(call, x, *(const double *)call->with));
  wh_give(call, wh_allow_short_constants(call, product));
}

static void times_power_of_two(wh_call_t *call) {
  wh_pair_t pair = wh_pair_promoted(call);
  wh_tensor_t *power = wh_apply(call, &wh_fn_pow, wh_number(call, pair.a, 2), pair.b);
  wh_give(call, wh_mul(call, pair.a, power));
}

// The exponent may be of another kind than the base, and must not be rounded to the base's type.
static void mixed_power(wh_call_t *call) {
  wh_pair_t pair = wh_pair_aligned(call);
  if (pair.a->element->kind == WH_INTEGER && pair.b->element->kind != WH_INTEGER) {
    wh_tensor_t *base = wh_cast(call, pair.a, &wh_f64);
    wh_tensor_t *power = wh_apply(call, &wh_fn_pow, base, pair.b);
    wh_give(call, wh_cast(call, power, pair.a->element));
    return;
  }
  if (!call->is_torch) pair.b = wh_as_signed(call, pair.b);
  const wh_element_t *element = pair.a->element->kind == WH_INTEGER ? WH_I64 : pair.a->element;
  wh_give_checked(call, wh_apply(call, &wh_fn_pow, pair.a, wh_promote(call, pair.b, element)));
}

// Implementations add in any order.
static wh_tensor_t *sum_of_operands(wh_call_t *call) {
  wh_tensor_t *sum = wh_operand(call, 0), *magnitude = wh_unary(call, abs, sum);
  size_t count = call->op->operands.count;
  for (size_t i = 1; i < count; i++) {
    sum = wh_add(call, sum, wh_operand(call, i));
    magnitude = wh_add(call, magnitude, wh_unary(call, abs, wh_operand(call, i)));
  }
  bool is_ordered = count <= 2 || sum->element->kind == WH_INTEGER;
  return is_ordered ? sum : wh_allow(call, sum, (double)count / 2, magnitude);
}

static void sum_all(wh_call_t *call) {
  wh_give_checked(call, sum_of_operands(call));
}

static void mean_all(wh_call_t *call) {
  wh_tensor_t *sum = sum_of_operands(call);
  wh_give_checked(call, wh_div(call, sum, wh_number(call, sum, (double)call->op->operands.count)));
}

// clang-format off
const wh_op_row_t wh_algebra_ops[] = {
    WH_ATEN_PAIR("add", add_scaled, ULPS, &wh_fn_add),
    WH_ATEN_PAIR("sub", add_scaled, ULPS, &wh_fn_sub),
    WH_ATEN_PAIR("rsub", subtract_from, ULPS, NULL),
    WH_ATEN_PAIR("mul", wh_kernel_binary, ULPS, &wh_fn_mul),
    WH_ATEN_PAIR("div", wh_kernel_binary, ULPS, &wh_fn_div),
    WH_ATEN_PAIR("true_divide", wh_kernel_binary, ULPS, &wh_fn_div),
    WH_ATEN_PAIR("copysign", wh_kernel_binary, DISCONTINUOUS, &fn_copysign),
    WH_ATEN_PAIR("lerp", interpolate, COMPOSITE, NULL),
    WH_EACH("torch.aten.addcmul", FLOATS, add_product, COMPOSITE, &wh_fn_mul),
    WH_EACH("torch.aten.addcdiv", FLOATS, add_product, COMPOSITE, &wh_fn_div),
    WH_EACH("torch.aten.square", FLOATS, square, ULPS, NULL),
    WH_EACH("torch.aten.deg2rad", FLOATS, scale, ULPS, &(const double){M_PI / 180}),
    WH_EACH("torch.aten.rad2deg", FLOATS, scale, ULPS, &(const double){180 / M_PI}),
    WH_EACH("torch.aten.ldexp.Tensor", FLOATS, times_power_of_two, COMPOSITE, NULL),
    WH_EACH("torch.aten.pow.Scalar", FLOATS, torch_power, ULPS, NULL),
    WH_EACH("torch.aten.pow.Tensor_Scalar", FLOATS, torch_power, ULPS, NULL),
    WH_EACH("torch.aten.pow.Tensor_Tensor", FLOATS, torch_power, ULPS, NULL),
    WH_BINARY("torch.aten.float_power.Tensor_Tensor", FIXED, ULPS, wh_fn_pow),
    WH_BINARY("torch.aten.hypot", FLOATS, ULPS, hypotenuse),
    WH_UNARY("torch.aten.abs", FLOATS, EXACT, wh_fn_abs),
    WH_UNARY("torch.aten.absolute", FLOATS, EXACT, wh_fn_abs),
    WH_UNARY("torch.aten.neg", FLOATS, EXACT, wh_fn_neg),
    WH_UNARY("torch.aten.reciprocal", FLOATS, ULPS, reciprocal),
    WH_UNARY("torch.aten.rsqrt", FLOATS, ULPS, rsqrt),
    WH_UNARY("torch.aten.sqrt", FLOATS, ULPS, wh_fn_sqrt),
    WH_UNARY("torch.prims.sqrt", FLOATS, ULPS, wh_fn_sqrt),
    WH_UNARY("torch.aten.sgn", FLOATS, DISCONTINUOUS, torch_sign),
    WH_UNARY("torch.aten.sign", FLOATS, DISCONTINUOUS, torch_sign),

    WH_BINARY("onnx.Add", FLOATS, ULPS, wh_fn_add),
    WH_BINARY("onnx.Sub", FLOATS, ULPS, wh_fn_sub),
    WH_BINARY("onnx.Mul", FLOATS, ULPS, wh_fn_mul),
    WH_BINARY("onnx.Div", FLOATS, ULPS, wh_fn_div),
    WH_EACH("onnx.Pow", FLOATS, mixed_power, ULPS, NULL),
    WH_EACH("onnx.Sum", FLOATS, sum_all, DOT_PRODUCT, NULL),
    WH_EACH("onnx.Mean", FLOATS, mean_all, DOT_PRODUCT, NULL),
    WH_UNARY("onnx.Abs", FLOATS, EXACT, wh_fn_abs),
    WH_UNARY("onnx.Neg", FLOATS, EXACT, wh_fn_neg),
    WH_UNARY("onnx.Reciprocal", FLOATS, ULPS, reciprocal),
    WH_UNARY("onnx.Sign", FLOATS, DISCONTINUOUS, sign),
    WH_UNARY("onnx.Sqrt", FLOATS, ULPS, wh_fn_sqrt),

    WH_HLO("add", wh_kernel_binary, ULPS, &wh_fn_add),
    WH_HLO("subtract", wh_kernel_binary, ULPS, &wh_fn_sub),
    WH_HLO("multiply", wh_kernel_binary, ULPS, &wh_fn_mul),
    WH_HLO("divide", wh_kernel_binary, ULPS, &wh_fn_div),
    WH_HLO("power", wh_kernel_binary, ULPS, &wh_fn_pow),
    WH_UNARY("stablehlo.abs", ANY, EXACT, wh_fn_abs),
    WH_UNARY("stablehlo.cbrt", ANY, ULPS, cube_root),
    WH_UNARY("stablehlo.negate", ANY, EXACT, wh_fn_neg),
    WH_UNARY("stablehlo.rsqrt", ANY, ULPS, rsqrt),
    WH_UNARY("stablehlo.sign", ANY, DISCONTINUOUS, sign),
    WH_UNARY("stablehlo.sqrt", ANY, ULPS, wh_fn_sqrt),
    WH_EACH("chlo.square", FLOATS, square, ULPS, NULL),

    WH_BINARY("tosa.pow", FLOATS, ULPS, wh_fn_pow),
    WH_UNARY("tosa.abs", FLOATS, EXACT, wh_fn_abs),
    WH_UNARY("tosa.reciprocal", FLOATS, ULPS, reciprocal),
    WH_UNARY("tosa.rsqrt", FLOATS, ULPS, rsqrt),

    WH_BINARY("arith.addf", ANY, ULPS, wh_fn_add),
    WH_BINARY("arith.subf", ANY, ULPS, wh_fn_sub),
    WH_BINARY("arith.mulf", ANY, ULPS, wh_fn_mul),
    WH_BINARY("arith.divf", ANY, ULPS, wh_fn_div),
    WH_UNARY("arith.negf", ANY, EXACT, wh_fn_neg),
    WH_BINARY("math.copysign", ANY, DISCONTINUOUS, fn_copysign),
    WH_BINARY("math.powf", ANY, ULPS, wh_fn_pow),
    WH_EACH("math.fma", ANY, fused_multiply_add, COMPOSITE, NULL),
    WH_EACH("math.fpowi", ANY, mixed_power, ULPS, NULL),
    WH_EACH("math.ipowi", ANY, wh_kernel_signed, EXACT, &wh_fn_pow),
    WH_UNARY("math.absf", ANY, EXACT, wh_fn_abs),
    WH_UNARY("math.absi", ANY, EXACT, wh_fn_abs),
    WH_UNARY("math.cbrt", ANY, ULPS, cube_root),
    WH_UNARY("math.rsqrt", ANY, ULPS, rsqrt),
    WH_UNARY("math.sqrt", ANY, ULPS, wh_fn_sqrt),

    WH_BINARY("complex.add", FIXED, ULPS, wh_fn_add),
    WH_BINARY("complex.sub", FIXED, ULPS, wh_fn_sub),
    WH_BINARY("complex.mul", FIXED, ULPS, wh_fn_mul),
    WH_BINARY("complex.div", FIXED, ULPS, wh_fn_div),
    WH_BINARY("complex.pow", FIXED, ULPS, wh_fn_pow),
    WH_EACH("complex.powi", FIXED, mixed_power, ULPS, NULL),
    WH_UNARY("complex.abs", FIXED, ULPS, wh_fn_abs),
    WH_UNARY("complex.neg", FIXED, EXACT, wh_fn_neg),
    WH_UNARY("complex.rsqrt", FIXED, ULPS, rsqrt),
    WH_UNARY("complex.sign", FIXED, ULPS, sign),
    WH_UNARY("complex.sqrt", FIXED, ULPS, wh_fn_sqrt),
    {0},
};
// clang-format on
