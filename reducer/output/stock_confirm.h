// reducer/output/stock_confirm.h: finds stock commands that really show a failure, by running them.
#ifndef WH_REDUCER_OUTPUT_STOCK_CONFIRM_H
#define WH_REDUCER_OUTPUT_STOCK_CONFIRM_H

#include "oracle/eval/weights.h"
#include "reducer/output/stock.h"

// A reduction's result, whose failure needs a run.
typedef struct {
  const wh_candidate_t *candidate;
  wh_pieces_t text;
  const wh_finding_t *finding;
  wh_weights_t *weights;
} wh_reproducer_t;

// Gives NULL if none do. For a mismatch, `out_got` gets the wrong results. Both live in `arena`.
wh_status_t wh_stock_confirm(wh_arena_t *arena, const wh_task_t *task,
                             const wh_reproducer_t *reproducer, const wh_stock_t **out_stock,
                             wh_arrays_t *out_got, wh_error_t *err);

#endif
