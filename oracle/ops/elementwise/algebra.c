// oracle/ops/elementwise/algebra.c: sums, products, powers, roots and signs of floats and integers.
#include "oracle/ops/common/argument_lists.h"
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
  wh_give(call, wh_apply(call, call->row->function, pair.a, times_alpha(call, pair.b, 2)));
}

static void subtract_from(wh_call_t *call) {
  wh_pair_t pair = wh_pair_promoted(call);
  wh_give(call, wh_sub(call, pair.b, times_alpha(call, pair.a, 2)));
}

// a + value * b * c, or with the quotient.
static void add_product(wh_call_t *call) {
  wh_tensor_t *scaled = times_alpha(call, wh_argument(call, 1), 3);
  wh_give(call, wh_add(call, wh_argument(call, 0),
                       wh_apply(call, call->row->function, scaled, wh_argument(call, 2))));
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

static void scale(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  wh_tensor_t *product = wh_mul(call, x, wh_number(call, x, call->row->variant.factor));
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
static const wh_op_argument_t aten_add_scalar_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_NUMBER},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_lerp_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_addcmul_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#3", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t onnx_pow_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t arith_addf_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR}, WH_HINT("fastmath"),
    WH_HINT("roundingmode"), {0}};
static const wh_op_argument_t math_fma_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, WH_HINT("fastmath"), WH_HINT("roundingmode"), {0}};
static const wh_op_argument_t math_fpowi_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    WH_HINT("fastmath"), {0}};

