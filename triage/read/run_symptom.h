// triage/read/run_symptom.h: what a report says went wrong once its module had compiled.
#ifndef WH_TRIAGE_READ_RUN_SYMPTOM_H
#define WH_TRIAGE_READ_RUN_SYMPTOM_H

#include "oracle/classify/finding.h"

// One of the runtime's errors, up to the first of its annotations.
#define WH_RUNTIME_STATUS                                                                   \
  "\\b(?:ABORTED|ALREADY_EXISTS|CANCELLED|DATA_LOSS|DEADLINE_EXCEEDED|FAILED_PRECONDITION|" \
  "INCOMPATIBLE|INTERNAL|INVALID_ARGUMENT|NOT_FOUND|OUT_OF_RANGE|PERMISSION_DENIED|"        \
  "RESOURCE_EXHAUSTED|UNAVAILABLE|UNIMPLEMENTED|UNKNOWN); [^;\\n`]*"

typedef struct {
  const char *status;  // The runtime's error, or NULL.
  bool is_wrong;       // Its results are.
  bool has_crash;
  bool has_hang;
  bool has_failure;  // It is said to fail, but not how.
} wh_run_symptom_t;

bool wh_text_mentions_run(const char *text);

// `has_crash` and `has_hang` say whether the text tells of one at all.
wh_run_symptom_t wh_run_symptom_read(wh_arena_t *arena, const char *text, bool has_crash,
                                     bool has_hang);
bool wh_run_symptom_is_empty(const wh_run_symptom_t *symptom);

// Both are for a failure of the compiled program.
bool wh_run_symptom_has_message(wh_arena_t *arena, const wh_run_symptom_t *symptom,
                                const wh_finding_t *finding);
bool wh_run_symptom_has_kind(const wh_run_symptom_t *symptom, const wh_finding_t *finding);

#endif
