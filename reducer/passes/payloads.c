// reducer/passes/payloads.c: removes what a region's op no longer needs.
#include "ir/attribute.h"
#include "ir/constant.h"
#include "ir/text/scan.h"
#include "reducer/passes/table.h"

static void remove_value(wh_values_t *values, size_t position) {
  values->count--;
  for (size_t i = position; i < values->count; i++) values->items[i] = values->items[i + 1];
}

// In a body that acts on elements, an op can only give way to a constant.
static void edit_body(wh_module_t *module, const wh_block_t *body, wh_choices_t *choices) {
  wh_ops_t ops = {wh_arena_copy(module->arena, body->ops.items, body->ops.count, sizeof(wh_op_t *)),
                  body->ops.count};
  for (size_t i = 0; i < ops.count; i++) {
    wh_op_t *op = ops.items[i];
    if (op->results.count != 1 || !wh_op_is_compute(op)) continue;
    wh_value_t *result = op->results.items[0];
    if (result->users.count && !wh_constant_can_make_ones(result->type)) continue;
    if (!wh_choices_take(choices)) continue;
    if (result->users.count) result->replacement = wh_constant_make_ones(module, result->type, op);
    op->is_erased = true;
  }
}

static void drop_unused_inputs(wh_module_t *module, wh_op_t *generic, wh_choices_t *choices) {
  wh_arena_t *arena = module->arena;
  wh_block_t *body = wh_op_body(generic);
  const char *segments = wh_op_attr(generic, WH_OPERAND_SEGMENTS);
  const char *all_maps = wh_op_attr(generic, "indexing_maps");
  wh_ints_t counts;
  if (!segments || !all_maps || !wh_attr_read_ints(arena, segments, &counts) || !counts.count)
    return;
  wh_strings_t maps = wh_scan_items(arena, wh_module_resolve(module, all_maps));
  if (maps.count != generic->operands.count || maps.count != body->arguments.count) return;

  wh_strings_t kept = {0};
  for (size_t i = 0; i < maps.count; i++) {
    bool is_unused =
        (int64_t)i < counts.items[0] && !body->arguments.items[kept.count]->users.count;
    if (is_unused && wh_choices_take(choices)) {
      wh_op_remove_operand(module, generic, kept.count);
      remove_value(&body->arguments, kept.count);
    } else {
      WH_PUSH(arena, kept, maps.items[i]);
    }
  }
  wh_op_set_attr(module, generic, "indexing_maps",
                 wh_string_format(arena, "[%s]", wh_strings_join(arena, kept, ", ")));
}

// The value then keeps its first content throughout.
static void drop_carried_values(wh_module_t *module, wh_op_t *loop, wh_choices_t *choices) {
  wh_block_t *body = wh_op_body(loop);
  wh_op_t *yield = wh_block_terminator(body);
  size_t count = loop->results.count;
  if (!yield || yield->operands.count != count) return;
  if (loop->operands.count < count || body->arguments.count < count) return;
  size_t first_operand = loop->operands.count - count;
  size_t first_argument = body->arguments.count - count;
  for (size_t i = count; i-- > 0;) {
    if (!wh_choices_take(choices)) continue;
    wh_value_t *initial = loop->operands.items[first_operand + i];
    loop->results.items[i]->replacement = initial;
    body->arguments.items[first_argument + i]->replacement = initial;
    remove_value(&loop->results, i);
    remove_value(&body->arguments, first_argument + i);
    wh_op_remove_operand(module, yield, i);
    wh_op_remove_operand(module, loop, first_operand + i);
  }
}

void wh_pass_payloads(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    if (!wh_op_body(op) || wh_op_is(op, WH_HIDES_BODY)) continue;
    if (wh_op_is(op, WH_PAYLOAD)) edit_body(module, wh_op_body(op), choices);
    if (wh_op_is(op, WH_MAPS_OPERANDS)) drop_unused_inputs(module, op, choices);
    if (wh_op_is(op, WH_CARRIES_VALUES)) drop_carried_values(module, op, choices);
  }
}
