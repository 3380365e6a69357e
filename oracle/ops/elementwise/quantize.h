// oracle/ops/elementwise/quantize.h: linear quantization, as ONNX defines it.
//
// Scales and zero points broadcast against `x`, and a zero point may be NULL.
#ifndef WH_ORACLE_OPS_ELEMENTWISE_QUANTIZE_H
#define WH_ORACLE_OPS_ELEMENTWISE_QUANTIZE_H

#include "oracle/eval/kernel.h"

// Repeats each entry along `axis` for a block of `shape`. The last block may be short.
wh_tensor_t *wh_per_block(wh_call_t *call, wh_tensor_t *parameter, wh_shape_t shape, size_t axis,
                          int64_t block);
// x - zero_point, in at least 32 bits.
wh_tensor_t *wh_remove_zero_point(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *zero_point);
// (x - zero_point) * scale, in the scale's type.
wh_tensor_t *wh_dequantize(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *scale,
                           wh_tensor_t *zero_point);
// round(x / scale) + zero_point, with ties to even, saturated to `element`.
wh_tensor_t *wh_quantize(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *scale,
                         wh_tensor_t *zero_point, const wh_element_t *element);
// Likewise, saturated to a narrower range of integers.
wh_tensor_t *wh_quantize_within(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *scale,
                                wh_tensor_t *zero_point, const wh_element_t *element, int64_t least,
                                int64_t greatest);

#endif
