// oracle/ops/structured/tables.c: the tables of ops that are loop nests over tensors.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_affine_index_ops[];
extern const wh_op_row_t wh_generate_ops[];
extern const wh_op_row_t wh_im2col_ops[];
extern const wh_op_row_t wh_linalg_ext_ops[];
extern const wh_op_row_t wh_linalg_ops[];

const wh_op_row_t *const wh_structured_tables[] = {
    wh_affine_index_ops, wh_generate_ops, wh_im2col_ops, wh_linalg_ext_ops, wh_linalg_ops, NULL,
};
