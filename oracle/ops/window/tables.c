// oracle/ops/window/tables.c: the tables of ops that slide a window over a tensor, or resample it.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_convolution_ops[];

const wh_op_row_t *const wh_window_tables[] = {
    wh_convolution_ops,
    NULL,
};
