// oracle/ops/program/control.h: what the kernels of control flow share.
#ifndef WH_ORACLE_OPS_PROGRAM_CONTROL_H
#define WH_ORACLE_OPS_PROGRAM_CONTROL_H

#include "oracle/eval/kernel.h"

// The items from `first` on, which share `data`'s memory. There must be that many.
wh_data_t wh_data_from(wh_call_t *call, wh_data_t data, size_t first);
// The one integer or boolean in an item, which decides the program's course.
int64_t wh_data_int(wh_call_t *call, wh_data_t data, size_t position);

// The shape of a tensor type, whose dynamic dimensions are taken off the front of `sizes`.
wh_shape_t wh_shape_with_sizes(wh_call_t *call, const char *type, wh_data_t *sizes);
// An operand that must be a cell.
wh_datum_t *wh_operand_cell(wh_call_t *call, size_t position);

// Runs the function that `place` names on the op's operands, and gives its results.
void wh_call_function(wh_call_t *call, const char *place);

// The traits for lowered IR that any op inside `op` has.
wh_op_traits_t wh_traits_inside(const wh_call_t *call, const wh_op_t *op);

// The kernel of a definition, which does nothing until it is used.
void wh_define(wh_call_t *call);
// Kernels that ignore the attributes that the row names. One gives its first operands as its
// results, and the other gives none for each.
void wh_pass_on(wh_call_t *call);
void wh_do_nothing(wh_call_t *call);
// Traps unless its first operand is true.
void wh_assert(wh_call_t *call, const char *message_place);

#endif
