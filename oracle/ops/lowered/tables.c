// oracle/ops/lowered/tables.c: the tables of the ops that a compiler lowers a model to.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_gpu_ops[];
extern const wh_op_row_t wh_interface_ops[];
extern const wh_op_row_t wh_llvm_memory_ops[];
extern const wh_op_row_t wh_llvm_ops[];
extern const wh_op_row_t wh_matrix_ops[];
extern const wh_op_row_t wh_memref_ops[];
extern const wh_op_row_t wh_stream_ops[];
extern const wh_op_row_t wh_transfer_ops[];
extern const wh_op_row_t wh_vector_ops[];
extern const wh_op_row_t wh_vector_reduction_ops[];

const wh_op_row_t *const wh_lowered_tables[] = {
    wh_gpu_ops,    wh_interface_ops, wh_llvm_memory_ops, wh_llvm_ops,   wh_matrix_ops,
    wh_memref_ops, wh_stream_ops,    wh_transfer_ops,    wh_vector_ops, wh_vector_reduction_ops,
    NULL,
};
