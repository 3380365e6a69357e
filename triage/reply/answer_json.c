// triage/reply/answer_json.c: the keys of result.json. docs/commands.md lists them.
#include "bisect/summary.h"
#include "oracle/verdict_json.h"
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

static json_t *study_to_json(wh_arena_t *arena, const wh_answer_t *answer) {
  const wh_study_t *study = &answer->study;
  const wh_program_t *program = study->task.subject.program;
  wh_finding_t finding = study->reduction.finding;
  finding.culprit = study->reduction.baseline.finding->culprit;
  finding.origin = study->reduction.baseline.finding->origin;
  json_t *json = wh_verdict_to_json(&study->reduction.baseline.verdict, &finding);
  wh_json_set_string(json, "iree", program->toolchain->name);
  wh_json_set_string(json, "iree_commit", program->toolchain->commit);
  wh_json_set_string(json, "program", program->name);
  wh_reduction_add_keys(arena, &study->task, &study->reduction, json);
  wh_bisection_add_keys(&study->prober, &study->bisection, study->prober.probes, json);
  wh_json_set_string(json, "bisected", study->has_bisected_original ? "report" : "case");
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
  const char *const keys[] = {"class",     "signature", "message",    "iree",
                              "output",    "flags",     "ops_before", "ops_after",
                              "first_bad", "last_bad",  "last_good",  "fixed_in"};
  json_t *json = json_object();
  for (size_t i = 0; i < WH_COUNT_OF(keys); i++) json_object_set_new(json, keys[i], json_null());
  json_object_set_new(json, "probes", attempts_to_json(hunt->attempts, hunt->found));
  return json;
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
  wh_json_set_string(json, "reported_error",
                     report->symptom.kind == WH_SYMPTOM_ERROR
                         ? report->symptom.errors.items[0].message
                         : report->symptom.run.status);
  wh_json_set_string(json, "reported_version",
                     report->versions.count ? report->versions.items[0].text : NULL);
  json_object_set_new(json, "sandboxed", json_boolean(!answer->bench.settings->sandbox_problem));
  return json;
}
