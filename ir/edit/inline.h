// ir/edit/inline.h: puts the ops of a region in the place of an op.
#ifndef WH_IR_EDIT_INLINE_H
#define WH_IR_EDIT_INLINE_H

#include "ir/module.h"

// Whether the region is one block that takes `arguments` and ends by giving what `op` gives. A NULL
// argument stands for a constant one.
bool wh_region_can_replace(const wh_region_t *region, const wh_op_t *op, wh_values_t arguments);

// Moves the ops out of the region, whose own op the caller must erase if it is not `op`.
void wh_region_replace(wh_module_t *module, const wh_region_t *region, wh_op_t *op,
                       wh_values_t arguments);

#endif
