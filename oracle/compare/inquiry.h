// oracle/compare/inquiry.h: a run whose result looks wrong, and the steps that find out why.
#ifndef WH_ORACLE_COMPARE_INQUIRY_H
#define WH_ORACLE_COMPARE_INQUIRY_H

#include "oracle/compare/compare.h"
#include "oracle/reference.h"
#include "oracle/rig.h"

typedef struct {
  wh_rig_t rig;
  wh_reference_t reference;  // On the subject's own module.
  wh_entry_calls_t calls;
  wh_arrays_t got;
  wh_results_t right;  // With the allowances that `got` is outside of.
  bool is_proven;      // Those are worst-case bounds, and not the screen's.
} wh_inquiry_t;

typedef struct {
  const wh_op_t *op;  // The first whose result is wrong, or NULL.
  bool is_exact;      // It is wrong by itself, or with a few neighbours.
  bool is_cleared;  // Every op is right for the operands that it got, and that explains the result.
  // The smallest module that shows the fault: a cut, or else the whole. `is_proven` says whether
  // there is a fault at all.
  wh_inquiry_t exhibit;
} wh_blame_t;

wh_status_t wh_blame(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_blame_t *out_blame,
                     wh_error_t *err);

// What a run that returns every op's result shows, when each op is held to the operands that it
// really got.
typedef struct {
  bool is_done;  // False if no such run could be made.
  const wh_op_t *op;
  wh_difference_t difference;  // That op's.
  wh_arrays_t results;         // The function's own, in that run.
  wh_array_t *arrays;          // By value. One that was not returned has no element.
} wh_trace_t;

wh_status_t wh_trace(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_trace_t *out_trace,
                     wh_error_t *err);

#define WH_STAGE_FRONT_END "the front end"
#define WH_STAGE_OPTIMIZATION "optimization"
#define WH_STAGE_CODE_GENERATION "code generation"

// Both are NULL if the compiler's IR cannot be evaluated. `phase` is the first whose IR is wrong.
typedef struct {
  const char *name;
  const char *phase;
} wh_fault_stage_t;

wh_status_t wh_stage_find(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                          wh_fault_stage_t *out_stage, wh_error_t *err);

#endif
