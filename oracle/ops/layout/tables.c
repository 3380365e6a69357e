// oracle/ops/layout/tables.c: the tables of ops that make tensors, or rearrange their elements.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_broadcast_ops[];
extern const wh_op_row_t wh_extent_ops[];
extern const wh_op_row_t wh_fill_ops[];
extern const wh_op_row_t wh_flow_tensor_ops[];
extern const wh_op_row_t wh_join_ops[];
extern const wh_op_row_t wh_list_ops[];
extern const wh_op_row_t wh_pack_ops[];
extern const wh_op_row_t wh_pad_ops[];
extern const wh_op_row_t wh_permute_ops[];
extern const wh_op_row_t wh_query_ops[];
extern const wh_op_row_t wh_range_ops[];
extern const wh_op_row_t wh_reshape_ops[];
extern const wh_op_row_t wh_slice_ops[];
extern const wh_op_row_t wh_view_ops[];

const wh_op_row_t *const wh_layout_tables[] = {
    wh_broadcast_ops, wh_extent_ops,  wh_fill_ops,  wh_flow_tensor_ops, wh_join_ops,
    wh_list_ops,      wh_pack_ops,    wh_pad_ops,   wh_permute_ops,     wh_query_ops,
    wh_range_ops,     wh_reshape_ops, wh_slice_ops, wh_view_ops,        NULL,
};
