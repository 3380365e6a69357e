// study/write_up.c: the sections on a reproducer and its trigger.
#include "study/write_up.h"

#include "base/file.h"
#include "base/markdown.h"
#include "base/regex.h"
#include "cases/command.h"
#include "corpus/corpus.h"
#include "runners/toolchain/targets.h"

// GitHub refuses a comment of more than 65536 characters.
enum { LONGEST_MODULE = 16000, LONGEST_COMMAND = 4000, LONGEST_STOCK_COMMAND = 6000 };
enum { WIDEST_COMMAND = 100, LONGEST_MESSAGE = 300, MOST_VALUES = 8 };

const char *wh_write_up_message(wh_arena_t *arena, const wh_finding_t *finding) {
  return wh_regex_replace(arena, wh_regex_of("(?<!\\S)/\\S*/|: %\\w+ = \".*"),
                          wh_string_shorten(arena, wh_text_of(finding->message), LONGEST_MESSAGE),
                          "");
}

const char *wh_write_up_command(wh_arena_t *arena, const char *program, const char *file,
                                wh_strings_t flags) {
  wh_strings_t words = {0};
  WH_PUSH(arena, words, wh_string_format(arena, "%s %s -o /dev/null", program, file));
  for (size_t i = 0; i < flags.count; i++)
    WH_PUSH(arena, words, wh_command_join(arena, WH_STRINGS(flags.items[i])));
  bool is_wide = wh_text_of(wh_strings_join(arena, words, " ")).size > WIDEST_COMMAND;
  const char *command = wh_strings_join(arena, words, is_wide ? " \\\n  " : " ");
  return wh_markdown_block(
      arena, "shell", wh_text_of(wh_string_shorten(arena, wh_text_of(command), LONGEST_COMMAND)));
}

void wh_write_up_values(wh_buffer_t *lines, const char *label, wh_strings_t forms) {
  for (size_t i = 0; i < WH_MIN(forms.count, MOST_VALUES); i++) {
    const char *name =
        forms.count == 1 ? label : wh_string_format(lines->arena, "%s %zu", label, i);
    wh_buffer_format(lines, "%-14s%s\n", name, forms.items[i]);
  }
  if (forms.count > MOST_VALUES)
    wh_buffer_format(lines, "%-14sand %zu more\n", "", forms.count - MOST_VALUES);
}

static void add_stock_commands(wh_buffer_t *page, const wh_case_t *reduced) {
  wh_arena_t *arena = page->arena;
  wh_buffer_t lines = {.arena = arena};
  for (size_t i = 0; i < reduced->header.count; i++) {
    wh_header_line_t line = reduced->header.items[i];
    if (wh_string_equal(line.key, "stock"))
      wh_buffer_format(&lines, "%s\n",
                       wh_string_shorten(arena, wh_text_of(line.value), LONGEST_STOCK_COMMAND));
  }
  wh_buffer_add(page, lines.size ? wh_markdown_block(arena, "shell", wh_buffer_text(&lines))
                                 : "IREE's own programs did not show this by themselves, but "
                                   "`whittle check` on the module does.\n");
  wh_strings_t files = wh_data_files_of(arena, reduced->path);
  for (size_t i = 0; i < WH_MIN(files.count, MOST_VALUES); i++)
    wh_buffer_format(page, "%s%s", i ? ", " : "\nThe data files are with whittle's results: ",
                     wh_markdown_code(arena, wh_path_name(files.items[i])));
  if (files.count) wh_buffer_add(page, files.count > MOST_VALUES ? " and more.\n" : ".\n");
}

static void add_run(wh_buffer_t *page, const wh_study_t *study,
                    const wh_study_evidence_t *evidence) {
  wh_arena_t *arena = page->arena;
  const wh_finding_t *finding = &study->reduction.finding;
  add_stock_commands(page, study->reduced.source);
  wh_buffer_t lines = {.arena = arena};
  if (finding->class != WH_CLASS_SLOW) {
    wh_write_up_values(&lines, "input", evidence->inputs);
    wh_write_up_values(&lines, "right answer", evidence->right);
    wh_write_up_values(&lines, "IREE gives", evidence->got);
  }
  wh_buffer_format(&lines, "%s%s\n", lines.size ? "\n" : "", wh_write_up_message(arena, finding));
  wh_buffer_format(page, "\n%s", wh_markdown_block(arena, "text", wh_buffer_text(&lines)));
  if (finding->class != WH_CLASS_MISMATCH) return;
  wh_buffer_format(page,
                   "\nThe right answer is from whittle's own evaluator, %s. Rounding cannot "
                   "explain the difference.\n",
                   study->reduction.baseline.verdict.reference == WH_REFERENCE_LOWERED
                       ? "which read the module as IREE's front end had lowered it"
                       : "which shares no code with IREE");
}

