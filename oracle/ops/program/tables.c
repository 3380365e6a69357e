// oracle/ops/program/tables.c: the tables of constants, functions, control flow and state.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_abi_ops[];
extern const wh_op_row_t wh_assertion_ops[];
extern const wh_op_row_t wh_branch_ops[];
extern const wh_op_row_t wh_check_ops[];
extern const wh_op_row_t wh_constant_ops[];
extern const wh_op_row_t wh_dispatch_ops[];
extern const wh_op_row_t wh_function_ops[];
extern const wh_op_row_t wh_loop_ops[];
extern const wh_op_row_t wh_parallel_ops[];
extern const wh_op_row_t wh_stablehlo_program_ops[];
extern const wh_op_row_t wh_state_ops[];
extern const wh_op_row_t wh_subgraph_ops[];

const wh_op_row_t *const wh_program_tables[] = {
    wh_abi_ops,      wh_assertion_ops, wh_branch_ops, wh_check_ops,    wh_constant_ops,
    wh_dispatch_ops, wh_function_ops,  wh_loop_ops,   wh_parallel_ops, wh_stablehlo_program_ops,
    wh_state_ops,    wh_subgraph_ops,  NULL,
};
