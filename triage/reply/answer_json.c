// triage/reply/answer_json.c: the keys of result.json. docs/commands.md lists them.
#include "bisect/summary.h"
#include "oracle/verdict_json.h"
#include "reducer/output/case_file.h"
#include "reducer/output/reduction_json.h"
#include "triage/answer.h"

enum { FORMAT_VERSION = 1 };

static const char *const status_names[] = {[WH_REPRODUCED] = "reproduced",
                                           [WH_COMPARED] = "compared",
                                           [WH_NOT_REPRODUCED] = "not-reproduced",
                                           [WH_NEEDS_INPUT] = "needs-input"};

static json_t *attempts_to_json(wh_attempts_t list, const wh_attempt_t *found) {
  json_t *attempts = json_array();
  for (size_t i = 0; i < list.count; i++) {
    const wh_attempt_t *attempt = list.items[i];
    wh_outcome_t outcome = attempt == found                       ? WH_SAME
                           : wh_compile_passes(&attempt->compile) ? WH_PASSES
                                                                  : WH_OTHER;
    json_array_append_new(attempts, json_pack("{s:o, s:s, s:o, s:s, s:s, s:o, s:o, s:b, s:b}",
                                              "iree", wh_json_string(attempt->compile.release),
                                              "program", attempt->compile.program_name, "flags",
                                              wh_json_strings(attempt->compile.spelled), "result",
                                              wh_outcome_name(outcome), "class",
                                              wh_class_name(attempt->finding->class), "signature",
                                              wh_json_string(attempt->finding->signature),
                                              "message", wh_json_string(attempt->finding->message),
                                              "ran", attempt->compile.verdict.has_run, "emulated",
                                              wh_verdict_is_emulated(&attempt->compile.verdict)));
  }
  return attempts;
}

static void set_null(json_t *json, wh_strings_t keys) {
  for (size_t i = 0; i < keys.count; i++) json_object_set_new(json, keys.items[i], json_null());
}

static json_t *reduction_to_json(wh_arena_t *arena, const wh_study_t *study) {
  wh_finding_t finding = study->reduction.finding;
  finding.culprit = study->reduction.baseline.finding->culprit;
  finding.origin = study->reduction.baseline.finding->origin;
  json_t *json = wh_verdict_to_json(&study->reduction.baseline.verdict, &finding);
  wh_reduction_add_keys(arena, &study->task, &study->reduction, json);
  return json;
}

// It has the keys of a reduction all the same, so that a script need not tell the two apart.
static json_t *unreduced_to_json(wh_arena_t *arena, const wh_answer_t *answer) {
  const wh_attempt_t *found = answer->hunt.found;
  const wh_subject_t *subject = &answer->study.options.subject;
  json_t *json = wh_verdict_to_json(&found->compile.verdict, found->finding);
  set_null(json, WH_STRINGS("ending", "ops_before", "ops_after", "all_ops_before", "all_ops_after",
                            "ops_at_cut", "tests", "embedded_runs", "seconds", "seconds_to_cut",
                            "flaky", "guard", "kept_earlier"));
  if (subject->run) {
    wh_json_add_comparison(json, (wh_entry_calls_t){0}, &(wh_judgement_t){0});
    set_null(json, WH_STRINGS("sizes", "inputs", "allowance", "unjudged", "ops_judged",
                              "input_sets", "generated_parameters"));
  }
  const char *command =
      subject->run ? "whittle check " WH_TRIAGE_CASE
                   : wh_output_command(arena, subject->program, WH_TRIAGE_CASE, subject->flags);
  json_object_update_new(
      json, json_pack("{s:s, s:o, s:o, s:[], s:[], s:[]}", "output", WH_TRIAGE_CASE, "flags",
                      wh_json_strings(subject->flags), "command", wh_json_string(command),
                      "trigger", "others", "passes"));
  return json;
}

static json_t *study_to_json(wh_arena_t *arena, const wh_answer_t *answer) {
  const wh_study_t *study = &answer->study;
  const wh_program_t *program = study->options.subject.program;
  json_t *json =
      answer->is_reduced ? reduction_to_json(arena, study) : unreduced_to_json(arena, answer);
  wh_json_set_string(json, "iree", program->toolchain->name);
  wh_json_set_string(json, "iree_commit", program->toolchain->commit);
  wh_json_set_string(json, "program", program->name);
  if (answer->is_bisected) {
    wh_bisection_add_keys(&study->prober, &study->bisection, study->prober.probes, json);
  } else {
    wh_bisection_add_keys(&(wh_prober_t){arena}, &(wh_bisection_t){0}, (wh_points_t){0}, json);
  }
  wh_json_set_string(json, "bisected",
                     !answer->is_bisected           ? NULL
                     : study->has_bisected_original ? "report"
                                                    : "case");
  json_t *targets = json_object();
  if (study->backend) wh_json_set_string(targets, study->backend, wh_outcome_name(WH_SAME));
  for (size_t i = 0; i < study->other_targets.count; i++)
    wh_json_set_string(targets, study->other_targets.items[i].target->backend,
                       wh_outcome_name(study->other_targets.items[i].outcome));
  json_object_set_new(json, "targets", targets);
  wh_json_set_string(json, "registered_op", answer->registration.op);
  wh_json_set_string(json, "registered_since", answer->registration.since);
  return json;
}

