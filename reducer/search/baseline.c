// reducer/search/baseline.c: probes the untouched file, to get the failure that a reduction holds
// on to.
#include "reducer/search/baseline.h"

#include "base/janitor.h"
#include "ir/location.h"
#include "ir/text/parse.h"
#include "oracle/probe.h"
#include "oracle/verdict_json.h"

// A failure that comes and goes may not show at first, so a quick run gets a few more chances.
enum { CHANCES_IF_QUICK = 4 };
static const double QUICK_SECONDS = 1;

// A pattern is meant for what the user's own command prints, and a whole probe adds flags.
static wh_status_t match_plainly(wh_arena_t *arena, const wh_task_t *task, wh_baseline_t *baseline,
                                 wh_error_t *err) {
  wh_subject_t subject = task->subject;
  subject.run = NULL;
  subject.dropped_flag = NULL;
  wh_shortcut_t shortcut = {baseline->verdict.module, {.is_plain = true}};
  wh_verdict_t plain;
  const wh_finding_t *finding = NULL;
  WH_TRY(wh_probe(arena, &subject, &shortcut, &plain, err));
  if (wh_goal_judge(&task->goal, &plain, &finding) != WH_SAME) return WH_OK;
  baseline->verdict = plain;
  baseline->finding = finding;
  return WH_OK;
}

static wh_status_t run_once(wh_arena_t *arena, const wh_task_t *task, wh_baseline_t *baseline,
                            wh_error_t *err) {
  wh_verdict_t *verdict = &baseline->verdict;
  WH_TRY(wh_probe(arena, &task->subject, NULL, verdict, err));
  if (wh_goal_judge(&task->goal, verdict, &baseline->finding) == WH_SAME) return WH_OK;
  baseline->finding = NULL;
  bool is_refused = wh_verdict_class(verdict) == WH_CLASS_REJECTED && !task->subject.dropped_flag;
  if (is_refused || verdict->record || task->goal.kind != WH_GOAL_MATCH) return WH_OK;
  return match_plainly(arena, task, baseline, err);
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
  wh_subject_t subject = task->subject;
  subject.text = wh_text_of(empty);
  wh_verdict_t verdict;
  WH_TRY(wh_probe(arena, &subject, NULL, &verdict, err));
  *out_accepts = wh_goal_judge(&task->goal, &verdict, NULL) == WH_SAME;
  return WH_OK;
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
  if (task->verdict) {
    out_baseline->verdict = *task->verdict;
    if (wh_goal_judge(&task->goal, task->verdict, &out_baseline->finding) != WH_SAME)
      out_baseline->finding = NULL;
    return WH_OK;
  }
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
    json_t *json = wh_verdict_to_record(&out_baseline->verdict, out_baseline->finding);
    json_object_set_new(json, "flaky", json_boolean(out_baseline->is_flaky));
    json_object_set_new(json, "accepts_nothing", json_boolean(out_baseline->accepts_nothing));
    wh_journal_put(journal, key, json);
  }
  return out_baseline->verdict.module ? WH_OK : read_module(arena, task, out_baseline, err);
}
