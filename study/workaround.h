// study/workaround.h: a way around a failure, proven by a compile and a run whose results are
// right.
#ifndef WH_STUDY_WORKAROUND_H
#define WH_STUDY_WORKAROUND_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

typedef struct {
  const char *kind;    // "release", "flag", "decomposition" or "type". NULL if none was proven.
  const char *advice;  // Such as "add --iree-opt-const-eval=false". Likewise.
  // Otherwise the first change that compiles, but whose run could not be judged, or NULL.
  const char *unproven;
  bool is_cut_short;  // None was proven, and the deadline came before all were tried.
} wh_workaround_t;

// `subject` is a few ops, and `verdict` is its own, with `failure` among its findings. Nothing is
// started after `deadline`.
wh_status_t wh_workaround_find(wh_arena_t *arena, const wh_subject_t *subject,
                               const wh_verdict_t *verdict, const wh_finding_t *failure,
                               double deadline, wh_workaround_t *out_workaround, wh_error_t *err);

#endif
