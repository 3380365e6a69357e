// reducer/passes/symbols.c: removes functions, globals and inner modules that nothing refers to.
#include "ir/edit/cut.h"
#include "ir/edit/function.h"
#include "reducer/passes/table.h"

void wh_pass_symbols(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  wh_map_t users = wh_symbol_users(module);
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    const char *name = wh_symbol_name(op);
    if (!wh_op_parent(op) || op->results.count) continue;
    if (!name && !wh_op_is(op, WH_FUNCTION | WH_MODULE)) continue;
    if (name && wh_map_get(&users, wh_text_of(name))) continue;
    op->is_erased = wh_choices_take(choices);
  }
  wh_module_cut(module);
}
