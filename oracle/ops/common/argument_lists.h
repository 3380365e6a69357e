// oracle/ops/common/argument_lists.h: the lists of arguments that ops in several files share.
#ifndef WH_ORACLE_OPS_COMMON_ARGUMENT_LISTS_H
#define WH_ORACLE_OPS_COMMON_ARGUMENT_LISTS_H

#include "oracle/ops/arguments.h"
#include "oracle/ops/common/choices.h"

extern const wh_op_argument_t wh_unary_arguments[];
extern const wh_op_argument_t wh_variadic_arguments[];
extern const wh_op_argument_t wh_accurate_unary_arguments[];
extern const wh_op_argument_t wh_axes_arguments[];
extern const wh_op_argument_t wh_axis_arguments[];
extern const wh_op_argument_t wh_binary_arguments[];
extern const wh_op_argument_t wh_fastmath_unary_arguments[];
extern const wh_op_argument_t wh_number_tensor_arguments[];
extern const wh_op_argument_t wh_onnx_axis_arguments[];
extern const wh_op_argument_t wh_sizes_arguments[];
extern const wh_op_argument_t wh_tensor_number_arguments[];
extern const wh_op_argument_t wh_aten_reduction_arguments[];
extern const wh_op_argument_t wh_chlo_binary_arguments[];
extern const wh_op_argument_t wh_exact_binary_arguments[];
extern const wh_op_argument_t wh_fastmath_binary_arguments[];
extern const wh_op_argument_t wh_scaled_binary_arguments[];

#endif
