// oracle/shapes/edits.c: the changes of shape that can be asked for.
#include "oracle/shapes/shapes.h"
#include "oracle/shapes/system.h"

wh_variables_t wh_module_variables(wh_module_t *module) {
  wh_system_t *system = wh_system_build(module);
  wh_variables_t variables = {0};
  for (size_t i = 0; i < system->variables.count; i++) {
    // A class's root is its first dimension.
    const wh_node_t *node = &system->nodes.items[system->variables.items[i]];
    WH_PUSH(module->arena, variables, (wh_variable_t){node->size, node->value, node->axis});
  }
  return variables;
}

bool wh_module_resize(wh_module_t *module, size_t variable, int64_t size) {
  wh_shape_change_t change = wh_shape_change_begin(wh_system_build(module));
  bool is_changed = false;
  for (size_t i = 0; i < change.system->variables.count; i++) {
    int64_t *chosen = &change.sizes[change.system->variables.items[i]];
    if (*chosen <= size || (variable != i && variable != WH_EVERY_VARIABLE)) continue;
    *chosen = size;
    is_changed = true;
  }
  return is_changed && wh_shape_change_solve(&change) && wh_shape_change_apply(&change);
}

bool wh_module_make_static(wh_module_t *module, size_t variable, int64_t size) {
  wh_system_t *system = wh_system_build(module);
  wh_shape_change_t change = wh_shape_change_begin(system);
  for (size_t i = 0; i < system->variables.count; i++) {
    int64_t *chosen = &change.sizes[system->variables.items[i]];
    if (*chosen == WH_DYNAMIC && (variable == i || variable == WH_EVERY_VARIABLE)) *chosen = size;
  }
  if (!wh_shape_change_solve(&change)) return false;
  bool is_changed = false;
  for (wh_dim_t dim = 0; dim < system->nodes.count; dim++) {
    wh_dim_t root = wh_size_root(system, dim);
    const wh_node_t *node = &system->nodes.items[root];
    change.is_static[root] =
        !node->is_fixed && (node->size == WH_DYNAMIC || variable == WH_EVERY_VARIABLE);
    is_changed |= wh_shape_change_spelled(&change, dim) != system->nodes.items[dim].spelled;
  }
  return is_changed && wh_shape_change_apply(&change);
}

static wh_indices_t removable_axes(wh_system_t *system) {
  wh_indices_t roots = {0};
  for (wh_dim_t dim = 0; dim < system->nodes.count; dim++) {
    if (wh_axis_root(system, dim) == dim && !system->nodes.items[dim].is_kept)
      WH_PUSH(system->module->arena, roots, dim);
  }
  return roots;
}

size_t wh_module_count_removable_axes(wh_module_t *module) {
  return removable_axes(wh_system_build(module)).count;
}

bool wh_module_remove_axis(wh_module_t *module, size_t axis) {
  wh_shape_change_t change = wh_shape_change_begin(wh_system_build(module));
  wh_indices_t roots = removable_axes(change.system);
  if (axis >= roots.count) return false;
  change.removed = roots.items[axis];
  return wh_shape_change_apply(&change);
}
