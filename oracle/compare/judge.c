// oracle/compare/judge.c: a difference is a bug only if rounding cannot explain it.
#include "oracle/compare/judge.h"

#include "oracle/compare/allowance.h"

static void hold_against(wh_arena_t *arena, wh_results_t right, wh_arrays_t got,
                         wh_judgement_t *judgement) {
  judgement->right = right;
  judgement->difference = wh_compare(arena, right, got);
  judgement->finding =
      judgement->difference.is_wrong
          ? wh_finding_make(arena, WH_CLASS_MISMATCH, NULL,
                            wh_difference_describe(arena, &judgement->difference, NULL))
          : wh_finding_make(arena, WH_CLASS_PASS, NULL, "it agrees with the reference");
}

static wh_status_t hold_against_bounds(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                                       wh_judgement_t *judgement, wh_error_t *err) {
  wh_evaluation_t bounded;
  WH_TRY(wh_reference_evaluate(arena, &inquiry->reference, inquiry->calls, WH_ROUNDING_BOUNDED,
                               &bounded, err));
  if (bounded.outcome == WH_EVALUATED) {
    hold_against(arena, bounded.answers, inquiry->got, judgement);
  } else {
    judgement->finding = wh_evaluation_finding(arena, &bounded);
  }
  return WH_OK;
}

static void withhold(wh_arena_t *arena, wh_judgement_t *judgement, const char *why) {
  judgement->finding = wh_finding_make(
      arena, WH_CLASS_INCONCLUSIVE, NULL,
      wh_string_format(arena, "%s; %s", wh_difference_describe(arena, &judgement->difference, NULL),
                       why));
}

static wh_status_t excuse_device(wh_arena_t *arena, const wh_inquiry_t *exhibit,
                                 wh_judgement_t *judgement, wh_error_t *err) {
  bool is_distrusted = false;
  if (judgement->finding.class == WH_CLASS_MISMATCH && !judgement->stage.phase)
    WH_TRY(wh_rig_distrusts(arena, &exhibit->rig, exhibit->reference.module, &is_distrusted, err));
  if (is_distrusted)
    withhold(arena, judgement,
             "but Mesa's software Vulkan gets such ops wrong through no fault of IREE's");
  return WH_OK;
}

static wh_status_t accuse(wh_arena_t *arena, const wh_blame_t *blame, wh_judgement_t *judgement,
                          wh_error_t *err) {
  WH_TRY(wh_stage_find(arena, &blame->exhibit, &judgement->stage, err));
  const wh_op_t *op = blame->op;
  const char *stage = judgement->stage.name;
  const char *title = wh_string_format(arena, "%s%s%s", op ? wh_op_kind(op) : "no single op",
                                       stage ? " in " : "", stage ? stage : "");
  judgement->finding = wh_finding_make(arena, WH_CLASS_MISMATCH, title, judgement->finding.message);
  if (op)
    judgement->finding.culprit =
        (wh_culprit_t){wh_op_kind(op), op->index, op->line, blame->is_exact};
  return excuse_device(arena, &blame->exhibit, judgement, err);
}

// For results that fail the screen, or their bounds.
static wh_status_t inquire(wh_arena_t *arena, wh_inquiry_t *inquiry,
                           const wh_judgement_t *by_bounds, wh_judgement_t *judgement,
                           wh_error_t *err) {
  inquiry->is_proven = by_bounds->difference.is_wrong;
  if (inquiry->is_proven && wh_module_is_shallow(inquiry->reference.module))
    *judgement = *by_bounds;
  inquiry->right = judgement->right;
  wh_blame_t blame = {.exhibit = *inquiry};
  if (!inquiry->reference.lowered_because) {
    WH_TRY(wh_blame(arena, inquiry, &blame, err));
    if (blame.exhibit.is_proven) return accuse(arena, &blame, judgement, err);
  }
  if (blame.exhibit.is_proven) return excuse_device(arena, inquiry, judgement, err);
  if (by_bounds->finding.class == WH_CLASS_PASS &&
      (blame.is_cleared || !by_bounds->difference.unbounded)) {
    *judgement = *by_bounds;
  } else {
    withhold(arena, judgement,
             "rounding is unlikely to explain that, but no cut confirms or clears it");
  }
  return WH_OK;
}

