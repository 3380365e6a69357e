// oracle/ops/indexing/indexing.c: ops that take some of their operand's elements.
#include "oracle/ops/shapes/site.h"

// Indices that the module computes could fall outside a smaller axis. The caller's cannot.
static void index_with(wh_site_t *site, wh_dim_t indexed, size_t indices) {
  bool is_argument =
      indices < site->op->operands.count && !site->op->operands.items[indices]->producer;
  (is_argument ? wh_dim_keep_axis : wh_dim_freeze)(site, indexed);
}

// The indices' axes take the place of the indexed one.
static void take(wh_site_t *site, const char *place, size_t position) {
  wh_dims_t table = wh_site_operand(site, 0);
  wh_dims_t indices = wh_site_operand(site, position);
  wh_dims_t result = wh_site_result(site, 0);
  wh_dim_t indexed = wh_site_spell_axis(site, place, table, 0);
  index_with(site, indexed, position);
  if (!wh_site_require(site, result.rank + 1 == table.rank + indices.rank)) return;
  wh_dim_t next = result.first;
  for (wh_dim_t dim = table.first; dim < table.first + table.rank; dim++) {
    wh_dims_t source = dim == indexed ? indices : (wh_dims_t){dim, 1};
    wh_dims_equal(site, source, (wh_dims_t){next, source.rank});
    next += source.rank;
  }
}

static void gather(wh_site_t *site) {
  take(site, "torch.onnx.axis", 1);
}

static void index_select(wh_site_t *site) {
  wh_dims_keep_axes(site, wh_site_operand(site, 2));
  take(site, "#1", 2);
}

// `detail` is the axis's place. The indices are the last tensor, and have the result's shape.
static void gather_elements(wh_site_t *site) {
  size_t position = site->detail[0] == '#' ? 2 : 1;
  wh_dims_t table = wh_site_operand(site, 0);
  wh_dims_t result = wh_site_result(site, 0);
  wh_dim_t indexed = wh_site_spell_axis(site, site->detail, table, 0);
  index_with(site, indexed, position);
  wh_dims_equal(site, wh_site_operand(site, position), result);
  for (size_t i = 0; i < table.rank; i++) {
    wh_dim_t dim = wh_dim_at(site, result, (int64_t)i);
    if (table.first + i == indexed) {
      wh_dim_keep_axis(site, dim);
    } else {
      wh_dim_equal(site, table.first + i, dim);
    }
  }
}

// The axes at the place in `detail` are cut, and stay as they are. The others pass through.
static void slice(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_indices_t cut = wh_site_spell_axes(site, site->detail, input);
  for (size_t r = 0; r < site->op->results.count; r++) {
    wh_dims_t result = wh_site_result(site, r);
    int64_t next = 0;
    for (wh_dim_t dim = input.first; dim < input.first + input.rank; dim++) {
      if (!wh_indices_contain(cut, dim)) {
        wh_dim_equal(site, dim, wh_dim_at(site, result, next++));
      } else if (result.rank == input.rank) {
        next++;
      }
    }
  }
}

// An axis that is taken whole can change, along with the sizes at the place in `detail`.
static void slice_by_sizes(wh_site_t *site, wh_strings_t other_places) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t result = wh_site_result(site, 0);
  if (!wh_site_require(site, input.rank == result.rank && site->op->operands.count == 1)) return;
  wh_site_spell_sizes(site, site->detail, result);
  for (size_t i = 0; i < other_places.count; i++)
    wh_site_spell_each(site, other_places.items[i], result);
  for (size_t i = 0; i < input.rank; i++) {
    if (wh_dim_size(site, input.first + i) == wh_dim_size(site, result.first + i)) {
      wh_dim_equal(site, input.first + i, result.first + i);
    } else {
      wh_dim_freeze(site, result.first + i);
    }
  }
}

static void stablehlo_slice(wh_site_t *site) {
  slice_by_sizes(site, WH_STRINGS("start_indices", "strides"));
}

static void extract_slice(wh_site_t *site) {
  slice_by_sizes(site, WH_STRINGS("static_offsets", "static_strides"));
}

const wh_op_row_t wh_indexing_ops[] = {
    {"onnx.Gather", gather, WH_TYPES_FLOATS},
    {"onnx.GatherElements", gather_elements, WH_TYPES_FLOATS, "torch.onnx.axis"},
    {"onnx.Slice", slice, WH_TYPES_FLOATS, "#3"},
    {"onnx.Split", slice, WH_TYPES_FLOATS, "torch.onnx.axis"},
    {"stablehlo.slice", stablehlo_slice, WH_TYPES_ANY, "limit_indices"},
    {"tensor.extract_slice", extract_slice, WH_TYPES_ANY, "static_sizes"},
    {"torch.aten.embedding", gather, WH_TYPES_FLOATS},
    {"torch.aten.gather", gather_elements, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.index_select", index_select, WH_TYPES_FLOATS},
    {"torch.aten.select.int", slice, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.slice.Tensor", slice, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.topk", slice, WH_TYPES_FLOATS, "#2"},
    {0},
};
