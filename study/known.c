// study/known.c: matches a failure to a known bug by its signature, its pass and its release.
#include "study/known.h"

#include "base/regex.h"

// Releases differ in whether a pass's name ends so.
static const char *stem_of(wh_arena_t *arena, const char *pass) {
  return wh_regex_replace(arena, wh_regex_of("Pass\\z"), pass, "");
}

static bool has_same_pass(const wh_bug_t *bug, const wh_finding_t *failure) {
  if (failure->class != WH_CLASS_MISMATCH) return true;
  const char *pass = wh_header_value(bug->file.header, "pass");
  // An op that can compute anything leaves too little in the signature.
  if (!pass || !failure->pass)
    return !wh_regex_test("^mismatch: linalg\\.generic\\b", bug->signature);
  wh_arena_t *arena = wh_arena_create();
  bool is_same = wh_string_equal(stem_of(arena, pass), stem_of(arena, failure->pass));
  wh_arena_destroy(arena);
  return is_same;
}

bool wh_bug_explains(const wh_bug_t *bug, const wh_finding_t *failure, const char *release) {
  if (!wh_finding_has_signature(failure, bug->signature) || !has_same_pass(bug, failure))
    return false;
  if (!release) return true;
  wh_outcome_t outcome = wh_row_outcome(bug->row, release);
  if (outcome == WH_UNKNOWN) outcome = bug->row.items[bug->row.count - 1].outcome;
  return outcome != WH_PASSES;
}
