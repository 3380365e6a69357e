// oracle/ops/elementwise/special.c: the error, gamma, zeta and Bessel functions.
//
// Compilers use fitted polynomials and reflection formulas for these, so the allowances are wide.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/elementwise/family.h"

// The Bernoulli numbers B2, B4, and so on.
static const double bernoulli[] = {1.0 / 6,  -1.0 / 30,     1.0 / 42, -1.0 / 30,
                                   5.0 / 66, -691.0 / 2730, 7.0 / 6,  -3617.0 / 510};

// From here on, the asymptotic series are as accurate as float64.
enum { ASYMPTOTIC = 20 };

// Newton's method, from a closed form that is good to three digits.
static double inverse_erf(double y) {
  double size = fabs(y);
  if (!(size < 1)) return size == 1 ? y * INFINITY : NAN;
  double log_rest = log1p(-size) + log1p(size), middle = 2 / (M_PI * 0.147) + log_rest / 2;
  double x =
      size < 0.01 ? size / M_2_SQRTPI : sqrt(sqrt(middle * middle - log_rest / 0.147) - middle);
  for (int i = 0; i < 6; i++) {
    double excess = size < 0.5 ? erf(x) - size : (1 - size) - erfc(x);
    x -= excess / (M_2_SQRTPI * exp(-x * x));
  }
  return copysign(x, y);
}

static double digamma(double x) {
  if (x <= 0 && x == floor(x)) return NAN;
  if (x < 0) return digamma(1 - x) - M_PI / tan(M_PI * (x - round(x)));
  double sum = 0;
  while (x < ASYMPTOTIC) sum -= 1 / x++;
  for (size_t k = 1; k <= WH_COUNT_OF(bernoulli); k++)
    sum -= bernoulli[k - 1] / (2 * (double)k * pow(x, 2 * (double)k));
  return sum + log(x) - 0.5 / x;
}

// PyTorch takes the limit at a signed zero.
static double digamma_with_limit(double x) {
  return x == 0 ? -1 / x : digamma(x);
}

// The reflection rounds 1 - x, and this is the slope of its cotangent.
static double digamma_sensitivity(double x) {
  return x < 0.5 ? (1 + fabs(x)) * pow(M_PI / sin(M_PI * x), 2) : 0;
}

// The sum of (q + k)^-s over all k from zero, by the Euler-Maclaurin formula.
static double hurwitz_zeta(double s, double q) {
  if (s == 1) return INFINITY;
  if (!(s > 1) || isnan(q) || (q <= 0 && s != floor(s))) return NAN;
  if (q <= 0 && q == floor(q)) return fmod(s, 2) == 0 ? INFINITY : NAN;
  // The terms below zero mirror those above it.
  if (q < 0) {
    double part = q - floor(q);
    return hurwitz_zeta(s, part) +
           pow(-1, s) * (hurwitz_zeta(s, 1 - part) - hurwitz_zeta(s, 1 - q));
  }
  double sum = 0;
  for (int k = 0; k < ASYMPTOTIC; k++) sum += pow(q + k, -s);
  q += ASYMPTOTIC;
  sum += pow(q, 1 - s) / (s - 1) + pow(q, -s) / 2;
  double term = s * pow(q, -s - 1) / 2;
  for (size_t k = 1; k <= WH_COUNT_OF(bernoulli) && term > 0; k++) {
    sum += bernoulli[k - 1] * term;
    double n = 2 * (double)k;
    term *= (s + n - 1) * (s + n) / ((n + 1) * (n + 2) * q * q);
  }
  return sum;
}

static double polygamma(double n, double x) {
  if (n < 0 || n != floor(n)) return NAN;
  return n == 0 ? digamma(x) : -pow(-1, n) * tgamma(n + 1) * hurwitz_zeta(n + 1, x);
}

// The modified Bessel function of the first kind and of order one, times exp(-|x|).
static double scaled_bessel_i1(double x) {
  double size = fabs(x), sum = 0;
  if (size < ASYMPTOTIC) {
    double term = size / 2 * exp(-size);
    for (int k = 1; k <= 3 * ASYMPTOTIC; k++) {
      sum += term;
      term *= size * size / (4.0 * k * (k + 1));
    }
  } else {
    double term = 1 / sqrt(2 * M_PI * size);
    for (int k = 1; k <= 2 * ASYMPTOTIC; k++) {
      sum += term;
      term *= ((2.0 * k - 1) * (2.0 * k - 1) - 4) / (8 * k * size);
    }
  }
  return copysign(sum, x);
}

const wh_function_t wh_fn_erf = {{.ulps = 10}, erf};
static const wh_function_t fn_erfc = {{.ulps = 128, .absolute = 8}, erfc};
static const wh_function_t fn_erfinv = {{.ulps = 128}, inverse_erf};
static const wh_function_t fn_lgamma = {{.ulps = 64, .absolute = 256}, lgamma};
static const wh_expanded_t fn_digamma = {{{.ulps = 64, .absolute = 256}, digamma},
                                         digamma_sensitivity};
static const wh_expanded_t torch_digamma = {{{.ulps = 64, .absolute = 256}, digamma_with_limit},
                                            digamma_sensitivity};
static const wh_function_t fn_zeta = {{.ulps = 512}, .reals = hurwitz_zeta};
static const wh_function_t fn_polygamma = {{.ulps = 512, .absolute = 256}, .reals = polygamma};
static const wh_function_t fn_bessel_i1e = {{.ulps = 32}, scaled_bessel_i1};

// clang-format off
const wh_op_row_t wh_special_ops[] = {
    {"torch.aten.erfc", WH_UNARY(fn_erfc), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.erfinv", WH_UNARY(fn_erfinv), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.lgamma", WH_UNARY(fn_lgamma), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.digamma", WH_EACH(wh_kernel_expanded), .variant.expanded = &torch_digamma,
     .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = wh_unary_arguments},
    {"math.erfc", WH_UNARY(fn_erfc), .error_model = WH_ULPS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"chlo.erfc", WH_UNARY(fn_erfc), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.erf_inv", WH_UNARY(fn_erfinv), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.lgamma", WH_UNARY(fn_lgamma), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.digamma", WH_EACH(wh_kernel_expanded), .variant.expanded = &fn_digamma,
     .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"chlo.bessel_i1e", WH_UNARY(fn_bessel_i1e), .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"chlo.zeta", WH_BINARY(fn_zeta), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_binary_arguments},
    {"chlo.broadcast_zeta", .kernel = wh_kernel_binary, .function = &fn_zeta,
     .error_model = WH_ULPS, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_chlo_binary_arguments},
    {"chlo.polygamma", WH_BINARY(fn_polygamma), .error_model = WH_ULPS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_binary_arguments},
    {"chlo.broadcast_polygamma", .kernel = wh_kernel_binary, .function = &fn_polygamma,
     .error_model = WH_ULPS, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_chlo_binary_arguments},
    {0},
};
// clang-format on
