// oracle/ops/program/values.c: where tensors come from and go: constants, empty tensors and
// returns.
#include "ir/constant.h"
#include "ir/function.h"
#include "oracle/ops/shapes/site.h"

static void reshape_splat(const wh_change_t *change, wh_op_t *op, wh_dims_t dims) {
  wh_module_t *module = change->system->module;
  wh_dense_t dense;
  if (!wh_constant_dense(module, op, &dense)) return;
  dense.type.rank = 0;
  for (wh_dim_t dim = dims.first; dim < dims.first + dims.rank; dim++) {
    if (!wh_change_removes(change, dim))
      dense.type.dims[dense.type.rank++] = wh_change_spelled(change, dim);
  }
  wh_constant_attr(op)->value = wh_intern_string(wh_attr_encode_dense(module->arena, &dense));
}

// Only a splat has a content for every shape.
static void constant(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dense_t dense;
  if (!wh_constant_dense(site->system->module, site->op, &dense) || !dense.is_splat ||
      dense.type.rank != result.rank)
    return;
  for (size_t i = 0; i < result.rank; i++)
    wh_site_require(site, dense.type.dims[i] == wh_dim_size(site, result.first + i));
  wh_dims_free(site, result);
  wh_site_follow(site, reshape_splat, result);
}

// `detail` is the shape's place.
static void filled(wh_site_t *site) {
  wh_site_spell_sizes(site, site->detail, wh_site_result(site, 0));
}

// The dimension that a `tensor.dim` reads, or zero.
static wh_dim_t dim_read_by(wh_site_t *site, const wh_op_t *op) {
  wh_ints_t axis;
  if (!op || !wh_string_equal(op->name, "tensor.dim") || op->operands.count != 2) return 0;
  if (!wh_constant_read_ints(site->system->module, op->operands.items[1], &axis) || axis.count != 1)
    return 0;
  return wh_dim_at(site, wh_site_value(site, op->operands.items[0]), axis.items[0]);
}

static bool only_sizes_empty_tensors(const wh_value_t *size) {
  for (size_t i = 0; i < size->users.count; i++) {
    if (!wh_string_equal(size->users.items[i]->name, "tensor.empty")) return false;
  }
  return true;
}

static void dim(wh_site_t *site) {
  wh_dims_t source = wh_site_operand(site, 0);
  wh_dims_free(site, source);
  wh_dim_t read = wh_site_spell_axis(site, "#1", source, 0);
  if (site->op->results.count != 1 || !only_sizes_empty_tensors(site->op->results.items[0]))
    wh_dim_freeze(site, read);
}

static void drop_static_sizes(const wh_change_t *change, wh_op_t *op, wh_dims_t dims) {
  size_t position = 0;
  for (wh_dim_t each = dims.first; each < dims.first + dims.rank; each++) {
    if (change->system->nodes.items[each].spelled != WH_DYNAMIC) continue;
    if (wh_change_removes(change, each) || wh_change_spelled(change, each) != WH_DYNAMIC) {
      wh_op_remove_operand(change->system->module, op, position);
    } else {
      position++;
    }
  }
}

// It has an operand for each dynamic dimension.
static void empty(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_free(site, result);
  size_t position = 0;
  for (wh_dim_t each = result.first; each < result.first + result.rank; each++) {
    if (wh_dim_size(site, each) != WH_DYNAMIC) continue;
    if (!wh_site_require(site, position < site->op->operands.count)) return;
    const wh_value_t *size = site->op->operands.items[position++];
    wh_dim_t source = dim_read_by(site, size->producer);
    if (source) wh_dim_equal(site, each, source);
    if (!source && (size->producer || !only_sizes_empty_tensors(size))) wh_dim_freeze(site, each);
  }
  wh_site_follow(site, drop_static_sizes, result);
}

static void function_return(wh_site_t *site) {
  const wh_op_t *function = wh_op_parent(site->op);
  wh_site_require(site, function && wh_op_is(function, WH_FUNCTION) &&
                            wh_function_return(function) == site->op &&
                            wh_function_is_open(function, &site->system->symbol_users));
  for (size_t i = 0; i < site->op->operands.count; i++)
    wh_dims_free(site, wh_site_operand(site, i));
}

const wh_op_row_t wh_value_ops[] = {
    {"arith.constant", constant, WH_TYPES_ANY},
    {"func.return", function_return, WH_TYPES_ANY},
    {"onnx.Constant", constant, WH_TYPES_ANY},
    {"onnx.ConstantOfShape", filled, WH_TYPES_FIXED, "#0"},
    {"stablehlo.constant", constant, WH_TYPES_ANY},
    {"tensor.dim", dim, WH_TYPES_ANY},
    {"tensor.empty", empty, WH_TYPES_ANY},
    {"torch.aten.empty.memory_format", filled, WH_TYPES_FIXED, "#0"},
    {"torch.aten.full", filled, WH_TYPES_FIXED, "#0"},
    {"torch.aten.ones", filled, WH_TYPES_FIXED, "#0"},
    {"torch.aten.zeros", filled, WH_TYPES_FIXED, "#0"},
    {"torch.vtensor.literal", constant, WH_TYPES_ANY},
    {"tosa.const", constant, WH_TYPES_ANY},
    {"util.return", function_return, WH_TYPES_ANY},
    {0},
};
