// oracle/compare/review.h: judges every op of a run by itself.
#ifndef WH_ORACLE_COMPARE_REVIEW_H
#define WH_ORACLE_COMPARE_REVIEW_H

#include "oracle/compare/trace.h"

typedef struct {
  const wh_op_t *op;  // NULL if there is a fault, but no one op has it.
  bool is_exact;      // It is wrong by itself, or with a few neighbours.
  // It sums in its own half type, where f32 is usual, and is right in every other way.
  bool only_sums_narrowly;
  // The smallest module that shows it. Unless it is exact, that is a cut with the op's result from
  // the traced run, or the whole.
  wh_inquiry_t exhibit;
  const char *seen_in;  // The kind of the op whose result showed it, which may be a later one.
} wh_fault_t;

typedef struct {
  wh_trace_t trace;
  WH_LIST(wh_fault_t) faults;
  bool has_wide_bound;  // Some op has one that no inputs could make tight.
} wh_review_t;

// What serves for every set of inputs to one module. Start one with `{.alone = {arena}}`.
typedef struct {
  wh_traced_build_t build;
  wh_map_t alone;  // What running an op alone has shown, by its kind and types.
} wh_reviewer_t;

wh_status_t wh_review(wh_arena_t *arena, wh_reviewer_t *reviewer, const wh_inquiry_t *inquiry,
                      wh_review_t *out_review, wh_error_t *err);

#endif
