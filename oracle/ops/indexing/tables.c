// oracle/ops/indexing/tables.c: the tables of ops whose data decides where elements go.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_indexing_ops[];

const wh_op_row_t *const wh_indexing_tables[] = {
    wh_indexing_ops,
    NULL,
};
