// oracle/compare/answers.c: judges a run against answers that are not the evaluator's.
#include <math.h>

#include "oracle/compare/allowance.h"
#include "oracle/compare/judge.h"

// Results that are this near to the answers leave no room for a fault to hide in.
static const wh_tolerance_t LAST_DIGIT = {.ulps = 2, .is_at_least_typical = true};

// A result that is within this many times a guessed tolerance may well be right.
static const double NARROW_MISS = 8;

// Each of the two may have made the errors that the reference allows. But a bound can be so wide
// that twice it reaches an answer which no rounding gives, such as zero for a sum of ones.
static wh_results_t allow_rounding(wh_arena_t *arena, wh_results_t expected, wh_results_t own) {
  wh_results_t allowed = wh_allow_both(arena, expected, own, own);
  for (size_t r = 0; r < WH_MIN(allowed.count, own.count); r++) {
    const wh_result_t *bound = &own.items[r];
    wh_result_t *answer = &allowed.items[r];
    if (!wh_shape_equal(answer->array.shape, bound->array.shape) || answer->array.element->part)
      continue;
    for (int64_t i = 0, count = wh_shape_count(answer->array.shape); i < count; i++) {
      if (wh_result_offset(bound, i) != 0 && !wh_result_admits(bound, i, &answer->array, i))
        answer->doubts[i] = 0;
    }
  }
  return allowed;
}

static wh_status_t judge_by_rounding(wh_arena_t *arena, wh_inquiry_t inquiry, wh_results_t expected,
                                     bool uses_bounds, wh_judgement_t *out_judgement,
                                     wh_error_t *err) {
  WH_TRY(uses_bounds ? wh_inquiry_bound(arena, &inquiry, err)
                     : wh_allow_by_screen(arena, &inquiry.reference, inquiry.calls, inquiry.right,
                                          inquiry.got, &inquiry.right, err));
  *out_judgement =
      wh_judgement_of(arena, allow_rounding(arena, expected, inquiry.right), inquiry.got);
  return WH_OK;
}

static void take_blame(wh_judgement_t own, wh_judgement_t *judgement) {
  if (judgement->difference.is_wrong) {
    own.finding.message = judgement->finding.message;
    own.difference = judgement->difference;
    own.right = judgement->right;
    own.calls.count = 0;
  }
  *judgement = own;
}

// `own` is the evaluator's judgement of the same run.
static void weigh_opinions(wh_arena_t *arena, const wh_judgement_t *own, bool has_tolerance,
                           wh_judgement_t *judgement) {
  wh_finding_t *finding = &judgement->finding;
  if (own->finding.class == WH_CLASS_MISMATCH) {
    take_blame(*own, judgement);
  } else if (finding->class != WH_CLASS_MISMATCH) {
    wh_judgement_withhold_if_blunt(arena, judgement);
  } else if (own->finding.class == WH_CLASS_PASS) {
    finding->message =
        wh_string_format(arena, "%s; but %s", finding->message,
                         has_tolerance ? "rounding can explain that"
                                       : "whittle's own evaluator agrees with this result");
  } else if (!has_tolerance && !own->is_blunt) {
    wh_judgement_withhold(arena, judgement, "whittle cannot tell whether rounding explains that");
  }
}

static wh_status_t judge_with_evaluator(wh_judge_t *judge, wh_inquiry_t inquiry,
                                        wh_results_t expected, wh_judgement_t *judgement,
                                        wh_error_t *err) {
  wh_arena_t *arena = judge->arena;
  const wh_module_t *module = inquiry.reference.module;
  bool is_one_op = wh_module_count_compute_ops(module) == 1;
  WH_TRY(judge_by_rounding(arena, inquiry, expected, is_one_op, judgement, err));
  if (judgement->difference.is_wrong && !is_one_op && wh_module_is_shallow(module))
    WH_TRY(judge_by_rounding(arena, inquiry, expected, true, judgement, err));
  wh_results_t nearly = wh_allow_by_tolerance(arena, expected, LAST_DIGIT);
  if (!judgement->difference.is_wrong && !judgement->agreement.is_blunt &&
      !wh_compare(arena, nearly, inquiry.got).is_wrong)
    return WH_OK;

  wh_judgement_t own;
  WH_TRY(wh_judge_by_reference(judge, inquiry, &own, err));
  // The evaluator may have seen that a deep model magnifies its rounding errors.
  if (judgement->difference.is_wrong && own.finding.class == WH_CLASS_PASS) {
    wh_judgement_t wider =
        wh_judgement_of(arena, allow_rounding(arena, expected, own.right), inquiry.got);
    if (!wider.difference.is_wrong) *judgement = wider;
  }
  judgement->ops_judged = own.ops_judged;
  weigh_opinions(arena, &own, false, judgement);
  return WH_OK;
}

static wh_judgement_t judge_by_guess(wh_arena_t *arena, wh_results_t expected, wh_arrays_t got) {
  wh_results_t allowed = wh_allow_by_guess(arena, expected, 1);
  wh_judgement_t judgement = wh_judgement_of(arena, allowed, got);
  wh_judgement_withhold_if_blunt(arena, &judgement);
  if (!judgement.difference.is_wrong) return judgement;
  wh_judgement_t wider =
      wh_judgement_of(arena, wh_allow_by_guess(arena, expected, NARROW_MISS), got);
  if (!wider.difference.is_wrong && wider.agreement.is_close)
    wh_judgement_withhold(arena, &judgement,
                          "whittle cannot read the module, so it cannot tell whether rounding "
                          "explains that; --atol and --rtol say how much may");
  return judgement;
}

wh_status_t wh_judge_by_answers(wh_judge_t *judge, wh_inquiry_t inquiry, wh_results_t expected,
                                wh_judgement_t *out_judgement, wh_error_t *err) {
  wh_arena_t *arena = judge->arena;
  const wh_run_plan_t *plan = inquiry.device_runner.subject->run;
  if (wh_run_plan_has_tolerance(plan)) {
    wh_results_t allowed =
        wh_allow_by_tolerance(arena, expected, (wh_tolerance_t){plan->atol, plan->rtol});
    *out_judgement = wh_judgement_of(arena, allowed, inquiry.got);
    if (!out_judgement->difference.is_wrong) return WH_OK;
    wh_judgement_t own = {.finding.class = WH_CLASS_INCONCLUSIVE};
    if (inquiry.right.count) WH_TRY(wh_judge_by_reference(judge, inquiry, &own, err));
    weigh_opinions(arena, &own, true, out_judgement);
  } else if (inquiry.right.count) {
    WH_TRY(judge_with_evaluator(judge, inquiry, expected, out_judgement, err));
  } else {
    *out_judgement = judge_by_guess(arena, expected, inquiry.got);
  }
  return out_judgement->is_proven ? WH_OK
                                  : wh_judgement_excuse_device(arena, &inquiry, out_judgement, err);
}
