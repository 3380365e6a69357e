// oracle/compare/equivalence.c: compares two modules. Two modules differ if the rounding of both
// cannot explain it.
#include "oracle/compare/equivalence.h"

#include <string.h>

#include "base/event.h"
#include "oracle/compare/allowance.h"
#include "oracle/inputs/draw.h"
#include "oracle/inputs/sizes.h"
#include "oracle/run/gaps.h"

typedef struct {
  wh_arena_t *arena;
  const wh_run_plan_t *plan;
  wh_side_t sides[WH_SIDES];
  wh_reference_t references[WH_SIDES];
  wh_entry_calls_t calls[WH_SIDES];
  wh_equivalence_t *result;
} comparer_t;

static void excuse(const comparer_t *comparer, size_t side, const wh_evaluation_t *evaluation) {
  wh_finding_t *finding = &comparer->result->judgement.finding;
  *finding = wh_evaluation_finding(comparer->arena, evaluation);
  finding->message = wh_string_format(comparer->arena, "in %s, %s",
                                      comparer->sides[side].subject->name, finding->message);
}

// Gives the second side the first one's inputs. Says why not, if its arguments differ.
static const char *share_inputs(comparer_t *comparer) {
  wh_arena_t *arena = comparer->arena;
  for (size_t c = 0; c < comparer->calls[WH_FIRST].count; c++) {
    wh_arrays_t inputs = comparer->calls[WH_FIRST].items[c].inputs;
    wh_entry_call_t *call = &comparer->calls[WH_SECOND].items[c];
    wh_ports_t ports = call->entry.arguments;
    if (ports.count != inputs.count)
      return wh_string_format(arena, "the first takes %zu argument%s, and the second %zu",
                              inputs.count, wh_plural(inputs.count), ports.count);
    call->inputs = (wh_arrays_t){0};
    for (size_t i = 0; i < ports.count; i++) {
      const wh_port_t *port = &ports.items[i];
      wh_array_t input = inputs.items[i];
      if ((port->element && port->element->kind != input.element->kind) ||
          (port->has_shape && !wh_shape_fits(input.shape, port->shape))) {
        return wh_string_format(arena, "argument %zu is a %s in the first, and a %s in the second",
                                i, wh_shape_spell(arena, input.shape, input.element->name),
                                wh_port_spell(arena, port));
      }
      WH_PUSH(arena, call->inputs,
              port->element ? wh_array_convert(arena, &input, port->element) : input);
    }
  }
  return NULL;
}

static wh_status_t draw(comparer_t *comparer, size_t side, size_t set, wh_draw_t *out_draw,
                        wh_error_t *err) {
  wh_reference_t *reference = &comparer->references[side];
  WH_TRY(wh_inputs_draw(comparer->arena, reference->module, reference, comparer->calls[side], set,
                        wh_exercise_seed(&comparer->plan->exercise), out_draw, err));
  comparer->result->is_lowered |= wh_gaps_first_lowered(reference) != NULL;
  if (out_draw->evaluation.outcome != WH_EVALUATED) excuse(comparer, side, &out_draw->evaluation);
  return WH_OK;
}

static wh_judgement_t judge_by(const comparer_t *comparer, const wh_draw_t *draws,
                               const wh_results_t *allowed) {
  wh_arena_t *arena = comparer->arena;
  return wh_judgement_of(arena,
                         wh_allow_both(arena, draws[WH_FIRST].evaluation.answers, allowed[WH_FIRST],
                                       allowed[WH_SECOND]),
                         wh_results_arrays(arena, draws[WH_SECOND].evaluation.answers));
}

static wh_status_t judge_by_screen(const comparer_t *comparer, const wh_draw_t *draws,
                                   wh_judgement_t *out_judgement, wh_error_t *err) {
  wh_arena_t *arena = comparer->arena;
  wh_results_t allowed[WH_SIDES];
  for (size_t side = WH_FIRST; side < WH_SIDES; side++)
    WH_TRY(wh_allow_by_screen(
        arena, &comparer->references[side], draws[side].calls, draws[side].evaluation.answers,
        wh_results_arrays(arena, draws[!side].evaluation.answers), &allowed[side], err));
  *out_judgement = judge_by(comparer, draws, allowed);
  return WH_OK;
}

