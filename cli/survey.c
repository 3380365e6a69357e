// cli/survey.c: `whittle survey`.
#include <math.h>
#include <stdlib.h>

#include "base/batch.h"
#include "base/clock.h"
#include "base/event.h"
#include "base/regex.h"
#include "base/writer.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/report.h"
#include "oracle/verdict_json.h"
#include "reducer/output/case_file.h"
#include "reducer/output/reduction_json.h"
#include "study/blocker.h"

typedef struct {
  wh_setup_t setup;
  wh_survey_t survey;
  wh_blocker_study_t *studies;  // One for each finding.
  const char *remainder;        // Its path, or NULL.
  double survey_seconds;        // Without reductions and workarounds.
} result_t;

static wh_status_t choose_folder(wh_arena_t *arena, const wh_options_t *options,
                                 const wh_case_t *source, const char **out_folder,
                                 wh_error_t *err) {
  const char *stem =
      wh_regex_replace(arena, wh_regex_of("(?<=.)\\.\\w+\\z"), wh_path_name(source->path), "");
  *out_folder = options->output ? options->output : wh_string_format(arena, "%s.survey", stem);
  wh_status_t status = wh_batch_plan(arena, *out_folder, &(wh_batch_t){0}, err);
  return status == WH_OK ? WH_OK : wh_error_advise(err, status, "name another folder with -o");
}

static const char *stem_of(wh_arena_t *arena, const char *folder, size_t index) {
  return wh_string_format(arena, "%s/%zu", folder, index + 1);
}

// An earlier survey may have found more. Files that someone has edited stay.
static void remove_stale(wh_arena_t *arena, const char *folder, size_t count) {
  wh_strings_t paths = wh_folder_glob(arena, folder, "*");
  for (size_t i = 0; i < paths.count; i++) {
    const char *name = wh_path_name(paths.items[i]);
    if (wh_regex_test("\\A\\d{1,6}\\.", name) ? strtoul(name, NULL, 10) > count
                                              : wh_string_equal(name, "rest.mlir"))
      wh_writer_remove(paths.items[i]);
  }
}

// It replays the compile alone, since the inputs of a whole model may be large.
static wh_status_t write_remainder(wh_arena_t *arena, const char *folder, result_t *result,
                                   wh_error_t *err) {
  const wh_subject_t *remainder = &result->survey.remainder;
  if (remainder->text.data == result->setup.subject.text.data) return WH_OK;
  wh_task_t task = wh_task_make(remainder, NULL, 1, 0);
  wh_finding_t finding = wh_finding_make(arena, WH_CLASS_PASS, NULL, "");
  wh_case_content_t content = {
      remainder->program, remainder->flags, &finding, {(wh_text_t[]){remainder->text}, 1}};
  result->remainder = wh_writer_free_path(arena, wh_path_join(arena, folder, "rest"), ".mlir");
  return wh_output_write(&task, result->remainder, &content, err);
}

static wh_status_t study_findings(wh_arena_t *arena, const wh_blocker_options_t *options,
                                  const char *folder, result_t *result, wh_error_t *err) {
  size_t count = result->survey.findings.count;
  result->studies = WH_NEW(arena, wh_blocker_study_t, count);
  if (count) WH_TRY(wh_folder_make(folder, err));
  remove_stale(arena, folder, count);
  if (wh_survey_is_complete(&result->survey)) WH_TRY(write_remainder(arena, folder, result, err));
  for (size_t i = 0; i < count; i++) {
    const char *output = wh_writer_free_path(arena, stem_of(arena, folder, i), ".mlir");
    WH_TRY(wh_blocker_study(arena, options, &result->survey.findings.items[i], output,
                            &result->studies[i], err));
  }
  return WH_OK;
}

static void print_json(const result_t *result, double seconds) {
  const wh_survey_t *survey = &result->survey;
  json_t *findings = json_array();
  for (size_t i = 0; i < survey->findings.count; i++) {
    const wh_survey_finding_t *each = &survey->findings.items[i];
    const wh_blocker_study_t *study = &result->studies[i];
    json_t *json = wh_report_verdict_json(&result->setup, &each->verdict, &each->finding);
    json_object_set_new(json, "failures", json_pack("[o]", wh_finding_to_json(&each->finding)));
    wh_json_set_count(json, "count", each->count);
    wh_json_set_string(json, "output", study->output);
    wh_json_set_string(json, "known_bug", study->known_bug ? study->known_bug->name : NULL);
    wh_json_set_string(json, "workaround", study->workaround.advice);
    wh_json_set_string(json, "workaround_kind", study->workaround.kind);
    wh_json_set_string(json, "unproven_workaround", study->workaround.unproven);
    bool is_cut_short = study->is_cut_short || study->workaround.is_cut_short;
    wh_json_set_string(json, "ending",
                       wh_ending_name(is_cut_short ? WH_ENDED_OUT_OF_TIME : WH_ENDED_DONE));
    json_array_append_new(findings, json);
  }
  const wh_finding_t *rest = survey->rest.findings.items;
  wh_report_json(json_pack("{s:o, s:b, s:{s:s, s:o, s:b, s:o}, s:f, s:f}", "findings", findings,
                           "complete", wh_survey_is_complete(survey), "rest", "class",
                           wh_class_name(rest->class), "message", wh_json_string(rest->message),
                           "ran", survey->rest.has_run, "output", wh_json_string(result->remainder),
                           "seconds", seconds, "survey_seconds", result->survey_seconds));
}

