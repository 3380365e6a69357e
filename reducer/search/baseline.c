// reducer/search/baseline.c: runs the untouched file.
#include "reducer/search/baseline.h"

#include "base/janitor.h"
#include "ir/location.h"
#include "ir/text/parse.h"
#include "oracle/verdict_json.h"

// A failure that comes and goes may not show at first, so a quick run gets a few more chances.
enum { CHANCES_IF_QUICK = 4 };
static const double QUICK_SECONDS = 1;

// Runs the program with the user's flags and no others. Gives a verdict of one finding.
static wh_status_t run_plainly(wh_arena_t *arena, const wh_task_t *task, wh_text_t text,
                               wh_verdict_t *verdict, bool *out_is_met, wh_error_t *err) {
  const wh_subject_t *subject = &task->subject;
  wh_request_t request = {subject->path, subject->flags, .limits = subject->limits};
  if (subject->program->kind == WH_SCRIPT) {
    WH_TRY(wh_scratch_file(arena, wh_path_name(subject->path), text, &request.input, err));
  }
  if (verdict->generated_weights.count) {
    wh_subject_t whole = *subject;
    WH_TRY(wh_elided_generate(arena, &whole, NULL, &(wh_generated_weights_t){0}, err));
    request.input = whole.path;
  }
  wh_run_t run;
  WH_TRY(wh_program_run(arena, subject->program, &request, &run, err));
  wh_evidence_t evidence = {subject->program, subject->rules, subject->limits,
                            wh_job_result(run.job), .module = verdict->module};
  WH_TRY(wh_file_read(arena, run.log, &evidence.log, err));
  verdict->findings.items = WH_NEW(arena, wh_finding_t, 1);
  verdict->findings.count = verdict->findings.capacity = 1;
  verdict->phase = NULL;
  verdict->seconds = evidence.result.seconds;
  verdict->log = evidence.log;
  *out_is_met = wh_goal_is_met(arena, &task->goal, &evidence, run.output, verdict->findings.items);
  return WH_OK;
}

// The user may name a failure as an earlier whittle did. Candidates are held to today's name.
static const wh_finding_t *find_wanted(const wh_goal_t *goal, wh_findings_t findings) {
  const wh_finding_t *named =
      goal->kind == WH_GOAL_SIGNATURE ? wh_findings_find(findings, goal->text) : NULL;
  return named && wh_class_is_failure(named->class) ? named : wh_goal_find(goal, findings);
}

static wh_status_t run_once(wh_arena_t *arena, const wh_task_t *task, wh_baseline_t *baseline,
                            wh_error_t *err) {
  wh_verdict_t *verdict = &baseline->verdict;
  if (task->subject.program->kind != WH_SCRIPT) {
    WH_TRY(wh_verdict_reach(arena, &task->subject, verdict, err));
    baseline->finding = find_wanted(&task->goal, verdict->findings);
    bool is_rejected = verdict->findings.items[0].class == WH_CLASS_REJECTED;
    if (baseline->finding || is_rejected || verdict->record || task->goal.kind != WH_GOAL_MATCH)
      return WH_OK;
  }
  bool is_met = false;
  WH_TRY(run_plainly(arena, task, task->subject.text, verdict, &is_met, err));
  baseline->finding = is_met ? verdict->findings.items : NULL;
  return WH_OK;
}

static wh_status_t run_until_met(wh_arena_t *arena, const wh_task_t *task, wh_baseline_t *baseline,
                                 wh_error_t *err) {
  for (size_t runs = 1;; runs++) {
    WH_TRY(run_once(arena, task, baseline, err));
    const wh_verdict_t *verdict = &baseline->verdict;
    bool is_rejected = verdict->findings.items[0].class == WH_CLASS_REJECTED;
    bool is_quick = verdict->seconds < QUICK_SECONDS && !verdict->record;
    size_t chances = WH_MAX(task->repeats, is_quick ? CHANCES_IF_QUICK : 1);
    baseline->is_flaky = runs > 1 && baseline->finding;
    if (baseline->finding || is_rejected || runs >= chances) return WH_OK;
  }
}

static wh_status_t read_module(wh_arena_t *arena, const wh_task_t *task, wh_baseline_t *baseline,
                               wh_error_t *err) {
  const wh_subject_t *subject = &task->subject;
  wh_module_t **module = &baseline->verdict.module;
  wh_status_t status =
      task->printer.program
          ? wh_syntax_read(arena, &task->printer, subject->name, subject->text, module, err)
          : wh_module_parse(arena, subject->name, subject->text, (wh_resources_t){0}, module, err);
  if (status == WH_OK) wh_module_drop_locations(*module);
  if (status != WH_INVALID) return status;
  wh_verdict_withhold(arena, &baseline->verdict, WH_CLASS_REJECTED, err->message);
  baseline->finding = NULL;
  return WH_OK;
}

static wh_status_t try_empty_module(wh_arena_t *arena, const wh_task_t *task, bool *out_accepts,
                                    wh_error_t *err) {
  const char *empty = task->syntax == WH_GENERIC ? "\"builtin.module\"() ({\n^bb0:\n}) : () -> ()\n"
                                                 : "module {\n}\n";
  return run_plainly(arena, task, wh_text_of(empty), &(wh_verdict_t){0}, out_accepts, err);
}

static bool recall(wh_arena_t *arena, const json_t *json, wh_baseline_t *baseline) {
  if (!json || !wh_verdict_from_json(arena, json, &baseline->verdict)) return false;
  baseline->finding =
      wh_findings_find(baseline->verdict.findings, wh_json_get_string(arena, json, "signature"));
  baseline->is_flaky = json_is_true(json_object_get(json, "flaky"));
  baseline->accepts_nothing = json_is_true(json_object_get(json, "accepts_nothing"));
  return baseline->finding;
}

wh_status_t wh_baseline_take(wh_arena_t *arena, const wh_task_t *task, wh_journal_t *journal,
                             wh_baseline_t *out_baseline, wh_error_t *err) {
  *out_baseline = (wh_baseline_t){0};
  wh_key_t key = {0};
  wh_key_add_string(&key, "baseline");
  if (!recall(arena, wh_journal_get(journal, key), out_baseline)) {
    WH_TRY(run_until_met(arena, task, out_baseline, err));
    // The inputs of a run are not stored, nor are generated weights.
    const wh_verdict_t *verdict = &out_baseline->verdict;
    if (!out_baseline->finding || verdict->record ||
        (verdict->generated_weights.count && verdict->module))
      return WH_OK;
    if (task->subject.program->kind == WH_SCRIPT)
      WH_TRY(try_empty_module(arena, task, &out_baseline->accepts_nothing, err));
    json_t *json = wh_verdict_to_json(&out_baseline->verdict, out_baseline->finding);
    json_object_set_new(json, "flaky", json_boolean(out_baseline->is_flaky));
    json_object_set_new(json, "accepts_nothing", json_boolean(out_baseline->accepts_nothing));
    wh_journal_put(journal, key, json);
  }
  return out_baseline->verdict.module ? WH_OK : read_module(arena, task, out_baseline, err);
}