void wh_write_up_reproducer(wh_buffer_t *page, const wh_study_t *study,
                            const wh_study_evidence_t *evidence) {
  wh_arena_t *arena = page->arena;
  const char *file = wh_path_name(study->options.output);
  size_t before = (size_t)study->reduction.original->size[WH_SIZE_COMPUTE_OPS];
  size_t after = (size_t)study->reduction.result->size[WH_SIZE_COMPUTE_OPS];
  wh_buffer_add(page, "\n### Reproducer\n\n");
  if (after < before) wh_buffer_format(page, "Reduced from %zu ops to %zu.\n\n", before, after);
  if (study->reduction.ending == WH_ENDED_OUT_OF_TIME)
    wh_buffer_add(page, "The reduction ran out of time, so it may not be minimal.\n\n");
  // With its header, the error's line numbers hold, and `whittle check` needs nothing else.
  // That of a run would only repeat what follows.
  wh_text_t text = study->reduced.run ? study->reduced.source->body : study->reduced.source->text;
  const char *block =
      text.size <= LONGEST_MODULE
          ? wh_markdown_block(arena, "mlir", text)
          : wh_string_format(
                arena, "It is too long to show here. `%s` is with whittle's results.\n", file);
  wh_buffer_format(page, "%s\n", block);
  if (study->reduced.run) {
    add_run(page, study, evidence);
    return;
  }
  wh_buffer_format(
      page, "%s\n%s",
      wh_write_up_command(arena, study->reduced.program_name, file, study->reduction.result->flags),
      wh_markdown_block(arena, "text", wh_text_of(evidence->excerpt)));
}

// Other sections tell of releases, and of the CPU if it was tried as another target.
static bool is_told_elsewhere(const wh_study_t *study, wh_trigger_kind_t kind) {
  for (size_t i = 0; kind == WH_TRIGGER_TARGET && i < study->other_targets.count; i++) {
    if (study->other_targets.items[i].target == wh_target_find("cpu")) return true;
  }
  return kind == WH_TRIGGER_TOOLCHAIN;
}

void wh_write_up_trigger(wh_buffer_t *page, const wh_study_t *study) {
  wh_arena_t *arena = page->arena;
  wh_strings_t items = {0};
  const wh_finding_t *finding = &study->reduction.finding;
  wh_culprit_t culprit = study->reduction.baseline.finding->culprit;
  if (culprit.kind && finding->class != WH_CLASS_MISMATCH &&
      wh_text_find(study->reduced.source->body, culprit.kind))
    WH_PUSH(arena, items,
            wh_string_format(arena, "The op to blame is %s%s.", culprit.is_exact ? "" : "probably ",
                             wh_markdown_code(arena, culprit.kind)));
  const char *origin = study->reduction.baseline.finding->origin;
  if (origin)
    WH_PUSH(arena, items,
            wh_string_format(arena, "It comes from %s.", wh_markdown_code(arena, origin)));
  if (finding->pass)
    WH_PUSH(arena, items,
            wh_string_format(arena,
                             finding->class == WH_CLASS_MISMATCH
                                 ? "The IR is first wrong after the pass %s."
                                 : "It fails in the pass %s.",
                             wh_markdown_code(arena, finding->pass)));
  for (size_t i = 0; i < study->reduction.triggers.count; i++) {
    wh_trigger_t trigger = study->reduction.triggers.items[i];
    if (is_told_elsewhere(study, trigger.kind)) continue;
    wh_strings_t words = wh_strings_split(arena, trigger.sentence, " ");
    for (size_t w = 0; w < words.count; w++) {
      if (!wh_regex_test("\\A([a-zA-Z\\d]+,?|llvm-cpu)\\z", words.items[w]))
        words.items[w] = wh_markdown_code(arena, words.items[w]);
    }
    WH_PUSH(arena, items, wh_string_format(arena, "It %s.", wh_strings_join(arena, words, " ")));
  }
  wh_markdown_list(page, "Trigger", items, "There are more.");
}
