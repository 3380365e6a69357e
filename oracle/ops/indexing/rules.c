// oracle/ops/indexing/rules.c: shape rules that several kinds of indexing share.
#include "oracle/ops/indexing/rules.h"

// Indices that the module computes could fall outside a smaller axis. The caller's cannot.
void wh_dim_indexed(wh_site_t *site, wh_dim_t indexed, size_t indices) {
  bool is_argument =
      indices < site->op->operands.count && !site->op->operands.items[indices]->producer;
  (is_argument ? wh_dim_keep_axis : wh_dim_freeze)(site, indexed);
}

void wh_dim_follow(wh_site_t *site, wh_dim_t a, wh_dim_t b) {
  if (wh_dim_size(site, a) == wh_dim_size(site, b)) {
    wh_dim_equal(site, a, b);
    wh_dim_keep_axis(site, a);
  } else {
    wh_dim_freeze(site, a);
    wh_dim_freeze(site, b);
  }
}

void wh_dims_follow(wh_site_t *site, wh_dims_t a, size_t in_a, wh_dims_t b, size_t in_b,
                    size_t count) {
  bool fits = in_a <= a.rank && count <= a.rank - in_a && in_b <= b.rank && count <= b.rank - in_b;
  if (!wh_site_require(site, fits)) return;
  for (size_t i = 0; i < count; i++) wh_dim_follow(site, a.first + in_a + i, b.first + in_b + i);
}

void wh_rule_other_axes(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dim_t axis = wh_site_spell_axis(site, wh_site_place(site, WH_ROLE_AXES), input, -1);
  wh_dim_freeze(site, axis);
  for (size_t r = 0; r < site->op->results.count; r++) {
    wh_dims_t result = wh_site_result(site, r);
    int64_t next = 0;
    for (wh_dim_t dim = input.first; dim < input.first + input.rank; dim++) {
      if (dim != axis) {
        wh_dim_equal(site, dim, wh_dim_at(site, result, next++));
      } else if (result.rank == input.rank) {
        next++;
      }
    }
  }
}

void wh_rule_sized_by_data(wh_site_t *site) {
  wh_site_require(site, !wh_site_has(site, wh_site_place(site, WH_ROLE_AXES)) &&
                            !wh_site_has(site, wh_site_place(site, WH_ROLE_SIZES)));
  for (size_t r = 0; r < site->op->results.count; r++) {
    wh_dims_t result = wh_site_result(site, r);
    bool is_dynamic = false;
    for (size_t i = 0; i < result.rank; i++)
      is_dynamic |= wh_dim_size(site, result.first + i) == WH_DYNAMIC;
    wh_site_require(site, is_dynamic);
  }
  wh_dims_keep_axes(site, wh_site_operand(site, 0));
}
