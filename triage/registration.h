// triage/registration.h: whether a failure is only that of an importer older than one of its ops.
#ifndef WH_TRIAGE_REGISTRATION_H
#define WH_TRIAGE_REGISTRATION_H

#include "triage/bench.h"

typedef struct {
  const char *op;     // The `torch.operator` that has been registered since, or NULL.
  const char *since;  // The oldest release that compiles it so.
  bool is_exact;      // The release before that one was tried.
} wh_registration_t;

// Fills in `registration`, unless it has an op already. `name` is the culprit's, or NULL.
wh_status_t wh_registration_find(wh_bench_t *bench, wh_compile_t compile, const char *name,
                                 wh_registration_t *registration, wh_error_t *err);

#endif
