// oracle/compare/standing.h: whether the compiler's IR still gives the right answers.
#ifndef WH_ORACLE_COMPARE_STANDING_H
#define WH_ORACLE_COMPARE_STANDING_H

#include "oracle/compare/inquiry.h"

typedef enum { WH_IR_UNKNOWN, WH_IR_RIGHT, WH_IR_WRONG } wh_ir_standing_t;

typedef struct {
  wh_ir_standing_t standing;
  const char *why;  // Unless it is right.
} wh_ir_judgement_t;

// Evaluates `lowered` on the inquiry's calls, and holds it to the inquiry's right answers. It is
// also wrong if it leaves one of those undefined.
wh_status_t wh_ir_judge(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                        const wh_reference_t *lowered, wh_rounding_t rounding,
                        wh_ir_judgement_t *out_judgement, wh_error_t *err);

#endif