wh_status_t wh_judge_by_reference(wh_arena_t *arena, wh_inquiry_t inquiry, bool is_quick,
                                  wh_judgement_t *out_judgement, wh_error_t *err) {
  *out_judgement = (wh_judgement_t){0};
  wh_judgement_t by_bounds = {0};
  bool bounds_first = is_quick || wh_module_is_shallow(inquiry.reference.module);
  if (bounds_first) WH_TRY(hold_against_bounds(arena, &inquiry, &by_bounds, err));
  // For one op, the bounds are what any inquiry would come back to.
  bool is_settled =
      wh_module_count_compute_ops(inquiry.reference.module) == 1 && !by_bounds.difference.is_wrong;
  if (is_quick || is_settled) {
    *out_judgement = by_bounds;
    return excuse_device(arena, &inquiry, out_judgement, err);
  }
  if (!by_bounds.difference.is_wrong) {
    wh_results_t screen;
    WH_TRY(
        wh_allow_by_screen(arena, &inquiry.reference, inquiry.calls, inquiry.right, &screen, err));
    hold_against(arena, screen, inquiry.got, out_judgement);
    bool has_tighter_bounds = by_bounds.right.count && !by_bounds.difference.unbounded &&
                              by_bounds.difference.widest < out_judgement->difference.widest;
    if (!out_judgement->difference.is_wrong && has_tighter_bounds) *out_judgement = by_bounds;
    if (!out_judgement->difference.is_wrong) return WH_OK;
  }
  if (!bounds_first) WH_TRY(hold_against_bounds(arena, &inquiry, &by_bounds, err));
  return inquire(arena, &inquiry, &by_bounds, out_judgement, err);
}

wh_status_t wh_judge_by_answers(wh_arena_t *arena, wh_inquiry_t inquiry, wh_results_t expected,
                                bool is_quick, wh_judgement_t *out_judgement, wh_error_t *err) {
  const wh_run_plan_t *plan = inquiry.rig.subject->run;
  bool has_tolerance = plan->atol + plan->rtol > 0;
  wh_judgement_t own = {0};
  if (inquiry.right.count) WH_TRY(wh_judge_by_reference(arena, inquiry, is_quick, &own, err));
  // Each of the two may have made the errors that the reference allows.
  wh_results_t allowed = has_tolerance || !own.right.count
                             ? wh_allow_by_tolerance(arena, expected, plan->atol, plan->rtol)
                             : wh_allow_both(arena, expected, own.right, own.right);
  *out_judgement = (wh_judgement_t){0};
  hold_against(arena, allowed, inquiry.got, out_judgement);
  wh_finding_t *finding = &out_judgement->finding;
  if (finding->class != WH_CLASS_MISMATCH) return WH_OK;
  if (own.finding.class == WH_CLASS_MISMATCH) {
    own.finding.message = finding->message;
    *finding = own.finding;
    out_judgement->stage = own.stage;
    return WH_OK;
  }
  // The allowance came from an inquiry that could not vouch for it.
  if (!has_tolerance && own.right.count && own.finding.class == WH_CLASS_INCONCLUSIVE) {
    withhold(arena, out_judgement, "whittle cannot tell whether rounding explains that");
    return WH_OK;
  }
  if (own.right.count && own.finding.class == WH_CLASS_PASS) {
    finding->message =
        wh_string_format(arena, "%s; but %s", finding->message,
                         has_tolerance ? "rounding can explain that"
                                       : "whittle's own evaluator agrees with this result");
    return WH_OK;
  }
  return excuse_device(arena, &inquiry, out_judgement, err);
}
