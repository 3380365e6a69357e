// ir/edit/cut.c: repairs the graph around removed ops.
#include "ir/edit/cut.h"

#include "ir/constant.h"
#include "ir/edit/function.h"

typedef struct {
  wh_module_t *module;
  wh_map_t users_before;  // Of symbols.
  wh_map_t users_after;
  bool *is_gone;  // By op: erased, or inside an erased op.
} cutter_t;

static bool is_support(const wh_op_t *op) {
  return wh_op_is(op, WH_CONSTANT | WH_LIST_CONSTRUCTOR);
}

bool wh_op_can_be_cut(const wh_op_t *op) {
  const wh_op_t *parent = wh_op_parent(op);
  if (!parent || !wh_op_is_compute(op) || wh_symbol_name(op)) return false;
  if (wh_op_is(parent, WH_PAYLOAD | WH_TERMINATOR)) return false;
  // The last op of a region may be a terminator that the table does not know.
  bool is_last = op == op->block->ops.items[op->block->ops.count - 1];
  return !is_last || op->results.count || wh_op_is(parent, WH_MODULE);
}

static void find_gone_ops(cutter_t *cutter) {
  for (size_t i = 0; i < cutter->module->ops.count; i++) {
    const wh_op_t *op = cutter->module->ops.items[i];
    const wh_op_t *parent = wh_op_parent(op);
    cutter->is_gone[i] = op->is_erased || (parent && cutter->is_gone[parent->index]);
  }
  cutter->users_after = wh_symbol_users(cutter->module);
}

// The function whose arguments `op` can use, if more can be added to them; else NULL.
static wh_op_t *open_function_of(const cutter_t *cutter, const wh_op_t *op) {
  wh_op_t *function = wh_op_enclosing(op, WH_ISOLATED);
  return function && wh_function_is_open(function, &cutter->users_after) ? function : NULL;
}

// A return that can simply stop giving a value does not need it.
static bool is_needed(const cutter_t *cutter, const wh_value_t *value) {
  for (size_t i = 0; i < value->users.count; i++) {
    const wh_op_t *user = value->users.items[i];
    if (cutter->is_gone[user->index]) continue;
    const wh_op_t *function = wh_op_is(user, WH_RETURN) ? open_function_of(cutter, user) : NULL;
    if (!function || wh_function_return(function) != user) return true;
  }
  return false;
}

static bool can_go(const cutter_t *cutter, const wh_op_t *op) {
  for (size_t i = 0; i < op->results.count; i++) {
    const wh_value_t *result = op->results.items[i];
    if (!is_needed(cutter, result)) continue;
    bool has_stand_in = open_function_of(cutter, op) ? wh_type_is_data(result->type)
                                                     : wh_constant_can_make_ones(result->type);
    if (!has_stand_in) return false;
  }
  return true;
}

// An op that stays may need its own producers, or be a call that closes a signature.
static void keep_irreplaceable_ops(cutter_t *cutter) {
  for (bool changed = true; changed;) {
    changed = false;
    find_gone_ops(cutter);
    for (size_t i = cutter->module->ops.count; i-- > 0;) {
      wh_op_t *op = cutter->module->ops.items[i];
      const wh_op_t *parent = wh_op_parent(op);
      if (!op->is_erased || (parent && cutter->is_gone[parent->index])) continue;
      if (can_go(cutter, op)) continue;
      op->is_erased = cutter->is_gone[i] = false;
      changed = true;
    }
  }
}

static void replace_results(const cutter_t *cutter, const wh_op_t *op) {
  const wh_op_t *function = open_function_of(cutter, op);
  for (size_t i = 0; i < op->results.count; i++) {
    wh_value_t *result = op->results.items[i];
    if (!is_needed(cutter, result)) continue;
    result->replacement =
        function ? wh_block_add_argument(cutter->module, wh_op_body(function), result->type)
                 : wh_constant_make_ones(cutter->module, result->type, op);
  }
}

static bool is_used_directly(const cutter_t *cutter, const wh_value_t *value) {
  for (size_t i = 0; i < value->users.count; i++) {
    if (!cutter->is_gone[value->users.items[i]->index]) return true;
  }
  return false;
}

// Whether anything that stays uses `value`, other than a list that is itself left unused.
static bool is_still_used(const cutter_t *cutter, const wh_value_t *value) {
  for (size_t i = 0; i < value->users.count; i++) {
    const wh_op_t *user = value->users.items[i];
    if (cutter->is_gone[user->index]) continue;
    if (!is_support(user) || user->results.count != 1) return true;
    if (is_used_directly(cutter, user->results.items[0])) return true;
  }
  return false;
}

// Whether all that used the op's results is gone. An op that had no users is left as it was.
static bool is_orphan(const cutter_t *cutter, const wh_op_t *op) {
  bool had_users = false;
  for (size_t i = 0; i < op->results.count; i++) {
    if (is_still_used(cutter, op->results.items[i])) return false;
    had_users |= op->results.items[i]->users.count > 0;
  }
  return had_users;
}

