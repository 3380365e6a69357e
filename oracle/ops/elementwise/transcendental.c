// oracle/ops/elementwise/transcendental.c: exponentials, logarithms, and circular and hyperbolic
// functions.
//
// An absolute allowance is for compilers that expand the function into a formula that cancels, such
// as exp(x) - 1 or log(x + sqrt(x * x + 1)).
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
  wh_give(call, call->with == &fn_cosh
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
#define ATEN(name, function) WH_UNARY("torch.aten." name, FLOATS, ULPS, function)
#define MATH(name, function) WH_UNARY("math." name, ANY, ULPS, function)
#define COMMON(name, in_onnx, function) \
  ATEN(name, function), MATH(name, function), WH_UNARY("onnx." in_onnx, FLOATS, ULPS, function)
// StableHLO, TOSA and `complex` have the basic functions, and CHLO has the others.
#define BASIC(name, in_onnx, in_stablehlo, function) \
  COMMON(name, in_onnx, function), WH_UNARY("stablehlo." in_stablehlo, ANY, ULPS, function), \
  WH_UNARY("tosa." name, FLOATS, ULPS, function), WH_UNARY("complex." name, FIXED, ULPS, function)
#define DERIVED(name, in_onnx, function) \
  COMMON(name, in_onnx, function), WH_UNARY("chlo." name, FLOATS, ULPS, function)
#define EXPANDED(name, in_onnx, function) \
  WH_EACH("torch.aten." name, FLOATS, wh_kernel_expanded, ULPS, &(function)), \
  WH_EACH("onnx." in_onnx, FLOATS, wh_kernel_expanded, ULPS, &(function)), \
  WH_EACH("chlo." name, FLOATS, wh_kernel_expanded, ULPS, &(function)), \
  WH_EACH("math." name, ANY, wh_kernel_expanded, ULPS, &(function))

const wh_op_row_t wh_transcendental_ops[] = {
    BASIC("exp", "Exp", "exponential", wh_fn_exp),
    BASIC("log", "Log", "log", wh_fn_log),
    BASIC("sin", "Sin", "sine", wh_fn_sin),
    BASIC("cos", "Cos", "cosine", wh_fn_cos),
    BASIC("tanh", "Tanh", "tanh", wh_fn_tanh),
    DERIVED("asin", "Asin", fn_asin),
    DERIVED("acos", "Acos", fn_acos),
    DERIVED("atan", "Atan", fn_atan),
    COMMON("sinh", "Sinh", fn_sinh), WH_EACH("chlo.sinh", FLOATS, hyperbolic, ULPS, &fn_sinh),
    COMMON("cosh", "Cosh", fn_cosh), WH_EACH("chlo.cosh", FLOATS, hyperbolic, ULPS, &fn_cosh),
    DERIVED("acosh", "Acosh", fn_acosh),
    DERIVED("atanh", "Atanh", fn_atanh),
    DERIVED("erf", "Erf", wh_fn_erf),
    WH_UNARY("tosa.erf", FLOATS, ULPS, wh_fn_erf),

    ATEN("exp2", fn_exp2), MATH("exp2", fn_exp2),
    ATEN("log2", fn_log2), MATH("log2", fn_log2),
    ATEN("log10", fn_log10), MATH("log10", fn_log10),
    ATEN("expm1", wh_fn_expm1), ATEN("special_expm1", wh_fn_expm1), MATH("expm1", wh_fn_expm1),
    WH_UNARY("stablehlo.exponential_minus_one", ANY, ULPS, wh_fn_expm1),
    WH_UNARY("complex.expm1", FIXED, ULPS, wh_fn_expm1),
    WH_UNARY("onnx.Expm1", FLOATS, ULPS, wh_fn_expm1),
    ATEN("log1p", fn_log1p), MATH("log1p", fn_log1p),
    WH_UNARY("stablehlo.log_plus_one", ANY, ULPS, fn_log1p),
    WH_UNARY("complex.log1p", FIXED, ULPS, fn_log1p),
    WH_UNARY("onnx.Log1p", FLOATS, ULPS, fn_log1p),

    EXPANDED("asinh", "Asinh", fn_asinh),
    EXPANDED("tan", "Tan", fn_tan),
    WH_EACH("stablehlo.tan", ANY, wh_kernel_expanded, ULPS, &fn_tan),
    WH_EACH("complex.tan", FIXED, wh_kernel_expanded, ULPS, &fn_tan),
    WH_EACH("math.sincos", ANY, sine_and_cosine, ULPS, NULL),

    WH_BINARY("torch.aten.atan2", FLOATS, ULPS, fn_atan2),
    WH_HLO("atan2", wh_kernel_binary, ULPS, &fn_atan2),
    WH_BINARY("math.atan2", ANY, ULPS, fn_atan2),
    WH_BINARY("complex.atan2", FIXED, ULPS, fn_atan2),

    WH_BINARY("torch.aten.logaddexp", FLOATS, ULPS, logaddexp),
    WH_BINARY("torch.aten.logaddexp2", FLOATS, ULPS, logaddexp2),
    WH_BINARY("torch.aten.xlogy.Tensor", FLOATS, ULPS, xlogy),
    WH_EACH("torch.aten.logit", FLOATS, logit, COMPOSITE, NULL),
    {0},
};
// clang-format on
