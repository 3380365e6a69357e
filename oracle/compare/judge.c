// oracle/compare/judge.c: judges a run's results. A difference is a bug only if rounding cannot
// explain it, and a pass must have been able to fail.
//
// Each op is held to its bound for the operands that it really got, and the whole, fused program to
// the screen. Only a worst-case bound convicts.
#include "oracle/compare/judge.h"

#include "oracle/compare/allowance.h"
#include "oracle/compare/blame.h"
#include "oracle/ops/op.h"

wh_judge_t wh_judge_make(wh_arena_t *arena, wh_thoroughness_t thoroughness) {
  return (wh_judge_t){arena, thoroughness, {.alone = {arena}}};
}

// One run, as it is being judged.
typedef struct {
  wh_judge_t *judge;
  wh_arena_t *arena;
  wh_inquiry_t inquiry;
  wh_results_t answers;      // The plain ones.
  wh_judgement_t by_bounds;  // Its `right` is empty until they are needed, or if there are none.
  wh_review_t review;
  wh_judgement_t *judgement;
} hearing_t;

static wh_status_t hold_to_bounds(hearing_t *hearing, wh_error_t *err) {
  wh_inquiry_t bounded = hearing->inquiry;
  if (hearing->by_bounds.right.count) return WH_OK;
  WH_TRY(wh_inquiry_bound(hearing->arena, &bounded, err));
  if (bounded.right.count)
    hearing->by_bounds = wh_judgement_of(hearing->arena, bounded.right, bounded.got);
  hearing->inquiry.is_proven = hearing->by_bounds.difference.is_wrong;
  return WH_OK;
}

static bool passes_bounds(const hearing_t *hearing) {
  return hearing->by_bounds.right.count && !hearing->by_bounds.difference.is_wrong;
}

// Results that are outside their bounds only because some op sums in its own half type are still
// right if they pass the screen.
static wh_status_t excuse_narrow_sums(hearing_t *hearing, wh_error_t *err) {
  wh_arena_t *arena = hearing->arena;
  wh_inquiry_t narrow = hearing->inquiry;
  narrow.reference.settings.sums_narrowly = true;
  WH_TRY(wh_inquiry_bound(arena, &narrow, err));
  wh_judgement_t by_bounds = wh_judgement_of(arena, narrow.right, narrow.got);
  if (by_bounds.difference.is_wrong) return WH_OK;
  wh_results_t screen;
  WH_TRY(wh_allow_by_screen(arena, &hearing->inquiry.reference, narrow.calls, hearing->answers,
                            narrow.got, &screen, err));
  wh_judgement_t by_screen = wh_judgement_of(arena, screen, narrow.got);
  if (by_screen.difference.is_wrong) return WH_OK;
  hearing->by_bounds = by_bounds;
  hearing->inquiry.is_proven = false;
  *hearing->judgement = by_screen;
  return WH_OK;
}

// Sets the judgement to that of the module's own results, by the tighter of bounds and screen.
static wh_status_t judge_results(hearing_t *hearing, wh_error_t *err) {
  const wh_inquiry_t *inquiry = &hearing->inquiry;
  const wh_module_t *module = inquiry->reference.module;
  if (wh_module_is_shallow(module)) WH_TRY(hold_to_bounds(hearing, err));
  *hearing->judgement = hearing->by_bounds;
  if (inquiry->is_proven) return excuse_narrow_sums(hearing, err);
  // For one op, the bounds are what any inquiry would come back to.
  if (passes_bounds(hearing) && wh_module_count_compute_ops(module) == 1) return WH_OK;
  wh_results_t screen;
  WH_TRY(wh_allow_by_screen(hearing->arena, &inquiry->reference, inquiry->calls, hearing->answers,
                            inquiry->got, &screen, err));
  wh_judgement_t by_screen = wh_judgement_of(hearing->arena, screen, inquiry->got);
  bool has_tighter_bounds = passes_bounds(hearing) && !hearing->by_bounds.agreement.unjudged &&
                            hearing->by_bounds.difference.widest < by_screen.difference.widest;
  if (by_screen.difference.is_wrong || !has_tighter_bounds) *hearing->judgement = by_screen;
  return WH_OK;
}

