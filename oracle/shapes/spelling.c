// oracle/shapes/spelling.c: the attributes and constant operands that spell sizes and axes.

#include "ir/constant.h"
#include "ir/text/scan.h"
#include "oracle/shapes/site.h"

wh_value_t **wh_place_operand(const wh_op_t *op, const char *place) {
  size_t position = wh_place_position(wh_text_of(place));
  return position < op->operands.count ? &op->operands.items[position] : NULL;
}

wh_values_t wh_list_items(const wh_value_t *value) {
  const wh_op_t *op = value->producer;
  return op && wh_op_is(op, WH_LIST_CONSTRUCTOR) ? op->operands : (wh_values_t){0};
}

const char *wh_site_place(const wh_site_t *site, wh_role_t role) {
  return wh_arguments_place(site->row->arguments, role);
}

const char *wh_site_find(const wh_site_t *site, const char *places) {
  wh_values_t operands = site->op->operands;
  for (wh_text_t place; wh_alternatives_next(&places, &place);) {
    size_t position = wh_place_position(place);
    if (position < operands.count && !wh_type_is_none(operands.items[position]->type))
      return wh_intern(place);
    const wh_attr_t *attr = wh_place_attr(site->op, place);
    if (attr) return attr->name;
  }
  return NULL;
}

bool wh_site_has(const wh_site_t *site, const char *place) {
  return wh_site_find(site, place) != NULL;
}

const char *wh_site_string(const wh_site_t *site, const char *place) {
  const char *name = wh_site_find(site, place);
  return name ? wh_op_string_attr(site->op, name) : NULL;
}

wh_ints_t wh_site_ints(wh_site_t *site, const char *place) {
  place = wh_site_find(site, place);
  if (!place) {
    wh_site_require(site, false);
    return (wh_ints_t){0};
  }
  const wh_module_t *module = site->system->module;
  wh_value_t **operand = wh_place_operand(site->op, place);
  const char *attr = wh_op_attr(site->op, place);
  wh_ints_t ints = {0};
  bool is_read =
      operand ? wh_constant_read_ints(module, *operand, &ints)
              : attr && wh_attr_read_ints(site->arena, wh_module_resolve(module, attr), &ints);
  return wh_site_require(site, is_read) ? ints : (wh_ints_t){0};
}

wh_ints_t wh_site_optional_ints(wh_site_t *site, const char *place) {
  return wh_site_has(site, place) ? wh_site_ints(site, place) : (wh_ints_t){0};
}

int64_t wh_site_int(wh_site_t *site, const char *place, int64_t absent) {
  wh_ints_t ints = wh_site_optional_ints(site, place);
  return ints.count ? ints.items[0] : absent;
}

wh_strings_t wh_op_attr_items(const wh_module_t *module, const wh_op_t *op, const char *name) {
  const char *attr = wh_op_attr(op, name);
  wh_strings_t items =
      attr ? wh_scan_items(module->arena, wh_module_resolve(module, attr)) : (wh_strings_t){0};
  for (size_t i = 0; i < items.count; i++)
    items.items[i] = wh_module_resolve(module, items.items[i]);
  return items;
}

static void spell_in_order(wh_site_t *site, const char *place, wh_dims_t dims,
                           wh_spelled_t meaning) {
  wh_ints_t ints = wh_site_ints(site, place);
  if (!wh_site_require(site, ints.count == dims.rank)) return;
  wh_spelling_t spelling = {site->op, wh_site_find(site, place)};
  for (size_t i = 0; i < ints.count; i++) {
    wh_item_t item = {ints.items[i], ints.items[i] > 0 ? meaning : WH_SPELLS_NOTHING,
                      dims.first + i};
    wh_dim_free(site, item.dim);
    if (item.meaning == WH_SPELLS_SIZE && item.number != wh_dim_size(site, item.dim)) {
      item.meaning = WH_SPELLS_NOTHING;
      wh_dim_freeze(site, item.dim);
    }
    WH_PUSH(site->arena, spelling.items, item);
  }
  WH_PUSH(site->arena, site->system->spellings, spelling);
}

void wh_site_spell_sizes(wh_site_t *site, const char *place, wh_dims_t dims) {
  spell_in_order(site, place, dims, WH_SPELLS_SIZE);
}

void wh_site_spell_each(wh_site_t *site, const char *place, wh_dims_t dims) {
  spell_in_order(site, place, dims, WH_SPELLS_NOTHING);
}

wh_indices_t wh_site_spell_axes(wh_site_t *site, const char *place, wh_dims_t dims) {
  wh_ints_t ints = wh_site_ints(site, place);
  wh_spelling_t spelling = {site->op, wh_site_find(site, place)};
  wh_indices_t named = {0};
  for (size_t i = 0; i < ints.count; i++) {
    wh_dim_t dim = wh_dim_at(site, dims, ints.items[i]);
    WH_PUSH(site->arena, named, dim);
    WH_PUSH(site->arena, spelling.items, (wh_item_t){ints.items[i], WH_SPELLS_AXIS, dim});
  }
  WH_PUSH(site->arena, site->system->spellings, spelling);
  return named;
}

wh_dim_t wh_site_spell_axis(wh_site_t *site, const char *place, wh_dims_t dims, int64_t absent) {
  if (!wh_site_has(site, place)) {
    wh_dims_keep_axes(site, dims);
    return wh_dim_at(site, dims, absent);
  }
  wh_indices_t named = wh_site_spell_axes(site, place, dims);
  wh_dim_t dim = named.count == 1 ? named.items[0] : 0;
  wh_site_require(site, dim);
  wh_dim_keep_axis(site, dim);
  return dim;
}
