// oracle/ops/common/reading.h: reads the settings, operands and body that an op must have.
#ifndef WH_ORACLE_OPS_COMMON_READING_H
#define WH_ORACLE_OPS_COMMON_READING_H

#include "oracle/eval/kernel.h"

// The place of an operand, as in "#2".
const char *wh_operand_place(wh_call_t *call, size_t position);

// These reject a place that is not there.
int64_t wh_int_needed(wh_call_t *call, const char *place);
wh_shape_t wh_shape_from(wh_call_t *call, const char *place);
// Exactly `count` integers.
wh_ints_t wh_ints_needed(wh_call_t *call, const char *place, size_t count);

// Like wh_axis_from, but a scalar has no axis.
size_t wh_axis_within(wh_call_t *call, const char *place, size_t rank, int64_t absent);
// The attribute's integers. Each dynamic one is taken from the operand at `*next`, which moves on.
wh_ints_t wh_mixed_ints(wh_call_t *call, const char *place, size_t *next);
// The float type that has that number in ONNX's TensorProto.
const wh_element_t *wh_onnx_float_from(wh_call_t *call, const char *place,
                                       const wh_element_t *absent);

// An operand of one element, in rank zero.
wh_tensor_t *wh_scalar_operand(wh_call_t *call, size_t position);
// The integers that `count` operands from `first` on hold.
wh_ints_t wh_operand_ints(wh_call_t *call, size_t first, size_t count);

// The first result's shape, whose dynamic sizes are the op's last operands.
wh_shape_t wh_sized_result_shape(wh_call_t *call);
// The first result's shape, which must be static.
wh_shape_t wh_static_result_shape(wh_call_t *call);

// Runs the op's first region on lanes, as wh_run_lanes does. It must give one value.
wh_tensor_t *wh_run_body(wh_call_t *call, wh_tensors_t arguments);

#endif
