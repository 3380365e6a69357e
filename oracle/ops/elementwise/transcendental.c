// oracle/ops/elementwise/transcendental.c: exponential, logarithmic and trigonometric functions.
//
// An absolute allowance is for compilers that expand the function into a formula that cancels, such
// as exp(x) - 1 or log(x + sqrt(x * x + 1)).
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/elementwise/family.h"

// Defines `complex_NAME`, a function of the one number `z`.
#define COMPLEX(name, formula)                                               \
  static double complex complex_##name(double complex z, double complex b) { \
    (void)b;                                                                 \
    return formula;                                                          \
  }

// Near zero, the plain formulas would cancel in the real part.
static double complex exp_minus_one(double x, double y) {
  double half_sine = sin(y / 2);
  return CMPLX(expm1(x) * cos(y) - 2 * half_sine * half_sine, y == 0 ? y : exp(x) * sin(y));
}
static double complex log_of_one_plus(double x, double y) {
  if (!(hypot(x, y) < 0.5)) return clog(CMPLX(1 + x, y));
  return CMPLX(log1p(fma(y, y, fma(x, x, 2 * x))) / 2, atan2(y, 1 + x));
}

COMPLEX(expm1, exp_minus_one(creal(z), cimag(z)))
COMPLEX(log1p, log_of_one_plus(creal(z), cimag(z)))
COMPLEX(exp2, cexp(z *M_LN2))
COMPLEX(log2, clog(z) / M_LN2)
COMPLEX(log10, clog(z) / M_LN10)
COMPLEX(sin, csin(z))
COMPLEX(cos, ccos(z))
COMPLEX(tan, ctan(z))
COMPLEX(asin, casin(z))
COMPLEX(acos, cacos(z))
COMPLEX(atan, catan(z))
COMPLEX(sinh, csinh(z))
COMPLEX(cosh, ccosh(z))
COMPLEX(asinh, casinh(z))
COMPLEX(acosh, cacosh(z))
COMPLEX(atanh, catanh(z))

static double complex complex_atan2(double complex y, double complex x) {
  return -I * clog((x + I * y) / csqrt(x * x + y * y));
}

#define FUNCTION(name, ...) \
  { {__VA_ARGS__}, name, .complexes = complex_##name }
#define WAVE(name) \
  { {.absolute = 4, .per_argument = 2}, name, .complexes = complex_##name, .is_periodic = true }

const wh_function_t wh_fn_expm1 = FUNCTION(expm1, WH_LIKE_EXP, .absolute = 2);
static const wh_function_t fn_log1p = FUNCTION(log1p, .ulps = 4, .absolute = 2);
const wh_function_t wh_fn_sin = WAVE(sin), wh_fn_cos = WAVE(cos);
static const wh_function_t fn_atan2 = {{.ulps = 80}, .reals = atan2, .complexes = complex_atan2};
static const wh_function_t fn_exp2 = FUNCTION(exp2, WH_LIKE_EXP);
static const wh_function_t fn_log2 = FUNCTION(log2, .ulps = 6, .absolute = 4);
static const wh_function_t fn_log10 = FUNCTION(log10, .ulps = 6, .absolute = 4);
static const wh_function_t fn_asin = FUNCTION(asin, .ulps = 80, .absolute = 4);
static const wh_function_t fn_acos = FUNCTION(acos, .ulps = 80, .absolute = 4);
static const wh_function_t fn_atan = FUNCTION(atan, .ulps = 80);
static const wh_function_t fn_sinh = FUNCTION(sinh, WH_LIKE_EXP, .absolute = 4);
static const wh_function_t fn_cosh = FUNCTION(cosh, WH_LIKE_EXP);
static const wh_function_t fn_acosh = FUNCTION(acosh, .ulps = 8, .absolute = 64);
static const wh_function_t fn_atanh = FUNCTION(atanh, .ulps = 8, .absolute = 4);

// A sine over a cosine, whose errors grow with the tangent's slope.
static double tan_sensitivity(double x) {
  return (1 + tan(x) * tan(x)) * (2 + fabs(x));
}
static const wh_expanded_t fn_tan = {
    {{.ulps = 8}, tan, .complexes = complex_tan, .is_periodic = true}, tan_sensitivity};

// Below zero, x + sqrt(x * x + 1) cancels.
static double asinh_sensitivity(double x) {
  return x < 0 ? 1 + 2 * x * x : 1;
}
static const wh_expanded_t fn_asinh = {FUNCTION(asinh, .ulps = 8), asinh_sensitivity,
                                       .is_avoidable = true};

static void sine_and_cosine(wh_call_t *call) {
  wh_give_checked(call, wh_unary(call, sin, wh_operand(call, 0)));
  wh_give_checked(call, wh_unary(call, cos, wh_operand(call, 0)));
}

// CHLO defines sinh and cosh by exp(x + log(1/2)) and exp(-x + log(1/2)), but for a small sinh.
// That shows only if each step rounds.
static void hyperbolic(wh_call_t *call) {
  wh_tensor_t *x = wh_widen(call, wh_operand(call, 0));
  if (!call->rounds_steps) {
    wh_kernel_unary(call);
    return;
  }
  wh_tensor_t *log_half = wh_unary(call, log, wh_number(call, x, 0.5));
  wh_tensor_t *rising = wh_unary(call, exp, wh_add(call, log_half, x));
  wh_tensor_t *falling = wh_unary(call, exp, wh_sub(call, log_half, x));
  wh_tensor_t *size = wh_unary(call, abs, x);
  wh_tensor_t *is_small = wh_less(call, size, wh_number(call, size, 1));
  wh_give(call, call->row->function == &fn_cosh
                    ? wh_add(call, rising, falling)
                    : wh_select(call, is_small, wh_apply(call, &fn_sinh, x, NULL),
                                wh_sub(call, rising, falling)));
}

// Equal infinities have no difference.
static double log_add_exp(double a, double b) {
  return a == b ? a + M_LN2 : fmax(a, b) + log1p(exp(-fabs(a - b)));
}
static double log_add_exp2(double a, double b) {
  return a == b ? a + 1 : fmax(a, b) + log1p(exp2(-fabs(a - b))) / M_LN2;
}
static double x_log_y(double x, double y) {
  return x == 0 && !isnan(y) ? 0 : x * log(y);
}
static double log_odds(double p) {
  return log(p / (1 - p));
}

static const wh_function_t logaddexp = {{.ulps = 8, .absolute = 16}, .reals = log_add_exp};
static const wh_function_t logaddexp2 = {{.ulps = 8, .absolute = 16}, .reals = log_add_exp2};
static const wh_function_t xlogy = {{.ulps = 8, .per_argument = 4}, .reals = x_log_y};

static void logit(wh_call_t *call) {
  static const wh_function_t function = {{.ulps = 4, .absolute = 8}, log_odds};
  wh_tensor_t *x = wh_argument(call, 0);
  if (wh_real_from(call, "#1", -1) >= 0) {
    wh_tensor_t *low = wh_argument_from(call, "#1", x);
    wh_tensor_t *high = wh_round_to_type(call, wh_sub(call, wh_number(call, x, 1), low));
    x = wh_select(call, wh_less(call, x, low), low, wh_min(call, x, high));
  }
  wh_give(call, wh_apply(call, &function, x, NULL));
}

// clang-format off
// StableHLO, TOSA and `complex` have the basic functions, and CHLO has the others.

static const wh_op_argument_t aten_logit_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_EPSILON, WH_KIND_FLOAT, .is_optional = true}, {0}};

