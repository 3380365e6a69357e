// oracle/ops/program/checks.h: a module's own tests of its values.
#ifndef WH_ORACLE_OPS_PROGRAM_CHECKS_H
#define WH_ORACLE_OPS_PROGRAM_CHECKS_H

#include "oracle/eval/kernel.h"

// Runs a `stablehlo.custom_call` of `target` as StableHLO's interpreter does. False if `target` is
// no check.
bool wh_check_by_custom_call(wh_call_t *call, const char *target);

#endif
