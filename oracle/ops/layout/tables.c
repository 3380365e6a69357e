// oracle/ops/layout/tables.c: the tables of ops that make tensors, or move their elements in a
// fixed pattern.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_layout_ops[];
extern const wh_op_row_t wh_reshape_ops[];

const wh_op_row_t *const wh_layout_tables[] = {
    wh_layout_ops,
    wh_reshape_ops,
    NULL,
};
