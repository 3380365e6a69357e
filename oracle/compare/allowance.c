// oracle/compare/allowance.c: works out how far results may be off: bounds, screens and tolerances.
#include "oracle/compare/allowance.h"

#include <math.h>
#include <string.h>

#include "oracle/compare/sharpness.h"

enum { MOST_SHALLOW_OPS = 64, SHALLOW_RERUNS = 4, DEEP_RERUNS = 2, RERUNS_IF_OUTSIDE = 4 };
// A shorter row says too little about what is typical of it.
enum { SHORTEST_ROW = 32 };
// A random error is already as large as a real one, so this only covers bad luck.
static const double SCREEN_MARGIN = 4;

bool wh_module_is_shallow(const wh_module_t *module) {
  return wh_module_count_compute_ops(module) <= MOST_SHALLOW_OPS;
}

wh_status_t wh_allow_by_bounds(wh_arena_t *arena, const wh_reference_t *reference,
                               wh_entry_calls_t calls, wh_evaluation_t *out_evaluation,
                               wh_error_t *err) {
  WH_TRY(wh_reference_evaluate(arena, reference, calls, WH_ROUNDING_BOUNDED, out_evaluation, err));
  if (!out_evaluation->has_answers) out_evaluation->answers.count = 0;
  if (!out_evaluation->is_off_centre) return WH_OK;
  // The middle of a bound is then not the answer to show.
  wh_evaluation_t plain;
  WH_TRY(wh_reference_evaluate(arena, reference, calls, WH_ROUNDING_NONE, &plain, err));
  for (size_t i = 0; i < WH_MIN(plain.answers.count, out_evaluation->answers.count); i++) {
    wh_result_t *answer = &out_evaluation->answers.items[i];
    const wh_array_t *array = &plain.answers.items[i].array;
    if (answer->unrounded && wh_shape_equal(answer->array.shape, array->shape))
      answer->array = *array;
  }
  return WH_OK;
}

// With doubts that the caller may write to, which start as zeros.
static wh_results_t without_doubts(wh_arena_t *arena, wh_results_t answers) {
  wh_results_t copies = {0};
  for (size_t i = 0; i < answers.count; i++) {
    wh_result_t copy = answers.items[i];
    copy.doubts = WH_NEW(arena, wh_doubt_t, (size_t)wh_shape_count(copy.array.shape));
    WH_PUSH(arena, copies, copy);
  }
  return copies;
}

// Likewise, but they start as they were.
static wh_results_t copy_of(wh_arena_t *arena, wh_results_t answers) {
  wh_results_t copies = without_doubts(arena, answers);
  for (size_t i = 0; i < answers.count; i++) {
    size_t count =
        answers.items[i].doubts ? (size_t)wh_shape_count(copies.items[i].array.shape) : 0;
    if (count) memcpy(copies.items[i].doubts, answers.items[i].doubts, count * sizeof(wh_doubt_t));
  }
  return copies;
}

static void add_doubts(wh_result_t *answer, const wh_result_t *source) {
  if (!source->doubts || !wh_shape_equal(answer->array.shape, source->array.shape)) return;
  for (int64_t i = 0, count = wh_shape_count(answer->array.shape); i < count; i++) {
    double offset = fabs(wh_result_offset(source, i * wh_element_parts(source->array.element)));
    answer->doubts[i] = wh_doubt_join(answer->doubts[i], wh_doubt_join(source->doubts[i], offset));
  }
}

wh_results_t wh_allow_both(wh_arena_t *arena, wh_results_t answers, wh_results_t a,
                           wh_results_t b) {
  answers = without_doubts(arena, answers);
  for (size_t i = 0; i < answers.count; i++) {
    if (i < a.count) add_doubts(&answers.items[i], &a.items[i]);
    if (i < b.count) add_doubts(&answers.items[i], &b.items[i]);
  }
  return answers;
}

// The screen.

static void note_strays(wh_result_t *strays, const wh_result_t *rerun) {
  if (!wh_shape_equal(strays->array.shape, rerun->array.shape)) return;
  for (int64_t i = 0, count = wh_array_count_numbers(&strays->array); i < count; i++) {
    double stray = fabs(wh_result_real(rerun, i) - wh_result_real(strays, i));
    wh_doubt_t *farthest = &strays->doubts[i / wh_element_parts(strays->array.element)];
    if (isfinite(stray)) *farthest = fmax(*farthest, stray);
  }
}

static wh_status_t rerun(wh_reference_t reference, wh_entry_calls_t calls, uint64_t seed,
                         wh_results_t strays, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_evaluation_t evaluation;
  reference.settings.seed = seed;
  wh_status_t status =
      wh_reference_evaluate(arena, &reference, calls, WH_ROUNDING_PERTURBED, &evaluation, err);
  bool is_usable =
      status == WH_OK && evaluation.has_answers && evaluation.answers.count == strays.count;
  for (size_t i = 0; is_usable && i < strays.count; i++)
    note_strays(&strays.items[i], &evaluation.answers.items[i]);
  wh_arena_destroy(arena);
  return status;
}

typedef struct {
  const wh_result_t *strays;
  int64_t first;
  double least_magnitude;  // Of the elements that count.
} row_t;

static double stray_at(const void *list, int64_t position) {
  const row_t *row = list;
  return row->strays->doubts[row->first + position];
}

static double magnitude_at(const row_t *row, int64_t position) {
  int64_t number = (row->first + position) * wh_element_parts(row->strays->array.element);
  double magnitude = fabs(wh_result_real(row->strays, number));
  return isfinite(magnitude) ? magnitude : 0;
}

