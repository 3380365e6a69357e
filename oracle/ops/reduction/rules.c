// oracle/ops/reduction/rules.c: shape rules for ops that work along axes.
#include "oracle/ops/reduction/rules.h"

// The operands other than the one at `place`, and the results.
static wh_values_t data_values(const wh_site_t *site, const char *place) {
  wh_values_t values = {0};
  wh_value_t **axes = place ? wh_place_operand(site->op, place) : NULL;
  for (size_t i = 0; i < site->op->operands.count; i++) {
    if (&site->op->operands.items[i] != axes)
      WH_PUSH(site->arena, values, site->op->operands.items[i]);
  }
  for (size_t i = 0; i < site->op->results.count; i++)
    WH_PUSH(site->arena, values, site->op->results.items[i]);
  return values;
}

// An op that does not name its axes leaves them to its opset, so they all stay.
static wh_indices_t name_axes(wh_site_t *site, const char *place, wh_dims_t input) {
  wh_indices_t named = place ? wh_site_spell_axes(site, place, input) : (wh_indices_t){0};
  for (size_t i = 0; i < named.count; i++) wh_dim_keep_axis(site, named.items[i]);
  if (named.count == 0) wh_dims_keep_axes(site, input);
  return named;
}

void wh_rule_along_axes(wh_site_t *site) {
  const char *place = wh_site_find(site, wh_site_place(site, WH_ROLE_AXES));
  wh_dims_t result = site->op->results.count ? wh_site_result(site, 0) : wh_site_operand(site, 0);
  wh_values_t values = data_values(site, place);
  for (size_t i = 0; i < values.count; i++)
    wh_dims_broadcast(site, wh_site_value(site, values.items[i]), result);
  name_axes(site, place, result);
}

static void tie_reduced(wh_site_t *site, wh_dims_t input, wh_indices_t reduced, wh_dims_t output) {
  bool keeps_axes = output.rank == input.rank;
  int64_t next = 0;
  for (wh_dim_t dim = input.first; dim < input.first + input.rank; dim++) {
    bool is_reduced = reduced.count == 0 || wh_indices_contain(reduced, dim);
    if (is_reduced && !keeps_axes) continue;
    wh_dim_t kept = wh_dim_at(site, output, next++);
    if (is_reduced) {
      wh_site_require(site, wh_dim_size(site, kept) == 1);
    } else {
      wh_dim_equal(site, dim, kept);
    }
  }
  wh_site_require(site, next == (int64_t)output.rank);
}

void wh_rule_reduce(wh_site_t *site) {
  const char *place = wh_site_find(site, wh_site_place(site, WH_ROLE_AXES));
  wh_dims_t input = wh_site_operand(site, 0);
  wh_indices_t reduced = name_axes(site, place, input);
  wh_values_t values = data_values(site, place);
  for (size_t i = 1; i < values.count; i++) {
    wh_dims_t dims = wh_site_value(site, values.items[i]);
    bool is_operand = i < values.count - site->op->results.count;
    if (is_operand && dims.rank == input.rank) {
      wh_dims_equal(site, input, dims);
    } else if (!is_operand || dims.rank) {
      tie_reduced(site, input, reduced, dims);
    }
  }
}
