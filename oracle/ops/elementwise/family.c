// oracle/ops/elementwise/family.c: reads the operands of elementwise ops, and applies a function.
#include "oracle/ops/elementwise/family.h"

#include <string.h>

#include "oracle/eval/rounding.h"

static int64_t invert(wh_int_args_t *args) {
  return wh_int_wrap(args->element, ~args->a);
}
const wh_function_t wh_fn_not = {.ints = invert};

static double is_infinite(double x) {
  return isinf(x) != 0;
}
static double complex has_infinite_part(double complex z, double complex b) {
  (void)b;
  return isinf(creal(z)) || isinf(cimag(z));
}

const wh_function_t wh_fn_is_inf = {
    .real = is_infinite, .complexes = has_infinite_part, .gives = WH_GIVES_BOOL};

wh_tensor_t *wh_clamp(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *least, wh_tensor_t *greatest) {
  if (least) x = wh_max(call, x, least);
  return greatest ? wh_min(call, x, greatest) : x;
}

wh_tensor_t *wh_round_to_type(wh_call_t *call, wh_tensor_t *x) {
  return x->element->kind == WH_REAL ? wh_cast(call, wh_cast(call, x, &wh_f64), x->element) : x;
}

wh_tensor_t *wh_argument_as(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element) {
  if (x->element == element || element->kind != WH_REAL) return wh_cast(call, x, element);
  // Beside halves, PyTorch mostly keeps a scalar in f32, and compilers round it to the half.
  wh_tensor_t *kept = wh_cast(call, x, element->bits < 32 ? &wh_f32 : element);
  kept = wh_promote(call, kept, element);
  // When IREE demotes an f64 constant, it rounds toward zero.
  bool is_inexact = x->element == &wh_f64 && x->count == 1 && !x->packed &&
                    wh_real_round(element, x->reals[0]) != x->reals[0];
  return is_inexact ? wh_allow(call, kept, 1, kept) : kept;
}

wh_tensor_t *wh_argument(wh_call_t *call, size_t position) {
  wh_tensor_t *x = wh_operand(call, position);
  return call->is_torch ? wh_argument_as(call, x, wh_result_element(call, 0)) : x;
}

wh_tensor_t *wh_argument_from(wh_call_t *call, const char *place, const wh_tensor_t *like) {
  wh_tensor_t *x = wh_tensor_from(call, place);
  return x ? wh_argument_as(call, x, like->element) : NULL;
}

wh_tensor_t *wh_coefficient(wh_call_t *call, const char *place, const wh_tensor_t *like,
                            double absent) {
  wh_tensor_t *x = wh_argument_from(call, place, like);
  return x ? x : wh_number(call, like, absent);
}

// Puts each axis of `x` at its place among `rank` axes.
static wh_tensor_t *spread(wh_call_t *call, wh_tensor_t *x, wh_ints_t places, size_t rank) {
  WH_REQUIRE(call, places.count == x->shape.rank, "has %zu broadcast dimensions for rank %zu",
             places.count, x->shape.rank);
  wh_axes_t added = WH_AXES(0, rank);
  for (size_t i = 0; i < places.count; i++) {
    if (i && places.items[i] <= places.items[i - 1])
      wh_unsupported(call, "broadcast dimensions out of order");
    added &= ~WH_AXIS(wh_axis_of(call, places.items[i], rank));
  }
  return wh_unsqueeze(call, x, added);
}

wh_pair_t wh_pair_aligned(wh_call_t *call) {
  wh_pair_t pair = {wh_operand(call, 0), wh_operand(call, 1)};
  size_t rank = WH_MAX(pair.a->shape.rank, pair.b->shape.rank);
  wh_tensor_t **narrow = pair.a->shape.rank < rank ? &pair.a : &pair.b;
  wh_ints_t places = wh_ints_from(call, "broadcast_dimensions");
  // Before opset 7, ONNX says where the second operand's axes start.
  if (call->is_torch && wh_int_from(call, "broadcast", 0) && wh_has(call, "axis")) {
    size_t first = wh_axis_from(call, "axis", rank, 0);
    for (size_t i = 0; i < (*narrow)->shape.rank; i++)
      WH_PUSH(call->arena, places, (int64_t)(first + i));
  }
  if (places.count && (*narrow)->shape.rank < rank) *narrow = spread(call, *narrow, places, rank);
  return pair;
}

