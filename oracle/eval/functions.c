// oracle/eval/functions.c: the functions of numbers that many op families need.
//
// The bounds of transcendentals are about twice the worst error measured on IREE's back ends.
#include <math.h>

#include "oracle/eval/arithmetic.h"

#define NEAREST \
  { 0.5, .is_exact_if_it_can = true }

// Unsigned arithmetic wraps, where signed would be undefined in C.
#define ARITHMETIC(name, operator)                                             \
  static double name##_reals(double a, double b) {                             \
    return a operator b;                                                       \
  }                                                                            \
  static int64_t name##_ints(wh_int_args_t *x) {                               \
    return (int64_t)((uint64_t)x->a operator(uint64_t) x->b);                  \
  }                                                                            \
  static double complex name##_complexes(double complex a, double complex b) { \
    return a operator b;                                                       \
  }                                                                            \
  const wh_function_t wh_fn_##name = {NEAREST, .reals = name##_reals, name##_ints, name##_complexes}

ARITHMETIC(add, +);
ARITHMETIC(sub, -);
ARITHMETIC(mul, *);

#define BITWISE(name, operator)                  \
  static int64_t name##_ints(wh_int_args_t *x) { \
    return x->a operator x->b;                   \
  }                                              \
  const wh_function_t wh_fn_##name = {.ints = name##_ints, .is_periodic = true}

BITWISE(and, &);
BITWISE(or, |);
BITWISE(xor, ^);

static double div_reals(double a, double b) {
  return a / b;
}
static double complex div_complexes(double complex a, double complex b) {
  return a / b;
}

static int64_t div_ints(wh_int_args_t *x) {
  if (x->b == 0) return wh_undefined_at_zero(x, "divides by zero");
  if (!x->element->is_unsigned && x->b == -1 && x->a == wh_int_least(x->element))
    x->undefined = "has a quotient that overflows";
  if (x->undefined) return 0;
  return x->element->is_unsigned ? (int64_t)((uint64_t)x->a / (uint64_t)x->b) : x->a / x->b;
}

const wh_function_t wh_fn_div = {
    {2.5, .is_exact_if_it_can = true}, .reals = div_reals, div_ints, div_complexes};

static double less_reals(double a, double b) {
  return a < b;
}
static int64_t less_ints(wh_int_args_t *x) {
  return x->element->is_unsigned ? (uint64_t)x->a < (uint64_t)x->b : x->a < x->b;
}
static double complex less_complexes(double complex a, double complex b) {
  return creal(a) < creal(b) || (creal(a) == creal(b) && cimag(a) < cimag(b));
}
static double at_most_reals(double a, double b) {
  return a <= b;
}
static int64_t at_most_ints(wh_int_args_t *x) {
  return x->a == x->b || less_ints(x);
}
static double complex at_most_complexes(double complex a, double complex b) {
  return a == b || less_complexes(a, b) != 0;
}
static double equal_reals(double a, double b) {
  return a == b;
}
static int64_t equal_ints(wh_int_args_t *x) {
  return x->a == x->b;
}
static double complex equal_complexes(double complex a, double complex b) {
  return a == b;
}
static double unequal_reals(double a, double b) {
  return a != b;
}
static int64_t unequal_ints(wh_int_args_t *x) {
  return x->a != x->b;
}
static double complex unequal_complexes(double complex a, double complex b) {
  return a != b;
}

#define PREDICATE(name)                \
  const wh_function_t wh_fn_##name = { \
      .reals = name##_reals, name##_ints, name##_complexes, WH_GIVES_BOOL}

PREDICATE(less);
PREDICATE(at_most);
PREDICATE(equal);
PREDICATE(unequal);

// IEEE's maximum and minimum: NaN wins, and -0 is less than 0.
static double max_reals(double a, double b) {
  return a > b || isnan(a) || (a == b && !signbit(a)) ? a : b;
}
static double min_reals(double a, double b) {
  return a < b || isnan(a) || (a == b && signbit(a)) ? a : b;
}
static int64_t max_ints(wh_int_args_t *x) {
  return less_ints(x) ? x->b : x->a;
}
static int64_t min_ints(wh_int_args_t *x) {
  return less_ints(x) ? x->a : x->b;
}
static double complex max_complexes(double complex a, double complex b) {
  return less_complexes(b, a) != 0 ? a : b;
}
static double complex min_complexes(double complex a, double complex b) {
  return less_complexes(a, b) != 0 ? a : b;
}