static const char *in_stage(wh_arena_t *arena, const char *culprit, wh_fault_stage_t stage) {
  return stage.name ? wh_string_format(arena, "%s in %s", culprit, stage.name) : culprit;
}

static void sign(wh_arena_t *arena, const wh_fault_t *fault, wh_judgement_t *judgement) {
  wh_fault_stage_t stage = judgement->stage;
  const wh_op_t *op = fault->op;
  const char *title = in_stage(arena, op ? wh_op_kind(op) : "no single op", stage);
  wh_finding_t plain = wh_finding_make(arena, WH_CLASS_MISMATCH, title, judgement->finding.message);
  if (stage.misread) {
    title = in_stage(arena, wh_string_format(arena, "an argument of type %s", stage.misread->name),
                     stage);
  } else if (judgement->needs_non_finite) {
    title = wh_string_format(arena, "%s, on NaN or infinity", title);
  }
  judgement->finding = wh_finding_make(arena, WH_CLASS_MISMATCH, title, plain.message);
  if (stage.misread || judgement->needs_non_finite)
    judgement->finding.former_signature = plain.signature;
  if (op && !stage.misread)
    judgement->finding.culprit =
        (wh_culprit_t){wh_op_kind(op), op->index, op->line, fault->is_exact};
}

static wh_status_t accuse(const hearing_t *hearing, const wh_fault_t *fault, wh_error_t *err) {
  wh_arena_t *arena = hearing->arena;
  wh_judgement_t *judgement = hearing->judgement;
  const wh_inquiry_t *exhibit = &fault->exhibit;
  judgement->is_proven = true;
  if (!judgement->difference.is_wrong) {
    judgement->difference = wh_compare(arena, exhibit->right, exhibit->got);
    judgement->difference.is_inside = true;
    const char *subject =
        wh_string_format(arena, "what %s gives", wh_op_describe(arena, fault->op));
    judgement->finding.message =
        wh_string_format(arena, "%s; the module's own results do not show it",
                         wh_difference_describe(arena, &judgement->difference, subject));
  }
  if (exhibit->compiled) {
    judgement->exhibit = wh_arena_copy(arena, exhibit, 1, sizeof *exhibit);
    WH_TRY(wh_fault_stage_find(arena, exhibit, &judgement->stage, err));
    WH_TRY(wh_inquiry_needs_non_finite(arena, exhibit, &judgement->needs_non_finite, err));
  }
  sign(arena, fault, judgement);
  return wh_judgement_excuse_device(arena, exhibit, judgement, err);
}

// Runs the whole module on inputs whose sums are exact, unless that was done before.
static wh_status_t sharpen(const hearing_t *hearing, wh_error_t *err) {
  if (hearing->judge->sharpened) return WH_OK;
  wh_inquiry_t *sharpened = WH_NEW(hearing->arena, wh_inquiry_t, 1);
  hearing->judge->sharpened = sharpened;
  if (!wh_module_is_shallow(hearing->inquiry.reference.module)) return WH_OK;
  return wh_inquiry_sharpen(hearing->arena, &hearing->inquiry, sharpened, err);
}

// Goes on with that run instead, which is proven wrong.
static void take_sharpened(hearing_t *hearing) {
  hearing->inquiry = *hearing->judge->sharpened;
  *hearing->judgement =
      wh_judgement_of(hearing->arena, hearing->inquiry.right, hearing->inquiry.got);
  hearing->judgement->calls = hearing->inquiry.calls;
}

static wh_status_t accuse_fusion(hearing_t *hearing, wh_error_t *err) {
  hearing->inquiry.right = hearing->judgement->right;
  wh_fault_t fault;
  WH_TRY(wh_blame_fusion(hearing->arena, &hearing->inquiry, &fault, err));
  return fault.exhibit.is_proven ? accuse(hearing, &fault, err) : WH_OK;
}

