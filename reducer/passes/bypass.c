// reducer/passes/bypass.c: replaces an op by one of its operands, or by an earlier value.
#include "ir/cut.h"
#include "ir/type.h"
#include "reducer/passes.h"

// With a dynamic dimension, two unrelated values of one type may still differ in shape.
static bool has_known_shape(const char *type) {
  wh_shaped_t shaped;
  return wh_type_decode(type, &shaped) ? !wh_shaped_count_dynamic(&shaped)
                                       : wh_type_bits(type) != 0;
}

static void offer(wh_op_t *op, wh_value_t *value, wh_choices_t *choices) {
  if (!wh_choices_take(choices) || op->is_erased) return;
  // In a graph region, two ops may each be the other's operand.
  const wh_value_t *last = value;
  while (last->replacement) last = last->replacement;
  if (last == op->results.items[0]) return;
  op->results.items[0]->replacement = value;
  op->is_erased = true;
}

static void offer_op(wh_op_t *op, wh_value_t *earlier, wh_choices_t *choices) {
  const char *type = op->results.items[0]->type;
  bool has_operand = false;
  for (size_t i = 0; i < op->operands.count; i++) {
    if (op->operands.items[i]->type != type) continue;
    offer(op, op->operands.items[i], choices);
    has_operand = true;
  }
  if (!has_operand && earlier && has_known_shape(type)) offer(op, earlier, choices);
}

static void edit_block(wh_arena_t *arena, const wh_block_t *block, wh_choices_t *choices) {
  wh_map_t latest = {.arena = arena};  // By type.
  for (size_t i = 0; i < block->arguments.count; i++) {
    wh_map_put(&latest, wh_text_of(block->arguments.items[i]->type), block->arguments.items[i]);
  }
  for (size_t i = 0; i < block->ops.count; i++) {
    wh_op_t *op = block->ops.items[i];
    if (op->results.count != 1 || !wh_op_is_compute(op)) continue;
    wh_text_t type = wh_text_of(op->results.items[0]->type);
    offer_op(op, wh_map_get(&latest, type), choices);
    wh_map_put(&latest, type, op->results.items[0]);
  }
}

void wh_pass_bypass(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    for (size_t r = 0; r < op->regions.count; r++) {
      wh_blocks_t blocks = op->regions.items[r]->blocks;
      for (size_t b = 0; b < blocks.count; b++) edit_block(module->arena, blocks.items[b], choices);
    }
  }
  wh_module_sweep(module);
}
