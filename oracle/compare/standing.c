// oracle/compare/standing.c: evaluates lowered IR, and compares it with its source's answers.
#include "oracle/compare/standing.h"

#include <math.h>

static bool has_undefined(wh_results_t right) {
  for (const wh_result_t *answer = right.items; answer < WH_END(right); answer++) {
    for (int64_t i = 0; answer->doubts && i < wh_shape_count(answer->array.shape); i++) {
      if (answer->doubts[i] < 0) return true;
    }
  }
  return false;
}

static bool loses_an_answer(wh_results_t right, wh_results_t own) {
  for (size_t r = 0; r < right.count; r++) {
    const wh_result_t *answer = &right.items[r], *result = &own.items[r];
    if (!result->doubts || !wh_shape_equal(answer->array.shape, result->array.shape)) continue;
    for (int64_t i = 0; i < wh_shape_count(answer->array.shape); i++) {
      wh_doubt_t allowed = answer->doubts ? answer->doubts[i] : 0;
      if (result->doubts[i] < 0 && allowed >= 0 && isfinite(allowed)) return true;
    }
  }
  return false;
}

wh_status_t wh_ir_judge(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                        const wh_reference_t *lowered, wh_rounding_t rounding,
                        wh_ir_judgement_t *out_judgement, wh_error_t *err) {
  wh_evaluation_t evaluation;
  wh_status_t status =
      wh_reference_evaluate(arena, lowered, inquiry->calls, rounding, &evaluation, err);
  if (status == WH_INTERRUPTED || status == WH_SYSTEM) return status;
  *out_judgement = (wh_ir_judgement_t){
      WH_IR_UNKNOWN,
      status == WH_OK ? evaluation.message : wh_string_copy(arena, wh_text_of(err->message))};
  if (status != WH_OK) return WH_OK;
  if (!evaluation.has_answers) {
    if (evaluation.outcome == WH_IS_UNDEFINED && !has_undefined(inquiry->right))
      out_judgement->standing = WH_IR_WRONG;
    return WH_OK;
  }
  // After lowering, an argument that is changed in place looks like any other.
  wh_results_t right = {inquiry->right.items,
                        WH_MIN(inquiry->right.count, evaluation.answers.count)};
  wh_difference_t difference =
      wh_compare(arena, right, wh_results_arrays(arena, evaluation.answers));
  if (loses_an_answer(right, evaluation.answers)) {
    out_judgement->standing = WH_IR_WRONG;
  } else if (difference.is_wrong) {
    *out_judgement =
        (wh_ir_judgement_t){WH_IR_WRONG, wh_difference_describe(arena, &difference, NULL)};
  } else if (right.count == inquiry->right.count) {
    *out_judgement = (wh_ir_judgement_t){WH_IR_RIGHT};
  } else {
    out_judgement->why = "it does not show what it leaves in its arguments";
  }
  return WH_OK;
}