static json_t *comparison_to_json(const wh_comparison_t *comparison) {
  if (!comparison->has_pair) return json_null();
  json_t *modules = json_array();
  for (size_t side = 0; side < 2; side++) {
    const wh_compared_module_t *module = &comparison->modules[side];
    json_array_append_new(modules, json_pack("{s:I, s:o}", "ops", (json_int_t)module->compute_ops,
                                             "attempts", attempts_to_json(module->attempts, NULL)));
  }
  return json_pack("{s:o, s:o, s:I, s:s, s:o}", "same",
                   wh_comparison_is_decided(comparison)
                       ? json_boolean(comparison->class == WH_CLASS_PASS)
                       : json_null(),
                   "message", wh_json_string(comparison->message), "input_sets",
                   (json_int_t)comparison->input_sets, "reference",
                   comparison->is_lowered ? "lowered" : "independent", "modules", modules);
}

static bool has_any_run(wh_attempts_t attempts) {
  for (size_t i = 0; i < attempts.count; i++) {
    if (attempts.items[i]->compile.verdict.has_run) return true;
  }
  return false;
}

// A script can read the main keys whatever the status.
static json_t *without_study(const wh_hunt_t *hunt) {
  json_t *json = json_object();
  set_null(json,
           WH_STRINGS("class", "signature", "message", "iree", "output", "flags", "ops_before",
                      "ops_after", "first_bad", "last_bad", "last_good", "fixed_in"));
  json_object_set_new(json, "probes", attempts_to_json(hunt->attempts, hunt->found));
  return json;
}

// The first that the report names, unless the failure was found elsewhere and that one is free of
// it.
static const char *reported_version(const wh_answer_t *answer) {
  const wh_hunt_t *hunt = &answer->hunt;
  wh_version_clues_t clues = answer->report.versions;
  for (size_t c = 0; c < clues.count; c++) {
    const char *release = clues.items[c].release;
    bool works = false;
    for (size_t i = 0; hunt->found && i < hunt->attempts.count; i++) {
      const wh_attempt_t *attempt = hunt->attempts.items[i];
      works |= attempt->invocation == hunt->found->invocation && !attempt->match &&
               wh_string_equal(attempt->compile.release, release);
    }
    if (!works) return clues.items[c].text;
  }
  return NULL;
}

json_t *wh_answer_to_json(wh_arena_t *arena, const wh_answer_t *answer) {
  const wh_report_t *report = &answer->report;
  const wh_compared_module_t *compared = answer->comparison.modules;
  bool has_run = has_any_run(answer->hunt.attempts) || has_any_run(compared[0].attempts) ||
                 has_any_run(compared[1].attempts);
  json_t *json = json_pack("{s:i, s:s, s:b}", "whittle-triage", FORMAT_VERSION, "status",
                           status_names[answer->status], "ran", has_run);
  json_object_update_new(json, answer->status == WH_REPRODUCED ? study_to_json(arena, answer)
                                                               : without_study(&answer->hunt));
  wh_strings_t names = {0};
  for (size_t i = 0; i < answer->known_bugs.count; i++)
    WH_PUSH(arena, names, answer->known_bugs.items[i]->name);
  json_object_set_new(json, "known_bugs", wh_json_strings(names));
  json_object_set_new(json, "comparison", comparison_to_json(&answer->comparison));
  json_object_set_new(json, "repairs", wh_json_strings(answer->repairs));
  json_object_set_new(json, "attempts",
                      attempts_to_json(answer->hunt.attempts, answer->hunt.found));
  wh_json_set_string(json, "reported_error", wh_symptom_message(&report->symptom));
  wh_json_set_string(json, "reported_version", reported_version(answer));
  bool is_reproduced = answer->status == WH_REPRODUCED;
  json_object_set_new(
      json, "quoted",
      is_reproduced ? json_boolean(answer->hunt.found->match > WH_MATCH_UNQUOTED) : json_null());
  json_object_set_new(json, "finished",
                      json_boolean(is_reproduced ? answer->ending == WH_STUDY_DONE ||
                                                       answer->ending == WH_STUDY_STUCK
                                                 : !answer->hunt.was_cut_short));
  json_object_set_new(json, "sandboxed", json_boolean(!answer->bench.settings->sandbox_problem));
  return json;
}
