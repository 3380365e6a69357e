// oracle/shapes/build.c: builds a module's system of shape equations from its ops' rules.
#include "ir/edit/function.h"
#include "oracle/shapes/site.h"

// The arguments of any other op's regions are up to that op's rule.
static bool is_free_argument(const wh_system_t *system, const wh_value_t *value) {
  const wh_region_t *region = value->owner->region;
  if (!region || value->owner != region->blocks.items[0]) return false;
  return !wh_op_is(region->op, WH_FUNCTION) ||
         wh_function_is_open(region->op, &system->symbol_users);
}

static void add_value(wh_system_t *system, const wh_value_t *value) {
  wh_shaped_t shaped;
  if (!wh_type_decode(value->type, &shaped)) return;
  system->dims[value->index] = (wh_dims_t){system->nodes.count, shaped.rank, true};
  // An encoding or a layout may depend on the shape.
  bool is_frozen = *shaped.suffix || (value->owner && !is_free_argument(system, value));
  for (size_t axis = 0; axis < shaped.rank; axis++) {
    wh_dim_t dim = wh_system_add_node(system, value, axis, shaped.dims[axis]);
    system->nodes.items[dim].is_fixed |= is_frozen;
    system->nodes.items[dim].is_kept = is_frozen;
  }
}

static void freeze_value(wh_site_t *site, const wh_value_t *value) {
  wh_dims_t dims = site->system->dims[value->index];
  for (wh_dim_t dim = dims.first; dim < dims.first + dims.rank; dim++) {
    if (site->is_refused || site->system->nodes.items[dim].described_by != site->op)
      wh_dim_freeze(site, dim);
  }
}

static void freeze_items(wh_site_t *site, const wh_value_t *value) {
  wh_values_t items = wh_list_items(value);
  for (size_t i = 0; i < items.count; i++) freeze_value(site, items.items[i]);
}

// A list stands for its items.
static void freeze_undescribed(wh_site_t *site, wh_values_t values) {
  for (size_t i = 0; i < values.count; i++) {
    freeze_items(site, values.items[i]);
    freeze_value(site, values.items[i]);
  }
}

// No rule looks into a list that is inside another.
static void describe_list(wh_system_t *system, wh_op_t *op) {
  wh_site_t site = {system, system->module->arena, op, .is_refused = true};
  for (size_t i = 0; i < op->operands.count; i++) freeze_items(&site, op->operands.items[i]);
}

static bool has_unranked(const wh_system_t *system, wh_values_t values) {
  for (size_t i = 0; i < values.count; i++) {
    const char *type = values.items[i]->type;
    bool is_tensor =
        wh_string_starts_with(type, "tensor<") || wh_string_starts_with(type, "!torch.vtensor");
    if (is_tensor && !system->dims[values.items[i]->index].is_shaped) return true;
  }
  return false;
}

static void describe(wh_system_t *system, wh_op_t *op) {
  const wh_op_row_t *row = wh_op_row(op);
  wh_site_t site = {system, system->module->arena, op, row};
  size_t formulas = system->formulas.count;
  size_t spellings = system->spellings.count;
  site.is_refused = !row || !row->shape_rule || has_unranked(system, op->operands) ||
                    has_unranked(system, op->results);
  if (row && !site.is_refused) row->shape_rule(&site);
  if (site.is_refused) {
    system->formulas.count = formulas;
    system->spellings.count = spellings;
  }
  freeze_undescribed(&site, op->operands);
  freeze_undescribed(&site, op->results);
  for (size_t i = 0; !wh_op_is(op, WH_FUNCTION) && i < op->regions.count; i++) {
    wh_blocks_t blocks = op->regions.items[i]->blocks;
    if (blocks.count) freeze_undescribed(&site, blocks.items[0]->arguments);
  }
}

wh_system_t *wh_system_describe(wh_module_t *module) {
  wh_system_t *system = WH_NEW(module->arena, wh_system_t, 1);
  *system = (wh_system_t){module, wh_symbol_users(module),
                          .dims = WH_NEW(module->arena, wh_dims_t, module->values.count)};
  wh_system_add_node(system, NULL, 0, 0);
  system->nodes.items[0].is_kept = true;
  for (size_t i = 0; i < module->values.count; i++) add_value(system, module->values.items[i]);
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    (wh_op_is(op, WH_LIST_CONSTRUCTOR) ? describe_list : describe)(system, op);
  }
  return system;
}

wh_system_t *wh_system_build(wh_module_t *module) {
  wh_system_t *system = wh_system_describe(module);
  wh_system_plan(system);
  return system;
}
