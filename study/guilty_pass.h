// study/guilty_pass.h: names the pass that makes a result wrong, and writes a case for it alone.
#ifndef WH_STUDY_GUILTY_PASS_H
#define WH_STUDY_GUILTY_PASS_H

#include "oracle/passes/change.h"
#include "oracle/passes/search.h"

typedef struct {
  wh_pipeline_t pipeline;
  wh_pass_blame_t blame;
  wh_pass_change_t change;  // Empty unless one of MLIR's passes is to blame.
  const char *path;         // Of the case, if one was written. The command runs the pass on it.
  const char *command;
} wh_guilty_pass_t;

// `verdict` is a whole probe's, and a mismatch. The case goes to `output` unless that is NULL.
// `seconds` is for evaluating, and zero is the default.
wh_status_t wh_guilty_pass_find(wh_arena_t *arena, const wh_verdict_t *verdict, const char *output,
                                double seconds, wh_guilty_pass_t *out_guilty, wh_error_t *err);

// Likewise, for a reproducer, which it probes first. Only sets `finding`'s pass if the reproducer
// is a mismatch.
wh_status_t wh_guilty_pass_of_case(wh_arena_t *arena, const wh_subject_t *subject,
                                   const char *output, double seconds, wh_finding_t *finding,
                                   wh_guilty_pass_t *out_guilty, wh_error_t *err);

#endif
