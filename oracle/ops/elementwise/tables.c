// oracle/ops/elementwise/tables.c: the tables of ops that act on each element alone.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_activation_ops[], wh_algebra_ops[], wh_bit_ops[], wh_bitcast_ops[],
    wh_cast_ops[], wh_choice_ops[], wh_comparison_ops[], wh_complex_ops[], wh_division_ops[],
    wh_fixed_point_ops[], wh_gradient_ops[], wh_identity_ops[], wh_overflow_ops[],
    wh_quantize_ops[], wh_rounding_ops[], wh_scalar_ops[], wh_special_ops[],
    wh_torch_quantize_ops[], wh_transcendental_ops[];

const wh_op_row_t *const wh_elementwise_tables[] = {
    wh_activation_ops,
    wh_algebra_ops,
    wh_bit_ops,
    wh_bitcast_ops,
    wh_cast_ops,
    wh_choice_ops,
    wh_comparison_ops,
    wh_complex_ops,
    wh_division_ops,
    wh_fixed_point_ops,
    wh_gradient_ops,
    wh_identity_ops,
    wh_overflow_ops,
    wh_quantize_ops,
    wh_rounding_ops,
    wh_scalar_ops,
    wh_special_ops,
    wh_torch_quantize_ops,
    wh_transcendental_ops,
    NULL,
};