static void print_finding(wh_arena_t *arena, const result_t *result, size_t index) {
  const wh_survey_finding_t *each = &result->survey.findings.items[index];
  const wh_blocker_study_t *study = &result->studies[index];
  printf("\n%zu. %s\n", index + 1, each->finding.signature);
  if (each->count) wh_report_row("ops", "%zu", each->count);
  wh_report_culprit(arena, &result->setup, &each->finding);
  if (wh_verdict_is_emulated(&each->verdict)) wh_report_row("device", "%s", each->verdict.device);
  if (study->known_bug)
    wh_report_row("known as", "%s (%s)", study->known_bug->name, study->known_bug->source);
  if (study->workaround.advice) {
    wh_report_row("to avoid", "%s", study->workaround.advice);
  } else if (study->workaround.unproven) {
    wh_report_row("to avoid",
                  "no workaround is proven; it compiles if you %s, but that run could "
                  "not be judged",
                  study->workaround.unproven);
  } else if (study->workaround.is_cut_short) {
    wh_report_row("to avoid", "not known, since the time limit ended the search");
  } else {
    wh_report_row("to avoid", "no workaround found");
  }
  wh_report_row("case", "%s%s", study->output ? study->output : "none, since it did not fail again",
                study->is_cut_short ? ", reduced only until the time limit" : "");
}

static void print_text(wh_arena_t *arena, const result_t *result) {
  const wh_survey_t *survey = &result->survey;
  const wh_finding_t *rest = survey->rest.findings.items;
  size_t count = survey->findings.count;
  bool is_complete = wh_survey_is_complete(survey);
  const char *passes = survey->rest.has_run ? "compiles and is right" : "compiles";
  if (!count && !is_complete) {
    wh_report_verdict(arena, &result->setup, &survey->rest, rest, NULL);
    return;
  }
  if (!count) wh_report_headline(WH_EXIT_YES, "no blockers: it %s", passes);
  if (count)
    wh_report_headline(WH_EXIT_NO, "%s%zu blocker%s", is_complete ? "" : "at least ", count,
                       wh_plural(count));
  if (count && is_complete)
    wh_report_row("the rest", "%s without their ops: %s", passes, result->remainder);
  if (!is_complete) wh_report_row("the rest", "%s: %s", wh_class_name(rest->class), rest->message);
  if (survey->rest.has_run) wh_report_row("device", "%s", survey->rest.device);
  wh_report_program(&result->setup);
  for (size_t i = 0; i < count; i++) print_finding(arena, result, i);
}

wh_status_t wh_command_survey(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err) {
  double started = wh_clock_now();
  result_t result = {0};
  const wh_subject_t *subject = &result.setup.subject;
  wh_blocker_options_t study = {
      .subject = subject,
      .jobs = wh_options_jobs(options),
      .deadline = options->time_limit > 0 ? started + options->time_limit : INFINITY};
  if (options->targets.count > 1) return wh_error_set(err, WH_INVALID, "survey takes one --target");
  WH_TRY(wh_setup_load(arena, options, &result.setup, err));
  result.setup.is_never_timed = true;
  WH_TRY(wh_setup_open(arena, options, &result.setup, err));
  if (options->targets.count)
    WH_TRY(wh_subject_retarget(arena, options->targets.items[0], &result.setup.subject, err));
  const char *folder = NULL, *corpus = options->corpus ? options->corpus : wh_corpus_default(arena);
  WH_TRY(choose_folder(arena, options, subject->source, &folder, err));
  if (corpus) WH_TRY(wh_corpus_load(arena, corpus, &study.known_bugs, err));

  wh_event_step("running %s", subject->program->name);
  WH_TRY(wh_survey(arena, subject, NULL, study.jobs, study.deadline, &result.survey, err));
  result.survey_seconds = wh_clock_now() - started - result.survey.reducing_seconds;
  WH_TRY(study_findings(arena, &study, folder, &result, err));
  *out_code = result.survey.findings.count ? WH_EXIT_NO
                                           : wh_exit_code_of(wh_verdict_class(&result.survey.rest));
  if (options->wants_json) {
    print_json(&result, wh_clock_now() - started);
  } else {
    print_text(arena, &result);
  }
  return WH_OK;
}
