// oracle/inputs/sizes.h: sizes for a function's dynamic dimensions that may agree with each other.
#ifndef WH_ORACLE_INPUTS_SIZES_H
#define WH_ORACLE_INPUTS_SIZES_H

#include "ir/entry.h"

typedef struct {
  size_t set;    // Of inputs. Some get sizes that are odd, and larger than a tile.
  size_t bytes;  // The limit on memory.
} wh_size_request_t;

// Gives a static shape for each argument, or NULL once there are no more proposals. The likeliest
// come first, and only an evaluation can tell whether one is right. An input whose element is set
// keeps its shape, and the call's own `sizes` are taken as they are.
const wh_shape_t *wh_sizes_propose(wh_arena_t *arena, const wh_module_t *module,
                                   const wh_entry_call_t *call, wh_size_request_t request,
                                   size_t proposal);

// Adds the dynamic sizes of the inputs that `drawn` has and `given` lacks, as `--sizes` takes them,
// unless there are none or the list has them.
void wh_sizes_record(wh_arena_t *arena, wh_entry_calls_t given, wh_entry_calls_t drawn,
                     wh_strings_t *sizes);

#endif
