// suite/run/survey.c: surveys a suite's case, and says how far the survey can be believed.
#include "suite/run/survey.h"

#include "base/clock.h"
#include "base/encoding.h"
#include "oracle/lasting.h"
#include "oracle/probe.h"
#include "study/survey.h"

// A NULL `obstacle` makes it complete.
static void conclude(wh_arena_t *arena, wh_verdict_row_t *row, const char *obstacle) {
  wh_suite_survey_t *survey = &row->verdict.survey;
  if (!survey->blockers.count)
    wh_suite_survey_add(arena, survey, wh_suite_verdict_blocker(&row->verdict));
  survey->was_made = true;
  survey->is_complete = !obstacle;
  survey->obstacle = obstacle ? wh_message_clean(arena, wh_text_of(obstacle)) : NULL;
}

void wh_verdict_row_cut_survey(wh_arena_t *arena, wh_verdict_row_t *row, const char *obstacle) {
  conclude(arena, row, obstacle);
  row->is_lasting = false;
}

// Its cause must be the one that the case will have once this is its first failure. So that comes
// from the whole module, and from the finding as it was before the survey sought a culprit.
static wh_blocker_t blocker_of(wh_arena_t *arena, const wh_survey_finding_t *found,
                               const wh_module_t *whole) {
  const wh_finding_t *seen = wh_findings_find(found->verdict.findings, found->finding.signature);
  wh_suite_verdict_t verdict =
      wh_suite_verdict_of(arena, &found->verdict, seen ? seen : &found->finding, whole);
  wh_blocker_t blocker = wh_suite_verdict_blocker(&verdict);
  if (found->finding.culprit.kind) blocker.op = found->finding.culprit.kind;
  blocker.origin = found->finding.origin;
  blocker.count = found->count;
  return blocker;
}

static wh_status_t survey_module(wh_arena_t *arena, wh_subject_t subject,
                                 const wh_verdict_t *verdict, double deadline,
                                 wh_survey_t *out_survey, wh_error_t *err) {
  *out_survey = (wh_survey_t){0};
  if (wh_subject_is_timed(&subject)) {
    wh_run_plan_t *untimed = wh_arena_copy(arena, subject.run, 1, sizeof *untimed);
    untimed->speed = (wh_speed_plan_t){0};
    subject.run = untimed;
  }
  wh_subject_t *module = wh_arena_copy(arena, &subject, 1, sizeof subject);
  if (subject.source->is_model) {
    WH_TRY(wh_probe_import(arena, module, &out_survey->rest, err));
    if (wh_verdict_class(&out_survey->rest) != WH_CLASS_PASS) return WH_OK;
  }
  return wh_survey(arena, module, verdict, 1, deadline, out_survey, err);
}

static const char *obstacle_of(const wh_suite_case_t *suite_case, const wh_survey_t *survey) {
  if (!wh_survey_is_complete(survey)) return survey->rest.findings.items[0].message;
  return suite_case->source.splits.list.count > 1
             ? "of the file's modules, only the first that fails was surveyed"
             : NULL;
}

void wh_suite_case_survey(wh_arena_t *arena, const wh_suite_case_t *suite_case, double deadline,
                          wh_verdict_row_t *row) {
  if (row->verdict.is_flaky || row->verdict.stage == WH_STAGE_IMPORT) {
    conclude(arena, row,
             row->verdict.is_flaky ? "it does not fail in the same way each time"
                                   : "it fails before there is a module");
    return;
  }
  // It has got through all the other stages.
  if (row->verdict.stage == WH_STAGE_TIME) {
    conclude(arena, row, NULL);
    return;
  }
  const wh_subject_t *subject = &suite_case->subject;
  wh_watch_t watch = wh_watch_start(subject);
  wh_survey_t survey;
  wh_error_t err;
  wh_status_t status = survey_module(arena, *subject, row->probed, deadline, &survey, &err);
  wh_suite_survey_add(arena, &row->verdict.survey, wh_suite_verdict_blocker(&row->verdict));
  for (size_t i = 0; i < survey.findings.count; i++) {
    const wh_survey_finding_t *found = &survey.findings.items[i];
    wh_suite_survey_add(arena, &row->verdict.survey, blocker_of(arena, found, row->probed->module));
    row->is_lasting &= wh_finding_lasts(subject, &found->finding);
  }
  if (status != WH_OK) {
    wh_verdict_row_cut_survey(arena, row, err.message);
    return;
  }
  conclude(arena, row, obstacle_of(suite_case, &survey));
  row->is_lasting &=
      wh_clock_now() < deadline && wh_watch_lasts(&watch, survey.rest.findings.items);
}
