// oracle/eval/sums.c: the worst, the likely and the typical error of a sum.
#include "oracle/eval/sums.h"

#include <math.h>
#include <string.h>

#include "oracle/eval/machine.h"
#include "oracle/eval/rounding.h"

// Independent errors seldom add up to more than this many times what is typical of them.
static const double LIKELY_MARGIN = 4;

const wh_element_t *wh_accumulator_type(const wh_call_t *call, const wh_element_t *element) {
  const wh_element_t *type = wh_working_type(call, element);
  if (!type || !call->machine->settings->sums_narrowly || !call->is_torch ||
      !call->op->results.count)
    return type;
  const wh_element_t *declared = wh_machine_port(call, call->op->results.items[0]->type)->element;
  return declared && declared->kind == WH_REAL && declared->bits == 16 ? declared : type;
}

// The relative error of one rounding. In float64 the reference errs as much again.
static double unit_of(const wh_element_t *type, const wh_element_t *element) {
  return wh_real_ulp(type, 1) / (type == &wh_f64 || element->part ? 1 : 2);
}

// No partial sum is larger than all the terms of one sign together.
static double largest_partial(const wh_element_t *element, wh_sum_t sum) {
  return (element->part ? sum.weight : fmin((sum.weight + sum.value) / 2, sum.weight)) + sum.spread;
}

static double underflow(const wh_element_t *type, wh_sum_t sum) {
  return fmin((double)sum.terms * wh_real_least_normal(type), sum.weight + sum.spread);
}

// With n terms, no order errs by more than n units of the weight (Jeannerod and Rump). And each
// addition errs by a unit of its result, which is a partial sum with the errors so far.
static double worst_error(const wh_element_t *type, const wh_element_t *element, wh_sum_t sum) {
  double growth = (double)sum.terms * unit_of(type, element);
  double size = fmin(sum.weight + sum.spread, largest_partial(element, sum) * (1 + growth));
  return growth * size + underflow(type, sum);
}

wh_doubt_t wh_sum_doubt(const wh_call_t *call, const wh_element_t *element, wh_sum_t sum) {
  const wh_element_t *type = wh_accumulator_type(call, element);
  if (isnan(sum.spread)) return INFINITY;
  if (!type || !wh_tracks_rounding(call) || !isfinite(sum.value)) return sum.spread;
  double unit = unit_of(type, element);
  double partial = largest_partial(element, sum);
  bool is_exact = sum.spread == 0 && partial * unit <= sum.granule && partial <= type->largest &&
                  sum.granule >= wh_real_least_normal(type);
  if (is_exact || sum.weight + sum.spread == 0) return 0;

  double root = sqrt((double)sum.terms);
  double typical = unit * (sum.weight + root * sum.value);
  wh_rounding_t rounding = call->machine->settings->rounding;
  if (rounding == WH_ROUNDING_PERTURBED) return sum.spread + typical;
  if (partial > type->largest) return INFINITY;
  double worst = sum.spread + worst_error(type, element, sum);
  return rounding == WH_ROUNDING_LIKELY
             ? fmin(worst, LIKELY_MARGIN * (sum.spread / root + typical) + underflow(type, sum))
             : worst;
}

// Rounding takes a fraction of a partial sum and never all of it. So a sum whose terms mostly have
// one sign stays away from zero, however wide its bound is on the other side.
static double least_magnitude(const wh_element_t *type, wh_sum_t sum) {
  double terms = (double)sum.terms;
  double unit = unit_of(type, type);
  double opposed = fmax((sum.weight - sum.value) / 2, 0) + sum.spread;
  double kept = (sum.weight + sum.value) / 2 * pow(1 - unit, terms);
  // Nor is it less than its largest term.
  if (opposed == 0) kept = fmax(kept, sum.value / terms * (1 - unit));
  if (opposed > 0) kept -= opposed * pow(1 + unit, terms);
  return kept - underflow(type, sum);
}

void wh_sum_account(wh_call_t *call, wh_tensor_t *fresh, int64_t position, wh_sum_t sum) {
  wh_machine_t *machine = call->machine;
  wh_doubt_t doubt = wh_sum_doubt(call, fresh->element, sum);
  if (machine->settings->rounding == WH_ROUNDING_BOUNDED && fresh->element->kind == WH_REAL &&
      isfinite(doubt) && doubt > sum.value / 2) {
    double least = least_magnitude(wh_accumulator_type(call, fresh->element), sum);
    if (least > fmax(sum.value - doubt, 0)) {
      doubt = (sum.value + doubt - least) / 2;
      fresh->reals[position] = copysign(least + doubt, fresh->reals[position]);
      machine->evaluation->is_off_centre = true;
    }
  }
  wh_doubt_add(call, fresh, position, doubt);
}

double wh_granule(const wh_tensor_t *tensor) {
  if (tensor->element->kind == WH_INTEGER) return 1;
  int least = 1000;
  for (int64_t i = 0; i < tensor->count * wh_element_parts(tensor->element); i++) {
    uint64_t bits = 0;
    memcpy(&bits, tensor->reals + i, sizeof bits);
    if (tensor->reals[i] == 0) continue;
    int exponent = (int)(bits >> 52 & 0x7FF) - 1075 + __builtin_ctzll(bits | UINT64_C(1) << 52);
    least = WH_MIN(least, exponent);
  }
  return ldexp(1, least);
}
