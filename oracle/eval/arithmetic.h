// oracle/eval/arithmetic.h: functions of each element, casts, sums and products of tensors.
//
// These routines broadcast as NumPy does, and keep track of undefined elements and of rounding
// errors. A kernel that is built from them gets all that for nothing.
#ifndef WH_ORACLE_EVAL_ARITHMETIC_H
#define WH_ORACLE_EVAL_ARITHMETIC_H

#include "oracle/eval/call.h"

// The error of a correct implementation, in the type of its result. All zeros is exact.
typedef struct {
  double ulps;
  double absolute;               // In ulps of one.
  double per_argument;           // In ulps of the first argument, as for a sine.
  bool is_exact_if_it_can;       // It makes no error when the type holds the true result.
  double relative_per_argument;  // More ulps for each unit of the first argument, as for `exp`.
  double relative_per_exponent;  // Likewise, for each power of two in the result, as for `pow`.
} wh_accuracy_t;

typedef struct {
  int64_t a;
  int64_t b;
  const wh_element_t *element;
  const char *undefined;  // If there is no result, set it to why, as in "divides by zero".
  wh_reason_t reason;
} wh_int_args_t;

// What a function of integers returns when a zero leaves it no result.
static inline int64_t wh_undefined_at_zero(wh_int_args_t *args, const char *why) {
  args->undefined = why;
  args->reason = WH_REASON_ZERO;
  return 0;
}

typedef enum { WH_GIVES_SAME, WH_GIVES_BOOL, WH_GIVES_PART } wh_gives_t;

// A function of one or two numbers. A kind that it has no code for is unsupported.
typedef struct wh_function {
  wh_accuracy_t accuracy;
  double (*real)(double a);
  double (*reals)(double a, double b);
  int64_t (*ints)(wh_int_args_t *args);  // The result wraps. For i1, all but zero is true.
  double complex (*complexes)(double complex a, double complex b);
  wh_gives_t gives;  // A predicate gives 0 or 1. A part is real, even of a complex number.
  // It jumps back and forth, as a remainder does, so the ends of an interval do not bound it.
  bool is_periodic;
} wh_function_t;

// `b` is NULL for a function of one number. Both must be of one kind, and the result has the wider
// of their types.
wh_tensor_t *wh_apply(wh_call_t *call, const wh_function_t *function, wh_tensor_t *a,
                      wh_tensor_t *b);
// Only the element that is chosen passes its doubt on.
wh_tensor_t *wh_select(wh_call_t *call, wh_tensor_t *condition, wh_tensor_t *if_true,
                       wh_tensor_t *if_false);
wh_shape_t wh_broadcast_shapes(wh_call_t *call, wh_shape_t a, wh_shape_t b);

// The functions that many families need. Integer division rounds toward zero, and `max` and `min`
// pass NaN on. Complex numbers are ordered by their real parts, then their imaginary ones.
extern const wh_function_t wh_fn_add, wh_fn_sub, wh_fn_mul, wh_fn_div, wh_fn_max, wh_fn_min,
    wh_fn_pow, wh_fn_and, wh_fn_or, wh_fn_xor, wh_fn_equal, wh_fn_unequal, wh_fn_less,
    wh_fn_at_most, wh_fn_neg, wh_fn_abs, wh_fn_sqrt, wh_fn_exp, wh_fn_log, wh_fn_tanh,
    wh_fn_sigmoid, wh_fn_floor, wh_fn_ceil, wh_fn_round_even, wh_fn_is_nan;

#define wh_add(call, a, b) wh_apply(call, &wh_fn_add, a, b)
#define wh_sub(call, a, b) wh_apply(call, &wh_fn_sub, a, b)
#define wh_mul(call, a, b) wh_apply(call, &wh_fn_mul, a, b)
#define wh_div(call, a, b) wh_apply(call, &wh_fn_div, a, b)
#define wh_max(call, a, b) wh_apply(call, &wh_fn_max, a, b)
#define wh_min(call, a, b) wh_apply(call, &wh_fn_min, a, b)
#define wh_and(call, a, b) wh_apply(call, &wh_fn_and, a, b)
#define wh_or(call, a, b) wh_apply(call, &wh_fn_or, a, b)
#define wh_equal(call, a, b) wh_apply(call, &wh_fn_equal, a, b)
#define wh_less(call, a, b) wh_apply(call, &wh_fn_less, a, b)
#define wh_at_most(call, a, b) wh_apply(call, &wh_fn_at_most, a, b)
#define wh_unary(call, function, a) wh_apply(call, &wh_fn_##function, a, NULL)

// An explicit cast. A float rounds to nearest, and becomes an integer by truncation, which is
// undefined out of range. An integer wraps. All but zero is true. A real takes the real part.
wh_tensor_t *wh_cast(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element);
// A change of the type that arithmetic is done in: like wh_cast, but a float is not rounded.
wh_tensor_t *wh_promote(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element);
// Promotes a float of fewer than 32 bits to f32, as aten and ONNX ops do before they accumulate.
wh_tensor_t *wh_widen(wh_call_t *call, wh_tensor_t *x);
// The same bits as another integer type of that width. A signed i1 is 0 or -1, in i64.
wh_tensor_t *wh_as_unsigned(wh_call_t *call, wh_tensor_t *x);
wh_tensor_t *wh_as_signed(wh_call_t *call, wh_tensor_t *x);
// Makes `x` undefined wherever `condition` holds. `why` is as for wh_undefined.
wh_tensor_t *wh_undefined_where(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *condition,
                                const char *why);
// Allows `amount` more error, in ulps of each element of `scale`, which broadcasts to `x`. For an
// op that implementations compute in other ways than its kernel does.
wh_tensor_t *wh_allow(wh_call_t *call, wh_tensor_t *x, double amount, wh_tensor_t *scale);

// Combines the elements along `axes`, which stay with size one, in any order. `first` broadcasts to
// the result, and may be NULL for a sum, or if no axis is empty. Torch ops widen what they sum.
wh_tensor_t *wh_fold(wh_call_t *call, const wh_function_t *function, wh_tensor_t *x, wh_axes_t axes,
                     wh_tensor_t *first);
#define wh_sum(call, x, axes) wh_fold(call, &wh_fn_add, x, axes, NULL)

// [..., m, k] times [..., k, n], where the leading axes broadcast. Torch ops widen.
wh_tensor_t *wh_matmul(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b);
// A sum of products, with a letter for each axis, as in "bik", "bjk", "bij". No letter may repeat
// within one of the three. An axis of size one broadcasts. It runs as one wh_matmul.
wh_tensor_t *wh_contract(wh_call_t *call, wh_tensor_t *a, const char *a_letters, wh_tensor_t *b,
                         const char *b_letters, const char *result_letters);

#endif
