// oracle/ops/contraction/product.h: the steps that ops built on matrix products share.
#ifndef WH_ORACLE_OPS_CONTRACTION_PRODUCT_H
#define WH_ORACLE_OPS_CONTRACTION_PRODUCT_H

#include "oracle/ops/reduction/statistics.h"

// The shape rule's forms for NumPy's `matmul`.
#define WH_MATMUL_LETTERS "*mk,*kn->*mn|*mk,k->*m|k,*kn->*n|k,k"

// An operand, perhaps packed, in the type of the first result.
wh_tensor_t *wh_factor(wh_call_t *call, size_t position);
// NumPy's `matmul`, where either side may be a vector.
wh_tensor_t *wh_product(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b);
// Takes `x` from the axes that `from` names to those of `to`. It sums the ones that go, and the
// ones that come have size one.
wh_tensor_t *wh_align(wh_call_t *call, wh_tensor_t *x, const char *from, const char *to);

#endif
