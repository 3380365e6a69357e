// oracle/dumped_dispatch.h: lets a dispatch or a benchmark that IREE has dumped be run.
#ifndef WH_ORACLE_DUMPED_DISPATCH_H
#define WH_ORACLE_DUMPED_DISPATCH_H

#include "oracle/subject.h"

// If the subject is to be run and is such a dump, it becomes a function with the dispatch's body.
// Unless it has a target, it gets the dump's. It must be on its program.
wh_status_t wh_subject_lift_dispatch(wh_arena_t *arena, wh_subject_t *subject, wh_error_t *err);

#endif
