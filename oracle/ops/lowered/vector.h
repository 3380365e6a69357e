// oracle/ops/lowered/vector.h: what the ops on vectors share, whatever their dialect.
#ifndef WH_ORACLE_OPS_LOWERED_VECTOR_H
#define WH_ORACLE_OPS_LOWERED_VECTOR_H

#include "oracle/ops/structured/affine.h"

// The mask of the `vector.mask` that the op is in, or NULL.
wh_tensor_t *wh_enclosing_mask(wh_call_t *call);

// Combines the elements along `axes`, which go, and then `first`, which may be NULL. `kind` is as
// `#vector.kind` spells it. Elements where `mask`, if given, is false are left out.
wh_tensor_t *wh_vector_reduce(wh_call_t *call, const char *kind, wh_tensor_t *x, wh_axes_t axes,
                              wh_tensor_t *mask, wh_tensor_t *first);

// `c` plus the products of `a` and `b`. `loops` has, for each of the three, the loop of each axis.
// `mask` has an axis for each loop, or is NULL.
wh_tensor_t *wh_vector_contract(wh_call_t *call, wh_tensors_t abc, const wh_ints_t *loops,
                                size_t loop_count, wh_tensor_t *mask);
// Reads those loops from `indexing_maps`, and gives how many there are.
size_t wh_contraction_loops(wh_call_t *call, wh_ints_t *out_loops);

#endif
