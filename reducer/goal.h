// reducer/goal.h: what a candidate has to show in order to be kept.
#ifndef WH_REDUCER_GOAL_H
#define WH_REDUCER_GOAL_H

#include "base/file.h"
#include "oracle/classify/classify.h"

typedef enum {
  WH_GOAL_SIGNATURE,  // It fails with `text` as its signature.
  WH_GOAL_MATCH,      // What the program prints matches the pattern `text`.
  WH_GOAL_SLOW,       // It reaches the time limit, in whatever pass.
  WH_GOAL_SCRIPT,     // The script exits with zero.
  WH_GOAL_INVERTED_SCRIPT,
  WH_GOAL_PASS,
} wh_goal_kind_t;

typedef struct {
  wh_goal_kind_t kind;
  const char *text;  // For a signature, NULL takes the first failure of the untouched file.
  const wh_regex_t *regex;
  wh_strings_t kept;     // Text that must stay in the module.
  wh_strings_t lacking;  // Text that must not.
  wh_programs_t good;    // Each must pass the candidate.
  // Unless NULL, a crash whose stack is chance. Any crash in the same pass then has its signature.
  const wh_finding_t *stray_crash;
} wh_goal_t;

// Whether the program's run meets the goal. Gives the finding that does, or else the first.
// `output` is the file that the program was told to write.
bool wh_goal_is_met(wh_arena_t *arena, const wh_goal_t *goal, const wh_evidence_t *evidence,
                    const char *output, wh_finding_t *out_finding);

// The finding that meets the goal without a look at the log, or NULL.
const wh_finding_t *wh_goal_find(const wh_goal_t *goal, wh_findings_t findings);

// The first of `kept` that is missing from `text` or of `lacking` that is in it, or NULL.
const char *wh_goal_offending_text(const wh_goal_t *goal, wh_text_t text);

void wh_key_add_goal(wh_key_t *key, const wh_goal_t *goal);

#endif
