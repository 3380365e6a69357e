// reducer/passes/ops.c: removes ops.
#include "ir/edit/cut.h"
#include "reducer/passes/table.h"

void wh_pass_ops(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    op->is_erased = wh_op_can_be_cut(op) && wh_choices_take(choices);
  }
  wh_module_cut(module);
}
