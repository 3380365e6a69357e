// reducer/passes/regions.c: replaces a loop by one run of its body, and an `if` by one branch.
#include "ir/edit/cut.h"
#include "ir/edit/inline.h"
#include "reducer/passes/table.h"

// A loop's body starts with its last operands. Any arguments before those are counters, which start
// at the first operands, or at an operand of their type.
static wh_values_t first_arguments(wh_arena_t *arena, const wh_op_t *op, const wh_block_t *body) {
  wh_values_t values = {0};
  size_t carried = WH_MIN(WH_MIN(op->results.count, op->operands.count), body->arguments.count);
  size_t counters = body->arguments.count - carried;
  for (size_t i = 0; i < counters; i++) {
    size_t source = 0;
    const char *type = body->arguments.items[i]->type;
    while (source < op->operands.count && op->operands.items[source]->type != type) source++;
    WH_PUSH(arena, values, source < op->operands.count ? op->operands.items[source] : NULL);
  }
  for (size_t i = op->operands.count - carried; i < op->operands.count; i++) {
    WH_PUSH(arena, values, op->operands.items[i]);
  }
  return values;
}

void wh_pass_regions(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    for (size_t r = 0; wh_op_is(op, WH_CONTROL_FLOW) && r < op->regions.count; r++) {
      const wh_region_t *region = op->regions.items[r];
      if (region->blocks.count != 1) continue;
      wh_values_t arguments = first_arguments(module->arena, op, region->blocks.items[0]);
      if (!wh_region_can_replace(region, op, arguments) || !wh_choices_take(choices)) continue;
      if (!op->is_erased) wh_region_replace(module, region, op, arguments);
    }
  }
  wh_module_sweep(module);
}
