// oracle/ops/contraction/product.h: the steps that ops built on matrix products share.
#ifndef WH_ORACLE_OPS_CONTRACTION_PRODUCT_H
#define WH_ORACLE_OPS_CONTRACTION_PRODUCT_H

#include "oracle/ops/reduction/statistics.h"

// The shape rule's forms for NumPy's `matmul`.
#define WH_MATMUL_LETTERS "*mk,*kn->*mn|*mk,k->*m|k,*kn->*n|k,k"

// An operand, perhaps packed, in the type of the first result.
wh_tensor_t *wh_factor(wh_call_t *call, size_t position);
// Rejects `x` unless it has that rank, and gives it back.
wh_tensor_t *wh_of_rank(wh_call_t *call, wh_tensor_t *x, size_t rank);
// The size of the last axis but `back`, which must be there.
int64_t wh_size_from_end(wh_call_t *call, const wh_tensor_t *x, size_t back);
// Swaps the last two axes.
wh_tensor_t *wh_transposed(wh_call_t *call, wh_tensor_t *x);
// NumPy's `matmul`, where either side may be a vector.
wh_tensor_t *wh_product(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b);
// Takes `x` from the axes that `from` names to those of `to`. It sums the ones that go, and the
// ones that come have size one.
wh_tensor_t *wh_align(wh_call_t *call, wh_tensor_t *x, const char *from, const char *to);
// Where `condition` holds, gives a zero that stands for any value.
wh_tensor_t *wh_open_where(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *condition);

#endif
