// oracle/ops/layout/slice.h: the parts of tensors that MLIR's offsets, sizes and strides name.
#ifndef WH_ORACLE_OPS_LAYOUT_SLICE_H
#define WH_ORACLE_OPS_LAYOUT_SLICE_H

#include "oracle/eval/call.h"

// These read `static_offsets`, `static_sizes` and `static_strides`, whose dynamic entries are the
// op's last operands. They trap if the part does not lie within the whole.

wh_layout_t wh_strided_layout(wh_call_t *call, wh_shape_t whole);
// Of a buffer, in which the part may lie anywhere. It lacks the axes that the op's result does.
wh_layout_t wh_strided_view(wh_call_t *call, wh_layout_t whole);
// Without the axes of size one that the op's first result lacks.
wh_tensor_t *wh_strided_extract(wh_call_t *call, wh_tensor_t *whole);
// `part` may lack axes of size one.
wh_tensor_t *wh_strided_insert(wh_call_t *call, wh_tensor_t *whole, wh_tensor_t *part);

#endif
