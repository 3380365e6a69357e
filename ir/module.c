// ir/module.c: commits, clones and edits modules.
#include "ir/module.h"

#include <string.h>

#include "base/regex.h"
#include "ir/attribute.h"

static void number_values(wh_module_t *module, wh_values_t values) {
  for (size_t i = 0; i < values.count; i++) {
    values.items[i]->index = module->values.count;
    values.items[i]->users = (wh_ops_t){0};
    WH_PUSH(module->arena, module->values, values.items[i]);
  }
}

static void number_block(wh_module_t *module, wh_block_t *block) {
  number_values(module, block->arguments);
  size_t kept = 0;
  for (size_t i = 0; i < block->ops.count; i++) {
    wh_op_t *op = block->ops.items[i];
    if (op->is_erased) continue;
    block->ops.items[kept++] = op;
    op->index = module->ops.count;
    WH_PUSH(module->arena, module->ops, op);
    number_values(module, op->results);
    for (size_t r = 0; r < op->regions.count; r++) {
      wh_blocks_t blocks = op->regions.items[r]->blocks;
      for (size_t b = 0; b < blocks.count; b++) number_block(module, blocks.items[b]);
    }
    op->end = module->ops.count;
  }
  block->ops.count = kept;
}

void wh_module_commit(wh_module_t *module) {
  module->ops.count = 0;
  module->values.count = 0;
  number_block(module, module->top);
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    for (size_t j = 0; j < op->operands.count; j++) {
      wh_value_t **operand = &op->operands.items[j];
      while ((*operand)->replacement) *operand = (*operand)->replacement;
      WH_PUSH(module->arena, (*operand)->users, op);
    }
  }
}

// A clone's ops and values lie in two arrays, at the indices of their originals.
typedef struct {
  wh_arena_t *arena;
  wh_op_t *ops;
  wh_value_t *values;
} cloner_t;

static wh_values_t map_values(const cloner_t *cloner, wh_values_t values) {
  wh_values_t mapped = {WH_NEW(cloner->arena, wh_value_t *, values.count), values.count, 0};
  for (size_t i = 0; i < values.count; i++) {
    mapped.items[i] = &cloner->values[values.items[i]->index];
  }
  return mapped;
}

static wh_values_t define_values(const cloner_t *cloner, wh_values_t values, wh_op_t *producer,
                                 wh_block_t *owner) {
  wh_values_t mapped = map_values(cloner, values);
  for (size_t i = 0; i < values.count; i++) {
    const wh_value_t *value = values.items[i];
    *mapped.items[i] = (wh_value_t){
        .type = value->type, .location = value->location, .producer = producer, .owner = owner};
  }
  return mapped;
}

static void clone_block(const cloner_t *cloner, const wh_block_t *block, wh_block_t *copy);

static wh_region_t *clone_region(const cloner_t *cloner, const wh_region_t *region, wh_op_t *op) {
  wh_region_t *copy = WH_NEW(cloner->arena, wh_region_t, 1);
  copy->op = op;
  for (size_t i = 0; i < region->blocks.count; i++) {
    WH_PUSH(cloner->arena, copy->blocks, WH_NEW(cloner->arena, wh_block_t, 1));
    copy->blocks.items[i]->region = copy;
  }
  for (size_t i = 0; i < region->blocks.count; i++) {
    clone_block(cloner, region->blocks.items[i], copy->blocks.items[i]);
  }
  return copy;
}

