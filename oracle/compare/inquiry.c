// oracle/compare/inquiry.c: runs a module again, on inputs that tell more than the first did.
#include "oracle/compare/inquiry.h"

#include <math.h>

#include "oracle/compare/allowance.h"
#include "oracle/compare/sharpness.h"
#include "oracle/inputs/values.h"

// Dense inputs reach more of a sum's terms, so they come first.
static const double densities[] = {1.0 / 2, 1.0 / 8, 1.0 / 32, 1.0 / 128, 1.0 / 1024, 1.0 / 8192};
// Bounds are tight if they catch a small fault in this share of the elements.
static const double SMALL_FAULT_IN_ULPS = 64, ENOUGH_CAUGHT = 0.5;
// Where none are, as for an exponential in bf16, this much still makes them worth a run.
static const double LARGE_FAULT = 1.0 / 8;

wh_status_t wh_inquiry_bound(wh_arena_t *arena, wh_inquiry_t *inquiry, wh_error_t *err) {
  wh_evaluation_t bounded;
  WH_TRY(wh_allow_by_bounds(arena, &inquiry->reference, inquiry->calls, &bounded, err));
  inquiry->right = bounded.answers;
  return WH_OK;
}

wh_status_t wh_inquiry_run(wh_arena_t *arena, wh_inquiry_t *inquiry, wh_error_t *err) {
  inquiry->got = (wh_arrays_t){0};
  inquiry->is_proven = false;
  if (!inquiry->right.count) return WH_OK;
  const wh_module_t *module = inquiry->reference.module;
  if (!inquiry->compiled)
    WH_TRY(wh_device_runner_compile_variant(
        arena, &inquiry->device_runner, wh_module_clone(arena, module), &inquiry->compiled, err));
  if (inquiry->compiled)
    WH_TRY(wh_device_runner_run_variant(arena, &inquiry->device_runner, inquiry->compiled, module,
                                        inquiry->calls, &inquiry->got, err));
  inquiry->is_proven =
      inquiry->got.count && wh_compare(arena, inquiry->right, inquiry->got).is_wrong;
  return WH_OK;
}

// Gives whether it has changed the input.
typedef bool edit_t(wh_arena_t *arena, double amount, uint64_t seed, wh_array_t *input);

// Empty if no input has changed. Integers stay as they are, since they may be indices or sizes.
static wh_entry_calls_t edit_floats(wh_arena_t *arena, wh_entry_calls_t calls, edit_t *edit,
                                    double amount) {
  wh_entry_calls_t edited = {0};
  bool has_changed = false;
  uint64_t seed = 0;
  for (const wh_entry_call_t *call = calls.items; call < WH_END(calls); call++) {
    wh_entry_call_t own = {call->entry};
    for (size_t i = 0; i < call->inputs.count; i++) {
      wh_array_t input = call->inputs.items[i];
      if (input.element->kind != WH_INTEGER) has_changed |= edit(arena, amount, ++seed, &input);
      WH_PUSH(arena, own.inputs, input);
    }
    WH_PUSH(arena, edited, own);
  }
  return has_changed ? edited : (wh_entry_calls_t){0};
}

// A lone number is mostly a scale, and a zero there would leave nothing to judge.
static bool make_sparse(wh_arena_t *arena, double density, uint64_t seed, wh_array_t *input) {
  *input = (wh_array_t){input->element, input->shape};
  wh_domain_t domain = {.density = density, .avoids_zero = wh_shape_count(input->shape) == 1};
  wh_array_draw(arena, WH_INPUTS_SPARSE, domain, seed, input);
  return true;
}

// Of the result that has the least. One that is all zeros shows no fault, if it is of floats.
static double least_share_caught(wh_results_t right, bool is_small) {
  double least = right.count ? 1 : 0;
  for (size_t i = 0; i < right.count; i++) {
    const wh_element_t *type = wh_element_number(right.items[i].array.element);
    double fault = type->kind == WH_INTEGER ? -1
                   : is_small ? fmin(WH_SMALL_FAULT, SMALL_FAULT_IN_ULPS * wh_real_ulp(type, 1))
                              : LARGE_FAULT;
    if (type->kind == WH_REAL) fault = fmax(fault, 2 * wh_real_ulp(type, 1));
    double share = wh_result_share_caught(&right.items[i], 1 + fault);
    least = fmin(least, share < 0 ? type->kind == WH_INTEGER : share);
  }
  return least;
}

wh_status_t wh_inquiry_sharpen(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                               wh_inquiry_t *out_sharpened, wh_error_t *err) {
  *out_sharpened = *inquiry;
  out_sharpened->right.count = 0;
  double best = 0;
  for (size_t i = 0; i < WH_COUNT_OF(densities); i++) {
    wh_inquiry_t trial = *inquiry;
    trial.calls = edit_floats(arena, inquiry->calls, make_sparse, densities[i]);
    if (!trial.calls.count) break;
    WH_TRY(wh_inquiry_bound(arena, &trial, err));
    double share = least_share_caught(trial.right, true);
    double merit = share + least_share_caught(trial.right, false);
    if (merit > best) *out_sharpened = trial;
    best = fmax(best, merit);
    if (share >= ENOUGH_CAUGHT) break;
  }
  return wh_inquiry_run(arena, out_sharpened, err);
}

static bool make_finite(wh_arena_t *arena, double number, uint64_t unused, wh_array_t *input) {
  (void)unused;
  wh_array_t old = *input;
  *input = (wh_array_t){old.element, old.shape};
  unsigned char *bytes = wh_array_allocate(arena, input);
  uint64_t stand_in = wh_real_to_bits(wh_element_number(old.element), number);
  bool has_changed = false;
  for (int64_t i = 0, count = wh_array_count_numbers(&old); i < count; i++) {
    bool is_finite = isfinite(wh_array_real(&old, i));
    wh_array_store(input, bytes, i, is_finite ? wh_array_bits(&old, i) : stand_in);
    has_changed |= !is_finite;
  }
  return has_changed;
}

wh_status_t wh_inquiry_needs_non_finite(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                                        bool *out_needs, wh_error_t *err) {
  *out_needs = false;
  wh_inquiry_t finite = *inquiry;
  finite.calls = edit_floats(arena, inquiry->calls, make_finite, 1);
  if (!inquiry->is_proven || !finite.calls.count) return WH_OK;
  WH_TRY(wh_inquiry_bound(arena, &finite, err));
  WH_TRY(wh_inquiry_run(arena, &finite, err));
  *out_needs = finite.got.count && !finite.is_proven;
  return WH_OK;
}
