// oracle/ops/reduction/combine.h: reductions whose combiner is a region.
#ifndef WH_ORACLE_OPS_REDUCTION_COMBINE_H
#define WH_ORACLE_OPS_REDUCTION_COMBINE_H

#include "oracle/eval/kernel.h"

// Reduces `inputs`, which have one shape, along `axes`, which stay with size one. Each of `firsts`
// broadcasts to its result. `body` takes the values so far and then the next elements, as in
// StableHLO, and its argument types are those that the work is done in.
wh_tensors_t wh_combine(wh_call_t *call, const wh_region_t *body, wh_tensors_t inputs,
                        wh_tensors_t firsts, wh_axes_t axes);

#endif
