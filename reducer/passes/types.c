// reducer/passes/types.c: replaces element types by f32 and i32.
#include "oracle/shapes/shapes.h"
#include "reducer/passes/table.h"

void wh_pass_types(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_strings_t types = wh_module_unusual_types(candidate->module);
  for (size_t i = 0; i < types.count; i++) {
    if (wh_choices_take(choices)) wh_module_simplify_type(candidate->module, types.items[i]);
  }
}
