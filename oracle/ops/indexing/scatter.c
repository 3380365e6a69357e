// oracle/ops/indexing/scatter.c: writes updates to positions, for every dialect's scatters.
//
// Round N holds the Nth update of every position. No position repeats within a round, so the
// function or region combines a whole round at once.
#include "oracle/ops/indexing/scatter.h"

#include "oracle/eval/rounding.h"
#include "oracle/ops/indexing/choice.h"

typedef struct {
  const wh_scatter_t *scatter;
  wh_tensors_t targets;
  wh_tensors_t updates;  // In the shape of the positions.
  int64_t *hits;         // How many updates each element of a target gets.
  int64_t round_count;
  int64_t *round_starts;  // In `sources`, and then their end.
  int64_t *sources;       // The updates that are made, round by round.
  bool has_stray;         // A position is out of range.
} plan_t;

static int64_t *new_counters(wh_call_t *call, int64_t count) {
  return wh_tensor_new(call, WH_I64, WH_SHAPE(count))->ints;
}

static int64_t position_of(const plan_t *plan, int64_t slot) {
  return plan->scatter->positions->ints[plan->sources[slot]];
}

static int64_t count_slots(const plan_t *plan) {
  return plan->round_starts[plan->round_count];
}

static void plan_rounds(wh_call_t *call, plan_t *plan) {
  const wh_tensor_t *positions = plan->scatter->positions;
  wh_tensor_t *mask = plan->scatter->mask;
  if (mask) mask = wh_broadcast(call, wh_cast(call, mask, WH_BOOL), positions->shape);
  int64_t size = plan->targets.items[0]->count;
  int64_t *rounds = new_counters(call, positions->count);  // From one on. Zero is skipped.
  plan->hits = new_counters(call, size);
  for (int64_t i = 0; i < positions->count; i++) {
    if (mask && !mask->ints[i]) continue;
    int64_t position = positions->ints[i];
    bool is_stray = position < 0 || position >= size;
    plan->has_stray |= is_stray;
    if (!is_stray) rounds[i] = ++plan->hits[position];
    plan->round_count = WH_MAX(plan->round_count, rounds[i]);
  }
  // A counting sort. Filling a round moves its start to that of the next.
  int64_t *starts = plan->round_starts = new_counters(call, plan->round_count + 2);
  for (int64_t i = 0; i < positions->count; i++) starts[rounds[i] + 1] += rounds[i] > 0;
  for (int64_t round = 1; round <= plan->round_count; round++) starts[round + 1] += starts[round];
  plan->sources = new_counters(call, positions->count);
  for (int64_t i = 0; i < positions->count; i++) {
    if (rounds[i]) plan->sources[starts[rounds[i]]++] = i;
  }
}

// Whether there is nothing to combine with, or a region that only gives the updates back.
static bool only_replaces(const plan_t *plan) {
  const wh_scatter_t *scatter = plan->scatter;
  if (!scatter->region) return !scatter->function;
  if (scatter->region->blocks.count != 1) return false;
  const wh_block_t *body = scatter->region->blocks.items[0];
  size_t count = plan->targets.count;
  if (body->ops.count != 1 || body->arguments.count != 2 * count) return false;
  wh_values_t given = body->ops.items[0]->operands;
  size_t first = scatter->region_takes_updates_first ? 0 : count;
  for (size_t i = 0; i < given.count; i++) {
    if (given.count != count || given.items[i] != body->arguments.items[first + i]) return false;
  }
  return given.count == count;
}

static wh_tensors_t combine(wh_call_t *call, const plan_t *plan, wh_tensors_t results,
                            wh_tensor_t *positions, wh_tensor_t *sources) {
  const wh_scatter_t *scatter = plan->scatter;
  size_t count = results.count;
  wh_tensors_t values = {WH_NEW(call->arena, wh_tensor_t *, 2 * count), 2 * count};
  size_t first_update = scatter->region_takes_updates_first ? 0 : count;
  for (size_t i = 0; i < count; i++) {
    values.items[count - first_update + i] = wh_take(call, results.items[i], positions, NULL);
    values.items[first_update + i] = wh_take(call, plan->updates.items[i], sources, NULL);
  }
  if (!scatter->region) {
    values.items[0] = wh_apply(call, scatter->function, values.items[0], values.items[1]);
    return (wh_tensors_t){values.items, 1};
  }
  values = wh_run_lanes(call, scatter->region, values);
  WH_REQUIRE(call, values.count == count, "has a region with %zu results", values.count);
  return values;
}

