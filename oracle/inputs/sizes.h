// oracle/inputs/sizes.h: sizes for a function's dynamic dimensions that may agree with each other.
#ifndef WH_ORACLE_INPUTS_SIZES_H
#define WH_ORACLE_INPUTS_SIZES_H

#include "ir/entry.h"

// Gives a static shape for each argument, or NULL once there are no more proposals. The likeliest
// come first, and only an evaluation can tell whether one is right. An input whose element is set
// keeps its shape.
const wh_shape_t *wh_sizes_propose(wh_arena_t *arena, const wh_module_t *module,
                                   const wh_entry_call_t *call, size_t proposal);

#endif
