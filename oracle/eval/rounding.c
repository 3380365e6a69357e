// oracle/eval/rounding.c: rounding errors: worst-case bounds, and random ones that imitate them.
#include "oracle/eval/rounding.h"

#include <math.h>

#include "base/random.h"
#include "oracle/eval/machine.h"

// Past it, an exponential in f32 has saturated.
static const double LARGEST_EXPONENT = 100;

bool wh_tracks_rounding(const wh_call_t *call) {
  return call->machine->settings->rounding >= WH_ROUNDING_BOUNDED;
}

const wh_element_t *wh_working_type(const wh_call_t *call, const wh_element_t *element) {
  const wh_eval_settings_t *settings = call->machine->settings;
  if (element->kind == WH_INTEGER) return NULL;
  if (element->part) element = element->part;
  if (element == &wh_f64 && settings->for_f64) element = settings->for_f64;
  return element == &wh_f32 && settings->for_f32 ? settings->for_f32 : element;
}

void wh_allow_flush(wh_call_t *call, wh_tensor_t *fresh, const wh_element_t *type) {
  if (type->kind != WH_REAL || !wh_tracks_rounding(call)) return;
  double least_normal = wh_real_least_normal(wh_working_type(call, type));
  for (int64_t i = 0; i < fresh->count; i++) {
    double magnitude = fabs(fresh->reals[i]);
    wh_doubt_t doubt = wh_doubt_at(fresh, i);
    if (doubt >= 0 && doubt < magnitude && magnitude - doubt < least_normal)
      wh_doubt_add(call, fresh, i, magnitude - doubt);
  }
}

wh_tensor_t *wh_flushable(wh_call_t *call, wh_tensor_t *x) {
  if (x->packed || x->element->kind != WH_REAL || !wh_tracks_rounding(call)) return x;
  double least_normal = wh_real_least_normal(wh_working_type(call, x->element));
  int64_t first = 0;
  while (first < x->count && (x->reals[first] == 0 || !(fabs(x->reals[first]) < least_normal)))
    first++;
  if (first == x->count) return x;
  x = wh_tensor_copy(call, x);
  wh_allow_flush(call, x, x->element);
  return x;
}

// An overflow may happen or not, since a compiler is free to compute in a wider type.
static wh_doubt_t unless_it_overflows(const wh_element_t *type, double magnitude,
                                      wh_doubt_t doubt) {
  return magnitude + doubt <= type->largest + wh_real_ulp(type, type->largest) / 2 ? doubt
                                                                                   : INFINITY;
}

// Most of a large bound is the error of a polynomial, which is as small in a half type as in f32,
// and so only a sliver of the half type's ulp. What remains is the rounding of a few steps.
static double bound_in(const wh_element_t *type, double ulps) {
  return type->bits > 16 ? ulps : fmin(ulps, 4 + ulps / 16);
}

// Such roundings seldom all go one way: n of them, half an ulp each, err like the root of n.
double wh_ulps_in(const wh_call_t *call, const wh_element_t *type, double ulps) {
  bool is_typical = call->machine->settings->rounding == WH_ROUNDING_PERTURBED && type->bits <= 16;
  return is_typical && ulps > 0.5 ? sqrt(ulps / 2) : ulps;
}

// The error of an exponential grows with its argument, but only shows in a result that follows it,
// and not in a sigmoid that has saturated.
static double exponent_at_work(double argument, double magnitude) {
  return fmin(fmin(argument, LARGEST_EXPONENT), fabs(logb(magnitude)) + 1);
}

