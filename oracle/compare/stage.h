// oracle/compare/stage.h: where in the compiler a result goes wrong.
#ifndef WH_ORACLE_COMPARE_STAGE_H
#define WH_ORACLE_COMPARE_STAGE_H

#include "oracle/compare/inquiry.h"

#define WH_STAGE_FRONT_END "the front end"
#define WH_STAGE_OPTIMIZATION "optimization"
#define WH_STAGE_CODE_GENERATION "code generation"

// All are NULL if the compiler's IR cannot be evaluated.
typedef struct {
  const char *name;
  const char *phase;  // The first whose IR is wrong.
  // The type of an argument whose bytes that IR reads as another type's. No op is to blame then.
  const wh_element_t *misread;
} wh_fault_stage_t;

// For a run whose results are outside of their allowances.
wh_status_t wh_fault_stage_find(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                                wh_fault_stage_t *out_stage, wh_error_t *err);

#endif
