// ir/edit/inline.c: moves ops out of regions.
#include "ir/edit/inline.h"

#include "ir/constant.h"

// A `while` gives its condition first, so the results are the terminator's last operands.
static wh_value_t *given_for(const wh_op_t *exit, const wh_op_t *op, size_t result) {
  return exit->operands.items[exit->operands.count - op->results.count + result];
}

bool wh_region_can_replace(const wh_region_t *region, const wh_op_t *op, wh_values_t arguments) {
  const wh_block_t *block = region->blocks.count == 1 ? region->blocks.items[0] : NULL;
  const wh_op_t *exit = block ? wh_block_terminator(block) : NULL;
  if (!exit || exit->regions.count || exit->operands.count < op->results.count) return false;
  if (block->arguments.count != arguments.count) return false;
  for (size_t i = 0; i < arguments.count; i++) {
    const char *type = block->arguments.items[i]->type;
    if (arguments.items[i] ? arguments.items[i]->type != type : !wh_constant_can_make_ones(type)) {
      return false;
    }
  }
  for (size_t i = 0; i < op->results.count; i++) {
    if (given_for(exit, op, i)->type != op->results.items[i]->type) return false;
  }
  return true;
}

void wh_region_replace(wh_module_t *module, const wh_region_t *region, wh_op_t *op,
                       wh_values_t arguments) {
  const wh_block_t *block = region->blocks.items[0];
  for (size_t i = 0; i < arguments.count; i++) {
    wh_value_t *argument = block->arguments.items[i];
    argument->replacement =
        arguments.items[i] ? arguments.items[i] : wh_constant_make_ones(module, argument->type, op);
  }
  const wh_op_t *exit = wh_block_terminator(block);
  for (size_t i = 0; i < op->results.count; i++)
    op->results.items[i]->replacement = given_for(exit, op, i);
  for (size_t i = 0; i + 1 < block->ops.count; i++)
    wh_op_insert_before(module, block->ops.items[i], op);
  op->is_erased = true;
}
