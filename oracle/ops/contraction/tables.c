// oracle/ops/contraction/tables.c: the tables of matrix products, and the ops that are built on
// them.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_contraction_ops[];

const wh_op_row_t *const wh_contraction_tables[] = {
    wh_contraction_ops,
    NULL,
};
