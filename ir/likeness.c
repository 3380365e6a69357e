// ir/likeness.c: keys ops by what they do, and matches a cut's ops to those of its module.
#include "ir/likeness.h"

#include "ir/constant.h"

// Further producers are taken on trust, since the paths to them multiply.
enum { DEEPEST_MATCH = 6 };

wh_key_t wh_op_outline(const wh_op_t *op) {
  wh_key_t key = {0};
  wh_key_add_string(&key, wh_op_kind(op));
  for (size_t i = 0; i < op->operands.count; i++)
    wh_key_add_string(&key, op->operands.items[i]->type);
  for (size_t i = 0; i < op->results.count; i++)
    wh_key_add_string(&key, op->results.items[i]->type);
  return key;
}

// Frameworks pass axes, strides and the like as operands.
static void add_settings(wh_key_t *key, const wh_module_t *module, const wh_op_t *op) {
  for (size_t i = 0; i < op->operands.count; i++) {
    wh_ints_t ints = {0};
    if (!wh_constant_read_ints(module, op->operands.items[i], &ints)) ints.count = 0;
    wh_key_add(key, (wh_text_t){(const char *)ints.items, ints.count * sizeof *ints.items});
  }
}

wh_key_t wh_op_likeness(const wh_module_t *module, const wh_op_t *op) {
  wh_key_t key = {0};
  add_settings(&key, module, op);
  for (size_t i = op->index; i < op->end; i++) {
    const wh_op_t *each = module->ops.items[i];
    wh_key_t outline = wh_op_outline(each);
    wh_key_add(&key, (wh_text_t){(const char *)&outline, sizeof outline});
    for (size_t j = 0; j < each->attrs.count; j++)
      wh_key_add_string(&key, wh_module_resolve(module, each->attrs.items[j].value));
  }
  return key;
}

wh_ops_t wh_ops_distinct(wh_arena_t *arena, const wh_module_t *module, wh_ops_t ops) {
  wh_map_t seen = {arena};
  wh_ops_t distinct = {0};
  for (size_t i = 0; i < ops.count; i++) {
    wh_text_t name = wh_text_of(wh_key_name(arena, wh_op_likeness(module, ops.items[i])));
    if (wh_map_get(&seen, name)) continue;
    wh_map_put(&seen, name, ops.items[i]);
    WH_PUSH(arena, distinct, ops.items[i]);
  }
  return distinct;
}

static bool has_producers(const wh_op_t *op, const wh_op_t *model, size_t depth) {
  if (!op || !wh_key_equal(wh_op_outline(op), wh_op_outline(model))) return false;
  for (size_t i = 0; depth < DEEPEST_MATCH && i < model->operands.count; i++) {
    const wh_op_t *producer = model->operands.items[i]->producer;
    if (producer && !wh_op_is(producer, WH_CONSTANT) &&
        !has_producers(op->operands.items[i]->producer, producer, depth + 1))
      return false;
  }
  return true;
}

static bool has_user(const wh_value_t *value, const wh_op_t *model) {
  for (size_t i = 0; i < value->users.count; i++) {
    if (wh_key_equal(wh_op_outline(value->users.items[i]), wh_op_outline(model))) return true;
  }
  return false;
}

static bool stands_alike(const wh_op_t *op, const wh_op_t *model) {
  if (op->name != model->name || !has_producers(op, model, 0)) return false;
  for (size_t r = 0; r < model->results.count; r++) {
    wh_ops_t users = model->results.items[r]->users;
    for (size_t i = 0; i < users.count; i++) {
      if (wh_op_is_compute(users.items[i]) && !has_user(op->results.items[r], users.items[i]))
        return false;
    }
  }
  return true;
}

wh_ops_t wh_ops_matching(wh_arena_t *arena, const wh_module_t *module, const wh_module_t *cut,
                         const wh_op_t *model) {
  wh_key_t likeness = wh_op_likeness(cut, model);
  wh_ops_t near = {0}, same = {0};
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    if (!stands_alike(op, model)) continue;
    WH_PUSH(arena, near, op);
    if (wh_key_equal(wh_op_likeness(module, op), likeness)) WH_PUSH(arena, same, op);
  }
  // Printing a cut numbers its aliases anew, which changes how attributes are spelled.
  return same.count ? same : near;
}