static void combine_round(wh_call_t *call, const plan_t *plan, int64_t round,
                          wh_tensors_t results) {
  size_t scope = wh_scope_open(call);
  int64_t first = plan->round_starts[round];
  int64_t count = plan->round_starts[round + 1] - first;
  wh_tensor_t *positions = wh_tensor_blank(call, WH_I64, WH_SHAPE(count));
  for (int64_t i = 0; i < count; i++) positions->ints[i] = position_of(plan, first + i);
  wh_tensor_t *sources = wh_integers(call, plan->sources + first, (size_t)count);
  wh_tensors_t combined = combine(call, plan, results, positions, sources);
  for (size_t t = 0; t < results.count; t++) {
    wh_tensor_t *values = wh_promote(call, combined.items[t], results.items[t]->element);
    values = wh_unpack(call, wh_broadcast(call, values, positions->shape));
    for (int64_t i = 0; i < count; i++)
      wh_element_copy(call, results.items[t], positions->ints[i], values, i);
  }
  wh_scope_close(call, scope, results);
}

static void replace_round(wh_call_t *call, const plan_t *plan, int64_t round,
                          wh_tensors_t results) {
  for (size_t t = 0; t < results.count; t++) {
    for (int64_t slot = plan->round_starts[round]; slot < plan->round_starts[round + 1]; slot++) {
      wh_element_copy(call, results.items[t], position_of(plan, slot), plan->updates.items[t],
                      plan->sources[slot]);
    }
  }
}

static wh_tensors_t run_rounds(wh_call_t *call, const plan_t *plan, bool is_backwards) {
  size_t count = plan->targets.count;
  wh_tensors_t results = {WH_NEW(call->arena, wh_tensor_t *, count), count};
  for (size_t t = 0; t < count; t++)
    results.items[t] = wh_tensor_copy(call, plan->targets.items[t]);
  bool replaces = only_replaces(plan);
  for (int64_t i = 0; i < plan->round_count; i++) {
    int64_t round = is_backwards ? plan->round_count - 1 - i : i;
    bool is_first = round == 0 && plan->scatter->first_update_replaces;
    (replaces || is_first ? replace_round : combine_round)(call, plan, round, results);
  }
  return results;
}

// Any of a position's updates may be the one that stays.
static void doubt_winners(wh_call_t *call, const plan_t *plan, const wh_tensor_t *updates,
                          wh_tensor_t *result) {
  for (int64_t slot = 0; slot < count_slots(plan); slot++) {
    int64_t position = position_of(plan, slot);
    int64_t source = plan->sources[slot];
    double distance = wh_element_distance(result, position, updates, source);
    wh_doubt_raise(call, result, position, wh_doubt_join(wh_doubt_at(updates, source), distance));
  }
}

// How large each element may get on the way, whatever the order: the sum of its terms' magnitudes.
// A product's errors are relative to itself.
static const double *weigh_terms(wh_call_t *call, const plan_t *plan, size_t t,
                                 const wh_tensor_t *result) {
  double *weights = wh_tensor_new(call, &wh_f64, result->shape)->reals;
  for (int64_t slot = 0; slot < count_slots(plan); slot++)
    weights[position_of(plan, slot)] +=
        wh_magnitude_at(plan->updates.items[t], plan->sources[slot]);
  for (int64_t i = 0; i < result->count; i++) {
    if (!plan->scatter->first_update_replaces)
      weights[i] += wh_magnitude_at(plan->targets.items[t], i);
    if (plan->scatter->function == &wh_fn_mul) weights[i] = 0;
    weights[i] = fmax(weights[i], wh_magnitude_at(result, i));
  }
  return weights;
}

// The rounds have only counted the errors of their own order.
static void doubt_rounding(wh_call_t *call, const plan_t *plan, size_t t, wh_tensor_t *result) {
  const double *weights = weigh_terms(call, plan, t, result);
  double granule = fmin(wh_granule(plan->targets.items[t]), wh_granule(plan->updates.items[t]));
  for (int64_t i = 0; i < result->count; i++) {
    if (plan->hits[i] < 2 || wh_doubt_at(result, i) < 0) continue;
    wh_sum_t sum = {plan->hits[i] + 1, granule, wh_magnitude_at(result, i), weights[i],
                    wh_doubt_at(result, i)};
    wh_doubt_raise(call, result, i, wh_sum_doubt(call, result->element, sum));
  }
  wh_settle(call, result);
}