const wh_op_row_t wh_transcendental_ops[] = {
    {"torch.aten.exp", WH_UNARY(wh_fn_exp), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.exp", WH_UNARY(wh_fn_exp), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"onnx.Exp", WH_UNARY(wh_fn_exp), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"stablehlo.exponential", WH_UNARY(wh_fn_exp), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_accurate_unary_arguments},
    {"tosa.exp", WH_UNARY(wh_fn_exp), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},
    {"complex.exp", WH_UNARY(wh_fn_exp), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"torch.aten.log", WH_UNARY(wh_fn_log), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.log", WH_UNARY(wh_fn_log), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"onnx.Log", WH_UNARY(wh_fn_log), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"stablehlo.log", WH_UNARY(wh_fn_log), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_accurate_unary_arguments},
    {"tosa.log", WH_UNARY(wh_fn_log), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},
    {"complex.log", WH_UNARY(wh_fn_log), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"torch.aten.sin", WH_UNARY(wh_fn_sin), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.sin", WH_UNARY(wh_fn_sin), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"onnx.Sin", WH_UNARY(wh_fn_sin), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"stablehlo.sine", WH_UNARY(wh_fn_sin), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_accurate_unary_arguments},
    {"tosa.sin", WH_UNARY(wh_fn_sin), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},
    {"complex.sin", WH_UNARY(wh_fn_sin), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"torch.aten.cos", WH_UNARY(wh_fn_cos), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.cos", WH_UNARY(wh_fn_cos), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"onnx.Cos", WH_UNARY(wh_fn_cos), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"stablehlo.cosine", WH_UNARY(wh_fn_cos), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_accurate_unary_arguments},
    {"tosa.cos", WH_UNARY(wh_fn_cos), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},
    {"complex.cos", WH_UNARY(wh_fn_cos), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"torch.aten.tanh", WH_UNARY(wh_fn_tanh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.tanh", WH_UNARY(wh_fn_tanh), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"onnx.Tanh", WH_UNARY(wh_fn_tanh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"stablehlo.tanh", WH_UNARY(wh_fn_tanh), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_accurate_unary_arguments},
    {"tosa.tanh", WH_UNARY(wh_fn_tanh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},
    {"complex.tanh", WH_UNARY(wh_fn_tanh), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"torch.aten.asin", WH_UNARY(fn_asin), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.asin", WH_UNARY(fn_asin), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"onnx.Asin", WH_UNARY(fn_asin), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.asin", WH_UNARY(fn_asin), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.acos", WH_UNARY(fn_acos), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.acos", WH_UNARY(fn_acos), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"onnx.Acos", WH_UNARY(fn_acos), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.acos", WH_UNARY(fn_acos), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.atan", WH_UNARY(fn_atan), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.atan", WH_UNARY(fn_atan), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"onnx.Atan", WH_UNARY(fn_atan), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.atan", WH_UNARY(fn_atan), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.sinh", WH_UNARY(fn_sinh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.sinh", WH_UNARY(fn_sinh), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"onnx.Sinh", WH_UNARY(fn_sinh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.sinh", WH_EACH(hyperbolic), .function = &fn_sinh, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_unary_arguments},
    {"torch.aten.cosh", WH_UNARY(fn_cosh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.cosh", WH_UNARY(fn_cosh), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"onnx.Cosh", WH_UNARY(fn_cosh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.cosh", WH_EACH(hyperbolic), .function = &fn_cosh, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_unary_arguments},
    {"torch.aten.acosh", WH_UNARY(fn_acosh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.acosh", WH_UNARY(fn_acosh), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"onnx.Acosh", WH_UNARY(fn_acosh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.acosh", WH_UNARY(fn_acosh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.atanh", WH_UNARY(fn_atanh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.atanh", WH_UNARY(fn_atanh), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"onnx.Atanh", WH_UNARY(fn_atanh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.atanh", WH_UNARY(fn_atanh), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_unary_arguments},
    {"torch.aten.erf", WH_UNARY(wh_fn_erf), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = wh_unary_arguments},
    {"math.erf", WH_UNARY(wh_fn_erf), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"onnx.Erf", WH_UNARY(wh_fn_erf), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.erf", WH_UNARY(wh_fn_erf), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"tosa.erf", WH_UNARY(wh_fn_erf), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},

    {"torch.aten.exp2", WH_UNARY(fn_exp2), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.exp2", WH_UNARY(fn_exp2), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"torch.aten.log2", WH_UNARY(fn_log2), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.log2", WH_UNARY(fn_log2), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"torch.aten.log10", WH_UNARY(fn_log10), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.log10", WH_UNARY(fn_log10), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"torch.aten.expm1", WH_UNARY(wh_fn_expm1), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.special_expm1", WH_UNARY(wh_fn_expm1), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.expm1", WH_UNARY(wh_fn_expm1), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"stablehlo.exponential_minus_one", WH_UNARY(wh_fn_expm1), .error_model = WH_ULPS,
     .retyping = WH_TYPES_ANY, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_accurate_unary_arguments},
    {"complex.expm1", WH_UNARY(wh_fn_expm1), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"onnx.Expm1", WH_UNARY(wh_fn_expm1), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"torch.aten.log1p", WH_UNARY(fn_log1p), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"math.log1p", WH_UNARY(fn_log1p), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"stablehlo.log_plus_one", WH_UNARY(fn_log1p), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_accurate_unary_arguments},
    {"complex.log1p", WH_UNARY(fn_log1p), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_unary_arguments},
    {"onnx.Log1p", WH_UNARY(fn_log1p), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},

    {"torch.aten.asinh", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_asinh,
     .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"onnx.Asinh", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_asinh,
     .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"chlo.asinh", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_asinh,
     .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_unary_arguments},
    {"math.asinh", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_asinh,
     .error_model = WH_ULPS, .retyping = WH_TYPES_ANY, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"torch.aten.tan", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_tan,
     .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"onnx.Tan", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_tan, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.tan", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_tan, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_unary_arguments},
    {"math.tan", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_tan, .error_model = WH_ULPS,
     .retyping = WH_TYPES_ANY, .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"stablehlo.tan", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_tan,
     .error_model = WH_ULPS, .retyping = WH_TYPES_ANY, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_accurate_unary_arguments},
    {"complex.tan", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_tan,
     .error_model = WH_ULPS, .elements = WH_OF_COMPLEX, .arguments = wh_fastmath_unary_arguments},
    {"math.sincos", WH_EACH(sine_and_cosine), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},

    {"torch.aten.atan2", WH_BINARY(fn_atan2), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = wh_binary_arguments},
    {"stablehlo.atan2", WH_BINARY(fn_atan2), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_binary_arguments},
    {"chlo.broadcast_atan2", .kernel = wh_kernel_binary, .function = &fn_atan2,
     .error_model = WH_ULPS, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_chlo_binary_arguments},
    {"math.atan2", WH_BINARY(fn_atan2), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_binary_arguments},
    {"complex.atan2", WH_BINARY(fn_atan2), .error_model = WH_ULPS, .elements = WH_OF_COMPLEX,
     .arguments = wh_fastmath_binary_arguments},

    {"torch.aten.logaddexp", WH_BINARY(logaddexp), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = wh_binary_arguments},
    {"torch.aten.logaddexp2", WH_BINARY(logaddexp2), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = wh_binary_arguments},
    {"torch.aten.xlogy.Tensor", WH_BINARY(xlogy), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = wh_binary_arguments},
    {"torch.aten.logit", WH_EACH(logit), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = aten_logit_arguments},
    {0},
};
// clang-format on
