// oracle/shapes/apply.c: writes a change of shape into types, attributes and constant operands.
#include "ir/constant.h"
#include "ir/edit/cut.h"
#include "ir/edit/function.h"
#include "oracle/shapes/site.h"

bool wh_shape_change_removes(const wh_shape_change_t *change, wh_dim_t dim) {
  return change->removed && wh_axis_root(change->system, dim) == change->removed;
}

int64_t wh_shape_change_spelled(const wh_shape_change_t *change, wh_dim_t dim) {
  wh_dim_t root = wh_size_root(change->system, dim);
  bool stays_dynamic =
      change->system->nodes.items[dim].spelled == WH_DYNAMIC && !change->is_static[root];
  return stays_dynamic ? WH_DYNAMIC : change->sizes[root];
}

// False if an argument would become a scalar, which takes other paths through a compiler.
static bool retype(const wh_shape_change_t *change, wh_value_t *value) {
  wh_dims_t dims = change->system->dims[value->index];
  wh_shaped_t shaped;
  if (!wh_type_decode(value->type, &shaped)) return true;
  shaped.rank = 0;
  for (wh_dim_t dim = dims.first; dim < dims.first + dims.rank; dim++) {
    if (!wh_shape_change_removes(change, dim))
      shaped.dims[shaped.rank++] = wh_shape_change_spelled(change, dim);
  }
  value->type = wh_type_encode(&shaped);
  return value->producer || shaped.rank > 0 || dims.rank == 0;
}

// An axis that was counted from the end still is.
static int64_t renumber(const wh_shape_change_t *change, wh_item_t item) {
  const wh_node_t *node = &change->system->nodes.items[item.dim];
  wh_dims_t dims = change->system->dims[node->value->index];
  int64_t number = item.number;
  for (wh_dim_t dim = dims.first; dim < dims.first + dims.rank; dim++) {
    if (!wh_shape_change_removes(change, dim)) continue;
    number += item.number < 0 ? dim > item.dim : -(dim < item.dim);
  }
  return number;
}

static void respell(const wh_shape_change_t *change, const wh_spelling_t *spelling) {
  wh_module_t *module = change->system->module;
  wh_ints_t ints = {0};
  bool differs = false;
  for (size_t i = 0; i < spelling->items.count; i++) {
    wh_item_t item = spelling->items.items[i];
    int64_t number = item.number;
    if (item.meaning == WH_SPELLS_SIZE)
      number = change->sizes[wh_size_root(change->system, item.dim)];
    if (item.meaning == WH_SPELLS_AXIS) number = renumber(change, item);
    differs |= number != item.number || wh_shape_change_removes(change, item.dim);
    if (!wh_shape_change_removes(change, item.dim)) WH_PUSH(module->arena, ints, number);
  }
  if (!differs) return;
  wh_op_t *op = spelling->op;
  wh_value_t **operand = wh_place_operand(op, spelling->place);
  if (operand) {
    // Other ops may share the constant.
    *operand = wh_constant_make_ints(module, *operand, ints, op);
  } else {
    const char *attr = wh_module_resolve(module, wh_op_attr(op, spelling->place));
    wh_op_set_attr(module, op, spelling->place, wh_attr_with_ints(module->arena, attr, ints));
  }
}

bool wh_shape_change_apply(const wh_shape_change_t *change) {
  const wh_system_t *system = change->system;
  wh_module_t *module = system->module;
  for (size_t i = 0; i < module->values.count; i++) {
    if (!retype(change, module->values.items[i])) return false;
  }
  for (size_t i = 0; i < system->spellings.count; i++) respell(change, &system->spellings.items[i]);
  for (size_t i = 0; i < system->followers.count; i++) {
    const wh_follower_t *follower = &system->followers.items[i];
    follower->rewrite(change, follower->op, follower->dims);
  }
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    if (wh_op_is(op, WH_FUNCTION) && wh_function_is_open(op, &system->symbol_users))
      wh_function_update_type(module, op);
  }
  wh_module_sweep(module);
  return true;
}
