// oracle/run/own_checks.h: a module that tests its values with `check` ops, and need not return
// them.
//
// iree-run-module passes over those ops, so whittle has the module return what they test.
#ifndef WH_ORACLE_RUN_OWN_CHECKS_H
#define WH_ORACLE_RUN_OWN_CHECKS_H

#include "oracle/compare/judgement.h"

typedef struct {
  wh_module_t *module;    // With the same ops at the same indices. NULL if there is no such op.
  const wh_op_t *hidden;  // A check whose values cannot be returned, as one in a loop. May be NULL.
} wh_exposure_t;

wh_exposure_t wh_checks_expose(wh_arena_t *arena, const wh_module_t *module,
                               wh_entry_calls_t calls);

// Makes a pass a mismatch if a check fails on what the run of that module gave.
wh_status_t wh_checks_judge(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                            wh_judgement_t *judgement, wh_error_t *err);

#endif
