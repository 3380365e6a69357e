// triage/read/run_symptom.c: reads what went wrong in a report's run. It goes by the runtime's
// errors, and by the words that people use for wrong numbers.
#include "triage/read/run_symptom.h"

#include "base/regex.h"
#include "oracle/run/device_runner.h"

#define RESULTS "(?:results?|outputs?|values?|answers?|numbers|numerics)\\b(?! (?:type|#))"
#define RUN_FAILS                                                                         \
  "(?i)(?:fail|error|abort)\\w{0,4} (?:at|during|in) (?:the )?run[ -]?time|run[ -]?time " \
  "(?:error|fail)|(?:fail\\w{0,4}|unable) to run|iree-\\w+-module`? (?:fail|error|abort)"

static const char *const wrong_results[] = {
    "(?i)\\b(?:wrong|incorrect|bad|garbage|unexpected|differ\\w+|inconsistent|inaccurate|"
    "mismatch\\w*) (?:\\w+ ){0,2}?" RESULTS,
    "(?i)\\b" RESULTS
    "[^.\\n]{0,40}(?:\\b(?:wrong|incorrect|differ(?:s|ent)?|mismatch\\w*|garbage|all "
    "zeros?|nans?|off by)|(?:not|n't) (?:match|correct|right))\\b",
    "(?i)\\b(?:returns?|gives?|produces?|computes?|prints?|got) [^\\n]{0,60}\\b(?:instead "
    "of|should be|expected)\\W+\\d",
    "(?i)\\b(?:returns?|gives?|produces?|get|all) nans?\\b|(?-i:\\bN[aA]Ns?\\b)",
    "(?i)\\b(?:numeric\\w*|accuracy|correctness) "
    "(?:issue|error|mismatch|fail|regression|difference|problem|bug|drop)|miscompil",
    // What iree-run-module, NumPy and PyTorch print.
    "\\[FAILED\\] result|Mismatched elements|Not equal to tolerance|are not close",
};

bool wh_text_mentions_run(const char *text) {
  return wh_regex_test(
      "(?i)iree-(?:run|check|benchmark)-module|\\b(?:at|during) run[ -]?time|\\brun[ -]?time "
      "(?:crash|hang|seg)",
      text);
}

wh_run_symptom_t wh_run_symptom_read(wh_arena_t *arena, const char *text, bool has_crash,
                                     bool has_hang) {
  wh_run_symptom_t symptom = {0};
  wh_match_t match;
  if (wh_regex_find(wh_regex_of(WH_RUNTIME_STATUS), wh_text_of(text), &match))
    symptom.status = wh_string_copy(arena, wh_text_trim(match.groups[0]));
  // An error about a shape speaks of a mismatch too.
  text = wh_regex_replace(arena, wh_regex_of(WH_RUNTIME_STATUS ".*"), text, "");
  for (size_t i = 0; i < WH_COUNT_OF(wrong_results); i++)
    symptom.is_wrong |= wh_regex_test(wrong_results[i], text);
  symptom.has_crash = has_crash && wh_text_mentions_run(text);
  symptom.has_hang = has_hang && wh_text_mentions_run(text) && !symptom.is_wrong;
  symptom.has_failure = wh_run_symptom_is_empty(&symptom) && wh_regex_test(RUN_FAILS, text);
  return symptom;
}

bool wh_run_symptom_is_empty(const wh_run_symptom_t *symptom) {
  return !symptom->status && !symptom->is_wrong && !symptom->has_crash && !symptom->has_hang &&
         !symptom->has_failure;
}

bool wh_run_symptom_has_message(wh_arena_t *arena, const wh_run_symptom_t *symptom,
                                const wh_finding_t *finding) {
  return symptom->status && finding->class == WH_CLASS_RUNTIME_ERROR &&
         wh_string_equal(wh_message_mask(arena, symptom->status),
                         wh_message_mask(arena, finding->message));
}

bool wh_run_symptom_has_kind(const wh_run_symptom_t *symptom, const wh_finding_t *finding) {
  if (finding->class == WH_CLASS_MISMATCH) return symptom->is_wrong;
  if (finding->class == WH_CLASS_RUNTIME_CRASH && symptom->has_crash) return true;
  return symptom->has_failure || (symptom->has_hang && finding->is_hang);
}
