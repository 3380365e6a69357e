// oracle/ops/layout/layout.c: ops that permute, stretch, join or pad their operands.
#include "oracle/ops/shapes/site.h"

// A linalg op has its result as its last operand too.
static wh_dims_t destination(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  if (wh_string_starts_with(site->op->name, "linalg."))
    wh_dims_equal(site, wh_site_operand(site, site->op->operands.count - 1), result);
  return result;
}

// `detail` is the permutation's place, or else it is the second operand.
static void permute(wh_site_t *site) {
  wh_dims_t result = destination(site);
  wh_indices_t sources = wh_site_spell_axes(
      site, wh_site_has(site, site->detail) ? site->detail : "#1", wh_site_operand(site, 0));
  if (!wh_site_require(site, sources.count == result.rank)) return;
  for (size_t i = 0; i < sources.count; i++) wh_dim_equal(site, sources.items[i], result.first + i);
}

static void swap_axes(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dim_t a = wh_site_spell_axis(site, "#1", input, 0);
  wh_dim_t b = wh_site_spell_axis(site, "#2", input, 0);
  for (size_t i = 0; i < input.rank; i++) {
    wh_dim_t dim = input.first + i;
    wh_dim_equal(site,
                 dim == a   ? b
                 : dim == b ? a
                            : dim,
                 wh_dim_at(site, wh_site_result(site, 0), (int64_t)i));
  }
}

static void expand(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_broadcast(site, wh_site_operand(site, 0), result);
  wh_site_spell_sizes(site, "#1", result);
}

static void broadcast_in_dim(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_free(site, wh_site_result(site, 0));
  wh_indices_t targets = wh_site_spell_axes(site, "broadcast_dimensions", wh_site_result(site, 0));
  if (!wh_site_require(site, targets.count == input.rank)) return;
  for (size_t i = 0; i < targets.count; i++)
    wh_dim_broadcast(site, input.first + i, targets.items[i]);
}

static void add_axes(wh_site_t *site) {
  wh_dims_t result = destination(site);
  wh_indices_t added = wh_site_spell_axes(site, "dimensions", result);
  int64_t next = 0;
  for (wh_dim_t dim = result.first; dim < result.first + result.rank; dim++) {
    if (!wh_indices_contain(added, dim))
      wh_dim_equal(site, dim, wh_dim_at(site, wh_site_operand(site, 0), next++));
  }
}

// `detail` is the axis's place. PyTorch gives the parts as a list.
static void concatenate(wh_site_t *site) {
  wh_values_t parts = site->op->operands;
  const wh_op_t *list = parts.count ? parts.items[0]->producer : NULL;
  if (list && wh_op_is(list, WH_LIST_CONSTRUCTOR)) parts = list->operands;
  wh_dims_t result = wh_site_result(site, 0);
  wh_formula_t sum = {wh_site_spell_axis(site, site->detail, result, 0)};
  for (size_t p = 0; p < parts.count; p++) {
    wh_dims_t part = wh_site_value(site, parts.items[p]);
    if (!wh_site_require(site, part.rank == result.rank)) return;
    for (size_t i = 0; i < part.rank; i++) {
      if (result.first + i == sum.result) {
        WH_PUSH(site->arena, sum.terms, (wh_term_t){part.first + i, 1});
      } else {
        wh_dim_equal(site, part.first + i, result.first + i);
      }
    }
  }
  wh_dim_derive(site, sum);
}

// The amounts stay, and the static sizes tell what they add up to. With a `detail`, the padding is
// taken from the input, which has to be wide enough for it, so padded axes stay as they are.
static void pad(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  for (size_t i = 0; i < input.rank; i++) {
    wh_dim_t dim = input.first + i;
    wh_formula_t sum = {wh_dim_at(site, wh_site_result(site, 0), (int64_t)i)};
    sum.constant = wh_dim_size(site, sum.result) - wh_dim_size(site, dim);
    if (wh_dim_size(site, dim) == WH_DYNAMIC || wh_dim_size(site, sum.result) == WH_DYNAMIC)
      continue;
    if (sum.constant == 0) {
      wh_dim_equal(site, dim, sum.result);
      wh_dim_keep_axis(site, dim);
    } else if (sum.constant > 0 && !site->detail) {
      WH_PUSH(site->arena, sum.terms, (wh_term_t){dim, 1});
      wh_dim_derive(site, sum);
    }
  }
}

static void stablehlo_pad(wh_site_t *site) {
  wh_ints_t interior = wh_site_ints(site, "interior_padding");
  for (size_t i = 0; i < interior.count; i++) wh_site_require(site, interior.items[i] == 0);
  pad(site);
}

const wh_op_row_t wh_layout_ops[] = {
    {"linalg.broadcast", add_axes, WH_TYPES_ANY},
    {"linalg.transpose", permute, WH_TYPES_ANY, "permutation"},
    {"onnx.Concat", concatenate, WH_TYPES_FLOATS, "torch.onnx.axis"},
    {"onnx.Expand", expand, WH_TYPES_FLOATS},
    {"onnx.Pad", pad, WH_TYPES_FLOATS, "reflects"},
    {"onnx.Transpose", permute, WH_TYPES_FLOATS, "torch.onnx.perm"},
    {"stablehlo.broadcast_in_dim", broadcast_in_dim, WH_TYPES_ANY},
    {"stablehlo.concatenate", concatenate, WH_TYPES_ANY, "dimension"},
    {"stablehlo.pad", stablehlo_pad, WH_TYPES_ANY},
    {"stablehlo.transpose", permute, WH_TYPES_ANY, "permutation"},
    {"tensor.concat", concatenate, WH_TYPES_ANY, "dim"},
    {"tensor.pad", pad, WH_TYPES_ANY},
    {"torch.aten.broadcast_to", expand, WH_TYPES_FLOATS},
    {"torch.aten.cat", concatenate, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.constant_pad_nd", pad, WH_TYPES_FLOATS},
    {"torch.aten.expand", expand, WH_TYPES_FLOATS},
    {"torch.aten.permute", permute, WH_TYPES_FLOATS, "#1"},
    {"torch.aten.reflection_pad1d", pad, WH_TYPES_FLOATS, "reflects"},
    {"torch.aten.reflection_pad2d", pad, WH_TYPES_FLOATS, "reflects"},
    {"torch.aten.replication_pad1d", pad, WH_TYPES_FLOATS},
    {"torch.aten.replication_pad2d", pad, WH_TYPES_FLOATS},
    {"torch.aten.t", wh_rule_letters, WH_TYPES_FLOATS, "mn->nm"},
    {"torch.aten.transpose.int", swap_axes, WH_TYPES_FLOATS},
    {"tosa.concat", concatenate, WH_TYPES_FLOATS, "axis"},
    {"tosa.pad", pad, WH_TYPES_FLOATS},
    {"tosa.transpose", permute, WH_TYPES_FLOATS, "perms"},
    {0},
};
