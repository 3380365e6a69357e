// oracle/ops/reduction/reduction.c: ops that combine the elements along axes, or reorder them.
#include "oracle/ops/reduction/rules.h"

static const char *place_of_axes(const wh_site_t *site) {
  wh_strings_t places = wh_strings_split(site->arena, site->detail, "|");
  for (size_t i = 0; i < places.count; i++) {
    if (wh_site_has(site, places.items[i])) return places.items[i];
  }
  return NULL;
}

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
  const char *place = place_of_axes(site);
  wh_dims_t result = site->op->results.count ? wh_site_result(site, 0) : wh_site_operand(site, 0);
  wh_values_t values = data_values(site, place);
  for (size_t i = 0; i < values.count; i++)
    wh_dims_broadcast(site, wh_site_value(site, values.items[i]), result);
  name_axes(site, place, result);
}

static void layer_norm(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  size_t count = wh_site_ints(site, "#1").count;
  if (!wh_site_require(site, count <= input.rank)) return;
  wh_dims_t normalized = {input.first + input.rank - count, count};
  wh_site_spell_sizes(site, "#1", normalized);
  wh_dims_keep_axes(site, normalized);
  wh_values_t values = data_values(site, "#1");
  for (size_t i = 0; i < values.count; i++)
    wh_dims_broadcast(site, wh_site_value(site, values.items[i]), input);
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
  const char *place = place_of_axes(site);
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

#define ONNX_AXES "torch.onnx.axes|#1"

const wh_op_row_t wh_reduction_ops[] = {
    {"iree_linalg_ext.sort", wh_rule_along_axes, WH_TYPES_ANY, "dimension"},
    {"linalg.reduce", wh_rule_reduce, WH_TYPES_ANY, "dimensions"},
    {"linalg.softmax", wh_rule_along_axes, WH_TYPES_FLOATS, "dimension"},
    {"onnx.ArgMax", wh_rule_reduce, WH_TYPES_FLOATS, "torch.onnx.axis"},
    {"onnx.ArgMin", wh_rule_reduce, WH_TYPES_FLOATS, "torch.onnx.axis"},
    {"onnx.CumSum", wh_rule_along_axes, WH_TYPES_FLOATS, "#1"},
    {"onnx.Hardmax", wh_rule_along_axes, WH_TYPES_FLOATS, "torch.onnx.axis"},
    {"onnx.LayerNormalization", wh_rule_along_axes, WH_TYPES_FLOATS, "torch.onnx.axis"},
    {"onnx.LogSoftmax", wh_rule_along_axes, WH_TYPES_FLOATS, "torch.onnx.axis"},
    {"onnx.LpNormalization", wh_rule_along_axes, WH_TYPES_FLOATS, "torch.onnx.axis"},
    {"onnx.ReduceL1", wh_rule_reduce, WH_TYPES_FLOATS, ONNX_AXES},
    {"onnx.ReduceL2", wh_rule_reduce, WH_TYPES_FLOATS, ONNX_AXES},
    {"onnx.ReduceLogSum", wh_rule_reduce, WH_TYPES_FLOATS, ONNX_AXES},
    {"onnx.ReduceLogSumExp", wh_rule_reduce, WH_TYPES_FLOATS, ONNX_AXES},
    {"onnx.ReduceMax", wh_rule_reduce, WH_TYPES_FLOATS, ONNX_AXES},
    {"onnx.ReduceMean", wh_rule_reduce, WH_TYPES_FLOATS, ONNX_AXES},
    {"onnx.ReduceMin", wh_rule_reduce, WH_TYPES_FLOATS, ONNX_AXES},
    {"onnx.ReduceProd", wh_rule_reduce, WH_TYPES_FLOATS, ONNX_AXES},
    {"onnx.ReduceSum", wh_rule_reduce, WH_TYPES_FLOATS, ONNX_AXES},
    {"onnx.ReduceSumSquare", wh_rule_reduce, WH_TYPES_FLOATS, ONNX_AXES},
    {"onnx.Softmax", wh_rule_along_axes, WH_TYPES_FLOATS, "torch.onnx.axis"},
    {"stablehlo.iota", wh_rule_along_axes, WH_TYPES_ANY, "iota_dimension"},
    {"stablehlo.reduce", wh_rule_reduce, WH_TYPES_ANY, "dimensions"},
    {"stablehlo.reverse", wh_rule_along_axes, WH_TYPES_ANY, "dimensions"},
    {"stablehlo.sort", wh_rule_along_axes, WH_TYPES_ANY, "dimension"},
    {"torch.aten._log_softmax", wh_rule_along_axes, WH_TYPES_FLOATS, "#1"},
    {"torch.aten._safe_softmax", wh_rule_along_axes, WH_TYPES_FLOATS_UNLESS_NAMED, "#1"},
    {"torch.aten._softmax", wh_rule_along_axes, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.all.dim", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.amax", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.amin", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.any.dim", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.argmax", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.argmin", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.cumprod", wh_rule_along_axes, WH_TYPES_FLOATS_UNLESS_NAMED, "#1"},
    {"torch.aten.cumsum", wh_rule_along_axes, WH_TYPES_FLOATS_UNLESS_NAMED, "#1"},
    {"torch.aten.flip", wh_rule_along_axes, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.layer_norm", layer_norm, WH_TYPES_FLOATS},
    {"torch.aten.log_softmax.int", wh_rule_along_axes, WH_TYPES_FLOATS_UNLESS_NAMED, "#1"},
    {"torch.aten.logsumexp", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.max", wh_rule_reduce, WH_TYPES_FLOATS, ""},
    {"torch.aten.max.dim", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.mean", wh_rule_reduce, WH_TYPES_FLOATS_UNLESS_NAMED, ""},
    {"torch.aten.mean.dim", wh_rule_reduce, WH_TYPES_FLOATS_UNLESS_NAMED, "#1"},
    {"torch.aten.min", wh_rule_reduce, WH_TYPES_FLOATS, ""},
    {"torch.aten.min.dim", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.native_layer_norm", layer_norm, WH_TYPES_FLOATS},
    {"torch.aten.prod.dim_int", wh_rule_reduce, WH_TYPES_FLOATS_UNLESS_NAMED, "#1"},
    {"torch.aten.softmax.int", wh_rule_along_axes, WH_TYPES_FLOATS_UNLESS_NAMED, "#1"},
    {"torch.aten.sort", wh_rule_along_axes, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.std.correction", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.sum", wh_rule_reduce, WH_TYPES_FLOATS_UNLESS_NAMED, ""},
    {"torch.aten.sum.dim_IntList", wh_rule_reduce, WH_TYPES_FLOATS_UNLESS_NAMED, "#1"},
    {"torch.aten.tril", wh_rule_letters, WH_TYPES_FLOATS, "*mn->*mn"},
    {"torch.aten.triu", wh_rule_letters, WH_TYPES_FLOATS, "*mn->*mn"},
    {"torch.aten.var.correction", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.var_mean.correction", wh_rule_reduce, WH_TYPES_FLOATS, "#1"},
    {"tosa.argmax", wh_rule_reduce, WH_TYPES_FLOATS, "axis"},
    {"tosa.reduce_all", wh_rule_reduce, WH_TYPES_FLOATS, "axis"},
    {"tosa.reduce_any", wh_rule_reduce, WH_TYPES_FLOATS, "axis"},
    {"tosa.reduce_max", wh_rule_reduce, WH_TYPES_FLOATS, "axis"},
    {"tosa.reduce_min", wh_rule_reduce, WH_TYPES_FLOATS, "axis"},
    {"tosa.reduce_prod", wh_rule_reduce, WH_TYPES_FLOATS, "axis"},
    {"tosa.reduce_product", wh_rule_reduce, WH_TYPES_FLOATS, "axis"},
    {"tosa.reduce_sum", wh_rule_reduce, WH_TYPES_FLOATS, "axis"},
    {"tosa.reverse", wh_rule_along_axes, WH_TYPES_FLOATS, "axis"},
    {0},
};
