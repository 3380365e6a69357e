// oracle/ops/layout/fill.c: ops that make a tensor of one value, of given values, or of none.
//
// A torch op's dtype shows in its result's type. Its device and memory format change no value.
#include "ir/constant.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"

static void filled_beside(wh_site_t *site) {
  wh_dims_free(site, wh_site_operand(site, 0));
  wh_rule_filled(site);
}

static void filled_with_strides(wh_site_t *site) {
  wh_rule_filled(site);
  wh_dims_keep_axes(site, wh_site_result(site, 0));
}

// A dynamic size is an operand, and stays.
static void statically_sized(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  for (wh_dim_t dim = result.first; dim < result.first + result.rank; dim++) {
    if (wh_dim_size(site, dim) != WH_DYNAMIC) wh_dim_free(site, dim);
  }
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

static void drop_static_sizes(const wh_shape_change_t *change, wh_op_t *op, wh_dims_t dims) {
  size_t position = 0;
  for (wh_dim_t each = dims.first; each < dims.first + dims.rank; each++) {
    if (change->system->nodes.items[each].spelled != WH_DYNAMIC) continue;
    if (wh_shape_change_removes(change, each) ||
        wh_shape_change_spelled(change, each) != WH_DYNAMIC) {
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

// Only the sizes of empty tensors can follow the dimension that is read.
void wh_rule_dim(wh_site_t *site) {
  wh_dims_t source = wh_site_operand(site, 0);
  wh_dims_free(site, source);
  wh_dim_t read = wh_site_spell_axis(site, wh_site_place(site, WH_ROLE_AXES), source, 0);
  if (site->op->results.count != 1 || !only_sizes_empty_tensors(site->op->results.items[0]))
    wh_dim_freeze(site, read);
}

static wh_shape_t shape_to_fill(wh_call_t *call) {
  if (call->row->variant.is_like_first) return wh_operand_packed(call, 0)->shape;
  const char *sizes = wh_place(call, WH_ROLE_SIZES);
  return sizes ? wh_shape_from(call, sizes) : wh_sized_result_shape(call);
}

static void give_filled(wh_call_t *call, wh_tensor_t *value) {
  value = wh_cast(call, wh_scalar_of(call, value), wh_result_element(call, 0));
  wh_give(call, wh_broadcast(call, value, shape_to_fill(call)));
}

static void eval_empty(wh_call_t *call) {
  wh_give(call, wh_undefined(call, wh_result_element(call, 0), shape_to_fill(call),
                             "leaves it uninitialised"));
}

static void eval_zeros(wh_call_t *call) {
  give_filled(call, wh_integer(call, 0));
}

static void eval_ones(wh_call_t *call) {
  give_filled(call, wh_integer(call, 1));
}

static void eval_full(wh_call_t *call) {
  give_filled(call, wh_tensor_from(call, wh_place(call, WH_ROLE_VALUE)));
}

static void eval_constant_of_shape(wh_call_t *call) {
  (wh_has(call, "value") ? eval_full : eval_zeros)(call);
}

// A number, or a list of what has one rank less.
static wh_tensor_t *tensor_of_nested(wh_call_t *call, const wh_datum_t *datum, size_t depth) {
  const wh_element_t *element = wh_result_element(call, 0);
  if (datum->kind != WH_DATUM_LIST) return wh_cast(call, wh_datum_tensor(call, datum), element);
  if (depth == WH_MAX_RANK) wh_unsupported(call, "more than %d axes", WH_MAX_RANK);
  wh_tensors_t rows = {0};
  for (size_t i = 0; i < datum->items.count; i++) {
    WH_PUSH(
        call->arena, rows,
        wh_unsqueeze(call, tensor_of_nested(call, datum->items.items[i], depth + 1), WH_AXIS(0)));
  }
  return rows.count ? wh_concat(call, rows, 0) : wh_tensor_new(call, element, WH_SHAPE(0));
}

static void eval_tensor(wh_call_t *call) {
  wh_give(call, tensor_of_nested(call, wh_operand_datum(call, 0), 0));
}

static void eval_from_elements(wh_call_t *call) {
  wh_tensor_t *elements = tensor_of_nested(call, wh_datum_list(call, wh_operand_data(call)), 0);
  wh_give(call, wh_reshape(call, elements, wh_static_result_shape(call)));
}

// clang-format off
static const wh_op_argument_t aten_empty_memory_format_arguments[] = {
    {"#0", WH_ROLE_SIZES, WH_KIND_INTS},
    {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#2"), WH_HINT("#3"),
    WH_HINT("#4"), WH_HINT("#5"), {0}};
static const wh_op_argument_t aten_empty_like_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#2"), WH_HINT("#3"),
    WH_HINT("#4"), WH_HINT("#5"), {0}};
static const wh_op_argument_t aten_new_empty_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"#2", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#3"), WH_HINT("#4"),
    WH_HINT("#5"), {0}};
static const wh_op_argument_t aten_zeros_arguments[] = {
    {"#0", WH_ROLE_SIZES, WH_KIND_INTS},
    {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#2"), WH_HINT("#3"),
    WH_HINT("#4"), {0}};
static const wh_op_argument_t aten_fill_scalar_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_VALUE, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_fill_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_VALUE, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_full_arguments[] = {
    {"#0", WH_ROLE_SIZES, WH_KIND_INTS}, {"#1", WH_ROLE_VALUE, WH_KIND_NUMBER},
    {"#2", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#3"), WH_HINT("#4"),
    WH_HINT("#5"), {0}};
static const wh_op_argument_t aten_full_like_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_VALUE, WH_KIND_NUMBER},
    {"#2", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#3"), WH_HINT("#4"),
    WH_HINT("#5"), WH_HINT("#6"), {0}};
static const wh_op_argument_t aten_new_full_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"#2", WH_ROLE_VALUE, WH_KIND_NUMBER},
    {"#3", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#4"), WH_HINT("#5"),
    WH_HINT("#6"), {0}};
static const wh_op_argument_t tensor_from_elements_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSORS, .is_optional = true}, {0}};
static const wh_op_argument_t aten_scalar_tensor_arguments[] = {
    {"#0", WH_ROLE_VALUE, WH_KIND_NUMBER},
    {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#2"), WH_HINT("#3"),
    WH_HINT("#4"), {0}};
static const wh_op_argument_t aten_tensor_bool_arguments[] = {
    {"#0", WH_ROLE_OPTION, WH_KIND_BOOL},
    {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#2"),
    {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_tensor_float_arguments[] = {
    {"#0", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT},
    {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#2"),
    {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};

const wh_op_row_t wh_fill_ops[] = {
    {"flow.tensor.alloca", .kernel = eval_empty, .shape_rule = statically_sized,
     .retyping = WH_TYPES_ANY},
    {"flow.tensor.empty", .kernel = eval_empty, .shape_rule = statically_sized,
     .retyping = WH_TYPES_ANY, .traits.is_uninitialized = true},
    {"tensor.empty", .kernel = eval_empty, .shape_rule = empty, .retyping = WH_TYPES_ANY,
     .traits.is_uninitialized = true, .traits.joins_any_loop = true},
    {"torch.aten.empty.memory_format", .kernel = eval_empty, .shape_rule = wh_rule_filled,
     .traits.is_uninitialized = true, .traits.is_row_major = true, .elements = WH_OF_ALL,
     .arguments = aten_empty_memory_format_arguments},
    {"torch.aten.empty_like", .kernel = eval_empty, .variant.is_like_first = true,
     .shape_rule = wh_rule_like_first, .traits.is_uninitialized = true, .elements = WH_OF_ALL,
     .arguments = aten_empty_like_arguments},
    {"torch.aten.empty_strided", .kernel = eval_empty, .shape_rule = filled_with_strides,
     .traits.is_uninitialized = true, .arguments = WH_ARGUMENTS({"#0", WH_ROLE_SIZES})},
    {"torch.aten.new_empty", .kernel = eval_empty, .shape_rule = filled_beside,
     .traits.is_uninitialized = true, .elements = WH_OF_ALL, .arguments = aten_new_empty_arguments},
    {"torch.aten.new_empty_strided", .kernel = eval_empty, .shape_rule = filled_with_strides,
     .traits.is_uninitialized = true, .arguments = WH_ARGUMENTS({"#1", WH_ROLE_SIZES})},

    {"torch.aten.new_zeros", .kernel = eval_zeros, .shape_rule = filled_beside,
     .elements = WH_OF_ALL, .arguments = aten_new_empty_arguments},
    {"torch.aten.zero", .kernel = eval_zeros, .variant.is_like_first = true,
     .shape_rule = wh_rule_like_first, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.zeros", .kernel = eval_zeros, .shape_rule = wh_rule_filled,
     .traits.is_row_major = true, .elements = WH_OF_ALL, .arguments = aten_zeros_arguments},
    {"torch.aten.zeros_like", .kernel = eval_zeros, .variant.is_like_first = true,
     .shape_rule = wh_rule_like_first, .elements = WH_OF_ALL,
     .arguments = aten_empty_like_arguments},
    {"torch.aten.new_ones", .kernel = eval_ones, .shape_rule = filled_beside, .elements = WH_OF_ALL,
     .arguments = aten_new_empty_arguments},
    {"torch.aten.ones", .kernel = eval_ones, .shape_rule = wh_rule_filled,
     .traits.is_row_major = true, .elements = WH_OF_ALL, .arguments = aten_zeros_arguments},
    {"torch.aten.ones_like", .kernel = eval_ones, .variant.is_like_first = true,
     .shape_rule = wh_rule_like_first, .elements = WH_OF_ALL,
     .arguments = aten_empty_like_arguments},

    {"chlo.constant_like", .kernel = eval_full, .variant.is_like_first = true,
     .shape_rule = wh_rule_like_first, .arguments = WH_ARGUMENTS({"value", WH_ROLE_VALUE})},
    {"flow.tensor.splat", .kernel = eval_full, .shape_rule = statically_sized,
     .retyping = WH_TYPES_ANY, .arguments = WH_ARGUMENTS({"#0", WH_ROLE_VALUE})},
    {"tensor.splat", .kernel = eval_full, .shape_rule = statically_sized, .retyping = WH_TYPES_ANY,
     .traits.joins_any_loop = true, .arguments = WH_ARGUMENTS({"#0", WH_ROLE_VALUE})},
    {"torch.aten.fill.Scalar", .kernel = eval_full, .variant.is_like_first = true,
     .shape_rule = wh_rule_like_first, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_fill_scalar_arguments},
    {"torch.aten.fill.Tensor", .kernel = eval_full, .variant.is_like_first = true,
     .shape_rule = wh_rule_like_first, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_fill_tensor_arguments},
    {"torch.aten.full", .kernel = eval_full, .shape_rule = wh_rule_filled,
     .traits.is_row_major = true, .elements = WH_OF_ALL, .arguments = aten_full_arguments},
    {"torch.aten.full_like", .kernel = eval_full, .variant.is_like_first = true,
     .shape_rule = wh_rule_like_first, .elements = WH_OF_ALL,
     .arguments = aten_full_like_arguments},
    {"torch.aten.new_full", .kernel = eval_full, .shape_rule = filled_beside, .elements = WH_OF_ALL,
     .arguments = aten_new_full_arguments},
    {"onnx.ConstantOfShape", .kernel = eval_constant_of_shape, .shape_rule = wh_rule_filled,
     .traits.ends_with_shape = true,
     .arguments = WH_ARGUMENTS({"#0", WH_ROLE_SIZES}, {"value", WH_ROLE_VALUE})},

    {"tensor.from_elements", .kernel = eval_from_elements, .retyping = WH_TYPES_ANY,
     .traits.joins_any_loop = true, .elements = WH_OF_ALL | WH_OF_INDEX,
     .arguments = tensor_from_elements_arguments},
    {"torch.aten.scalar_tensor", .kernel = eval_tensor, .elements = WH_OF_ALL,
     .arguments = aten_scalar_tensor_arguments},
    {"torch.aten.tensor", .kernel = eval_tensor},
    {"torch.aten.tensor.bool", .kernel = eval_tensor, .elements = WH_OF_ALL,
     .arguments = aten_tensor_bool_arguments},
    {"torch.aten.tensor.float", .kernel = eval_tensor, .elements = WH_OF_ALL,
     .arguments = aten_tensor_float_arguments},
    {"torch.aten.tensor.int", .kernel = eval_tensor},
    {0},
};
// clang-format on
