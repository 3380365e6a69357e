// study/survey.c: the loop of probing, isolating and cutting out.
#include "study/survey.h"

#include <math.h>

#include "base/clock.h"
#include "base/event.h"
#include "oracle/inputs/elided.h"
#include "oracle/origin.h"
#include "oracle/probe.h"
#include "study/isolate.h"
#include "study/remainder.h"

typedef struct {
  wh_arena_t *arena;
  const wh_subject_t *subject;
  size_t jobs;
  double deadline;
  wh_survey_t *survey;
  wh_remainder_t remainder;
  const wh_module_t *original;  // Each op has its line in the user's file.
  const wh_module_t *located;   // May be NULL.
  wh_generated_weights_t weights;
} surveyor_t;

bool wh_survey_is_complete(const wh_survey_t *survey) {
  return wh_verdict_class(&survey->rest) == WH_CLASS_PASS;
}

static const wh_op_t *original_of(const surveyor_t *surveyor, size_t index) {
  index = wh_remainder_original(&surveyor->remainder, index);
  return index < surveyor->original->ops.count ? surveyor->original->ops.items[index] : NULL;
}

static wh_survey_finding_t *find_known(const surveyor_t *surveyor, wh_finding_t *failure) {
  wh_survey_t *survey = surveyor->survey;
  for (size_t i = 0; i < survey->findings.count; i++) {
    wh_goal_t goal = wh_goal_of(&survey->findings.items[i].finding);
    if (wh_goal_judge(&goal, &(wh_verdict_t){{failure, 1}}, NULL) == WH_SAME)
      return &survey->findings.items[i];
  }
  return NULL;
}

static void add_finding(const surveyor_t *surveyor, const wh_verdict_t *verdict,
                        wh_finding_t finding, const wh_isolation_t *isolation) {
  // Where the compiler names no op, the cut does.
  bool is_named = finding.culprit.kind != NULL;
  const wh_op_t *op = is_named               ? original_of(surveyor, finding.culprit.index)
                      : isolation->ops.count ? original_of(surveyor, isolation->ops.items[0]->index)
                                             : NULL;
  finding.culprit =
      op ? (wh_culprit_t){wh_op_kind(op), op->index, op->line, finding.culprit.is_exact}
         : (wh_culprit_t){0};
  finding.origin = op ? wh_origin_of(surveyor->arena, surveyor->located, op->index) : NULL;
  WH_PUSH(surveyor->arena, surveyor->survey->findings,
          (wh_survey_finding_t){.finding = finding,
                                .verdict = wh_verdict_copy(surveyor->arena, verdict),
                                .count = isolation->ops.count,
                                .cut = isolation->cut,
                                .is_at_culprit = isolation->is_at_culprit});
}

// Adds the ops that have `failure` to `failing`.
static wh_status_t take_failure(const surveyor_t *surveyor, const wh_verdict_t *verdict,
                                wh_finding_t *failure, wh_ops_t *failing, wh_error_t *err) {
  wh_arena_t *arena = surveyor->arena;
  wh_survey_finding_t *known = find_known(surveyor, failure);
  wh_isolation_t isolation = {0};
  if (known && known->is_at_culprit && failure->culprit.is_exact)
    isolation.ops = wh_culprit_and_its_like(arena, verdict->module, failure);
  // Any time at all, since zero would be no limit.
  double started = wh_clock_now(), seconds = fmax(surveyor->deadline - started, 1e-6);
  if (!isolation.ops.count)
    WH_TRY(wh_isolate(arena, &surveyor->remainder.subject, verdict, failure, surveyor->jobs,
                      isinf(seconds) ? 0 : seconds, &isolation, err));
  surveyor->survey->reducing_seconds += wh_clock_now() - started;
  if (known) known->count += isolation.ops.count;
  if (!known) add_finding(surveyor, verdict, *failure, &isolation);
  for (size_t i = 0; i < isolation.ops.count; i++) WH_PUSH(arena, *failing, isolation.ops.items[i]);
  return WH_OK;
}

static void give_up(const surveyor_t *surveyor, const char *reason) {
  wh_verdict_withhold(surveyor->arena, &surveyor->survey->rest, WH_CLASS_INCONCLUSIVE, reason);
}

static bool rests_on_guess(const surveyor_t *surveyor, const wh_finding_t *failure) {
  if (!surveyor->remainder.originals.count || !failure->culprit.kind) return false;
  const wh_op_t *op = original_of(surveyor, failure->culprit.index);
  return op && !wh_class_needs_run(failure->class) && wh_elided_may_explain(&surveyor->weights, op);
}

