// oracle/ops/indexing/tables.c: the tables of ops whose data decides where elements go.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_along_axis_ops[];
extern const wh_op_row_t wh_arg_extremum_ops[];
extern const wh_op_row_t wh_box_ops[];
extern const wh_op_row_t wh_comparator_ops[];
extern const wh_op_row_t wh_counting_ops[];
extern const wh_op_row_t wh_embedding_ops[];
extern const wh_op_row_t wh_feature_ops[];
extern const wh_op_row_t wh_index_slice_ops[];
extern const wh_op_row_t wh_index_window_ops[];
extern const wh_op_row_t wh_mask_ops[];
extern const wh_op_row_t wh_sort_ops[];
extern const wh_op_row_t wh_subscript_ops[];
extern const wh_op_row_t wh_unique_ops[];

const wh_op_row_t *const wh_indexing_tables[] = {
    wh_along_axis_ops,   wh_arg_extremum_ops,
    wh_box_ops,          wh_comparator_ops,
    wh_counting_ops,     wh_embedding_ops,
    wh_feature_ops,      wh_index_slice_ops,
    wh_index_window_ops, wh_mask_ops,
    wh_sort_ops,         wh_subscript_ops,
    wh_unique_ops,       NULL,
};
