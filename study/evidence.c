// study/evidence.c: cuts an excerpt from the compiler's log, or spells a run's values.
#include "study/evidence.h"

#include "base/file.h"
#include "base/regex.h"
#include "ir/data/array_form.h"
#include "oracle/probe.h"

enum { EXCERPT_LINES = 5, LONGEST_EXCERPT_LINE = 300, MOST_ELEMENTS = 24 };

static const char *describe_death(wh_arena_t *arena, const wh_finding_t *finding) {
  wh_buffer_t lines = {.arena = arena};
  if (finding->last_error) wh_buffer_format(&lines, "error: %s\n", finding->last_error);
  wh_buffer_format(&lines, "%s\n",
                   finding->frames.count ? wh_regex_replace(arena, wh_regex_of("^(SIG\\w+) in .*"),
                                                            finding->message, "$1")
                                         : finding->message);
  for (size_t i = 0; i < WH_MIN(finding->frames.count, EXCERPT_LINES); i++)
    wh_buffer_format(&lines, "  in %s\n", finding->frames.items[i]);
  return wh_buffer_string(&lines);
}

// From the line that has the message, up to the next error or the dump of an op.
static const char *cut_excerpt(wh_arena_t *arena, wh_text_t log, const char *message) {
  const char *start = wh_string_format(arena, "%.40s", message);
  wh_buffer_t lines = {.arena = arena};
  size_t count = 0;
  for (wh_text_t line; count < EXCERPT_LINES && wh_text_next_line(&log, &line);) {
    if (count ? wh_regex_find(wh_regex_of("(?:error|note): |\\A\\s*\\z"), line, NULL)
              : !wh_text_find(line, start)) {
      if (count) break;
      continue;
    }
    // A linker's error names this machine's temporary folders.
    wh_buffer_format(&lines, "%s\n",
                     wh_regex_replace(arena, wh_regex_of("(?<!\\S)/\\S*/"),
                                      wh_string_shorten(arena, line, LONGEST_EXCERPT_LINE), ""));
    count++;
  }
  return count ? wh_buffer_string(&lines) : message;
}

// Runs the reader's own command, so that the lines are those that they will get.
static wh_status_t take_excerpt(const wh_study_t *study, const char **out_excerpt,
                                wh_error_t *err) {
  wh_arena_t *arena = study->arena;
  const wh_finding_t *finding = &study->reduction.finding;
  *out_excerpt = describe_death(arena, finding);
  if (!wh_classes[finding->class].has_diagnostic) return WH_OK;
  wh_verdict_t verdict;
  WH_TRY(wh_probe(arena, &study->reduced, &(wh_shortcut_t){.mode = {.is_plain = true}}, &verdict,
                  err));
  const char *path = study->reduced.path;
  const char *log =
      wh_string_replace(arena, wh_string_copy(arena, verdict.log), path, wh_path_name(path));
  *out_excerpt = cut_excerpt(arena, wh_text_of(log), finding->message);
  return WH_OK;
}

static void spell(wh_arena_t *arena, wh_arrays_t arrays, wh_strings_t *forms) {
  for (size_t i = 0; i < arrays.count; i++)
    WH_PUSH(arena, *forms, wh_form_spell(arena, &arrays.items[i], MOST_ELEMENTS));
}

wh_strings_t wh_evidence_inputs(wh_arena_t *arena, wh_entry_calls_t calls) {
  wh_strings_t forms = {0};
  for (size_t i = 0; i < calls.count; i++) spell(arena, calls.items[i].inputs, &forms);
  return forms;
}

wh_status_t wh_study_take_evidence(const wh_study_t *study, wh_study_evidence_t *out_evidence,
                                   wh_error_t *err) {
  *out_evidence = (wh_study_evidence_t){0};
  if (!study->reduced.run) return take_excerpt(study, &out_evidence->excerpt, err);
  const wh_candidate_t *result = study->reduction.result;
  out_evidence->inputs = wh_evidence_inputs(study->arena, result->calls);
  spell(study->arena, wh_results_arrays(study->arena, result->right), &out_evidence->right);
  spell(study->arena, study->reduction.got, &out_evidence->got);
  return WH_OK;
}