// Whether each op of the traced run is right, which makes its results right too.
static bool has_witness(const hearing_t *hearing) {
  const wh_review_t *review = &hearing->review;
  return review->trace.is_whole && !review->faults.count;
}

// For results that are within their allowances, but those may be too wide to tell.
static wh_status_t settle_pass(hearing_t *hearing, wh_error_t *err) {
  wh_arena_t *arena = hearing->arena;
  wh_judgement_t *judgement = hearing->judgement;
  if (!judgement->agreement.is_blunt) return WH_OK;
  wh_results_t traced = wh_results_of_arrays(arena, hearing->review.trace.sighting.results);
  if (has_witness(hearing) && !hearing->review.trace.is_blunt && !hearing->review.has_wide_bound &&
      wh_agreement_measure(traced, hearing->inquiry.got).is_close) {
    judgement->note = "rounding moves the results far, but each op is right for its operands";
    return WH_OK;
  }
  WH_TRY(sharpen(hearing, err));
  if (hearing->judge->sharpened->is_proven) {
    take_sharpened(hearing);
    return accuse_fusion(hearing, err);
  }
  if (hearing->judge->sharpened->got.count && !judgement->agreement.has_overflowed) {
    judgement->note = "these inputs cannot tell, so it was judged on inputs whose sums are exact";
  } else {
    wh_judgement_withhold_if_blunt(arena, judgement);
  }
  return WH_OK;
}

// For results that are outside their allowances, though no op is wrong by itself.
static wh_status_t settle_difference(hearing_t *hearing, wh_error_t *err) {
  wh_arena_t *arena = hearing->arena;
  wh_judgement_t *judgement = hearing->judgement;
  wh_arrays_t got = hearing->inquiry.got;
  if (!hearing->inquiry.is_proven && has_witness(hearing)) {
    wh_results_t wider =
        wh_allow_by_witness(arena, judgement->right, hearing->review.trace.sighting.results, got);
    wh_judgement_t by_witness = wh_judgement_of(arena, wider, got);
    if (!by_witness.difference.is_wrong) {
      *judgement = by_witness;
      return settle_pass(hearing, err);
    }
  }
  WH_TRY(hold_to_bounds(hearing, err));
  if (!hearing->inquiry.is_proven) WH_TRY(sharpen(hearing, err));
  if (!hearing->inquiry.is_proven && hearing->judge->sharpened->is_proven) take_sharpened(hearing);
  WH_TRY(accuse_fusion(hearing, err));
  if (judgement->is_proven) return WH_OK;
  if (passes_bounds(hearing) && wh_module_is_shallow(hearing->inquiry.reference.module)) {
    *judgement = hearing->by_bounds;
    return settle_pass(hearing, err);
  }
  wh_judgement_withhold(arena, judgement,
                        "rounding is unlikely to explain that, but no cut confirms or clears it");
  return WH_OK;
}

// Whether a fault is one of the traced build alone: its results are wrong, unlike the module's.
static bool is_only_in_trace(const hearing_t *hearing) {
  wh_arena_t *arena = hearing->arena;
  wh_results_t right = hearing->judgement->right;
  wh_arrays_t traced = hearing->review.trace.sighting.results;
  wh_results_t twice = wh_allow_both(arena, hearing->answers, right, right);
  return traced.count && wh_compare(arena, twice, traced).is_wrong;
}