static void return_orphans(const cutter_t *cutter, const wh_block_t *block, wh_op_t *exit) {
  for (size_t i = 0; i < block->ops.count; i++) {
    const wh_op_t *op = block->ops.items[i];
    if (is_support(op) || op->is_erased || !is_orphan(cutter, op)) continue;
    for (size_t r = 0; r < op->results.count; r++) {
      wh_value_t *result = op->results.items[r];
      if (result->users.count && wh_type_is_data(result->type)) {
        WH_PUSH(cutter->module->arena, exit->operands, result);
      }
    }
  }
}

static void update_results(const cutter_t *cutter, wh_op_t *function) {
  wh_op_t *exit = wh_function_return(function);
  if (!exit) return;
  bool *is_removed = WH_NEW(cutter->module->arena, bool, exit->operands.count);
  for (size_t i = 0; i < exit->operands.count; i++) {
    const wh_op_t *producer = exit->operands.items[i]->producer;
    is_removed[i] = producer && producer->is_erased;
  }
  wh_function_remove_results(cutter->module, function, is_removed);
  // Only these two blocks are sure to dominate the return.
  return_orphans(cutter, wh_op_body(function), exit);
  if (exit->block != wh_op_body(function)) return_orphans(cutter, exit->block, exit);
}

static bool loses_every_compute_op(const cutter_t *cutter, const wh_op_t *function) {
  bool had_some = false;
  for (size_t i = function->index + 1; i < function->end; i++) {
    if (!wh_op_is_compute(cutter->module->ops.items[i])) continue;
    if (!cutter->is_gone[i]) return false;
    had_some = true;
  }
  return had_some;
}

static size_t count_functions(const wh_module_t *module) {
  size_t count = 0;
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    count += wh_op_is(op, WH_FUNCTION) && wh_op_body(op) && !op->is_erased;
  }
  return count;
}

// The last function stays even when emptied, since a signature alone can be the trigger.
static void update_symbols(const cutter_t *cutter) {
  size_t functions = count_functions(cutter->module);
  for (size_t i = 0; i < cutter->module->ops.count; i++) {
    wh_op_t *op = cutter->module->ops.items[i];
    const char *name = cutter->is_gone[i] ? NULL : wh_symbol_name(op);
    const wh_op_t *parent = wh_op_parent(op);
    if (parent && !wh_op_is(parent, WH_MODULE)) continue;
    if (name && wh_map_get(&cutter->users_after, wh_text_of(name))) continue;
    bool lost_its_users = name && wh_map_get(&cutter->users_before, wh_text_of(name));
    if (cutter->is_gone[i] || !wh_op_is(op, WH_FUNCTION) || !wh_op_body(op)) {
      op->is_erased |= lost_its_users;
    } else if (functions > 1 && loses_every_compute_op(cutter, op)) {
      op->is_erased = true;
      functions--;
    } else if (lost_its_users && wh_symbol_is_private(op)) {
      wh_op_set_attr(cutter->module, op, "sym_visibility", "\"public\"");
      if (wh_string_equal(op->name, "func.func")) wh_op_remove_attr(op, "sym_visibility");
    }
  }
}

typedef struct {
  wh_op_t *op;
  WH_LIST(bool) was_unused;  // By argument, before the cut.
} open_function_t;

static open_function_t note_arguments(wh_arena_t *arena, wh_op_t *op) {
  open_function_t function = {op};
  wh_values_t arguments = wh_op_body(op)->arguments;
  for (size_t i = 0; i < arguments.count; i++) {
    WH_PUSH(arena, function.was_unused, arguments.items[i]->users.count == 0);
  }
  return function;
}

// An argument that was unused all along stays, since its type alone can be the trigger.
static void remove_freed_arguments(wh_module_t *module, const open_function_t *function) {
  wh_values_t arguments = wh_op_body(function->op)->arguments;
  bool *is_removed = WH_NEW(module->arena, bool, arguments.count);
  for (size_t i = 0; i < arguments.count; i++) {
    bool was_unused = i < function->was_unused.count && function->was_unused.items[i];
    is_removed[i] = !was_unused && arguments.items[i]->users.count == 0;
  }
  wh_function_remove_arguments(module, function->op, is_removed);
}

void wh_module_sweep(wh_module_t *module) {
  wh_module_commit(module);
  for (size_t i = module->ops.count; i-- > 0;) {
    wh_op_t *op = module->ops.items[i];
    if (!is_support(op) || op->results.count != 1) continue;
    wh_ops_t users = op->results.items[0]->users;
    op->is_erased = true;
    for (size_t u = 0; u < users.count; u++) op->is_erased &= users.items[u]->is_erased;
  }
  wh_module_commit(module);
}

static wh_map_t symbol_users_before_cut(wh_module_t *module) {
  wh_map_t users = {.arena = module->arena};
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_strings_t names = wh_symbol_references(module->arena, module->ops.items[i]);
    for (size_t n = 0; n < names.count; n++) wh_map_put(&users, wh_text_of(names.items[n]), module);
  }
  return users;
}

