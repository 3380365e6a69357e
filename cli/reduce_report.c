// cli/reduce_report.c: the summary of a reduction, as text or JSON.
#include "cli/reduce_report.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/event.h"
#include "cli/commands.h"
#include "cli/pass_report.h"
#include "cli/report.h"
#include "reducer/output/reduction_json.h"
#include "runners/toolchain/flags.h"

void wh_report_passes(bool wants_json) {
  json_t *passes = json_array();
  for (const wh_pass_t *pass = wh_passes; pass < wh_passes + wh_pass_count; pass++) {
    const char *tier = pass->tier == WH_TIER_COARSE ? "coarse" : "fine";
    json_array_append_new(
        passes, json_pack("{s:s, s:s, s:s}", "name", pass->name, "tier", tier, "help", pass->help));
    if (!wants_json) printf("%-12s%-8s%s\n", pass->name, tier, pass->help);
  }
  if (wants_json) wh_report_json(json_pack("{s:O}", "passes", passes));
  json_decref(passes);
}

static void print_json(wh_arena_t *arena, const wh_reduce_report_t *report) {
  const wh_reduction_t *reduction = report->reduction;
  wh_finding_t finding = reduction->finding;
  // Its place is known only in the user's file.
  finding.culprit = reduction->baseline.finding->culprit;
  finding.origin = reduction->baseline.finding->origin;
  json_t *json = wh_report_verdict_json(report->setup, &reduction->baseline.verdict, &finding);
  wh_reduction_add_keys(arena, report->task, reduction, json);
  wh_json_set_string(json, "pass_output", report->pass_form.path);
  wh_json_set_string(json, "pass_command", report->pass_form.command);
  wh_json_add_guilty_pass(json, &report->guilty);
  if (report->model->path) wh_json_set_string(json, "output", report->model->path);
  wh_json_set_string(json, "mlir_output", report->task->output);
  wh_json_set_string(json, "model_command", report->model->command);
  wh_report_json(json);
}

static void print_size(const char *label, const char *name, const wh_candidate_t *candidate) {
  size_t ops = (size_t)candidate->size[WH_SIZE_COMPUTE_OPS];
  wh_report_row(label, "%s: %zu compute op%s, %.0f elements, %zu flag%s", name, ops, wh_plural(ops),
                candidate->size[WH_SIZE_ELEMENTS], candidate->flags.count,
                wh_plural(candidate->flags.count));
}

static void print_dropped_flags(wh_arena_t *arena, const wh_reduction_t *reduction) {
  wh_strings_t dropped = {0};
  wh_strings_t flags = reduction->original->flags;
  for (size_t i = 0; i < flags.count; i++) {
    if (!wh_flags_value(reduction->result->flags, wh_flag_name(flags.items[i])))
      WH_PUSH(arena, dropped, flags.items[i]);
  }
  if (dropped.count) wh_report_row("dropped", "%s", wh_strings_join(arena, dropped, " "));
}

static void print_statistics(const wh_pass_record_t *records) {
  printf("\n  %-12s%7s%6s%9s%8s%14s%11s\n", "pass", "tests", "wins", "seconds", "ops", "elements",
         "bytes");
  for (size_t i = 0; i < wh_pass_count; i++) {
    const wh_pass_record_t *record = &records[i];
    if (!record->tests && !record->wins) continue;
    printf("  %-12s%7zu%6zu%9.2f%+8.0f%+14.0f%+11.0f\n", wh_passes[i].name, record->tests,
           record->wins, record->seconds, 0 - record->gains[WH_SIZE_COMPUTE_OPS],
           0 - record->gains[WH_SIZE_ELEMENTS], 0 - record->gains[WH_SIZE_BYTES]);
  }
}

