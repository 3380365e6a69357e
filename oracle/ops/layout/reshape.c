// oracle/ops/layout/reshape.c: ops that regroup the elements, in order, under another shape.
#include "oracle/ops/shapes/site.h"

// The dimensions of one shape that are not matched yet. Those of size one take no part.
typedef struct {
  wh_dim_t *items;
  size_t count;
} run_t;

static run_t run_of(wh_site_t *site, wh_dims_t dims) {
  run_t run = {WH_NEW(site->arena, wh_dim_t, dims.rank)};
  for (wh_dim_t dim = dims.first; dim < dims.first + dims.rank; dim++) {
    if (wh_dim_size(site, dim) != 1) run.items[run.count++] = dim;
  }
  return run;
}

static wh_dim_t *end_of(const run_t *run, bool is_front) {
  return is_front ? run->items : run->items + run->count - 1;
}

static void drop_end(run_t *run, bool is_front) {
  run->items += is_front;
  run->count--;
}

// Matches static dimensions from one end. The larger of two is the smaller times a hidden factor,
// which takes its place.
static void match_from_end(wh_site_t *site, run_t *runs, bool is_front) {
  while (runs[0].count && runs[1].count) {
    int64_t sizes[] = {wh_dim_size(site, *end_of(&runs[0], is_front)),
                       wh_dim_size(site, *end_of(&runs[1], is_front))};
    size_t larger = sizes[1] > sizes[0];
    if (sizes[!larger] <= 0 || sizes[larger] % sizes[!larger] != 0) return;
    wh_dim_t *whole = end_of(&runs[larger], is_front);
    wh_dim_t part = *end_of(&runs[!larger], is_front);
    drop_end(&runs[!larger], is_front);
    if (sizes[0] == sizes[1]) {
      wh_dim_equal(site, *whole, part);
      drop_end(&runs[larger], is_front);
    } else {
      wh_dim_t rest = wh_dim_hidden(site, sizes[larger] / sizes[!larger]);
      wh_dim_multiply(site, *whole, part, rest);
      *whole = rest;
    }
  }
}

static void match_middle(wh_site_t *site, const run_t *runs) {
  if (runs[0].count == 1 && runs[1].count == 1) {
    wh_dim_equal(site, runs[0].items[0], runs[1].items[0]);
    return;
  }
  size_t single = runs[1].count == 1;
  bool is_product = runs[single].count == 1 && runs[!single].count > 1;
  wh_formula_t product = {is_product ? runs[single].items[0] : 0, .is_product = true};
  for (size_t side = 0; side < 2; side++) {
    for (size_t i = 0; i < runs[side].count; i++) {
      if (!is_product) wh_dim_freeze(site, runs[side].items[i]);
      if (side != single) WH_PUSH(site->arena, product.terms, (wh_term_t){runs[side].items[i]});
    }
  }
  if (is_product) wh_dim_derive(site, product);
}

// `detail` lists the places where the new shape may be. The caller gives one that is an argument.
static void reshape(wh_site_t *site) {
  wh_dims_t shapes[] = {wh_site_operand(site, 0), wh_site_result(site, 0)};
  run_t runs[] = {run_of(site, shapes[0]), run_of(site, shapes[1])};
  match_from_end(site, runs, false);
  match_from_end(site, runs, true);
  match_middle(site, runs);
  wh_dims_keep_axes(site, shapes[0]);
  wh_dims_keep_axes(site, shapes[1]);
  wh_strings_t places = wh_strings_split(site->arena, site->detail, "|");
  for (size_t i = 0; i < places.count; i++) {
    wh_value_t **operand = wh_place_operand(site->op, places.items[i]);
    if (wh_site_has(site, places.items[i]) && (!operand || (*operand)->producer))
      wh_site_spell_sizes(site, places.items[i], shapes[1]);
  }
}

// Its dynamic sizes are operands, which would have to follow.
static void expand_shape(wh_site_t *site) {
  if (wh_site_require(site, site->op->operands.count == 1)) reshape(site);
}

// The result is the input with axes of size one, which the op names, added or removed.
static void squeeze(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t result = wh_site_result(site, 0);
  bool adds = result.rank > input.rank;
  wh_dims_t wide = adds ? result : input;
  wh_dims_t narrow = adds ? input : result;
  const char *place = wh_site_has(site, "torch.onnx.axes") ? "torch.onnx.axes" : "#1";
  wh_indices_t named = wh_site_spell_axes(site, place, wide);
  if (!wh_site_require(site, narrow.rank + named.count == wide.rank)) return;
  int64_t next = 0;
  for (wh_dim_t dim = wide.first; dim < wide.first + wide.rank; dim++) {
    if (!wh_indices_contain(named, dim)) wh_dim_equal(site, dim, wh_dim_at(site, narrow, next++));
  }
}

const wh_op_row_t wh_reshape_ops[] = {
    {"onnx.Flatten", reshape, WH_TYPES_FLOATS, ""},
    {"onnx.Reshape", reshape, WH_TYPES_FLOATS, "#1"},
    {"onnx.Squeeze", squeeze, WH_TYPES_FLOATS},
    {"onnx.Unsqueeze", squeeze, WH_TYPES_FLOATS},
    {"stablehlo.reshape", reshape, WH_TYPES_ANY, ""},
    {"tensor.collapse_shape", reshape, WH_TYPES_ANY, ""},
    {"tensor.expand_shape", expand_shape, WH_TYPES_ANY, "static_output_shape"},
    {"torch.aten._unsafe_view", reshape, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.flatten.using_ints", reshape, WH_TYPES_FLOATS, ""},
    {"torch.aten.reshape", reshape, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.squeeze.dim", squeeze, WH_TYPES_FLOATS},
    {"torch.aten.unsqueeze", squeeze, WH_TYPES_FLOATS},
    {"torch.aten.view", reshape, WH_TYPES_FLOATS, "#1"},
    {"tosa.reshape", reshape, WH_TYPES_FLOATS, "new_shape|#1"},
    {0},
};
