// oracle/ops/elementwise/family.h: the kernels and operand readers that elementwise ops share.
#ifndef WH_ORACLE_OPS_ELEMENTWISE_FAMILY_H
#define WH_ORACLE_OPS_ELEMENTWISE_FAMILY_H

#include "oracle/eval/kernel.h"
#include "oracle/shapes/site.h"

// The accuracy of an exponential, with room for the steps of a formula that is built on one.
#define WH_LIKE_EXP .ulps = 12, .relative_per_argument = 2

// `x` as an argument of arithmetic in `element`. A float that has to narrow is rounded.
wh_tensor_t *wh_argument_as(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element);
// An operand, which a torch op promotes to its result's type.
wh_tensor_t *wh_argument(wh_call_t *call, size_t position);
// A place, in the type of `like`. NULL if it is not there.
wh_tensor_t *wh_argument_from(wh_call_t *call, const char *place, const wh_tensor_t *like);
// Likewise, with a default.
wh_tensor_t *wh_coefficient(wh_call_t *call, const char *place, const wh_tensor_t *like,
                            double absent);

typedef struct {
  wh_tensor_t *a;
  wh_tensor_t *b;
} wh_pair_t;

// The first two operands, laid along the axes that the op's attributes say.
wh_pair_t wh_pair_aligned(wh_call_t *call);
// Also promoted, as by wh_argument.
wh_pair_t wh_pair_promoted(wh_call_t *call);
// Or else in the type that PyTorch compares them in.
wh_pair_t wh_pair_comparable(wh_call_t *call);

// The result's element type, which must be an integer.
const wh_element_t *wh_result_integer(wh_call_t *call);
// Gives `result`, undefined wherever it or an operand breaks a promise of the op's `fastmath`.
void wh_give_checked(wh_call_t *call, wh_tensor_t *result);
// For a formula whose constants compilers write with six digits, as in 3.14159.
wh_tensor_t *wh_allow_short_constants(wh_call_t *call, wh_tensor_t *x);
// Gives the low bits of an integer, even for i1.
void wh_give_wrapped(wh_call_t *call, wh_tensor_t *result);
// Whether an attribute such as `#arith.overflow<nsw, nuw>` has `flag`.
bool wh_has_flag(wh_call_t *call, const char *place, const char *flag);

// Applies it to the first two operands, promoted.
void wh_give_binary(wh_call_t *call, const wh_function_t *function);
// These read signless integers as having a sign, or none.
void wh_give_signed(wh_call_t *call, const wh_function_t *function);
void wh_give_unsigned(wh_call_t *call, const wh_function_t *function);

// Kernels that apply the row's function.
void wh_kernel_unary(wh_call_t *call);
void wh_kernel_binary(wh_call_t *call);
void wh_kernel_signed(wh_call_t *call);
void wh_kernel_unsigned(wh_call_t *call);

// A function that compilers expand into a formula whose steps magnify each other's errors.
typedef struct wh_expanded {
  wh_function_t function;
  double (*sensitivity)(double x);  // The result may be off by a few ulps of this, too.
  // The formula is to blame, and not the function. So it may lose only a third of the digits.
  bool is_avoidable;
} wh_expanded_t;

// Applies the one in the row's variant.
void wh_kernel_expanded(wh_call_t *call);

// Functions that several files here use.
extern const wh_function_t wh_fn_not, wh_fn_is_inf, wh_fn_trunc, wh_fn_expm1, wh_fn_sin, wh_fn_cos,
    wh_fn_shift_left, wh_fn_shift_rounding, wh_fn_floor_div, wh_fn_floor_mod, wh_fn_erf;

// min(max(x, least), greatest). Either bound may be NULL.
wh_tensor_t *wh_clamp(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *least, wh_tensor_t *greatest);
// Rounds a float that arithmetic left unrounded, for a step that can tell the difference.
wh_tensor_t *wh_round_to_type(wh_call_t *call, wh_tensor_t *x);
// Rounds to a float type. What is too large becomes its largest number.
wh_tensor_t *wh_cast_saturating(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element);

// A shape rule, like wh_rule_like_first, but each vector lies along the op's axis, or else the
// second.
void wh_rule_per_channel(wh_site_t *site);
// wh_rule_broadcast, unless the op has `broadcast_dimensions`.
void wh_rule_chlo(wh_site_t *site);

// The columns of an op that is one function of one element, or of two.
#define WH_UNARY(its_function) WH_EACH(wh_kernel_unary), .function = &(its_function)
#define WH_BINARY(its_function) WH_EACH(wh_kernel_binary), .function = &(its_function)

#endif