static wh_op_t *clone_op(const cloner_t *cloner, const wh_op_t *op, wh_block_t *block) {
  wh_op_t *copy = &cloner->ops[op->index];
  *copy = (wh_op_t){.name = op->name,
                    .traits = op->traits,
                    .location = op->location,
                    .line = op->line,
                    .column = op->column,
                    .block = block};
  copy->operands = map_values(cloner, op->operands);
  copy->results = define_values(cloner, op->results, copy, NULL);
  copy->attrs.items =
      wh_arena_copy(cloner->arena, op->attrs.items, op->attrs.count, sizeof(wh_attr_t));
  copy->attrs.count = op->attrs.count;
  for (size_t i = 0; i < op->successors.count && block->region; i++) {
    size_t position = 0;
    while (op->block->region->blocks.items[position] != op->successors.items[i]) position++;
    WH_PUSH(cloner->arena, copy->successors, block->region->blocks.items[position]);
  }
  for (size_t i = 0; i < op->regions.count; i++) {
    WH_PUSH(cloner->arena, copy->regions, clone_region(cloner, op->regions.items[i], copy));
  }
  return copy;
}

static void clone_block(const cloner_t *cloner, const wh_block_t *block, wh_block_t *copy) {
  copy->arguments = define_values(cloner, block->arguments, NULL, copy);
  for (size_t i = 0; i < block->ops.count; i++) {
    WH_PUSH(cloner->arena, copy->ops, clone_op(cloner, block->ops.items[i], copy));
  }
}

wh_module_t *wh_module_clone(wh_arena_t *arena, const wh_module_t *module) {
  cloner_t cloner = {arena, WH_NEW(arena, wh_op_t, module->ops.count),
                     WH_NEW(arena, wh_value_t, module->values.count)};
  wh_module_t *copy = WH_NEW(arena, wh_module_t, 1);
  *copy = (wh_module_t){
      .arena = arena, .top = WH_NEW(arena, wh_block_t, 1), .definitions = module->definitions};
  clone_block(&cloner, module->top, copy->top);
  wh_module_commit(copy);
  return copy;
}

const char *wh_module_resolve(const wh_module_t *module, const char *text) {
  const wh_alias_t *alias = wh_map_get(&module->definitions->alias_by_name, wh_text_of(text));
  return alias ? alias->value : text;
}

size_t wh_module_count_compute_ops(const wh_module_t *module) {
  size_t count = 0;
  for (size_t i = 0; i < module->ops.count; i++) count += wh_op_is_compute(module->ops.items[i]);
  return count;
}

wh_op_t *wh_op_create(wh_module_t *module, const char *name) {
  wh_op_t *op = WH_NEW(module->arena, wh_op_t, 1);
  op->name = wh_intern_string(name);
  op->traits = wh_traits_of(op->name);
  return op;
}

static wh_value_t *add_value(wh_module_t *module, wh_values_t *values, const char *type) {
  wh_value_t *value = WH_NEW(module->arena, wh_value_t, 1);
  value->type = wh_intern_string(type);
  WH_PUSH(module->arena, *values, value);
  return value;
}

wh_value_t *wh_op_add_result(wh_module_t *module, wh_op_t *op, const char *type) {
  wh_value_t *result = add_value(module, &op->results, type);
  result->producer = op;
  return result;
}

wh_value_t *wh_block_add_argument(wh_module_t *module, wh_block_t *block, const char *type) {
  wh_value_t *argument = add_value(module, &block->arguments, type);
  argument->owner = block;
  return argument;
}

void wh_op_insert_before(wh_module_t *module, wh_op_t *op, const wh_op_t *anchor) {
  wh_ops_t *ops = &anchor->block->ops;
  op->block = anchor->block;
  WH_PUSH(module->arena, *ops, op);
  size_t position = ops->count - 1;
  do {
    ops->items[position] = ops->items[position - 1];
  } while (ops->items[--position] != anchor);
  ops->items[position] = op;
}

void wh_op_remove_operand(wh_module_t *module, wh_op_t *op, size_t position) {
  op->operands.count--;
  for (size_t i = position; i < op->operands.count; i++) {
    op->operands.items[i] = op->operands.items[i + 1];
  }
  const char *segments = wh_op_attr(op, WH_OPERAND_SEGMENTS);
  wh_ints_t sizes;
  if (!segments || !wh_attr_read_ints(module->arena, segments, &sizes)) return;
  int64_t remaining = (int64_t)position;
  for (size_t i = 0; i < sizes.count && remaining >= 0; i++) {
    remaining -= sizes.items[i];
    if (remaining < 0) sizes.items[i]--;
  }
  wh_op_set_attr(module, op, WH_OPERAND_SEGMENTS,
                 wh_attr_with_ints(module->arena, segments, sizes));
}

