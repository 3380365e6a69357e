// study/evidence.h: what the reader of a reproducer will see when it is run.
#ifndef WH_STUDY_EVIDENCE_H
#define WH_STUDY_EVIDENCE_H

#include "study/study.h"

typedef struct {
  const char *excerpt;  // The first lines of the error. NULL if the failure needs a run.
  // Otherwise these forms, which are cut short if they are long.
  wh_strings_t inputs;
  wh_strings_t right;
  wh_strings_t got;  // Empty if the run fails.
} wh_study_evidence_t;

// For a study that has a reproducer.
wh_status_t wh_study_take_evidence(const wh_study_t *study, wh_study_evidence_t *out_evidence,
                                   wh_error_t *err);

wh_strings_t wh_evidence_inputs(wh_arena_t *arena, wh_entry_calls_t calls);

#endif