const wh_function_t wh_fn_max = {.reals = max_reals, max_ints, max_complexes};
const wh_function_t wh_fn_min = {.reals = min_reals, min_ints, min_complexes};

// A negative power is the truncated reciprocal.
static int64_t pow_ints(wh_int_args_t *x) {
  if (!x->element->is_unsigned && x->b < 0) {
    if (x->a == 0) return wh_undefined_at_zero(x, "raises zero to a negative power");
    return x->a == 1 || x->a == -1 ? (x->b % 2 ? x->a : 1) : 0;
  }
  uint64_t power = 1;
  for (uint64_t base = (uint64_t)x->a, exponent = (uint64_t)x->b; exponent;
       exponent /= 2, base *= base) {
    if (exponent % 2) power *= base;
  }
  return (int64_t)power;
}

static double complex pow_complexes(double complex a, double complex b) {
  return b == 0 ? 1 : cpow(a, b);
}
// Models square and cube whole tensors, and libm's pow is slow.
static double pow_reals(double a, double b) {
  return b == 2 ? a * a : b == 3 ? a * a * a : pow(a, b);
}

// IREE takes it as exp(b log a), in the type itself.
const wh_function_t wh_fn_pow = {
    {160, .relative_per_exponent = 1.5}, .reals = pow_reals, pow_ints, pow_complexes};

// Defines `name` as a function of the first of two complex numbers.
#define OF_FIRST(name, expression)                                      \
  static double complex name(double complex a, double complex unused) { \
    (void)unused;                                                       \
    return expression;                                                  \
  }

OF_FIRST(neg_complexes, -a)
OF_FIRST(abs_complexes, cabs(a))
OF_FIRST(sqrt_complexes, csqrt(a))
OF_FIRST(exp_complexes, cexp(a))
OF_FIRST(log_complexes, clog(a))
OF_FIRST(tanh_complexes, ctanh(a))
OF_FIRST(sigmoid_complexes, 1 / (1 + cexp(-a)))
OF_FIRST(is_nan_complexes, isnan(creal(a)) || isnan(cimag(a)))

static double neg_real(double a) {
  return -a;
}
static int64_t neg_ints(wh_int_args_t *x) {
  return (int64_t)(0 - (uint64_t)x->a);
}
static int64_t abs_ints(wh_int_args_t *x) {
  return x->a < 0 && !x->element->is_unsigned ? neg_ints(x) : x->a;
}
static double sigmoid_real(double a) {
  return 1 / (1 + exp(-a));
}
static int64_t same_ints(wh_int_args_t *x) {
  return x->a;
}
static double is_nan_real(double a) {
  return isnan(a);
}
static int64_t is_nan_ints(wh_int_args_t *x) {
  return x->a != x->b;
}

const wh_function_t wh_fn_neg = {.real = neg_real, .ints = neg_ints, neg_complexes};
const wh_function_t wh_fn_abs = {NEAREST, fabs, .ints = abs_ints, abs_complexes, WH_GIVES_PART};
const wh_function_t wh_fn_sqrt = {
    {2, .is_exact_if_it_can = true}, sqrt, .complexes = sqrt_complexes};
// Mesa reduces the argument in f32, so its error grows with it.
const wh_function_t wh_fn_exp = {{4, .relative_per_argument = 2}, exp, .complexes = exp_complexes};
const wh_function_t wh_fn_log = {{4, .absolute = 2}, log, .complexes = log_complexes};
const wh_function_t wh_fn_tanh = {{12}, tanh, .complexes = tanh_complexes};
// In f16, exp(-x) overflows while the result is still a subnormal, which so becomes zero.
const wh_function_t wh_fn_sigmoid = {{8, .absolute = 0.04, .relative_per_argument = 2},
                                     sigmoid_real,
                                     .complexes = sigmoid_complexes};
const wh_function_t wh_fn_floor = {.real = floor, .ints = same_ints};
const wh_function_t wh_fn_ceil = {.real = ceil, .ints = same_ints};
const wh_function_t wh_fn_round_even = {.real = nearbyint, .ints = same_ints};
const wh_function_t wh_fn_is_nan = {
    .real = is_nan_real, .ints = is_nan_ints, is_nan_complexes, WH_GIVES_BOOL};
