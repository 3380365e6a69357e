// oracle/ops/contraction/tables.c: the tables of matrix products, and of ops built on them.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_attention_ops[];
extern const wh_op_row_t wh_dot_general_ops[];
extern const wh_op_row_t wh_einsum_ops[];
extern const wh_op_row_t wh_grouped_product_ops[];
extern const wh_op_row_t wh_linear_algebra_ops[];
extern const wh_op_row_t wh_mapped_attention_ops[];
extern const wh_op_row_t wh_matmul_ops[];
extern const wh_op_row_t wh_onnx_attention_ops[];
extern const wh_op_row_t wh_quantized_product_ops[];
extern const wh_op_row_t wh_recurrent_ops[];

const wh_op_row_t *const wh_contraction_tables[] = {
    wh_attention_ops,         wh_dot_general_ops,      wh_einsum_ops, wh_grouped_product_ops,
    wh_linear_algebra_ops,    wh_mapped_attention_ops, wh_matmul_ops, wh_onnx_attention_ops,
    wh_quantized_product_ops, wh_recurrent_ops,        NULL,
};
