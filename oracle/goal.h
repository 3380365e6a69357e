// oracle/goal.h: the failure that a search holds on to, and whether a verdict is that failure.
#ifndef WH_ORACLE_GOAL_H
#define WH_ORACLE_GOAL_H

#include "base/key.h"
#include "base/regex.h"
#include "oracle/verdict.h"

typedef enum {
  WH_GOAL_SIGNATURE,    // It fails with `text` as its signature or, if that is NULL, in any way.
  WH_GOAL_ANY_FAILURE,  // Of several in one verdict, the one with `text` comes first.
  WH_GOAL_ALIKE,        // It fails as `failure` does, whichever op is blamed.
  WH_GOAL_MATCH,        // What the program prints matches `regex`, which `text` spells.
  WH_GOAL_SLOW,         // The compile reaches the time limit, in whatever pass.
  WH_GOAL_SLOWDOWN,     // The compiled program is `slow`, whichever op is blamed.
} wh_goal_kind_t;

typedef struct {
  wh_goal_kind_t kind;
  const char *text;
  const wh_regex_t *regex;
  const wh_finding_t *failure;  // For a signature, see wh_goal_pin.
  const wh_module_t *module;    // What its culprit is in.
  // The failure is a crash whose stack is chance, so any crash in the same pass counts.
  bool takes_stray_crash;
} wh_goal_t;

typedef enum { WH_UNKNOWN, WH_SAME, WH_PASSES, WH_OTHER } wh_outcome_t;

// The goal of seeing a failure again, elsewhere or later.
wh_goal_t wh_goal_of(const wh_finding_t *failure);

// Holds a goal of a signature to one finding of `module`. A signature as earlier rules spelled it
// then no longer counts, and a mismatch must have the same symptom.
void wh_goal_pin(wh_goal_t *goal, const wh_finding_t *failure, const wh_module_t *module);

// Unless NULL, `out_finding` gets the finding that meets the goal, or else the first. A verdict
// with no findings gives WH_UNKNOWN.
wh_outcome_t wh_goal_judge(const wh_goal_t *goal, const wh_verdict_t *verdict,
                           const wh_finding_t **out_finding);

// "same", "pass" or "other". NULL for WH_UNKNOWN.
const char *wh_outcome_name(wh_outcome_t outcome);

void wh_key_add_goal(wh_key_t *key, const wh_goal_t *goal);

#endif
