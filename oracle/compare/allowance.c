// oracle/compare/allowance.c: screens and tolerances.
#include "oracle/compare/allowance.h"

#include <math.h>

enum { MOST_SHALLOW_OPS = 64, SHALLOW_RERUNS = 4, DEEP_RERUNS = 2 };
// A random error is already as large as a real one can be, so this only covers bad luck.
static const double SCREEN_MARGIN = 8;

bool wh_module_is_shallow(const wh_module_t *module) {
  return wh_module_count_compute_ops(module) <= MOST_SHALLOW_OPS;
}

// Copies, each with zeroed doubts that the caller may write to.
static wh_results_t with_new_doubts(wh_arena_t *arena, wh_results_t answers) {
  wh_results_t copies = {0};
  for (size_t i = 0; i < answers.count; i++) {
    WH_PUSH(arena, copies, answers.items[i]);
    copies.items[i].doubts =
        WH_NEW(arena, wh_doubt_t, (size_t)wh_shape_count(answers.items[i].array.shape));
  }
  return copies;
}

static void note_strays(wh_result_t *answer, const wh_result_t *rerun) {
  if (!wh_shape_equal(answer->array.shape, rerun->array.shape)) return;
  int64_t parts = answer->array.element->part ? 2 : 1;
  for (int64_t number = 0, count = wh_array_count_numbers(&answer->array); number < count;
       number++) {
    double stray = fabs(wh_result_real(rerun, number) - wh_result_real(answer, number));
    if (isfinite(stray))
      answer->doubts[number / parts] = fmax(answer->doubts[number / parts], stray);
  }
}

// By chance an element may hardly stray, so each is allowed at least the typical stray.
static void widen_strays(wh_result_t *answer) {
  if (answer->array.element->kind == WH_INTEGER) return;
  int64_t count = wh_shape_count(answer->array.shape);
  double squares = 0;
  for (int64_t i = 0; i < count; i++) squares += answer->doubts[i] * answer->doubts[i];
  for (int64_t i = 0; i < count; i++)
    answer->doubts[i] = SCREEN_MARGIN * fmax(answer->doubts[i], sqrt(squares / (double)count));
}

static wh_status_t rerun(const wh_reference_t *reference, wh_entry_calls_t calls,
                         wh_results_t answers, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_evaluation_t evaluation;
  wh_status_t status =
      wh_reference_evaluate(arena, reference, calls, WH_ROUNDING_PERTURBED, &evaluation, err);
  bool is_usable = status == WH_OK && evaluation.outcome == WH_EVALUATED &&
                   evaluation.answers.count == answers.count;
  for (size_t i = 0; is_usable && i < answers.count; i++)
    note_strays(&answers.items[i], &evaluation.answers.items[i]);
  wh_arena_destroy(arena);
  return status;
}

wh_status_t wh_allow_by_screen(wh_arena_t *arena, const wh_reference_t *reference,
                               wh_entry_calls_t calls, wh_results_t answers,
                               wh_results_t *out_answers, wh_error_t *err) {
  *out_answers = with_new_doubts(arena, answers);
  wh_reference_t perturbed = *reference;
  for (size_t reruns = wh_module_is_shallow(reference->module) ? SHALLOW_RERUNS : DEEP_RERUNS;
       reruns; reruns--) {
    perturbed.settings.seed = reruns;
    WH_TRY(rerun(&perturbed, calls, *out_answers, err));
  }
  for (size_t i = 0; i < answers.count; i++) widen_strays(&out_answers->items[i]);
  return WH_OK;
}

static double largest_finite(const wh_array_t *array) {
  double largest = 0;
  for (int64_t i = 0, count = wh_array_count_numbers(array); i < count; i++) {
    if (isfinite(wh_array_real(array, i))) largest = fmax(largest, fabs(wh_array_real(array, i)));
  }
  return largest;
}

wh_results_t wh_allow_by_tolerance(wh_arena_t *arena, wh_results_t answers, double atol,
                                   double rtol) {
  answers = with_new_doubts(arena, answers);
  for (size_t i = 0; i < answers.count; i++) {
    wh_result_t *answer = &answers.items[i];
    const wh_element_t *type = wh_element_number(answer->array.element);
    double absolute = atol;
    // Half of the type's digits, measured at the largest element.
    if (atol + rtol == 0 && type->kind == WH_REAL)
      absolute =
          sqrt(wh_real_ulp(type->bits > 32 ? &wh_f32 : type, 1)) * largest_finite(&answer->array);
    int64_t parts = answer->array.element->part ? 2 : 1;
    for (int64_t number = 0, count = wh_array_count_numbers(&answer->array); number < count;
         number++) {
      double magnitude = fabs(wh_result_real(answer, number));
      double *doubt = &answer->doubts[number / parts];
      if (isfinite(magnitude)) *doubt = fmax(*doubt, absolute + rtol * magnitude);
    }
  }
  return answers;
}

static void add_doubts(wh_result_t *answer, const wh_result_t *source) {
  if (!source->doubts || !wh_shape_equal(answer->array.shape, source->array.shape)) return;
  for (int64_t i = 0, count = wh_shape_count(answer->array.shape); i < count; i++)
    answer->doubts[i] += source->doubts[i];
}

wh_results_t wh_allow_both(wh_arena_t *arena, wh_results_t answers, wh_results_t a,
                           wh_results_t b) {
  answers = with_new_doubts(arena, answers);
  for (size_t i = 0; i < answers.count; i++) {
    if (i < a.count) add_doubts(&answers.items[i], &a.items[i]);
    if (i < b.count) add_doubts(&answers.items[i], &b.items[i]);
  }
  return answers;
}
