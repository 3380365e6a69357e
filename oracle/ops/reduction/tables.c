// oracle/ops/reduction/tables.c: the tables of ops that combine the elements along axes.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_channel_norm_ops[];
extern const wh_op_row_t wh_combine_ops[];
extern const wh_op_row_t wh_fold_ops[];
extern const wh_op_row_t wh_layer_norm_ops[];
extern const wh_op_row_t wh_loss_ops[];
extern const wh_op_row_t wh_norm_ops[];
extern const wh_op_row_t wh_scan_ops[];
extern const wh_op_row_t wh_softmax_ops[];

const wh_op_row_t *const wh_reduction_tables[] = {
    wh_channel_norm_ops, wh_combine_ops, wh_fold_ops, wh_layer_norm_ops, wh_loss_ops, wh_norm_ops,
    wh_scan_ops,         wh_softmax_ops, NULL,
};
