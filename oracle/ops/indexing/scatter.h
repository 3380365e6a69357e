// oracle/ops/indexing/scatter.h: writes updates to positions, for every dialect's scatters.
#ifndef WH_ORACLE_OPS_INDEXING_SCATTER_H
#define WH_ORACLE_OPS_INDEXING_SCATTER_H

#include "oracle/eval/kernel.h"

// Updates of one position may come in any order, and the result's doubts allow for that.
typedef struct {
  wh_tensor_t *positions;  // Row-major, as from wh_positions.
  wh_tensor_t *mask;       // If there is one, it broadcasts to the positions, and false skips one.

  // What combines an element with its update. With neither, the update replaces it.
  const wh_function_t *function;
  const wh_region_t *region;  // Takes an element of each target, and then of each update.
  bool region_takes_updates_first;
  bool first_update_replaces;  // So the target's own element is left out.

  bool skips_out_of_range;  // Otherwise such a position makes the whole result undefined.
  bool forbids_repeats;     // An element that is updated twice is undefined.
} wh_scatter_t;

// `updates` broadcasts to the positions, and is of the target's kind.
wh_tensor_t *wh_scatter(wh_call_t *call, const wh_scatter_t *scatter, wh_tensor_t *target,
                        wh_tensor_t *updates);
// For a region that updates several targets, of one shape, together.
wh_tensors_t wh_scatter_many(wh_call_t *call, const wh_scatter_t *scatter, wh_tensors_t targets,
                             wh_tensors_t updates);

#endif
