// oracle/eval/rounding.c: worst-case bounds, and the random errors that stand in for real ones.
#include "oracle/eval/rounding.h"

#include <math.h>
#include <string.h>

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

// What is lost if a subnormal is flushed to zero. Narrower types are computed in f32, which holds
// their subnormals, unless it has their range.
static double flush_error(const wh_element_t *type, double magnitude) {
  double least_normal = type == &wh_f64 ? 0x1p-1022 : 0x1p-126;
  return magnitude < least_normal ? magnitude : 0;
}

// An overflow may happen or not, since a compiler is free to compute in a wider type.
static wh_doubt_t unless_it_overflows(const wh_element_t *type, double magnitude,
                                      wh_doubt_t doubt) {
  return magnitude + doubt <= type->largest + wh_real_ulp(type, type->largest) / 2 ? doubt
                                                                                   : INFINITY;
}

wh_doubt_t wh_step_doubt(const wh_element_t *type, const wh_accuracy_t *accuracy, double argument,
                         double value, double spread) {
  if (!isfinite(value) || isinf(spread)) return spread;
  double magnitude = fabs(value);
  // In float64, the reference cannot see whether it has rounded.
  bool is_held = wh_real_round(type, value) == value && (type != &wh_f64 || (float)value == value);
  double error = 0;
  if (!accuracy->is_exact_if_it_can || !is_held || spread > 0) {
    if (!isfinite(argument)) argument = 0;
    double ulps =
        accuracy->ulps + accuracy->relative_per_argument * fmin(argument, LARGEST_EXPONENT);
    error = ulps * wh_real_ulp(type, magnitude + spread) +
            accuracy->absolute * wh_real_ulp(type, 1) +
            accuracy->per_argument * wh_real_ulp(type, argument);
  }
  if (type == &wh_f64) error *= 2;  // The reference errs as much.
  double doubt = spread + error + flush_error(type, magnitude);
  return accuracy->ulps > 0 ? unless_it_overflows(type, magnitude, doubt) : doubt;
}

wh_doubt_t wh_sum_doubt(const wh_call_t *call, const wh_element_t *element, wh_sum_t sum) {
  const wh_element_t *type = wh_working_type(call, element);
  if (isnan(sum.spread)) return INFINITY;
  if (!type || !wh_tracks_rounding(call) || !isfinite(sum.value)) return sum.spread;
  double unit = wh_real_ulp(type, 1) / (type == &wh_f64 || element->part ? 1 : 2);
  bool is_exact = sum.spread == 0 && sum.weight * unit <= sum.granule &&
                  sum.weight <= type->largest && sum.granule >= wh_real_ulp(type, 0) &&
                  flush_error(type, sum.granule) == 0;
  if (is_exact || sum.weight + sum.spread == 0) return 0;
  double terms = (double)sum.terms;
  if (call->machine->settings->rounding == WH_ROUNDING_PERTURBED)
    return sum.spread + unit * (sum.weight + sqrt(terms) * fabs(sum.value));
  // (1 + unit)^terms - 1 of the weight; and no sum of n terms errs by more than n times it.
  double growth = fmin(expm1(terms * unit), terms);
  double underflow = terms * fmax(wh_real_ulp(type, 0), type == &wh_f64 ? 0x1p-1022 : 0x1p-126);
  double doubt = sum.spread + growth * (sum.weight + sum.spread) + underflow;
  return sum.weight + sum.spread > type->largest ? INFINITY : doubt;
}

double wh_granule(const wh_tensor_t *tensor) {
  if (tensor->element->kind == WH_INTEGER) return 1;
  int least = 1000;
  for (int64_t i = 0; i < tensor->count * (tensor->element->part ? 2 : 1); i++) {
    uint64_t bits = 0;
    memcpy(&bits, tensor->reals + i, sizeof bits);
    if (tensor->reals[i] == 0) continue;
    int exponent = (int)(bits >> 52 & 0x7FF) - 1075 + __builtin_ctzll(bits | UINT64_C(1) << 52);
    least = WH_MIN(least, exponent);
  }
  return ldexp(1, least);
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
  int64_t parts = fresh->element->part ? 2 : 1;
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
  int64_t parts = fresh->element->part ? 2 : 1;
  for (int64_t i = 0; i < fresh->count * parts; i++) {
    wh_doubt_t spread = wh_doubt_at(fresh, i / parts);
    if (spread < 0 || isinf(spread)) continue;
    wh_doubt_add(call, fresh, i / parts,
                 wh_step_doubt(type, &nearest, 0, fresh->reals[i], spread) - spread);
  }
  return wh_settle(call, fresh);
}