// Gives false once the survey has had to end.
static wh_status_t cut_failures(surveyor_t *surveyor, bool *out_goes_on, wh_error_t *err) {
  wh_verdict_t verdict = surveyor->survey->rest;
  *out_goes_on = false;
  wh_ops_t failing = {0};
  for (wh_finding_t *each = verdict.findings.items; each < WH_END(verdict.findings); each++) {
    if (wh_class_is_failure(each->class) && !rests_on_guess(surveyor, each))
      WH_TRY(take_failure(surveyor, &verdict, each, &failing, err));
  }
  if (wh_clock_now() >= surveyor->deadline) {
    give_up(surveyor, "the time limit was reached");
    return WH_OK;
  }
  WH_TRY(
      wh_remainder_cut(surveyor->arena, &verdict, failing, &surveyor->remainder, out_goes_on, err));
  if (!*out_goes_on)
    give_up(surveyor,
            wh_string_format(surveyor->arena, "whittle could not cut out what fails with %s",
                             verdict.findings.items[0].signature));
  return WH_OK;
}

// What does not fit the remainder is no fault of the user's.
static wh_status_t probe_remainder(const surveyor_t *surveyor, const wh_subject_t *subject,
                                   wh_verdict_t *out_verdict, wh_error_t *err) {
  size_t count = surveyor->survey->findings.count;
  wh_event_step("going on past %zu blocker%s", count, wh_plural(count));
  wh_status_t status = wh_probe(surveyor->arena, subject, NULL, out_verdict, err);
  if (status != WH_INVALID) return status;
  wh_verdict_withhold(surveyor->arena, out_verdict, WH_CLASS_INCONCLUSIVE, err->message);
  return WH_OK;
}

// The evaluator's values are one set of inputs, where the user has left whittle to try several.
static wh_status_t try_drawn_inputs(surveyor_t *surveyor, wh_error_t *err) {
  wh_subject_t subject = surveyor->remainder.subject;
  if (!surveyor->remainder.is_fed || surveyor->subject->run->exercise.inputs.count ||
      !wh_survey_is_complete(surveyor->survey) || wh_clock_now() >= surveyor->deadline)
    return WH_OK;
  wh_run_plan_t *plan = wh_arena_copy(surveyor->arena, subject.run, 1, sizeof *plan);
  plan->exercise.inputs.count = 0;
  subject.run = plan;
  wh_verdict_t verdict;
  WH_TRY(probe_remainder(surveyor, &subject, &verdict, err));
  if (!wh_class_is_failure(wh_verdict_class(&verdict))) return WH_OK;
  surveyor->survey->rest = verdict;
  surveyor->remainder.subject = subject;
  return WH_OK;
}

static wh_status_t run_survey(surveyor_t *surveyor, wh_error_t *err) {
  wh_verdict_t *rest = &surveyor->survey->rest;
  if (!wh_class_is_failure(wh_verdict_class(rest))) return WH_OK;
  if (rest->module) {
    surveyor->original = wh_module_clone(surveyor->arena, rest->module);
    surveyor->weights = rest->generated_weights;
    WH_TRY(wh_origins_read(surveyor->arena, surveyor->subject, &surveyor->located, err));
  }
  while (wh_class_is_failure(wh_verdict_class(rest))) {
    if (!rest->module) {
      if (!surveyor->survey->findings.count)
        WH_PUSH(
            surveyor->arena, surveyor->survey->findings,
            (wh_survey_finding_t){*rest->findings.items, wh_verdict_copy(surveyor->arena, rest)});
      give_up(surveyor, "whittle cannot read the module, so it cannot cut anything out");
      return WH_OK;
    }
    bool goes_on = false;
    WH_TRY(cut_failures(surveyor, &goes_on, err));
    if (!goes_on) return WH_OK;
    WH_TRY(probe_remainder(surveyor, &surveyor->remainder.subject, rest, err));
    WH_TRY(try_drawn_inputs(surveyor, err));
  }
  const char *bystander = surveyor->remainder.bystander;
  if (bystander && wh_survey_is_complete(surveyor->survey))
    give_up(surveyor,
            wh_string_format(surveyor->arena,
                             "%s could not be tried without a failing op that it depends on",
                             bystander));
  return WH_OK;
}

wh_status_t wh_survey(wh_arena_t *arena, const wh_subject_t *subject, const wh_verdict_t *verdict,
                      size_t jobs, double deadline, wh_survey_t *out_survey, wh_error_t *err) {
  *out_survey = (wh_survey_t){0};
  surveyor_t surveyor = {arena, subject, jobs, deadline, out_survey, {*subject}};
  surveyor.remainder.subject.may_embed = false;
  if (verdict) out_survey->rest = *verdict;
  if (!verdict) WH_TRY(wh_probe(arena, subject, NULL, &out_survey->rest, err));
  WH_TRY(run_survey(&surveyor, err));
  out_survey->remainder = surveyor.remainder.subject;
  return WH_OK;
}
