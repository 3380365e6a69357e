// reducer/passes/calls.c: inlines functions that have one block and one caller.
#include "ir/edit/function.h"
#include "ir/edit/inline.h"
#include "reducer/passes/table.h"

// Maps each symbol to the one op that refers to it, or to the module if there are several.
static wh_map_t sole_users(wh_module_t *module) {
  wh_map_t users = {.arena = module->arena};
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_strings_t names = wh_symbol_references(module->arena, module->ops.items[i]);
    for (size_t n = 0; n < names.count; n++) {
      wh_text_t name = wh_text_of(names.items[n]);
      wh_map_put(&users, name, wh_map_get(&users, name) ? (void *)module : module->ops.items[i]);
    }
  }
  return users;
}

// Looks at blocks, which show the functions that this pass has inlined so far.
static bool is_inside(const wh_op_t *op, const wh_op_t *function) {
  while (op && op != function) op = wh_op_parent(op);
  return op != NULL;
}

void wh_pass_calls(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  wh_map_t users = sole_users(module);
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *function = module->ops.items[i];
    const char *name = wh_op_is(function, WH_FUNCTION) ? wh_symbol_name(function) : NULL;
    wh_op_t *call = name ? wh_map_get(&users, wh_text_of(name)) : NULL;
    if (!call || call == (void *)module || !wh_op_is(call, WH_CALL) || !function->regions.count)
      continue;
    const wh_region_t *body = function->regions.items[0];
    if (!wh_region_can_replace(body, call, call->operands) || !wh_choices_take(choices)) continue;
    if (is_inside(call, function)) continue;
    wh_region_replace(module, body, call, call->operands);
    function->is_erased = true;
  }
}
