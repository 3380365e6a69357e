// cli/check.c: `whittle check`, on one target or on several.
#include <stdio.h>

#include "base/clock.h"
#include "base/event.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/pass_report.h"
#include "cli/report.h"
#include "oracle/goal.h"
#include "oracle/probe.h"
#include "runners/device/devices.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/targets.h"

typedef struct {
  wh_setup_t setup;
  wh_verdict_t verdict;
  const wh_finding_t *finding;
  int code;
  wh_guilty_pass_t guilty;
  wh_pipeline_t pipeline;  // For --every-pass.
} result_t;

static wh_status_t look_at_passes(wh_arena_t *arena, const wh_options_t *options, result_t *result,
                                  wh_error_t *err) {
  wh_verdict_t *verdict = &result->verdict;
  if (options->wants_every_pass) {
    WH_TRY(wh_pipeline_trace(arena, verdict, &result->pipeline, err));
    double seconds = options->time_limit > 0 ? options->time_limit : WH_PASS_SEARCH_SECONDS;
    WH_TRY(wh_pipeline_judge_all(&result->pipeline, wh_clock_now() + seconds, err));
  }
  if (options->wants_pass_form && wh_verdict_class(verdict) == WH_CLASS_MISMATCH) {
    WH_TRY(wh_guilty_pass_find(arena, verdict, options->output, options->time_limit,
                               &result->guilty, err));
    wh_pass_blame_apply(&result->guilty.blame, verdict->findings.items);
  }
  if (options->output && !result->guilty.path)
    wh_event_note("no single pass was seen to make a result wrong by itself, so -o got nothing");
  return WH_OK;
}

// `target` may be NULL.
static wh_status_t check(wh_arena_t *arena, const wh_options_t *options, const char *target,
                         result_t *result, wh_error_t *err) {
  wh_subject_t *subject = &result->setup.subject;
  if (target) WH_TRY(wh_subject_retarget(arena, target, subject, err));
  wh_event_step("running %s", subject->program->name);
  WH_TRY(wh_probe(arena, subject, NULL, &result->verdict, err));
  WH_TRY(wh_setup_save_log(options, &result->verdict, err));
  wh_goal_t goal = {WH_GOAL_SIGNATURE, options->same_as};
  wh_outcome_t outcome = wh_goal_judge(&goal, &result->verdict, &result->finding);
  result->code = outcome == WH_PASSES ? WH_EXIT_YES
                 : outcome == WH_SAME ? WH_EXIT_NO
                                      : WH_EXIT_CANNOT_TELL;
  return look_at_passes(arena, options, result, err);
}

static const char *in_a_word(const result_t *result) {
  wh_class_t class = result->finding->class;
  if (class == WH_CLASS_PASS) return result->verdict.has_run ? "right" : "compiles";
  if (class == WH_CLASS_MISMATCH) return "wrong";
  if (class == WH_CLASS_SLOW) return "slow";
  return class == WH_CLASS_NO_DEVICE  ? "not run"
         : wh_class_is_failure(class) ? "fails"
                                      : "cannot tell";
}

static void print_table(wh_arena_t *arena, const result_t *results, size_t count) {
  wh_console_clear();
  for (size_t i = 0; i < count; i++)
    printf("%s%s on %s", i ? ", " : "", in_a_word(&results[i]),
           wh_target_describe(arena, results[i].setup.subject.flags, false));
  putchar('\n');
  for (size_t i = 0; i < count; i++) {
    const wh_finding_t *finding = results[i].finding;
    bool is_failure = wh_class_is_failure(finding->class);
    printf("  %-18s%s\n", wh_target_describe(arena, results[i].setup.subject.flags, true),
           is_failure ? finding->signature : wh_class_name(finding->class));
    if (wh_verdict_is_emulated(&results[i].verdict))
      printf("  %-18s%s\n", "", "on the emulated GPU");
    if (finding->class != WH_CLASS_PASS)
      printf("  %-18s%s\n", "", wh_string_shorten(arena, wh_text_of(finding->message), 200));
    if (results[i].guilty.blame.explanation && finding->pass)
      printf("  %-18smade wrong by %s\n", "", finding->pass);
  }
  wh_report_program(&results[0].setup);
}

static json_t *to_json(const result_t *result) {
  json_t *json = wh_report_verdict_json(&result->setup, &result->verdict, result->finding);
  wh_json_add_guilty_pass(json, &result->guilty);
  if (result->pipeline.arena) wh_json_add_steps(json, &result->pipeline);
  return json;
}

static void print_json(wh_strings_t targets, const result_t *results, const result_t *worst) {
  json_t *json = to_json(worst);
  json_t *each = json_array();
  for (size_t i = 0; i < targets.count; i++) {
    json_array_append_new(each, to_json(&results[i]));
    wh_json_set_string(json_array_get(each, i), "target", targets.items[i]);
  }
  if (targets.count) json_object_set(json, "targets", each);
  json_decref(each);
  wh_report_json(json);
}

wh_status_t wh_command_check(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                             wh_error_t *err) {
  if (options->output && (!options->wants_pass_form || options->targets.count > 1))
    return wh_error_set(err, WH_INVALID, "check writes to -o only with --to-pass, for one target");
  wh_setup_t setup;
  WH_TRY(wh_setup_load(arena, options, &setup, err));
  WH_TRY(wh_setup_open(arena, options, &setup, err));
  wh_strings_t targets = options->targets;
  size_t count = WH_MAX(targets.count, 1);
  result_t *results = WH_NEW(arena, result_t, count);
  // A failure comes before a doubt, and a doubt before a pass.
  const result_t *worst = results;
  for (size_t i = 0; i < count; i++) {
    results[i].setup = setup;
    WH_TRY(check(arena, options, targets.count ? targets.items[i] : NULL, &results[i], err));
    if (worst->code == WH_EXIT_YES || (worst->code != WH_EXIT_NO && results[i].code == WH_EXIT_NO))
      worst = &results[i];
  }
  *out_code = worst->code;
  if (options->wants_json) {
    print_json(targets, results, worst);
  } else if (count > 1) {
    print_table(arena, results, count);
  } else {
    wh_report_verdict(arena, &worst->setup, &worst->verdict, worst->finding, &worst->guilty);
    wh_report_steps(arena, &worst->pipeline);
  }
  if (wh_class_is_failure(worst->finding->class) && worst->code != WH_EXIT_NO)
    wh_event_note("that is not the failure that --same-as names");
  return WH_OK;
}