wh_pair_t wh_pair_promoted(wh_call_t *call) {
  wh_pair_t pair = wh_pair_aligned(call);
  if (!call->is_torch) return pair;
  const wh_element_t *element = wh_result_element(call, 0);
  return (wh_pair_t){wh_argument_as(call, pair.a, element), wh_argument_as(call, pair.b, element)};
}

// Booleans, integers, floats and complex numbers, in that order.
static int category_of(const wh_element_t *element) {
  return element == WH_BOOL ? -1 : (int)element->kind;
}

// A tensor with axes outranks one without, which outranks a Python scalar.
static int priority_of(wh_call_t *call, size_t position, const wh_tensor_t *x) {
  if (x->shape.rank) return 2;
  return strstr(call->op->operands.items[position]->type, "tensor") != NULL;
}

// The narrowest type of their one category that holds both.
static const wh_element_t *join(const wh_element_t *a, const wh_element_t *b) {
  if (a->bits != b->bits || a == b) return a->bits > b->bits ? a : b;
  return a->kind == WH_INTEGER ? wh_element_of_integer(WH_MIN(2 * a->bits, 64), false) : &wh_f32;
}

// PyTorch's `result_type`.
static const wh_element_t *common_element(wh_call_t *call, wh_pair_t pair) {
  const wh_element_t *a = pair.a->element, *b = pair.b->element;
  int a_priority = priority_of(call, 0, pair.a), b_priority = priority_of(call, 1, pair.b);
  if (category_of(a) == category_of(b))
    return a_priority == b_priority ? join(a, b) : a_priority > b_priority ? a : b;
  bool is_first = category_of(a) > category_of(b);
  const wh_element_t *higher = is_first ? a : b;
  bool is_lone_scalar = (is_first ? a_priority : b_priority) == 0 && a_priority != b_priority;
  return is_lone_scalar && higher->kind == WH_REAL ? &wh_f32 : higher;
}

wh_pair_t wh_pair_comparable(wh_call_t *call) {
  wh_pair_t pair = wh_pair_aligned(call);
  if (!call->is_torch) return pair;
  const wh_element_t *element = common_element(call, pair);
  return (wh_pair_t){wh_cast(call, pair.a, element), wh_cast(call, pair.b, element)};
}

const wh_element_t *wh_result_integer(wh_call_t *call) {
  const wh_element_t *element = wh_result_element(call, 0);
  WH_REQUIRE(call, element->kind == WH_INTEGER, "gives integers, not %s", element->name);
  return element;
}

bool wh_has_flag(wh_call_t *call, const char *place, const char *flag) {
  const char *text = wh_attr_text(call, place);
  const char *flags = text ? strchr(text, '<') : NULL;
  return flags && strstr(flags, flag);
}

static wh_tensor_t *forbid(wh_call_t *call, wh_tensor_t *result, const wh_function_t *is_bad,
                           const char *reason) {
  wh_tensor_t *checked = result;
  for (size_t i = 0; i <= call->op->operands.count; i++) {
    wh_tensor_t *x = i < call->op->operands.count ? wh_operand(call, i) : result;
    if (x->element->kind == WH_REAL)
      checked = wh_undefined_where(call, checked, wh_apply(call, is_bad, x, NULL), reason);
  }
  return checked;
}

