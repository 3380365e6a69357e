// triage/reply/comment_run.c: the parts of a reply that tell of runs: values, stock commands and
// devices.
#include <string.h>

#include "triage/reply/comment.h"

enum { MOST_VALUES = 8, LONGEST_STOCK_COMMAND = 6000 };

void wh_comment_values(wh_buffer_t *lines, const char *label, wh_strings_t forms) {
  for (size_t i = 0; i < WH_MIN(forms.count, MOST_VALUES); i++) {
    const char *name =
        forms.count == 1 ? label : wh_string_format(lines->arena, "%s %zu", label, i);
    wh_buffer_format(lines, "%-14s%s\n", name, forms.items[i]);
  }
  if (forms.count > MOST_VALUES)
    wh_buffer_format(lines, "%-14sand %zu more\n", "", forms.count - MOST_VALUES);
}

static void add_stock_commands(wh_buffer_t *comment, const wh_case_t *reduced) {
  wh_arena_t *arena = comment->arena;
  wh_buffer_t lines = {.arena = arena};
  for (size_t i = 0; i < reduced->header.count; i++) {
    wh_header_line_t line = reduced->header.items[i];
    if (wh_string_equal(line.key, "stock"))
      wh_buffer_format(&lines, "%s\n",
                       wh_string_shorten(arena, wh_text_of(line.value), LONGEST_STOCK_COMMAND));
  }
  wh_buffer_add(comment, lines.size ? wh_markdown_block(arena, "shell", wh_buffer_text(&lines))
                                    : "IREE's own programs did not show this by themselves, but "
                                      "`whittle check` on the module does.\n");
  wh_strings_t files = wh_data_files_of(arena, reduced->path);
  for (size_t i = 0; i < WH_MIN(files.count, MOST_VALUES); i++)
    wh_buffer_format(comment, "%s%s", i ? ", " : "\nThe data files are with whittle's results: ",
                     wh_markdown_code(arena, wh_path_name(files.items[i])));
  if (files.count) wh_buffer_add(comment, files.count > MOST_VALUES ? " and more.\n" : ".\n");
}

void wh_comment_exhibit(wh_buffer_t *comment, const wh_study_t *study) {
  wh_arena_t *arena = comment->arena;
  const wh_finding_t *finding = &study->reduction.finding;
  add_stock_commands(comment, &study->reduced);
  wh_buffer_t lines = {.arena = arena};
  wh_comment_values(&lines, "input", study->exhibit.inputs);
  wh_comment_values(&lines, "right answer", study->exhibit.right);
  wh_comment_values(&lines, "IREE gives", study->exhibit.got);
  wh_buffer_format(&lines, "%s%s\n", lines.size ? "\n" : "", wh_comment_message(arena, finding));
  wh_buffer_format(comment, "\n%s", wh_markdown_block(arena, "text", wh_buffer_text(&lines)));
  if (finding->class != WH_CLASS_MISMATCH) return;
  wh_buffer_format(comment,
                   "\nThe right answer is from whittle's own evaluator, %s. Rounding cannot "
                   "explain the difference.\n",
                   wh_string_equal(study->reduction.baseline.verdict.reference, "lowered")
                       ? "which read the module as IREE's front end had lowered it"
                       : "which shares no code with IREE");
}

const wh_attempt_t *wh_comment_unrun_attempt(const wh_hunt_t *hunt) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *attempt = hunt->attempts.items[i];
    if (attempt->finding->class == WH_CLASS_NO_DEVICE && !attempt->invocation->hides_cpu)
      return attempt;
  }
  return NULL;
}

void wh_comment_devices(wh_buffer_t *comment, const wh_hunt_t *hunt) {
  wh_arena_t *arena = comment->arena;
  bool is_emulated = hunt->found && hunt->found->compile.is_emulated;
  for (size_t i = 0; !hunt->found && i < hunt->attempts.count; i++)
    is_emulated |= hunt->attempts.items[i]->compile.is_emulated;
  if (is_emulated)
    wh_buffer_add(comment,
                  " The ROCm code ran on whittle's **emulated GPU**, and not on hardware.");
  const wh_attempt_t *unrun = wh_comment_unrun_attempt(hunt);
  if (!unrun) return;
  wh_buffer_format(comment, " It compiles for %s, but **was not run there**, since %s.",
                   wh_comment_target(arena, unrun->compile.spelled),
                   strstr(unrun->finding->message, "no iree-run-module")
                       ? "that build has no `iree-run-module`"
                       : "whittle has no such device");
  const wh_attempt_t *run = hunt->found;
  for (size_t i = 0; !run && i < hunt->attempts.count; i++) {
    if (hunt->attempts.items[i]->compile.run &&
        wh_compile_passes(&hunt->attempts.items[i]->compile))
      run = hunt->attempts.items[i];
  }
  if (run)
    wh_buffer_format(comment, " It was run on %s, and %s.",
                     wh_comment_target(arena, run->compile.spelled),
                     run == hunt->found ? "what follows is from there" : "is right there");
}