static double relative_stray_at(const void *list, int64_t position) {
  const row_t *row = list;
  double magnitude = magnitude_at(row, position);
  return magnitude < row->least_magnitude ? 0 : stray_at(row, position) / magnitude;
}

// How much of its size an element strays by. Where all stray alike, as logits do, the small ones
// would overstate that for the large.
static double typical_relative_stray(row_t row, int64_t length) {
  double of_all = wh_typical_magnitude(relative_stray_at, &row, length);
  for (int64_t i = 0; i < length; i++)
    row.least_magnitude = fmax(row.least_magnitude, magnitude_at(&row, i) / 2);
  return fmin(of_all, wh_typical_magnitude(relative_stray_at, &row, length));
}

// By chance an element may hardly stray, so each is allowed at least what is typical of its row.
static void allow_strays(wh_result_t *answer, const wh_result_t *strays) {
  wh_shape_t shape = answer->array.shape;
  int64_t count = wh_shape_count(shape);
  int64_t length = 1;
  for (size_t axis = shape.rank; axis > 0 && length < SHORTEST_ROW; axis--)
    length *= shape.dims[axis - 1];
  bool is_whole = answer->array.element->kind == WH_INTEGER;
  for (row_t row = {strays}; row.first < count; row.first += length) {
    double typical = is_whole ? 0 : wh_typical_magnitude(stray_at, &row, length);
    double relative = is_whole ? 0 : typical_relative_stray(row, length);
    for (int64_t i = 0; i < length; i++) {
      double stray = fmax(stray_at(&row, i), fmax(typical, relative * magnitude_at(&row, i)));
      wh_doubt_t *doubt = &answer->doubts[row.first + i];
      *doubt = wh_doubt_join(*doubt, is_whole ? stray : SCREEN_MARGIN * stray);
    }
  }
}

wh_status_t wh_allow_by_screen(wh_arena_t *arena, const wh_reference_t *reference,
                               wh_entry_calls_t calls, wh_results_t answers, wh_arrays_t got,
                               wh_results_t *out_answers, wh_error_t *err) {
  wh_results_t strays = without_doubts(arena, answers);
  uint64_t first = wh_module_is_shallow(reference->module) ? SHALLOW_RERUNS : DEEP_RERUNS;
  for (uint64_t done = 0, wanted = first; wanted <= first * RERUNS_IF_OUTSIDE; wanted *= 2) {
    while (done < wanted) WH_TRY(rerun(*reference, calls, ++done, strays, err));
    *out_answers = copy_of(arena, answers);
    for (size_t i = 0; i < answers.count; i++)
      allow_strays(&out_answers->items[i], &strays.items[i]);
    if (!wh_compare(arena, *out_answers, got).is_wrong) break;
  }
  return WH_OK;
}

// Tolerances.

static void tolerate(wh_result_t *answer, wh_tolerance_t tolerance) {
  const wh_element_t *type = wh_element_number(answer->array.element);
  double relative =
      tolerance.relative + (type->kind == WH_REAL ? tolerance.ulps * wh_real_ulp(type, 1) : 0);
  double least = tolerance.is_at_least_typical ? wh_array_typical_magnitude(&answer->array) : 0;
  for (int64_t i = 0, count = wh_array_count_numbers(&answer->array); i < count; i++) {
    double magnitude = fabs(wh_result_real(answer, i));
    wh_doubt_t *doubt = &answer->doubts[i / wh_element_parts(answer->array.element)];
    if (isfinite(magnitude) && *doubt >= 0)
      *doubt = fmax(*doubt, tolerance.absolute + relative * fmax(magnitude, least));
  }
}

wh_results_t wh_allow_by_tolerance(wh_arena_t *arena, wh_results_t answers,
                                   wh_tolerance_t tolerance) {
  answers = copy_of(arena, answers);
  for (size_t i = 0; i < answers.count; i++) tolerate(&answers.items[i], tolerance);
  return answers;
}

wh_results_t wh_allow_by_guess(wh_arena_t *arena, wh_results_t answers, double multiple) {
  answers = copy_of(arena, answers);
  for (size_t i = 0; i < answers.count; i++) {
    const wh_element_t *type = wh_element_number(answers.items[i].array.element);
    if (type->kind != WH_REAL) continue;
    double relative = multiple * sqrt(wh_real_ulp(type->bits > 32 ? &wh_f32 : type, 1));
    tolerate(&answers.items[i],
             (wh_tolerance_t){.relative = relative, .is_at_least_typical = true});
  }
  return answers;
}

wh_results_t wh_allow_by_witness(wh_arena_t *arena, wh_results_t answers, wh_arrays_t witness,
                                 wh_arrays_t got) {
  answers = copy_of(arena, answers);
  for (size_t r = 0; r < WH_MIN(answers.count, WH_MIN(witness.count, got.count)); r++) {
    wh_result_t *answer = &answers.items[r];
    const wh_array_t *result = &got.items[r];
    wh_result_t seen = {witness.items[r], .doubts = answer->doubts};
    if (!wh_shape_equal(answer->array.shape, result->shape) ||
        !wh_shape_equal(seen.array.shape, result->shape))
      continue;
    for (int64_t i = 0, count = wh_array_count_numbers(result); i < count; i++) {
      if (wh_result_admits(answer, i, result, i) || !wh_result_admits(&seen, i, result, i))
        continue;
      double error = fabs(wh_array_real(result, i) - wh_result_real(answer, i));
      answer->doubts[i / wh_element_parts(answer->array.element)] = isnan(error) ? INFINITY : error;
    }
  }
  return answers;
}