wh_doubt_t wh_step_doubt(const wh_call_t *call, const wh_element_t *type,
                         const wh_accuracy_t *accuracy, double argument, double value,
                         double spread) {
  if (!isfinite(value) || isinf(spread)) return spread;
  double magnitude = fabs(value);
  // In float64, the reference cannot see whether it has rounded.
  bool is_exact = accuracy->is_exact_if_it_can && spread == 0 &&
                  wh_real_round(type == &wh_f64 ? &wh_f32 : type, value) == value;
  double error = 0;
  if (!is_exact) {
    if (!isfinite(argument)) argument = 0;
    double ulps = bound_in(type, accuracy->ulps);
    if (accuracy->relative_per_argument > 0)
      ulps += accuracy->relative_per_argument * exponent_at_work(argument, magnitude);
    if (accuracy->relative_per_exponent > 0 && magnitude > 0)
      ulps += accuracy->relative_per_exponent * fabs(logb(magnitude));
    error = wh_ulps_in(call, type, ulps) * wh_real_ulp(type, magnitude + spread);
    if (accuracy->absolute > 0)
      error += wh_ulps_in(call, type, bound_in(type, accuracy->absolute)) * wh_real_ulp(type, 1);
    if (accuracy->per_argument > 0)
      error += wh_ulps_in(call, type, bound_in(type, accuracy->per_argument)) *
               wh_real_ulp(type, argument);
  }
  if (type == &wh_f64) error *= 2;  // The reference errs as much.
  double doubt = spread + error;
  if (magnitude - doubt < wh_real_least_normal(type)) doubt = fmax(doubt, magnitude);
  return accuracy->ulps > 0 ? unless_it_overflows(type, magnitude, doubt) : doubt;
}

double wh_magnitude_at(const wh_tensor_t *tensor, int64_t position) {
  return tensor->element->part ? cabs(tensor->complexes[position])
                               : fabs(wh_real_at(tensor, position));
}

static void round_in_place(wh_tensor_t *fresh) {
  const wh_element_t *part = fresh->element->part;
  for (int64_t i = 0; i < fresh->count * (part ? 2 : 1); i++)
    fresh->reals[i] = wh_real_round(part ? part : fresh->element, fresh->reals[i]);
}

wh_tensor_t *wh_rounded(wh_call_t *call, wh_tensor_t *tensor) {
  if (tensor->packed || tensor->element->kind == WH_INTEGER || tensor->element == &wh_f64)
    return tensor;
  tensor = wh_tensor_copy(call, tensor);
  round_in_place(tensor);
  return tensor;
}

static void perturb(wh_call_t *call, wh_tensor_t *fresh) {
  int64_t parts = wh_element_parts(fresh->element);
  bool has_doubt = false;
  for (int64_t i = 0; i < fresh->count; i++) {
    wh_doubt_t doubt = fresh->doubts[i];
    has_doubt |= doubt < 0 || isinf(doubt);
    if (doubt <= 0 || isinf(doubt)) continue;
    for (int64_t at = i * parts; at < (i + 1) * parts; at++)
      fresh->reals[at] += doubt * wh_random_signed(&call->machine->random_state);
    fresh->doubts[i] = 0;
  }
  if (!has_doubt) fresh->doubts = NULL;
}

wh_tensor_t *wh_settle(wh_call_t *call, wh_tensor_t *fresh) {
  if (fresh->element->kind == WH_INTEGER) return fresh;
  if (call->rounds_steps) round_in_place(fresh);
  if (fresh->doubts && call->machine->settings->rounding == WH_ROUNDING_PERTURBED)
    perturb(call, fresh);
  return fresh;
}

wh_tensor_t *wh_account_for_type(wh_call_t *call, wh_tensor_t *fresh) {
  static const wh_accuracy_t nearest = {0.5, .is_exact_if_it_can = true};
  const wh_element_t *type = wh_working_type(call, fresh->element);
  if (!type || !wh_tracks_rounding(call)) return fresh;
  int64_t parts = wh_element_parts(fresh->element);
  for (int64_t i = 0; i < fresh->count * parts; i++) {
    wh_doubt_t spread = wh_doubt_at(fresh, i / parts);
    if (spread < 0 || isinf(spread)) continue;
    wh_doubt_add(call, fresh, i / parts,
                 wh_step_doubt(call, type, &nearest, 0, fresh->reals[i], spread) - spread);
  }
  return wh_settle(call, fresh);
}
