// oracle/compare/equivalence.c: two modules differ if the rounding of both cannot explain it.
#include "oracle/compare/equivalence.h"

#include "base/console.h"
#include "oracle/compare/allowance.h"
#include "oracle/inputs/draw.h"
#include "oracle/inputs/sizes.h"

enum { FIRST, SECOND, SIDES };

typedef struct {
  wh_arena_t *arena;
  const wh_run_plan_t *plan;
  wh_side_t sides[SIDES];
  wh_reference_t references[SIDES];
  wh_entry_calls_t calls[SIDES];
  wh_equivalence_t *result;
} comparer_t;

static void excuse(const comparer_t *comparer, size_t side, const wh_evaluation_t *evaluation) {
  wh_finding_t *finding = &comparer->result->finding;
  *finding = wh_evaluation_finding(comparer->arena, evaluation);
  finding->message = wh_string_format(comparer->arena, "in %s, %s",
                                      comparer->sides[side].subject->name, finding->message);
}

// Gives the second side the first one's inputs. Says why not, if its arguments differ.
static const char *share_inputs(comparer_t *comparer) {
  wh_arena_t *arena = comparer->arena;
  for (size_t c = 0; c < comparer->calls[FIRST].count; c++) {
    wh_arrays_t inputs = comparer->calls[FIRST].items[c].inputs;
    wh_entry_call_t *call = &comparer->calls[SECOND].items[c];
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
  WH_TRY(wh_reference_draw(comparer->arena, comparer->sides[side].subject, comparer->plan,
                           comparer->sides[side].module, reference, comparer->calls[side], set,
                           out_draw, err));
  comparer->result->is_lowered |= reference->lowered_because != NULL;
  if (out_draw->evaluation.outcome != WH_EVALUATED) excuse(comparer, side, &out_draw->evaluation);
  return WH_OK;
}

static wh_status_t allowances(const comparer_t *comparer, size_t side, const wh_draw_t *drawn,
                              bool is_screen, wh_results_t *out_answers, wh_error_t *err) {
  const wh_reference_t *reference = &comparer->references[side];
  if (is_screen)
    return wh_allow_by_screen(comparer->arena, reference, drawn->calls, drawn->evaluation.answers,
                              out_answers, err);
  wh_evaluation_t bounded;
  WH_TRY(wh_reference_evaluate(comparer->arena, reference, drawn->calls, WH_ROUNDING_BOUNDED,
                               &bounded, err));
  *out_answers = bounded.answers;
  return WH_OK;
}

static wh_status_t compare(const comparer_t *comparer, const wh_draw_t *draws, bool is_screen,
                           wh_difference_t *out_difference, wh_error_t *err) {
  wh_arena_t *arena = comparer->arena;
  wh_results_t answers = draws[FIRST].evaluation.answers;
  if (comparer->plan->atol + comparer->plan->rtol > 0) {
    answers = wh_allow_by_tolerance(arena, answers, comparer->plan->atol, comparer->plan->rtol);
  } else {
    wh_results_t allowed[SIDES];
    for (size_t side = FIRST; side < SIDES; side++)
      WH_TRY(allowances(comparer, side, &draws[side], is_screen, &allowed[side], err));
    answers = wh_allow_both(arena, answers, allowed[FIRST], allowed[SECOND]);
  }
  *out_difference =
      wh_compare(arena, answers, wh_results_arrays(arena, draws[SECOND].evaluation.answers));
  return WH_OK;
}

static wh_status_t judge_draws(const comparer_t *comparer, const wh_draw_t *draws,
                               wh_error_t *err) {
  wh_arena_t *arena = comparer->arena;
  wh_equivalence_t *result = comparer->result;
  wh_difference_t by_bounds;
  WH_TRY(compare(comparer, draws, false, &by_bounds, err));
  result->difference = by_bounds;
  if (!by_bounds.is_wrong) WH_TRY(compare(comparer, draws, true, &result->difference, err));
  result->input_sets++;
  // A deep module's bounds are finite, but say nothing.
  bool is_explained = !by_bounds.is_wrong && !by_bounds.unbounded &&
                      wh_module_is_shallow(comparer->references[FIRST].module);
  if (!result->difference.is_wrong || is_explained) {
    if (result->difference.is_wrong || by_bounds.widest < result->difference.widest)
      result->difference = by_bounds;
    result->finding = wh_finding_make(arena, WH_CLASS_PASS, NULL, "they compute the same");
    return WH_OK;
  }
  const char *message = wh_string_format(arena, "in the second, %s",
                                         wh_difference_describe(arena, &result->difference, NULL));
  if (!by_bounds.is_wrong)
    message =
        wh_string_format(arena, "%s; rounding is unlikely to explain that, but it could", message);
  result->finding = wh_finding_make(
      arena, by_bounds.is_wrong ? WH_CLASS_MISMATCH : WH_CLASS_INCONCLUSIVE, NULL, message);
  return WH_OK;
}

static wh_status_t judge_input_set(comparer_t *comparer, wh_entry_calls_t given, size_t set,
                                   wh_error_t *err) {
  wh_console_progress("evaluating both on %s inputs",
                      wh_input_kind_name(wh_input_kind_of_set(set)));
  wh_draw_t draws[SIDES];
  comparer->calls[FIRST] = given;
  WH_TRY(draw(comparer, FIRST, set, &draws[FIRST], err));
  if (draws[FIRST].evaluation.outcome != WH_EVALUATED) return WH_OK;
  comparer->result->calls = comparer->calls[FIRST] = draws[FIRST].calls;
  const char *problem = share_inputs(comparer);
  if (problem) {
    comparer->result->finding = wh_finding_make(comparer->arena, WH_CLASS_REJECTED, NULL, problem);
    return WH_OK;
  }
  WH_TRY(draw(comparer, SECOND, set, &draws[SECOND], err));
  return draws[SECOND].evaluation.outcome == WH_EVALUATED ? judge_draws(comparer, draws, err)
                                                          : WH_OK;
}

static wh_status_t open_side(comparer_t *comparer, size_t side, wh_error_t *err) {
  wh_arena_t *arena = comparer->arena;
  const wh_module_t *module = comparer->sides[side].module;
  wh_exercise_t exercise = comparer->plan->exercise;
  if (side == SECOND) exercise.inputs.count = 0;
  if (side == SECOND) exercise.sizes = NULL;
  WH_TRY(wh_exercise_calls(arena, &exercise, module, false, &comparer->calls[side], err));
  wh_weights_t *weights = WH_NEW(arena, wh_weights_t, 1);
  WH_TRY(wh_weights_open(arena, exercise.parameters, weights, err));
  // A weight of one name gets the same values on both sides.
  WH_TRY(wh_parameters_draw(arena, module, wh_exercise_seed(&exercise),
                            comparer->sides[side].subject->limits.bytes, weights, &(size_t){0},
                            err));
  comparer->references[side] = wh_reference_of(comparer->sides[side].subject, module, weights);
  comparer->references[side].settings.for_f64 = NULL;
  comparer->references[side].settings.seconds = comparer->sides[side].subject->limits.seconds;
  return WH_OK;
}

static wh_status_t judge_input_sets(comparer_t *comparer, wh_error_t *err) {
  for (size_t side = FIRST; side < SIDES; side++) WH_TRY(open_side(comparer, side, err));
  wh_entry_calls_t given = comparer->calls[FIRST];
  wh_equivalence_t last_judged = {0};
  for (size_t set = 0; set < wh_input_sets_for(comparer->sides[FIRST].module, given); set++) {
    WH_TRY(judge_input_set(comparer, given, set, err));
    wh_class_t class = comparer->result->finding.class;
    if (class != WH_CLASS_PASS) comparer->result->sizes = (wh_strings_t){0};
    wh_sizes_record(comparer->arena, given, comparer->calls[FIRST], &comparer->result->sizes);
    // Inputs with no right answer say nothing, if others have one.
    if (class == WH_CLASS_UNDEFINED && last_judged.input_sets) *comparer->result = last_judged;
    if (class != WH_CLASS_PASS && class != WH_CLASS_UNDEFINED) break;
    last_judged = *comparer->result;
  }
  return WH_OK;
}

wh_status_t wh_equivalence_judge(wh_arena_t *arena, wh_side_t first, wh_side_t second,
                                 wh_equivalence_t *out_equivalence, wh_error_t *err) {
  *out_equivalence = (wh_equivalence_t){0};
  comparer_t comparer = {arena, first.subject->run, {first, second}, .result = out_equivalence};
  wh_status_t status = judge_input_sets(&comparer, err);
  if (status != WH_LIMIT) return status;
  out_equivalence->finding = wh_finding_make(arena, WH_CLASS_INCONCLUSIVE, NULL,
                                             wh_message_clean(arena, wh_text_of(err->message)));
  return WH_OK;
}
