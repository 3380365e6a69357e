// oracle/shapes/site.c: ties an op's dimensions together, for its shape rule.
#include "oracle/shapes/site.h"

bool wh_site_require(wh_site_t *site, bool condition) {
  site->is_refused |= !condition;
  return !site->is_refused;
}

wh_dims_t wh_site_value(const wh_site_t *site, const wh_value_t *value) {
  return site->system->dims[value->index];
}

wh_dims_t wh_site_operand(const wh_site_t *site, size_t position) {
  wh_values_t operands = site->op->operands;
  return position < operands.count ? wh_site_value(site, operands.items[position]) : (wh_dims_t){0};
}

wh_dims_t wh_site_result(const wh_site_t *site, size_t position) {
  wh_values_t results = site->op->results;
  return position < results.count ? wh_site_value(site, results.items[position]) : (wh_dims_t){0};
}

wh_dim_t wh_dim_at(wh_site_t *site, wh_dims_t dims, int64_t axis) {
  if (axis < 0) axis += (int64_t)dims.rank;
  return wh_site_require(site, axis >= 0 && axis < (int64_t)dims.rank) ? dims.first + (size_t)axis
                                                                       : 0;
}

wh_dim_t wh_dim_hidden(wh_site_t *site, int64_t size) {
  return wh_system_add_node(site->system, NULL, 0, size);
}

static wh_node_t *node(const wh_site_t *site, wh_dim_t dim) {
  return &site->system->nodes.items[dim];
}

int64_t wh_dim_size(const wh_site_t *site, wh_dim_t dim) {
  return node(site, dim)->spelled;
}

void wh_dim_free(wh_site_t *site, wh_dim_t dim) {
  node(site, dim)->described_by = site->op;
}

void wh_dim_keep_axis(wh_site_t *site, wh_dim_t dim) {
  wh_dim_free(site, dim);
  node(site, wh_axis_root(site->system, dim))->is_kept = true;
}

void wh_dim_freeze(wh_site_t *site, wh_dim_t dim) {
  wh_dim_keep_axis(site, dim);
  node(site, wh_size_root(site->system, dim))->is_fixed = true;
}

static void join_axes(wh_site_t *site, wh_dim_t a, wh_dim_t b) {
  if (!wh_site_require(site, a && b)) return;
  wh_dim_free(site, a);
  wh_dim_free(site, b);
  a = wh_axis_root(site->system, a);
  b = wh_axis_root(site->system, b);
  node(site, WH_MIN(a, b))->is_kept |= node(site, WH_MAX(a, b))->is_kept;
  node(site, WH_MAX(a, b))->axis_parent = WH_MIN(a, b);
}

void wh_dim_equal(wh_site_t *site, wh_dim_t a, wh_dim_t b) {
  join_axes(site, a, b);
  a = wh_size_root(site->system, a);
  b = wh_size_root(site->system, b);
  wh_node_t *root = node(site, WH_MIN(a, b));
  wh_node_t *other = node(site, WH_MAX(a, b));
  if (!wh_site_require(
          site, root->size == other->size || root->size == WH_DYNAMIC || other->size == WH_DYNAMIC))
    return;
  root->size = WH_MAX(root->size, other->size);
  root->is_fixed |= other->is_fixed;
  other->size_parent = WH_MIN(a, b);
}

void wh_dim_broadcast(wh_site_t *site, wh_dim_t narrow, wh_dim_t wide) {
  bool is_stretched =
      node(site, wh_size_root(site->system, narrow))->size == 1 && wh_dim_size(site, wide) != 1;
  (is_stretched ? join_axes : wh_dim_equal)(site, narrow, wide);
}

void wh_dim_derive(wh_site_t *site, wh_formula_t formula) {
  wh_dim_keep_axis(site, formula.result);
  for (size_t i = 0; i < formula.terms.count; i++)
    wh_dim_keep_axis(site, formula.terms.items[i].dim);
  WH_PUSH(site->arena, site->system->formulas, formula);
}

void wh_dim_multiply(wh_site_t *site, wh_dim_t result, wh_dim_t a, wh_dim_t b) {
  wh_formula_t product = {result, .is_product = true};
  WH_PUSH(site->arena, product.terms, (wh_term_t){a});
  WH_PUSH(site->arena, product.terms, (wh_term_t){b});
  wh_dim_derive(site, product);
}

void wh_dims_free(wh_site_t *site, wh_dims_t dims) {
  for (size_t i = 0; i < dims.rank; i++) wh_dim_free(site, dims.first + i);
}

void wh_dims_keep_axes(wh_site_t *site, wh_dims_t dims) {
  for (size_t i = 0; i < dims.rank; i++) wh_dim_keep_axis(site, dims.first + i);
}

void wh_dims_equal(wh_site_t *site, wh_dims_t a, wh_dims_t b) {
  if (!wh_site_require(site, a.rank == b.rank)) return;
  for (size_t i = 0; i < a.rank; i++) wh_dim_equal(site, a.first + i, b.first + i);
}

void wh_dims_equal_but(wh_site_t *site, wh_dims_t wide, wh_indices_t lacking, wh_dims_t narrow) {
  int64_t next = 0;
  for (wh_dim_t dim = wide.first; dim < wide.first + wide.rank; dim++) {
    if (!wh_indices_contain(lacking, dim)) wh_dim_equal(site, dim, wh_dim_at(site, narrow, next++));
  }
}

void wh_dims_broadcast(wh_site_t *site, wh_dims_t narrow, wh_dims_t wide) {
  if (!wh_site_require(site, narrow.rank <= wide.rank)) return;
  for (size_t i = 0; i < narrow.rank; i++)
    wh_dim_broadcast(site, narrow.first + i, wide.first + wide.rank - narrow.rank + i);
}

void wh_site_follow(wh_site_t *site,
                    void (*rewrite)(const wh_shape_change_t *, wh_op_t *, wh_dims_t),
                    wh_dims_t dims) {
  if (!site->is_refused)
    WH_PUSH(site->arena, site->system->followers, (wh_follower_t){rewrite, site->op, dims});
}
