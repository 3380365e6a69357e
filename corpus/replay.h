// corpus/replay.h: tries a known bug on a toolchain, and compares with its record.
#ifndef WH_CORPUS_REPLAY_H
#define WH_CORPUS_REPLAY_H

#include "bisect/prober.h"
#include "corpus/corpus.h"

typedef enum {
  WH_BUG_FAILING,
  WH_BUG_FIXED,
  WH_BUG_NOT_YET,  // It passes on a release older than any that has the bug.
  WH_BUG_CHANGED,
  WH_BUG_CANNOT_TELL,
  WH_BUG_STATE_COUNT,
} wh_bug_state_t;

typedef struct {
  const wh_bug_t *bug;
  const char *toolchain;
  wh_bug_state_t state;
  wh_finding_t finding;
  bool is_emulated;
  wh_outcome_t recorded;  // For this release, or WH_UNKNOWN.
  // It contradicts its record or, where it has none, fails though the newest on record passes.
  bool is_unexpected;
} wh_replay_t;

const char *wh_bug_state_name(wh_bug_state_t state);

// A prober for the failure that a case file's header records, with its flags filtered. It runs the
// module if the header says to. Limits that are zero come from the header.
wh_status_t wh_prober_of_case(wh_arena_t *arena, const wh_case_t *file, wh_limits_t limits,
                              const wh_rules_t *rules, wh_prober_t *out_prober, wh_error_t *err);

// Recalls no verdict. `choice` is any form of `--iree`.
wh_status_t wh_bug_replay(wh_arena_t *arena, const wh_bug_t *bug, const char *choice,
                          wh_limits_t limits, const wh_rules_t *rules, wh_replay_t *out_replay,
                          wh_error_t *err);

#endif