// The results of a deep model have no useful bound, but the place where the two part has. If it is
// the only one, nothing can make up for it.
static wh_status_t judge_by_rounding(const comparer_t *comparer, const wh_draw_t *draws,
                                     wh_judgement_t *judgement, wh_error_t *err) {
  wh_arena_t *arena = comparer->arena;
  wh_parting_t parting;
  WH_TRY(wh_parting_find(arena, comparer->references,
                         (wh_entry_calls_t[]){draws[WH_FIRST].calls, draws[WH_SECOND].calls},
                         &parting, err));
  memcpy(comparer->result->parting, parting.values, sizeof parting.values);
  wh_judgement_t by_bounds = judge_by(comparer, draws, parting.bounds);
  *judgement = by_bounds;
  if (by_bounds.difference.is_wrong || by_bounds.difference.widest + by_bounds.agreement.error == 0)
    return WH_OK;

  WH_TRY(judge_by_screen(comparer, draws, judgement, err));
  if (parting.difference.is_wrong && (parting.is_only_one || judgement->difference.is_wrong)) {
    if (judgement->difference.is_wrong) return WH_OK;
    *judgement = (wh_judgement_t){.difference = parting.difference};
    judgement->difference.is_inside = true;
    judgement->finding = wh_finding_make(
        arena, WH_CLASS_MISMATCH, NULL,
        wh_string_format(
            arena, "%s; in the results, that is no larger than rounding",
            wh_difference_describe(arena, &parting.difference, "the first value that differs")));
    return WH_OK;
  }
  bool are_bounds_sharp = !by_bounds.agreement.is_blunt && !by_bounds.agreement.unjudged &&
                          wh_module_is_shallow(comparer->references[WH_FIRST].module);
  if (are_bounds_sharp && (judgement->difference.is_wrong ||
                           by_bounds.difference.widest < judgement->difference.widest))
    *judgement = by_bounds;
  if (judgement->difference.is_wrong)
    wh_judgement_withhold(arena, judgement, "rounding is unlikely to explain that, but it could");
  wh_judgement_withhold_if_blunt(arena, judgement);
  return WH_OK;
}

static wh_status_t judge_draws(const comparer_t *comparer, const wh_draw_t *draws,
                               wh_error_t *err) {
  wh_arena_t *arena = comparer->arena;
  const wh_run_plan_t *plan = comparer->plan;
  wh_judgement_t *judgement = &comparer->result->judgement;
  comparer->result->input_sets++;
  if (wh_run_plan_has_tolerance(plan)) {
    *judgement = wh_judgement_of(arena,
                                 wh_allow_by_tolerance(arena, draws[WH_FIRST].evaluation.answers,
                                                       (wh_tolerance_t){plan->atol, plan->rtol}),
                                 wh_results_arrays(arena, draws[WH_SECOND].evaluation.answers));
  } else {
    WH_TRY(judge_by_rounding(comparer, draws, judgement, err));
  }
  wh_finding_t *finding = &judgement->finding;
  finding->message = finding->class == WH_CLASS_PASS
                         ? "they compute the same"
                         : wh_string_format(arena, "in the second, %s", finding->message);
  return WH_OK;
}

static wh_status_t judge_input_set(comparer_t *comparer, wh_entry_calls_t given, size_t set,
                                   wh_error_t *err) {
  wh_event_step("evaluating both on %s inputs", wh_input_kind_name(wh_input_kind_of_set(set)));
  wh_draw_t draws[WH_SIDES];
  comparer->calls[WH_FIRST] = given;
  WH_TRY(draw(comparer, WH_FIRST, set, &draws[WH_FIRST], err));
  if (draws[WH_FIRST].evaluation.outcome != WH_EVALUATED) return WH_OK;
  comparer->result->calls = comparer->calls[WH_FIRST] = draws[WH_FIRST].calls;
  const char *problem = share_inputs(comparer);
  if (problem) {
    comparer->result->judgement.finding =
        wh_finding_make(comparer->arena, WH_CLASS_REJECTED, NULL, problem);
    return WH_OK;
  }
  WH_TRY(draw(comparer, WH_SECOND, set, &draws[WH_SECOND], err));
  return draws[WH_SECOND].evaluation.outcome == WH_EVALUATED ? judge_draws(comparer, draws, err)
                                                             : WH_OK;
}

