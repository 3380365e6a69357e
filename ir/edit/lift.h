// ir/edit/lift.h: makes an ordinary function of a dispatch that IREE has dumped.
#ifndef WH_IR_EDIT_LIFT_H
#define WH_IR_EDIT_LIFT_H

#include "base/error.h"
#include "ir/module.h"

// The variant of its executable, if the module is one executable or the benchmark of one. Or NULL.
const wh_op_t *wh_module_dumped_variant(const wh_module_t *module);

// Leaves only @main, which takes the tensors that the dispatch reads and gives those that it
// writes. Ops that worked out sizes are left unused. Fails with WH_INVALID if that cannot be done.
wh_status_t wh_module_lift(wh_module_t *module, const wh_op_t *variant, wh_error_t *err);

#endif
