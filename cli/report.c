// cli/report.c: prints a verdict as a headline, with a few labelled rows under it.
#include "cli/report.h"

#include <stdarg.h>
#include <stdio.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/pass_report.h"
#include "oracle/inputs/elided.h"
#include "oracle/verdict_json.h"

enum { LONGEST_MESSAGE = 400, MOST_FRAMES = 6, MOST_FAILURES = 10 };

int wh_exit_code_of(wh_class_t class) {
  return class == WH_CLASS_PASS       ? WH_EXIT_YES
         : wh_class_is_failure(class) ? WH_EXIT_NO
                                      : WH_EXIT_CANNOT_TELL;
}

void wh_report_json(json_t *json) {
  wh_console_clear();
  json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
  putchar('\n');
  json_decref(json);
}

void wh_report_headline(int code, const char *format, ...) {
  wh_console_clear();
  wh_style_t style = code == WH_EXIT_YES  ? WH_STYLE_GOOD
                     : code == WH_EXIT_NO ? WH_STYLE_BAD
                                          : WH_STYLE_DOUBTFUL;
  wh_console_style(stdout, style);
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  wh_console_style(stdout, WH_STYLE_PLAIN);
  putchar('\n');
}

void wh_report_label(const char *label) {
  fputs("  ", stdout);
  wh_console_style(stdout, WH_STYLE_FAINT);
  printf("%-10s", label);
  wh_console_style(stdout, WH_STYLE_PLAIN);
}

void wh_report_row(const char *label, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  wh_report_label(label);
  vprintf(format, arguments);
  putchar('\n');
  va_end(arguments);
}

void wh_report_program(const wh_setup_t *setup) {
  const wh_program_t *program = setup->subject.program;
  if (!program) return;
  if (!program->toolchain) {
    wh_report_row("tool", "%s", program->words.items[0]);
    return;
  }
  wh_report_row("iree", "%s%s%s", program->toolchain->name, setup->origin ? ", " : "",
                setup->origin ? setup->origin : "");
}

void wh_report_weights(wh_arena_t *arena, const wh_generated_weights_t *weights) {
  if (weights->count) wh_report_row("weights", "%s", wh_elided_describe(arena, weights));
}

void wh_report_sizes(wh_arena_t *arena, wh_strings_t sizes) {
  if (sizes.count)
    wh_report_row("sizes", "%s",
                  wh_string_shorten(arena, wh_text_of(wh_strings_join(arena, sizes, " and ")),
                                    LONGEST_MESSAGE));
}

void wh_report_culprit(wh_arena_t *arena, const wh_setup_t *setup, const wh_finding_t *finding) {
  wh_culprit_t culprit = finding->culprit;
  if (!culprit.kind) return;
  const wh_case_t *source = setup->subject.source;
  // The lines of an imported model are those of a temporary file.
  bool has_place = culprit.line && !(source->located.size && finding->origin);
  wh_report_row("culprit", "%s%s%s", culprit.is_exact ? "" : "probably ", culprit.kind,
                has_place ? wh_string_format(arena, " at %s:%u", source->name, culprit.line) : "");
  if (finding->origin) wh_report_row("origin", "%s", finding->origin);
}

static void print_other_failures(wh_arena_t *arena, const wh_setup_t *setup, wh_findings_t findings,
                                 const wh_finding_t *shown) {
  if (findings.count < 2) return;
  printf(
      "\nThe same compile also fails in %zu other way%s; 'reduce --same-as SIGNATURE' picks one:\n",
      findings.count - 1, wh_plural(findings.count - 1));
  for (size_t i = 0; i < findings.count && i < MOST_FAILURES; i++) {
    const wh_finding_t *finding = &findings.items[i];
    if (finding == shown) continue;
    printf("%s\n", finding->signature);
    wh_report_culprit(arena, setup, finding);
  }
  if (findings.count > MOST_FAILURES) puts("--json lists the rest.");
}

void wh_report_pass(wh_arena_t *arena, const wh_finding_t *finding,
                    const wh_guilty_pass_t *guilty) {
  if (finding->pass && finding->pass_argument) {
    wh_report_row("pass", "%s (--%s)", finding->pass, finding->pass_argument);
  } else if (finding->pass) {
    wh_report_row("pass", "%s", finding->pass);
  }
  if (guilty) wh_report_guilty_pass(arena, guilty);
}

void wh_report_verdict(wh_arena_t *arena, const wh_setup_t *setup, const wh_verdict_t *verdict,
                       const wh_finding_t *finding, const wh_guilty_pass_t *guilty) {
  const char *message = wh_string_shorten(arena, wh_text_of(finding->message), LONGEST_MESSAGE);
  if (wh_class_is_failure(finding->class)) {
    wh_report_headline(WH_EXIT_NO, "%s", finding->signature);
    if (!wh_string_ends_with(finding->signature, message)) wh_report_row("message", "%s", message);
  } else {
    wh_report_headline(wh_exit_code_of(finding->class), "%s: %s", wh_class_name(finding->class),
                       message);
  }
  if (finding->last_error)
    wh_report_row("after", "error: %s",
                  wh_string_shorten(arena, wh_text_of(finding->last_error), LONGEST_MESSAGE));
  wh_report_culprit(arena, setup, finding);
  if (verdict->phase) wh_report_row("phase", "%s", verdict->phase);
  wh_report_pass(arena, finding, guilty);
  wh_report_timing(arena, verdict->timing);
  if (finding->dispatch && !verdict->timing) wh_report_row("dispatch", "%s", finding->dispatch);
  for (size_t i = 0; i < finding->frames.count && i < MOST_FRAMES; i++) {
    wh_report_row(i ? "" : "stack", "%s", finding->frames.items[i]);
  }
  wh_report_weights(arena, &verdict->generated_weights);
  wh_report_run(arena, setup, verdict);
  wh_report_program(setup);
  print_other_failures(arena, setup, verdict->findings, finding);
}

json_t *wh_report_verdict_json(const wh_setup_t *setup, const wh_verdict_t *verdict,
                               const wh_finding_t *finding) {
  const wh_program_t *program = setup->subject.program;
  const wh_toolchain_t *toolchain = program ? program->toolchain : NULL;
  json_t *json = wh_verdict_to_json(verdict, finding);
  wh_json_set_string(json, "iree", toolchain ? toolchain->name : NULL);
  wh_json_set_string(json, "iree_commit", toolchain ? toolchain->commit : NULL);
  wh_json_set_string(json, "program", program ? program->name : NULL);
  json_object_set_new(json, "flags", wh_json_strings(setup->subject.flags));

  return json;
}
