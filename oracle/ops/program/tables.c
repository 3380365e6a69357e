// oracle/ops/program/tables.c: the tables of constants, functions, control flow and state.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_constant_ops[];
extern const wh_op_row_t wh_function_ops[];

const wh_op_row_t *const wh_program_tables[] = {
    wh_constant_ops,
    wh_function_ops,
    NULL,
};