static wh_status_t open_side(comparer_t *comparer, size_t side, wh_error_t *err) {
  wh_arena_t *arena = comparer->arena;
  const wh_module_t *module = comparer->sides[side].module;
  wh_exercise_t exercise = comparer->plan->exercise;
  if (side == WH_SECOND) exercise.inputs.count = 0;
  if (side == WH_SECOND) exercise.sizes = NULL;
  WH_TRY(wh_exercise_calls(arena, &exercise, module, false, &comparer->calls[side], err));
  wh_weights_t *weights = WH_NEW(arena, wh_weights_t, 1);
  WH_TRY(wh_weights_open(arena, exercise.parameters, weights, err));
  // A weight of one name gets the same values on both sides.
  WH_TRY(wh_parameters_draw(arena, module, wh_exercise_seed(&exercise),
                            comparer->sides[side].subject->limits.bytes, weights, &(size_t){0},
                            err));
  comparer->references[side] = wh_reference_of(comparer->sides[side].subject, module, weights);
  wh_gap_policy_t policy = {comparer->plan->is_strict ? NULL : comparer->sides[side].subject};
  wh_gaps_allow(arena, policy, &comparer->references[side]);
  comparer->references[side].settings.for_f64 = NULL;
  comparer->references[side].settings.seconds = comparer->sides[side].subject->limits.seconds;
  return WH_OK;
}

static wh_status_t judge_input_sets(comparer_t *comparer, wh_error_t *err) {
  for (size_t side = WH_FIRST; side < WH_SIDES; side++) WH_TRY(open_side(comparer, side, err));
  wh_entry_calls_t given = comparer->calls[WH_FIRST];
  wh_indices_t sets = wh_input_sets_for(comparer->arena, comparer->sides[WH_FIRST].module, given);
  // NaN is left out, since two ways to write one formula seldom agree on it. Sums that are exact
  // come in its place.
  while (sets.items[sets.count - 1] >= WH_FIRST_NON_FINITE_SET) sets.count--;
  if (sets.count > 1) WH_PUSH(comparer->arena, sets, WH_SPARSE_SET);
  wh_equivalence_t *result = comparer->result;
  wh_equivalence_t kept = {0};
  wh_strings_t sizes = {0};
  for (size_t i = 0; i < sets.count; i++) {
    *result =
        (wh_equivalence_t){.input_sets = result->input_sets, .is_lowered = result->is_lowered};
    WH_TRY(judge_input_set(comparer, given, sets.items[i], err));
    wh_sizes_record(comparer->arena, given, comparer->calls[WH_FIRST], &result->sizes);
    wh_sizes_record(comparer->arena, given, comparer->calls[WH_FIRST], &sizes);
    if (i == 0 ||
        wh_judgement_standing(&result->judgement) > wh_judgement_standing(&kept.judgement))
      kept = *result;
    if (wh_judgement_standing(&kept.judgement) == WH_SET_ENDS_IT) break;
  }
  kept.input_sets = result->input_sets;
  kept.is_lowered = result->is_lowered;
  if (kept.judgement.finding.class == WH_CLASS_PASS) kept.sizes = sizes;
  *result = kept;
  if (result->is_lowered && result->judgement.finding.class == WH_CLASS_PASS)
    result->judgement.finding = wh_finding_make(
        comparer->arena, WH_CLASS_INCONCLUSIVE, NULL,
        "no difference is seen, but for some op whittle has only IREE's lowering to go by");
  return WH_OK;
}

wh_status_t wh_equivalence_judge(wh_arena_t *arena, wh_side_t first, wh_side_t second,
                                 wh_equivalence_t *out_equivalence, wh_error_t *err) {
  *out_equivalence = (wh_equivalence_t){0};
  comparer_t comparer = {arena, first.subject->run, {first, second}, .result = out_equivalence};
  wh_status_t status = judge_input_sets(&comparer, err);
  if (status != WH_LIMIT) return status;
  out_equivalence->judgement.finding = wh_finding_make(
      arena, WH_CLASS_INCONCLUSIVE, NULL, wh_message_clean(arena, wh_text_of(err->message)));
  return WH_OK;
}
