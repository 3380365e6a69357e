// oracle/shapes/system.c: a module's dimensions, as sets that share a size or an axis.
#include "oracle/shapes/system.h"

wh_dim_t wh_system_add_node(wh_system_t *system, const wh_value_t *value, size_t axis,
                            int64_t size) {
  wh_dim_t dim = system->nodes.count;
  WH_PUSH(system->module->arena, system->nodes,
          (wh_node_t){value, axis, size, .size_parent = dim, .size = size, .is_fixed = size == 0,
                      .axis_parent = dim});
  return dim;
}

wh_dim_t wh_size_root(wh_system_t *system, wh_dim_t dim) {
  wh_node_t *nodes = system->nodes.items;
  while (nodes[dim].size_parent != dim)
    dim = nodes[dim].size_parent = nodes[nodes[dim].size_parent].size_parent;
  return dim;
}

wh_dim_t wh_axis_root(wh_system_t *system, wh_dim_t dim) {
  wh_node_t *nodes = system->nodes.items;
  while (nodes[dim].axis_parent != dim)
    dim = nodes[dim].axis_parent = nodes[nodes[dim].axis_parent].axis_parent;
  return dim;
}
