// oracle/ops/elementwise/tables.c: the tables of ops that act on each element alone.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_elementwise_ops[];

const wh_op_row_t *const wh_elementwise_tables[] = {
    wh_elementwise_ops,
    NULL,
};