const wh_op_row_t wh_algebra_ops[] = {
    {"torch.aten.add.Tensor", WH_EACH(add_scaled), .function = &wh_fn_add, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_TORCH_ALL,
     .arguments = wh_scaled_binary_arguments},
    {"torch.aten.add.Scalar", WH_EACH(add_scaled), .function = &wh_fn_add, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_add_scalar_arguments},
    {"torch.aten.sub.Tensor", WH_EACH(add_scaled), .function = &wh_fn_sub, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .traits.subtracts = true,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = wh_scaled_binary_arguments},
    {"torch.aten.sub.Scalar", WH_EACH(add_scaled), .function = &wh_fn_sub, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .traits.subtracts = true,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_add_scalar_arguments},
    {"torch.aten.rsub.Tensor", WH_EACH(subtract_from), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.subtracts = true,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = wh_scaled_binary_arguments},
    {"torch.aten.rsub.Scalar", WH_EACH(subtract_from), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.subtracts = true,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_add_scalar_arguments},
    {"torch.aten.mul.Tensor", WH_BINARY(wh_fn_mul), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_ALL,
     .arguments = wh_binary_arguments},
    {"torch.aten.mul.Scalar", WH_BINARY(wh_fn_mul), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_ALL,
     .arguments = wh_tensor_number_arguments},
    {"torch.aten.div.Tensor", WH_BINARY(wh_fn_div), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_ALL,
     .arguments = wh_binary_arguments},
    {"torch.aten.div.Scalar", WH_BINARY(wh_fn_div), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_ALL,
     .arguments = wh_tensor_number_arguments},
    {"torch.aten.true_divide.Tensor", WH_BINARY(wh_fn_div), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {"torch.aten.true_divide.Scalar", WH_BINARY(wh_fn_div), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_tensor_number_arguments},
    {"torch.aten.copysign.Tensor", WH_BINARY(fn_copysign), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = wh_binary_arguments},
    {"torch.aten.copysign.Scalar", WH_BINARY(fn_copysign), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = wh_tensor_number_arguments},
    {"torch.aten.lerp.Tensor", WH_EACH(interpolate), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = aten_lerp_tensor_arguments},
    {"torch.aten.lerp.Scalar", WH_EACH(interpolate), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_scaled_binary_arguments},
    {"torch.aten.addcmul", WH_EACH(add_product), .function = &wh_fn_mul,
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_addcmul_arguments},
    {"torch.aten.addcdiv", WH_EACH(add_product), .function = &wh_fn_div,
     .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_addcmul_arguments},
    {"torch.aten.square", WH_EACH(square), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.deg2rad", WH_EACH(scale), .variant.factor = M_PI / 180, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = wh_unary_arguments},
    {"torch.aten.rad2deg", WH_EACH(scale), .variant.factor = 180 / M_PI, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = wh_unary_arguments},
    {"torch.aten.ldexp.Tensor", WH_EACH(times_power_of_two), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {"torch.aten.pow.Scalar", WH_EACH(torch_power), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_number_tensor_arguments},
    {"torch.aten.pow.Tensor_Scalar", WH_EACH(torch_power), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_tensor_number_arguments},
    {"torch.aten.pow.Tensor_Tensor", WH_EACH(torch_power), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX,
     .arguments = wh_binary_arguments},
    {"torch.aten.float_power.Tensor_Tensor", WH_BINARY(wh_fn_pow), .error_model = WH_ULPS,
     .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {"torch.aten.hypot", WH_BINARY(hypotenuse), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_binary_arguments},
    {"torch.aten.abs", WH_UNARY(wh_fn_abs), .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.absolute", WH_UNARY(wh_fn_abs), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.neg", WH_UNARY(wh_fn_neg), .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.reciprocal", WH_UNARY(reciprocal), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.rsqrt", WH_UNARY(rsqrt), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.sqrt", WH_UNARY(wh_fn_sqrt), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.prims.sqrt", WH_UNARY(wh_fn_sqrt), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.sgn", WH_UNARY(torch_sign), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.sign", WH_UNARY(torch_sign), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = wh_unary_arguments},

    {"onnx.Add", WH_BINARY(wh_fn_add), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_REALS, .arguments = wh_binary_arguments},
    {"onnx.Sub", WH_BINARY(wh_fn_sub), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .traits.subtracts = true, .elements = WH_OF_REALS,
     .arguments = wh_binary_arguments},
    {"onnx.Mul", WH_BINARY(wh_fn_mul), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_REALS, .arguments = wh_binary_arguments},
    {"onnx.Div", WH_BINARY(wh_fn_div), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_REALS, .arguments = wh_binary_arguments},
    {"onnx.Pow", WH_EACH(mixed_power), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_FLOATS, .arguments = onnx_pow_arguments},
    {"onnx.Sum", WH_EACH(sum_all), .error_model = WH_DOT_PRODUCT, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_variadic_arguments},
    {"onnx.Mean", WH_EACH(mean_all), .error_model = WH_DOT_PRODUCT, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_variadic_arguments},
    {"onnx.Abs", WH_UNARY(wh_fn_abs), .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_REALS, .arguments = wh_unary_arguments},
    {"onnx.Neg", WH_UNARY(wh_fn_neg), .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"onnx.Reciprocal", WH_UNARY(reciprocal), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"onnx.Sign", WH_UNARY(sign), .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_REALS, .arguments = wh_unary_arguments},
    {"onnx.Sqrt", WH_UNARY(wh_fn_sqrt), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},

    {"stablehlo.add", WH_BINARY(wh_fn_add), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {"chlo.broadcast_add", .kernel = wh_kernel_binary, .function = &wh_fn_add,
     .error_model = WH_ULPS, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_chlo_binary_arguments},
    {"stablehlo.subtract", WH_BINARY(wh_fn_sub), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .traits.subtracts = true, .elements = WH_OF_REALS | WH_OF_COMPLEX,
     .arguments = wh_binary_arguments},
    {"chlo.broadcast_subtract", .kernel = wh_kernel_binary, .function = &wh_fn_sub,
     .error_model = WH_ULPS, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_REALS | WH_OF_COMPLEX, .arguments = wh_chlo_binary_arguments},
    {"stablehlo.multiply", WH_BINARY(wh_fn_mul), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {"chlo.broadcast_multiply", .kernel = wh_kernel_binary, .function = &wh_fn_mul,
     .error_model = WH_ULPS, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_chlo_binary_arguments},
    {"stablehlo.divide", WH_BINARY(wh_fn_div), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_REALS | WH_OF_COMPLEX,
     .arguments = wh_binary_arguments},
    {"chlo.broadcast_divide", .kernel = wh_kernel_binary, .function = &wh_fn_div,
     .error_model = WH_ULPS, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_REALS | WH_OF_COMPLEX, .arguments = wh_chlo_binary_arguments},
    {"stablehlo.power", WH_BINARY(wh_fn_pow), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_REALS | WH_OF_COMPLEX, .arguments = wh_binary_arguments},
    {"chlo.broadcast_power", .kernel = wh_kernel_binary, .function = &wh_fn_pow,
     .error_model = WH_ULPS, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_REALS | WH_OF_COMPLEX, .arguments = wh_chlo_binary_arguments},
    {"stablehlo.abs", WH_UNARY(wh_fn_abs), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"stablehlo.cbrt", WH_UNARY(cube_root), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_accurate_unary_arguments},
    {"stablehlo.negate", WH_UNARY(wh_fn_neg), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_REALS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"stablehlo.rsqrt", WH_UNARY(rsqrt), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_accurate_unary_arguments},
    {"stablehlo.sign", WH_UNARY(sign), .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_unary_arguments},
    {"stablehlo.sqrt", WH_UNARY(wh_fn_sqrt), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_accurate_unary_arguments},
    {"chlo.square", WH_EACH(square), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},

    {"tosa.pow", WH_BINARY(wh_fn_pow), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_FLOATS, .arguments = wh_binary_arguments},
    {"tosa.abs", WH_UNARY(wh_fn_abs), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},
    {"tosa.reciprocal", WH_UNARY(reciprocal), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},
    {"tosa.rsqrt", WH_UNARY(rsqrt), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},

    {"arith.addf", WH_BINARY(wh_fn_add), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS, .arguments = arith_addf_arguments},
    {"arith.subf", WH_BINARY(wh_fn_sub), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .traits.subtracts = true, .elements = WH_OF_FLOATS,
     .arguments = arith_addf_arguments},
    {"arith.mulf", WH_BINARY(wh_fn_mul), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS, .arguments = arith_addf_arguments},
    {"arith.divf", WH_BINARY(wh_fn_div), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS, .arguments = arith_addf_arguments},
    {"arith.negf", WH_UNARY(wh_fn_neg), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"math.copysign", WH_BINARY(fn_copysign), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_binary_arguments},
    {"math.powf", WH_BINARY(wh_fn_pow), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_binary_arguments},
    {"math.fma", WH_EACH(fused_multiply_add), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = math_fma_arguments},
    {"math.fpowi", WH_EACH(mixed_power), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = math_fpowi_arguments},
    {"math.ipowi", WH_EACH(wh_kernel_signed), .function = &wh_fn_pow, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"math.absf", WH_UNARY(wh_fn_abs), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"math.absi", WH_UNARY(wh_fn_abs), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = wh_unary_arguments},
    {"math.cbrt", WH_UNARY(cube_root), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"math.rsqrt", WH_UNARY(rsqrt), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"math.sqrt", WH_UNARY(wh_fn_sqrt), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},

    {"complex.add", WH_BINARY(wh_fn_add), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_binary_arguments},
    {"complex.sub", WH_BINARY(wh_fn_sub), .error_model = WH_ULPS, .traits.subtracts = true,
     .elements = WH_OF_COMPLEX, .arguments = wh_fastmath_binary_arguments},
    {"complex.mul", WH_BINARY(wh_fn_mul), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_binary_arguments},
    {"complex.div", WH_BINARY(wh_fn_div), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_binary_arguments},
    {"complex.pow", WH_BINARY(wh_fn_pow), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_binary_arguments},
    {"complex.powi", WH_EACH(mixed_power), .error_model = WH_ULPS},
    {"complex.abs", WH_UNARY(wh_fn_abs), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"complex.neg", WH_UNARY(wh_fn_neg), .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"complex.rsqrt", WH_UNARY(rsqrt), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"complex.sign", WH_UNARY(sign), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"complex.sqrt", WH_UNARY(wh_fn_sqrt), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {0},
};
// clang-format on