void wh_give_checked(wh_call_t *call, wh_tensor_t *result) {
  // Subnormals may always be flushed, and the others only ask for more accuracy or for speed.
  wh_ignore(call, "denormal|result_accuracy|consumed_inputs");
  bool is_fast = wh_has_flag(call, "fastmath", "fast");
  if (is_fast || wh_has_flag(call, "fastmath", "nnan"))
    result = forbid(call, result, &wh_fn_is_nan, "meets NaN despite `nnan`");
  if (is_fast || wh_has_flag(call, "fastmath", "ninf"))
    result = forbid(call, result, &wh_fn_is_inf, "meets infinity despite `ninf`");
  wh_give(call, result);
}

wh_tensor_t *wh_allow_short_constants(wh_call_t *call, wh_tensor_t *x) {
  if (x->element->kind != WH_REAL) return x;
  return wh_allow(call, x, 2 + 1e-5 / wh_real_ulp(x->element, 1), x);
}

void wh_give_wrapped(wh_call_t *call, wh_tensor_t *result) {
  bool is_one_bit = wh_result_element(call, call->given.count) == WH_BOOL;
  wh_give(call, is_one_bit ? wh_and(call, result, wh_number(call, result, 1)) : result);
}

void wh_kernel_unary(wh_call_t *call) {
  const wh_function_t *function = call->row->function;
  wh_tensor_t *x = function->gives == WH_GIVES_SAME ? wh_argument(call, 0) : wh_operand(call, 0);
  wh_give_checked(call, wh_apply(call, function, x, NULL));
}

void wh_give_binary(wh_call_t *call, const wh_function_t *function) {
  wh_pair_t pair = wh_pair_promoted(call);
  wh_give_checked(call, wh_apply(call, function, pair.a, pair.b));
}

void wh_kernel_binary(wh_call_t *call) {
  wh_give_binary(call, call->row->function);
}

void wh_kernel_expanded(wh_call_t *call) {
  const wh_expanded_t *expanded = call->row->variant.expanded;
  wh_tensor_t *x = wh_argument(call, 0), *result = wh_apply(call, &expanded->function, x, NULL);
  if (x->element->kind == WH_REAL && wh_tracks_rounding(call)) {
    wh_tensor_t *scale = wh_tensor_new(call, x->element, x->shape);
    double most = expanded->is_avoidable
                      ? ldexp(1, wh_working_type(call, x->element)->precision / 3)
                      : INFINITY;
    for (int64_t i = 0; i < x->count; i++) {
      double sensitivity = expanded->sensitivity(x->reals[i]);
      scale->reals[i] = sensitivity > most ? most : sensitivity;
    }
    result = wh_allow(call, result, 4, scale);
  }
  wh_give_checked(call, result);
}

void wh_give_signed(wh_call_t *call, const wh_function_t *function) {
  wh_give_wrapped(call, wh_apply(call, function, wh_as_signed(call, wh_operand(call, 0)),
                                 wh_as_signed(call, wh_operand(call, 1))));
}

void wh_kernel_signed(wh_call_t *call) {
  wh_give_signed(call, call->row->function);
}

void wh_give_unsigned(wh_call_t *call, const wh_function_t *function) {
  wh_give(call, wh_apply(call, function, wh_as_unsigned(call, wh_operand(call, 0)),
                         wh_as_unsigned(call, wh_operand(call, 1))));
}

void wh_kernel_unsigned(wh_call_t *call) {
  wh_give_unsigned(call, call->row->function);
}

void wh_rule_per_channel(wh_site_t *site) {
  wh_rule_like_first(site);
  wh_dim_t channel = 0;
  for (size_t i = 1; i < site->op->operands.count; i++) {
    wh_dims_t dims = wh_site_operand(site, i);
    if (!dims.rank || !wh_site_require(site, dims.rank == 1)) continue;
    if (!channel)
      channel =
          wh_site_spell_axis(site, wh_site_place(site, WH_ROLE_AXES), wh_site_operand(site, 0), 1);
    wh_dim_broadcast(site, dims.first, channel);
  }
}

void wh_rule_chlo(wh_site_t *site) {
  if (wh_site_require(site, !wh_site_has(site, "broadcast_dimensions"))) wh_rule_broadcast(site);
}
