// oracle/ops/window/tables.c: the tables of ops that slide a window over a tensor, or resample it.
#include "oracle/ops/op.h"

extern const wh_op_row_t wh_column_ops[];
extern const wh_op_row_t wh_convolution_ops[];
extern const wh_op_row_t wh_deform_ops[];
extern const wh_op_row_t wh_grid_ops[];
extern const wh_op_row_t wh_pool_ops[];
extern const wh_op_row_t wh_region_ops[];
extern const wh_op_row_t wh_resize_ops[];
extern const wh_op_row_t wh_select_ops[];
extern const wh_op_row_t wh_spectrum_ops[];
extern const wh_op_row_t wh_taper_ops[];
extern const wh_op_row_t wh_tosa_resize_ops[];

const wh_op_row_t *const wh_window_tables[] = {
    wh_column_ops,   wh_convolution_ops, wh_deform_ops,      wh_grid_ops,
    wh_pool_ops,     wh_region_ops,      wh_resize_ops,      wh_select_ops,
    wh_spectrum_ops, wh_taper_ops,       wh_tosa_resize_ops, NULL,
};
