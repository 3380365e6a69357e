// study/known.c: matches a failure to a known bug by its signature and its release.
#include "study/known.h"

bool wh_bug_explains(const wh_bug_t *bug, const wh_finding_t *failure, const char *release) {
  if (!wh_finding_has_signature(failure, bug->signature)) return false;
  if (!release) return true;
  wh_outcome_t outcome = wh_row_outcome(bug->row, release);
  if (outcome == WH_UNKNOWN) outcome = bug->row.items[bug->row.count - 1].outcome;
  return outcome != WH_PASSES;
}
