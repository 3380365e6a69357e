// oracle/ops/reduction/tables.c: the tables of ops that combine the elements along axes.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_reduction_ops[];

const wh_op_row_t *const wh_reduction_tables[] = {
    wh_reduction_ops,
    NULL,
};