// A region need not be commutative. Where the opposite order disagrees by more than rounding could
// explain, any answer is right.
static void doubt_region(wh_call_t *call, const plan_t *plan, size_t t,
                         const wh_tensor_t *backwards, wh_tensor_t *result) {
  const wh_element_t *type = wh_working_type(call, result->element);
  const double *weights = weigh_terms(call, plan, t, result);
  for (int64_t i = 0; i < result->count; i++) {
    wh_doubt_t both = wh_doubt_join(wh_doubt_at(result, i), wh_doubt_at(backwards, i));
    bool may_round = type && isfinite(weights[i]);
    double rounding = may_round ? 4 * (double)plan->hits[i] * wh_real_ulp(type, weights[i]) : 0;
    if (both < 0 || wh_element_distance(result, i, backwards, i) > both + rounding)
      wh_doubt_raise(call, result, i, both < 0 ? both : INFINITY);
  }
}

static void doubt_repeats(wh_call_t *call, const plan_t *plan, wh_tensors_t results) {
  const wh_scatter_t *scatter = plan->scatter;
  bool replaces = only_replaces(plan);
  bool selects = scatter->function == &wh_fn_max || scatter->function == &wh_fn_min;
  wh_tensors_t backwards = {0};
  if (scatter->region && !replaces) backwards = run_rounds(call, plan, true);
  for (size_t t = 0; t < results.count; t++) {
    wh_tensor_t *result = results.items[t];
    if (backwards.count) doubt_region(call, plan, t, backwards.items[t], result);
    if (replaces) {
      doubt_winners(call, plan, plan->updates.items[t], result);
    } else if (!selects && result->element->kind != WH_INTEGER && wh_tracks_rounding(call)) {
      doubt_rounding(call, plan, t, result);
    }

    if (!scatter->forbids_repeats) continue;
    wh_doubt_t repeated =
        wh_doubt_undefined(call, WH_REASON_INDEX, "repeats an index that must be unique");
    for (int64_t i = 0; i < result->count; i++) {
      if (plan->hits[i] > 1) wh_doubt_add(call, result, i, repeated);
    }
  }
}

wh_tensors_t wh_scatter_many(wh_call_t *call, const wh_scatter_t *scatter, wh_tensors_t targets,
                             wh_tensors_t updates) {
  WH_REQUIRE(call, targets.count && targets.count == updates.count,
             "needs an update for each target");
  plan_t plan = {scatter};
  for (size_t t = 0; t < targets.count; t++) {
    wh_tensor_t *target = wh_unpack(call, targets.items[t]);
    WH_REQUIRE(call, wh_shape_equal(target->shape, targets.items[0]->shape),
               "has targets of different shapes");
    wh_tensor_t *update = wh_promote(call, updates.items[t], target->element);
    update = wh_unpack(call, wh_broadcast(call, update, scatter->positions->shape));
    WH_PUSH(call->arena, plan.targets, target);
    WH_PUSH(call->arena, plan.updates, update);
  }
  plan_rounds(call, &plan);
  wh_tensors_t results = run_rounds(call, &plan, false);
  if (plan.round_count > 1) doubt_repeats(call, &plan, results);
  for (size_t t = 0; t < results.count; t++) {
    wh_tensor_t *result = results.items[t];
    if (plan.has_stray && !scatter->skips_out_of_range)
      wh_doubt_inherit(
          call, result,
          wh_undefined_for(call, WH_REASON_INDEX, WH_I64, WH_SCALAR, "writes out of range"));
    wh_doubt_inherit(call, result, scatter->positions);
    if (scatter->mask) wh_doubt_inherit(call, result, scatter->mask);
  }
  return results;
}

wh_tensor_t *wh_scatter(wh_call_t *call, const wh_scatter_t *scatter, wh_tensor_t *target,
                        wh_tensor_t *updates) {
  return wh_scatter_many(call, scatter, WH_TENSORS(target), WH_TENSORS(updates)).items[0];
}
