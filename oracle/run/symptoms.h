// oracle/run/symptoms.h: adds to a judgement what only the emulated GPU can see.
#ifndef WH_ORACLE_RUN_SYMPTOMS_H
#define WH_ORACLE_RUN_SYMPTOMS_H

#include "oracle/compare/judgement.h"
#include "runners/device/runtime.h"

// For the results of `execution`, once they are judged. A hazard explains a mismatch, and makes
// anything else a `runtime-error`.
void wh_judgement_add_symptoms(wh_arena_t *arena, const wh_execution_t *execution,
                               wh_judgement_t *judgement);

// Whether two runs gave the same bits, and had the same kind of report.
bool wh_executions_agree(wh_arena_t *arena, const wh_execution_t *a, const wh_execution_t *b);

#endif
