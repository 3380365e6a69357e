// oracle/ops/layout/rules.c: the shape rules that several layout ops share.
#include "oracle/ops/layout/rules.h"

static void keep_ratio(wh_site_t *site, wh_dim_t a, wh_dim_t b) {
  wh_dim_t smaller = wh_dim_size(site, a) <= wh_dim_size(site, b) ? a : b;
  wh_dim_t larger = smaller == a ? b : a;
  int64_t unit = wh_dim_size(site, smaller);
  if (unit <= 0 || wh_dim_size(site, larger) % unit != 0) return;
  if (wh_dim_size(site, larger) == unit) {
    wh_dim_equal(site, a, b);
    wh_dim_keep_axis(site, a);
    return;
  }
  wh_formula_t multiple = {larger};
  WH_PUSH(site->arena, multiple.terms, (wh_term_t){smaller, wh_dim_size(site, larger) / unit});
  wh_dim_derive(site, multiple);
}

void wh_rule_in_proportion(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  for (int64_t axis = -(int64_t)input.rank; axis < 0; axis++)
    keep_ratio(site, wh_dim_at(site, input, axis), wh_dim_at(site, wh_site_result(site, 0), axis));
}

void wh_rule_filled(wh_site_t *site) {
  wh_site_spell_sizes(site, wh_site_place(site, WH_ROLE_SIZES), wh_site_result(site, 0));
}

// Freezes the axes that the op names, and gives them.
static wh_indices_t freeze_cut(wh_site_t *site, wh_dims_t whole) {
  wh_indices_t cut = {0};
  const wh_op_argument_t *axes = site->row->arguments;
  for (; (axes = wh_arguments_find(axes, WH_ROLE_AXES)); axes++) {
    wh_indices_t named = wh_site_spell_axes(site, axes->place, whole);
    for (size_t i = 0; i < named.count; i++) {
      wh_dim_freeze(site, named.items[i]);
      WH_PUSH(site->arena, cut, named.items[i]);
    }
  }
  return cut;
}

static void pass_others(wh_site_t *site, wh_indices_t cut, wh_dims_t whole, wh_dims_t part) {
  int64_t next = 0;
  for (wh_dim_t dim = whole.first; dim < whole.first + whole.rank; dim++) {
    if (!wh_indices_contain(cut, dim)) {
      wh_dim_equal(site, dim, wh_dim_at(site, part, next++));
    } else if (part.rank >= whole.rank) {
      wh_dim_freeze(site, wh_dim_at(site, part, next++));
    }
  }
}

void wh_dims_pass_uncut(wh_site_t *site, wh_dims_t whole, wh_dims_t part) {
  pass_others(site, freeze_cut(site, whole), whole, part);
}

// The op that alone uses a list, if it unpacks it.
static const wh_op_t *sole_unpacker(const wh_value_t *list) {
  const wh_op_t *user = list->users.count == 1 ? list->users.items[0] : NULL;
  return user && wh_string_equal(user->name, "torch.prim.ListUnpack") ? user : NULL;
}

// The op's results, or what its list is unpacked into. The latter are described here, for both ops.
static wh_values_t parts_given(wh_site_t *site) {
  wh_values_t parts = site->op->results;
  const wh_op_t *unpacker = parts.count == 1 ? sole_unpacker(parts.items[0]) : NULL;
  if (unpacker) parts = unpacker->results;
  for (size_t i = 0; i < parts.count; i++)
    wh_site_require(site, wh_site_value(site, parts.items[i]).is_shaped);
  return parts;
}

static void freeze_if_refused(wh_site_t *site, wh_values_t parts) {
  for (size_t i = 0; site->is_refused && i < parts.count; i++) {
    wh_dims_t part = wh_site_value(site, parts.items[i]);
    for (size_t axis = 0; axis < part.rank; axis++) wh_dim_freeze(site, part.first + axis);
  }
}

void wh_rule_cut(wh_site_t *site) {
  wh_values_t parts = parts_given(site);
  wh_dims_t whole = wh_site_operand(site, 0);
  wh_indices_t cut = freeze_cut(site, whole);
  for (size_t i = 0; i < parts.count; i++)
    pass_others(site, cut, whole, wh_site_value(site, parts.items[i]));
  freeze_if_refused(site, parts);
}

wh_values_t wh_site_listed(const wh_site_t *site) {
  wh_values_t parts = site->op->operands;
  const wh_op_t *list = parts.count ? parts.items[0]->producer : NULL;
  return list && wh_op_is(list, WH_LIST_CONSTRUCTOR) ? list->operands : parts;
}

void wh_rule_stretched_together(wh_site_t *site) {
  wh_values_t parts = parts_given(site);
  wh_values_t inputs = wh_site_listed(site);
  const wh_value_t *indexing = site->op->operands.count > 1 ? site->op->operands.items[1] : NULL;
  const char *order =
      indexing && indexing->producer ? wh_op_string_attr(indexing->producer, "value") : NULL;
  wh_site_require(site, inputs.count == parts.count && (!indexing || wh_string_equal(order, "ij")));
  for (size_t i = 0; !site->is_refused && i < parts.count; i++) {
    wh_dims_t input = wh_site_value(site, inputs.items[i]);
    wh_dims_t part = wh_site_value(site, parts.items[i]);
    wh_site_require(site, input.is_shaped);
    wh_dims_equal(site, part, wh_site_value(site, parts.items[0]));
    if (!site->row->variant.is_grid) {
      wh_dims_broadcast(site, input, part);
    } else if (input.rank == 1) {
      wh_dim_equal(site, input.first, wh_dim_at(site, part, (int64_t)i));
      wh_dim_keep_axis(site, input.first);
    }
  }
  freeze_if_refused(site, parts);
}

void wh_rule_unpacked(wh_site_t *site) {
  const wh_value_t *list = site->op->operands.count == 1 ? site->op->operands.items[0] : NULL;
  const wh_op_t *maker = list && sole_unpacker(list) ? list->producer : NULL;
  const wh_op_row_t *row = maker && maker->operands.count ? wh_op_row(maker) : NULL;
  // No rule is asked about an op with an unranked operand.
  bool is_described =
      row &&
      (row->shape_rule == wh_rule_stretched_together ||
       (row->shape_rule == wh_rule_cut && wh_site_value(site, maker->operands.items[0]).is_shaped));
  for (size_t i = 0; is_described && i < site->op->results.count; i++)
    wh_dims_free(site, wh_site_result(site, i));
}

wh_dims_t wh_site_destination(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  if (wh_string_starts_with(site->op->name, "linalg."))
    wh_dims_equal(site, wh_site_operand(site, site->op->operands.count - 1), result);
  return result;
}