// For results that are within their allowances: the first fault that counts all the same, or NULL.
static wh_status_t find_hidden_fault(const hearing_t *hearing, const wh_fault_t **out_fault,
                                     wh_error_t *err) {
  wh_arena_t *arena = hearing->arena;
  *out_fault = NULL;
  for (size_t i = 0; i < hearing->review.faults.count && !*out_fault; i++) {
    const wh_fault_t *fault = &hearing->review.faults.items[i];
    const char *excuse = fault->only_sums_narrowly   ? "sums in its own type, and not in f32"
                         : is_only_in_trace(hearing) ? "is wrong if its result is returned too"
                                                     : NULL;
    bool needs_non_finite = false;
    if (!excuse && fault->is_exact &&
        !wh_op_defines_nan(hearing->inquiry.reference.module, fault->op))
      WH_TRY(wh_inquiry_needs_non_finite(arena, &fault->exhibit, &needs_non_finite, err));
    if (needs_non_finite) excuse = "treats NaN or an infinity in a way of its own";
    if (!excuse) *out_fault = fault;
    if (excuse)
      hearing->judgement->note =
          wh_string_format(arena, "%s %s", wh_op_describe(arena, fault->op), excuse);
  }
  return WH_OK;
}

static wh_status_t judge_fully(hearing_t *hearing, wh_error_t *err) {
  WH_TRY(judge_results(hearing, err));
  WH_TRY(wh_review(hearing->arena, &hearing->judge->reviewer, &hearing->inquiry, &hearing->review,
                   err));
  const wh_fault_t *fault = NULL;
  if (!hearing->judgement->difference.is_wrong) {
    WH_TRY(find_hidden_fault(hearing, &fault, err));
    return fault ? accuse(hearing, fault, err) : settle_pass(hearing, err);
  }
  hearing->inquiry.right = hearing->judgement->right;
  WH_TRY(wh_blame_choose(hearing->arena, &hearing->inquiry, &hearing->review,
                         hearing->judgement->difference.result, &fault, err));
  // A narrow sum explains nothing if the traced run, which has it too, is right.
  wh_arrays_t traced = hearing->review.trace.sighting.results;
  if (fault && fault->only_sums_narrowly && traced.count &&
      !wh_compare(hearing->arena, hearing->inquiry.right, traced).is_wrong)
    fault = NULL;
  return fault ? accuse(hearing, fault, err) : settle_difference(hearing, err);
}

static bool may_sum(const wh_module_t *module) {
  for (size_t i = 0; i < module->ops.count; i++) {
    if (wh_op_may_sum(module->ops.items[i])) return true;
  }
  return false;
}

static wh_status_t judge_quickly(hearing_t *hearing, wh_error_t *err) {
  wh_judgement_t *judgement = hearing->judgement;
  WH_TRY(hold_to_bounds(hearing, err));
  *judgement = hearing->by_bounds;
  if (hearing->inquiry.is_proven && may_sum(hearing->inquiry.reference.module))
    WH_TRY(excuse_narrow_sums(hearing, err));
  if (!judgement->right.count)
    judgement->finding =
        wh_finding_make(hearing->arena, WH_CLASS_INCONCLUSIVE, NULL, "it has no bound");
  if (passes_bounds(hearing) && hearing->judge->thoroughness == WH_JUDGE_QUICKLY &&
      may_sum(hearing->inquiry.reference.module))
    WH_TRY(sharpen(hearing, err));
  const wh_inquiry_t *sharpened = hearing->judge->sharpened;
  if (sharpened && sharpened->is_proven) take_sharpened(hearing);
  judgement->is_proven = judgement->difference.is_wrong;
  if (!sharpened || !sharpened->got.count)
    wh_judgement_withhold_if_blunt(hearing->arena, judgement);
  return wh_judgement_excuse_device(hearing->arena, &hearing->inquiry, judgement, err);
}

wh_status_t wh_judge_by_reference(wh_judge_t *judge, wh_inquiry_t inquiry,
                                  wh_judgement_t *out_judgement, wh_error_t *err) {
  hearing_t hearing = {judge, judge->arena, inquiry, inquiry.right, .judgement = out_judgement};
  WH_TRY((judge->thoroughness == WH_JUDGE_FULLY ? judge_fully : judge_quickly)(&hearing, err));
  out_judgement->ops_judged = hearing.review.trace.ops_judged;
  return WH_OK;
}
