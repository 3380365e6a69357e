// cli/pass_report.c: prints the pass to blame with its change, or the standing of every pass.
#include "cli/pass_report.h"

#include <stdio.h>

#include "cli/report.h"

enum { MOST_LINES_OF_A_SIGN = 6, LONGEST_LINE = 140 };

static const char *const standings[] = {
    [WH_IR_UNKNOWN] = "unknown", [WH_IR_RIGHT] = "right", [WH_IR_WRONG] = "wrong"};

static void print_change(wh_arena_t *arena, wh_strings_t lines) {
  size_t counts[2] = {0}, shown = 0;
  for (size_t i = 0; i < lines.count; i++) {
    if (counts[lines.items[i][0] == '+']++ >= MOST_LINES_OF_A_SIGN) continue;
    wh_report_row(shown++ ? "" : "change", "%s",
                  wh_string_shorten(arena, wh_text_of(lines.items[i]), LONGEST_LINE));
  }
  if (shown < lines.count) wh_report_row("", "and %zu more", lines.count - shown);
}

void wh_report_guilty_pass(wh_arena_t *arena, const wh_guilty_pass_t *guilty) {
  const wh_pass_blame_t *blame = &guilty->blame;
  if (!blame->explanation) return;
  if (blame->candidates.count) {
    wh_report_row("pass", "one of %s%s", wh_strings_join(arena, blame->candidates, ", "),
                  blame->may_lie_below ? ", or what follows them" : "");
  } else if (!blame->step && !blame->llvm_pass) {
    wh_report_row("pass", blame->may_lie_below ? "none of MLIR's" : "not known");
  }
  wh_report_row("", "%s", blame->explanation);
  print_change(arena, guilty->change.lines);
  if (guilty->command) wh_report_row("one pass", "%s", guilty->command);
}

void wh_json_add_guilty_pass(json_t *json, const wh_guilty_pass_t *guilty) {
  if (!guilty->blame.explanation) return;
  json_object_set_new(json, "pass_candidates", wh_json_strings(guilty->blame.candidates));
  json_object_set_new(json, "below_mlir", json_boolean(guilty->blame.may_lie_below));
  wh_json_set_string(json, "pass_note", guilty->blame.explanation);
  json_object_set_new(json, "pass_change", wh_json_strings(guilty->change.lines));
  wh_json_set_string(json, "pass_output", guilty->path);
  wh_json_set_string(json, "pass_command", guilty->command);
}

void wh_report_steps(wh_arena_t *arena, const wh_pipeline_t *pipeline) {
  if (pipeline->problem) wh_report_row("passes", "%s", pipeline->problem);
  if (pipeline->steps.count) puts("\nThe IR after each pass that changes it:");
  for (const wh_pass_step_t *step = pipeline->steps.items; step < WH_END(pipeline->steps); step++) {
    const char *why = step->judgement.why;
    wh_report_row(standings[step->judgement.standing], "%s%s%s", step->dump.pass, why ? ": " : "",
                  why ? wh_string_shorten(arena, wh_text_of(why), LONGEST_LINE) : "");
  }
}

void wh_json_add_steps(json_t *json, const wh_pipeline_t *pipeline) {
  json_t *steps = json_array();
  for (const wh_pass_step_t *step = pipeline->steps.items; step < WH_END(pipeline->steps); step++) {
    json_array_append_new(
        steps, json_pack("{s:o, s:s, s:o}", "pass", wh_json_string(step->dump.pass), "standing",
                         standings[step->judgement.standing], "note",
                         wh_json_string(step->judgement.why)));
  }
  json_object_set_new(json, "dumps", steps);
}