static void print_text(wh_arena_t *arena, const wh_reduce_report_t *report) {
  const wh_reduction_t *reduction = report->reduction;
  wh_report_headline(WH_EXIT_NO, "%s%s", reduction->finding.signature,
                     reduction->is_flaky ? " (not on every run)" : "");
  print_size("before", report->task->subject.source->name, reduction->original);
  print_size("after", reduction->keeps_earlier ? "not saved" : report->task->output,
             reduction->result);
  if (reduction->keeps_earlier)
    wh_report_row("kept", "%s, the result of an earlier run", report->task->output);
  if (reduction->baseline.finding->origin)
    wh_report_row("origin", "%s", reduction->baseline.finding->origin);
  if (reduction->timing) {
    const wh_timing_t *before = reduction->baseline.verdict.timing;
    wh_report_row("input", "takes %s", wh_timing_describe(arena, before));
    wh_report_row("result", "takes %s", wh_timing_describe(arena, reduction->timing));
    wh_report_losses(arena, before->losses);
  }
  print_dropped_flags(arena, reduction);
  wh_report_weights(arena, &reduction->baseline.verdict.generated_weights);
  wh_report_row("time", "%.1f s, %zu test%s; down to %zu op%s after %.1f s",
                wh_clock_now() - report->task->started, reduction->tests,
                wh_plural(reduction->tests), reduction->ops_at_cut,
                wh_plural(reduction->ops_at_cut), reduction->seconds_to_cut);
  for (size_t i = 0; i < reduction->triggers.count; i++) {
    wh_report_row(i ? "" : "trigger", "%s", reduction->triggers.items[i].sentence);
  }
  if (reduction->guard)
    wh_report_row("guard", "%s%s passes the result",
                  report->task->subject.program->toolchain ? "IREE " : "", reduction->guard);
  for (size_t i = 0; i < reduction->others.list.count; i++) {
    const wh_other_t *other = &reduction->others.list.items[i];
    wh_report_row(i ? "" : "also met", "%s (%s)", other->signature, other->path);
  }
  if (reduction->baseline.verdict.has_run)
    wh_report_row("device", "%s", reduction->baseline.verdict.device);
  wh_report_program(report->setup);
  wh_report_row("command", "%s", wh_reduction_command(arena, report->task, reduction));
  if (report->model->path) {
    wh_report_row("model", "%s, made from %s", report->model->path, report->model->case_path);
    wh_report_row("", "%s", report->model->command);
  }
  if (report->guilty.blame.explanation) wh_report_pass(arena, &reduction->finding, &report->guilty);
  if (report->pass_form.path) wh_report_row("one pass", "%s", report->pass_form.command);
  if (report->options->wants_statistics) print_statistics(reduction->records);
}

static const char *why_nothing_was_kept(const wh_task_t *task) {
  if (task->good.count) return "nothing that fails in this way was found to pass with --good";
  if (task->kept.count || task->lacking.count)
    return "nothing that fails in this way was found to suit --keep and --lacks";
  return "it failed once, but not again after whittle had printed it; for a rare failure, try "
         "--repeat";
}

static int report_no_result(wh_arena_t *arena, const wh_reduce_report_t *report) {
  wh_verdict_t verdict = report->reduction->baseline.verdict;
  if (report->reduction->ending == WH_ENDED_UNREPEATABLE) {
    wh_verdict_withhold(arena, &verdict, WH_CLASS_INCONCLUSIVE, why_nothing_was_kept(report->task));
  }
  const wh_finding_t *finding = verdict.findings.items;
  if (report->options->wants_json) {
    wh_report_json(wh_report_verdict_json(report->setup, &verdict, finding));
  } else {
    wh_report_verdict(arena, report->setup, &verdict, finding, NULL);
  }
  bool is_failure = wh_class_is_failure(finding->class);
  if (!is_failure && finding->class != WH_CLASS_PASS) return WH_EXIT_CANNOT_TELL;
  wh_event_note("there is nothing to reduce%s",
                is_failure ? ": that is not the failure that was asked for" : "");
  return WH_EXIT_NO;
}

int wh_report_reduction(wh_arena_t *arena, const wh_reduce_report_t *report) {
  wh_ending_t ending = report->reduction->ending;
  if (!wh_reduction_has_result(report->reduction)) return report_no_result(arena, report);
  (report->options->wants_json ? print_json : print_text)(arena, report);
  if (ending != WH_ENDED_DONE) {
    wh_event_note("%s; %s",
                  ending == WH_ENDED_OUT_OF_TIME ? "stopped at the time limit" : "interrupted",
                  wh_reduction_way_on(arena, report->task, report->reduction));
  }
  return WH_EXIT_YES;
}
