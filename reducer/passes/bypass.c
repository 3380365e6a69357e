// reducer/passes/bypass.c: replaces an op by one of its operands, or by an earlier value.
#include "ir/constant.h"
#include "ir/edit/cut.h"
#include "oracle/ops/op.h"
#include "reducer/passes/table.h"

enum { FARTHEST_STEERING = 8 };

// With a dynamic dimension, two unrelated values of one type may still differ in shape.
static bool has_known_shape(const char *type) {
  wh_shaped_t shaped;
  return wh_type_decode(type, &shaped) ? !wh_shaped_count_dynamic(&shaped)
                                       : wh_type_bits(type) != 0;
}

// A few integers may be a shape or indices.
static bool may_steer(const char *type) {
  wh_shaped_t shaped;
  if (!wh_type_decode(type, &shaped))
    return wh_strings_contain(WH_STRINGS("index", "!torch.int"), type);
  return wh_type_is_integer(shaped.element) && wh_type_bits(shaped.element) == 64 &&
         wh_shaped_elements(&shaped) <= WH_MOST_SMALL_ELEMENTS;
}

// Whether other numbers in `value` could contradict the static shape of a tensor made from it. A
// constant could do so with a dynamic shape too, since no input can make up for it.
static bool steers_a_shape(const wh_value_t *value, bool is_constant, unsigned depth) {
  for (size_t i = 0; i < value->users.count; i++) {
    const wh_op_t *user = value->users.items[i];
    for (size_t r = 0; r < user->results.count; r++) {
      const wh_value_t *result = user->results.items[r];
      wh_shaped_t shaped;
      if (may_steer(result->type) || wh_op_is(user, WH_LIST_CONSTRUCTOR)) {
        if (depth == 0 || steers_a_shape(result, is_constant, depth - 1)) return true;
      } else if (wh_type_decode(result->type, &shaped) && !wh_op_is_elementwise(user)) {
        if (is_constant || !wh_shaped_count_dynamic(&shaped)) return true;
      }
    }
  }
  return false;
}

static void offer(wh_op_t *op, wh_value_t *value, wh_choices_t *choices) {
  bool is_constant = value->producer && wh_op_is(value->producer, WH_CONSTANT);
  if (may_steer(value->type) &&
      steers_a_shape(op->results.items[0], is_constant, FARTHEST_STEERING))
    return;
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
