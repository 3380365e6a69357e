// ir/location.h: ties ops to places in a file.
#ifndef WH_IR_LOCATION_H
#define WH_IR_LOCATION_H

#include "ir/module.h"

// Whether a module, in any syntax, has a `loc(...)` of its own.
bool wh_text_has_locations(wh_text_t text);
// The same module with spaces in the place of its locations, so that every op stays where it was.
wh_text_t wh_text_blank_locations(wh_arena_t *arena, wh_text_t text);

// For a module that MLIR printed with locations: sets each op's `line` and `column` from the first
// place that its location names, or to zero.
void wh_module_place_ops(wh_module_t *module);
void wh_module_drop_locations(wh_module_t *module);

// The op at that place or, failing that, the first on that line. NULL if there is none.
wh_op_t *wh_module_op_at(const wh_module_t *module, unsigned line, unsigned column);

#endif