wh_op_t *wh_op_parent(const wh_op_t *op) {
  return op->block->region ? op->block->region->op : NULL;
}

wh_op_t *wh_op_enclosing(const wh_op_t *op, wh_traits_t traits) {
  wh_op_t *parent = wh_op_parent(op);
  while (parent && !wh_op_is(parent, traits)) parent = wh_op_parent(parent);
  return parent;
}

wh_block_t *wh_op_body(const wh_op_t *op) {
  if (op->regions.count == 0 || op->regions.items[0]->blocks.count == 0) return NULL;
  return op->regions.items[0]->blocks.items[0];
}

const wh_op_t *wh_op_find_nested(const wh_module_t *module, const wh_op_t *op,
                                 const char *pattern) {
  for (size_t i = op->index + 1; i < op->end; i++) {
    if (wh_regex_test(pattern, module->ops.items[i]->name)) return module->ops.items[i];
  }
  return NULL;
}

bool wh_op_is(const wh_op_t *op, wh_traits_t any_of) {
  return (op->traits & any_of) != 0;
}

bool wh_op_is_compute(const wh_op_t *op) {
  const wh_op_t *parent = wh_op_parent(op);
  if (parent && wh_op_is(parent, WH_HIDES_BODY)) return false;
  return !wh_op_is(op, WH_MODULE | WH_FUNCTION | WH_TERMINATOR | WH_CONSTANT | WH_LIST_CONSTRUCTOR);
}

const char *wh_op_kind(const wh_op_t *op) {
  const char *carried = wh_op_is(op, WH_CARRIES_NAME) ? wh_op_string_attr(op, "name") : NULL;
  return carried ? carried : op->name;
}

static wh_attr_t *find_attr(const wh_op_t *op, const char *name) {
  for (size_t i = 0; i < op->attrs.count; i++) {
    if (wh_string_equal(op->attrs.items[i].name, name)) return &op->attrs.items[i];
  }
  return NULL;
}

const char *wh_op_describe(wh_arena_t *arena, const wh_op_t *op) {
  return op->line ? wh_string_format(arena, "%s on line %u", wh_op_kind(op), op->line)
                  : wh_op_kind(op);
}

const char *wh_op_attr(const wh_op_t *op, const char *name) {
  const wh_attr_t *attr = find_attr(op, name);
  return attr ? attr->value : NULL;
}

const char *wh_op_string_attr(const wh_op_t *op, const char *name) {
  const char *value = wh_op_attr(op, name);
  const char *closing = value && value[0] == '"' ? strrchr(value + 1, '"') : NULL;
  return closing ? wh_intern(wh_text_between(value + 1, closing)) : NULL;
}

void wh_op_set_attr(wh_module_t *module, wh_op_t *op, const char *name, const char *value) {
  wh_attr_t *attr = find_attr(op, name);
  if (attr) {
    attr->value = wh_intern_string(value);
  } else {
    WH_PUSH(module->arena, op->attrs,
            (wh_attr_t){wh_intern_string(name), wh_intern_string(value), false});
  }
}

void wh_op_remove_attr(wh_op_t *op, const char *name) {
  wh_attr_t *attr = find_attr(op, name);
  if (!attr) return;
  op->attrs.count--;
  memmove(attr, attr + 1, (size_t)(op->attrs.items + op->attrs.count - attr) * sizeof *attr);
}

wh_op_t *wh_block_terminator(const wh_block_t *block) {
  wh_op_t *last = block->ops.count ? block->ops.items[block->ops.count - 1] : NULL;
  return last && wh_op_is(last, WH_TERMINATOR) ? last : NULL;
}

wh_block_t *wh_value_block(const wh_value_t *value) {
  return value->producer ? value->producer->block : value->owner;
}
