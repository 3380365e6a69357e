// study/isolate.h: which ops of a module have one of its failures.
#ifndef WH_STUDY_ISOLATE_H
#define WH_STUDY_ISOLATE_H

#include "reducer/reduce.h"

typedef struct {
  wh_ops_t ops;  // Empty if they could not be found. The first is the one that was seen to fail.
  // A case file with the few ops that fail, at their real sizes. NULL if it did not fail again.
  const char *cut;
  bool is_at_culprit;  // They are of the kind that the failure names.
} wh_isolation_t;

// `failure` is a finding of `verdict`, which is the subject's and has its module. Zero `seconds` is
// no limit.
wh_status_t wh_isolate(wh_arena_t *arena, const wh_subject_t *subject, const wh_verdict_t *verdict,
                       const wh_finding_t *failure, size_t jobs, double seconds,
                       wh_isolation_t *out_isolation, wh_error_t *err);

// The failure's culprit, and then the other ops that are just like it. It compiles nothing.
wh_ops_t wh_culprit_and_its_like(wh_arena_t *arena, const wh_module_t *module,
                                 const wh_finding_t *failure);

#endif
