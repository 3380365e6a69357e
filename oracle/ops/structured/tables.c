// oracle/ops/structured/tables.c: the tables of ops that are loop nests over tensors.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_structured_ops[];

const wh_op_row_t *const wh_structured_tables[] = {
    wh_structured_ops,
    NULL,
};
