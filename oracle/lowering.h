// oracle/lowering.h: the compiler's own IR after one of its phases, ready to be evaluated.
#ifndef WH_ORACLE_LOWERING_H
#define WH_ORACLE_LOWERING_H

#include "ir/entry.h"
#include "oracle/verdict.h"

typedef struct {
  wh_module_t *module;  // NULL if the compiler did not get that far.
  wh_invocations_t calls;
} wh_lowering_t;

// `calls` are to the subject's own module, which is `source`.
wh_status_t wh_lower(wh_arena_t *arena, const wh_subject_t *subject, const wh_module_t *source,
                     wh_invocations_t calls, const char *phase, wh_lowering_t *out_lowering,
                     wh_error_t *err);

#endif