void wh_module_cut(wh_module_t *module) {
  cutter_t cutter = {.module = module,
                     .users_before = symbol_users_before_cut(module),
                     .is_gone = WH_NEW(module->arena, bool, module->ops.count)};
  keep_irreplaceable_ops(&cutter);
  WH_LIST(open_function_t) open_functions = {0};
  for (size_t i = 0; i < module->ops.count;) {
    wh_op_t *op = module->ops.items[i];
    i = op->is_erased ? op->end : i + 1;
    if (op->is_erased) {
      replace_results(&cutter, op);
    } else if (wh_op_is(op, WH_FUNCTION) && wh_function_is_open(op, &cutter.users_after)) {
      WH_PUSH(module->arena, open_functions, note_arguments(module->arena, op));
    }
  }
  for (size_t i = 0; i < open_functions.count; i++) {
    update_results(&cutter, open_functions.items[i].op);
  }
  update_symbols(&cutter);
  wh_module_sweep(module);
  for (size_t i = 0; i < open_functions.count; i++) {
    const open_function_t *function = &open_functions.items[i];
    if (!function->op->is_erased) remove_freed_arguments(module, function);
  }
  wh_module_commit(module);
}

static void keep_with_callees(wh_module_t *module, const wh_op_t *op, bool *is_kept) {
  for (size_t i = op->index; i < op->end; i++) is_kept[i] = true;
  for (size_t i = op->index; i < op->end; i++) {
    wh_strings_t names = wh_symbol_references(module->arena, module->ops.items[i]);
    for (size_t n = 0; n < names.count; n++) {
      const wh_op_t *callee = wh_symbol_find(module, names.items[n]);
      if (callee && !is_kept[callee->index]) keep_with_callees(module, callee, is_kept);
    }
  }
}

static bool is_inside(const wh_op_t *outer, const wh_op_t *op) {
  return op && op->index >= outer->index && op->index < outer->end;
}

// Moves `op` to just before `outer`, with its constants and lists. Whatever else it takes from
// inside `outer` becomes an argument of the function.
static void hoist(wh_module_t *module, wh_op_t *op, const wh_op_t *outer) {
  for (size_t i = op->index; i < op->end; i++) {
    wh_values_t operands = module->ops.items[i]->operands;
    for (wh_value_t **operand = operands.items; operand < WH_END(operands); operand++) {
      const wh_block_t *block = wh_value_block(*operand);
      const wh_op_t *holder = block->region ? block->region->op : NULL;
      if (!is_inside(outer, holder) || is_inside(op, holder) || (*operand)->replacement) continue;
      if ((*operand)->producer && is_support((*operand)->producer)) {
        hoist(module, (*operand)->producer, outer);
      } else {
        (*operand)->replacement =
            wh_block_add_argument(module, wh_op_body(wh_op_parent(outer)), (*operand)->type);
      }
    }
  }
  wh_ops_t *old = &op->block->ops;
  size_t count = 0;
  for (size_t i = 0; i < old->count; i++) {
    if (old->items[i] != op) old->items[count++] = old->items[i];
  }
  old->count = count;
  wh_op_insert_before(module, op, outer);
}

static void hoist_all(wh_module_t *module, wh_ops_t ops) {
  wh_op_t *function = wh_op_enclosing(ops.items[0], WH_FUNCTION);
  wh_op_t *exit = wh_function_return(function);
  const wh_op_t *outer = ops.items[0];
  while (wh_op_parent(outer) != function) outer = wh_op_parent(outer);
  if (outer == ops.items[0] || !exit) return;
  const wh_block_t *block = ops.items[0]->block;
  for (size_t i = outer->index; i < outer->end; i++) {
    wh_op_t *op = module->ops.items[i];
    for (size_t k = 0; k < ops.count && op->block == block; k++) {
      if (ops.items[k] != op) continue;
      hoist(module, op, outer);
      for (size_t r = 0; r < op->results.count; r++)
        WH_PUSH(module->arena, exit->operands, op->results.items[r]);
    }
  }
  wh_module_commit(module);
  wh_function_update_type(module, function);
}

void wh_module_cut_to(wh_module_t *clone, wh_ops_t kept) {
  wh_ops_t own = {0};
  for (size_t i = 0; i < kept.count; i++)
    WH_PUSH(clone->arena, own, clone->ops.items[kept.items[i]->index]);
  if (own.count) hoist_all(clone, own);
  bool *is_kept = WH_NEW(clone->arena, bool, clone->ops.count);
  for (size_t i = 0; i < own.count; i++) keep_with_callees(clone, own.items[i], is_kept);
  for (size_t i = 0; i < clone->ops.count; i++) {
    wh_op_t *op = clone->ops.items[i];
    if (is_kept[i] || !wh_op_can_be_cut(op)) continue;
    const wh_op_t *function = wh_op_parent(op);
    op->is_erased = wh_op_is(function, WH_FUNCTION) && wh_symbol_name(function);
  }
  wh_module_cut(clone);
}
