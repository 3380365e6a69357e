// oracle/ops/layout/query.c: ops that ask about a tensor's shape or type.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"
#include "oracle/ops/layout/span.h"

// The sizes that it gives may decide other shapes, so only the others can change.
static void onnx_shape(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  int64_t rank = (int64_t)input.rank;
  int64_t start = wh_site_int(site, "start", 0);
  int64_t end = wh_site_int(site, "end", rank);
  for (int64_t axis = 0; axis < rank; axis++) {
    if (axis < (start < 0 ? start + rank : start) || axis >= (end < 0 ? end + rank : end))
      wh_dim_keep_axis(site, wh_dim_at(site, input, axis));
  }
}

static wh_shape_t shape_asked(wh_call_t *call) {
  return wh_operand_packed(call, 0)->shape;
}

static void eval_shape(wh_call_t *call) {
  wh_shape_t shape = shape_asked(call);
  wh_span_t span = wh_span_between(call, wh_int_from(call, "start", 0),
                                   wh_int_from(call, "end", INT64_MAX), 1, (int64_t)shape.rank);
  wh_give(call, wh_integers(call, shape.dims + span.start, (size_t)span.size));
}

static void eval_sizes(wh_call_t *call) {
  wh_shape_t shape = shape_asked(call);
  wh_tensors_t sizes = {0};
  for (size_t i = 0; i < shape.rank; i++)
    WH_PUSH(call->arena, sizes, wh_integer(call, shape.dims[i]));
  wh_give_datum(call, wh_datum_list_of(call, sizes));
}

// Only PyTorch counts from the end.
static void eval_size(wh_call_t *call) {
  wh_shape_t shape = shape_asked(call);
  int64_t axis = wh_int_needed(call, wh_place(call, WH_ROLE_AXES));
  if (axis < 0 && !call->is_torch) wh_trap(call, "asks for a negative axis");
  wh_give(call, wh_integer(call, shape.dims[wh_position_among(call, axis, (int64_t)shape.rank)]));
}

static void eval_length(wh_call_t *call) {
  wh_shape_t shape = shape_asked(call);
  WH_REQUIRE(call, shape.rank > 0, "asks for the length of a scalar");
  wh_give(call, wh_integer(call, shape.dims[0]));
}

// Some importers declare a vector of one.
static void eval_count(wh_call_t *call) {
  wh_tensor_t *count = wh_integer(call, wh_operand_packed(call, 0)->count);
  wh_give(call, wh_at_least_rank(call, count, wh_result_shape(call, 0).rank));
}

static void eval_rank(wh_call_t *call) {
  wh_give(call, wh_integer(call, (int64_t)shape_asked(call).rank));
}

// PyTorch's number for the type.
static void eval_dtype(wh_call_t *call) {
  static const char *const types[] = {
      "ui8",          "i8",  "i16",          "i32",           "i64",
      "f16",          "f32", "f64",          "complex<f16>",  "complex<f32>",
      "complex<f64>", "i1",  "!torch.qint8", "!torch.quint8", "!torch.qint32",
      "bf16"};
  const wh_element_t *element = wh_operand_packed(call, 0)->element;
  bool is_quantized = wh_text_find(wh_text_of(call->op->operands.items[0]->type), "!torch.q");
  for (size_t i = 0; i < WH_COUNT_OF(types); i++) {
    if (wh_element_find(types[i]) == element && is_quantized == (types[i][0] == '!')) {
      wh_give(call, wh_integer(call, (int64_t)i));
      return;
    }
  }
  wh_unsupported(call, "the type %s", element->name);
}

static void eval_device(wh_call_t *call) {
  wh_give_datum(call, wh_datum_string(call, "cpu"));
}

// Every tensor here is strided, which is layout zero.
static void eval_layout(wh_call_t *call) {
  wh_give(call, wh_integer(call, 0));
}

// clang-format off
static const wh_op_argument_t onnx_shape_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"end", WH_ROLE_OFFSETS, WH_KIND_INT, .is_optional = true},
    {"start", WH_ROLE_OFFSETS, WH_KIND_INT, .is_optional = true}, {0}};
static const wh_op_argument_t stablehlo_get_dimension_size_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"dimension", WH_ROLE_AXES, WH_KIND_INT}, {0}};

const wh_op_row_t wh_query_ops[] = {
    {"onnx.Shape", .kernel = eval_shape, .shape_rule = onnx_shape, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = onnx_shape_arguments},
    {"onnx.Size", .kernel = eval_count, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"stablehlo.get_dimension_size", .kernel = eval_size, .shape_rule = wh_rule_dim,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = stablehlo_get_dimension_size_arguments},
    {"tensor.dim", .kernel = eval_size, .shape_rule = wh_rule_dim, .retyping = WH_TYPES_ANY,
     .traits.joins_any_loop = true, .elements = WH_OF_ALL | WH_OF_INDEX,
     .arguments = wh_axis_arguments},
    {"tensor.rank", .kernel = eval_rank, .shape_rule = wh_rule_any_sizes, .retyping = WH_TYPES_ANY,
     .traits.joins_any_loop = true, .elements = WH_OF_ALL | WH_OF_INDEX,
     .arguments = wh_unary_arguments},
    {"torch.aten._shape_as_tensor", .kernel = eval_shape, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.dim", .kernel = eval_rank, .shape_rule = wh_rule_any_sizes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.len.Tensor", .kernel = eval_length, .shape_rule = wh_rule_dim,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.numel", .kernel = eval_count, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.size", .kernel = eval_sizes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.size.int", .kernel = eval_size, .shape_rule = wh_rule_dim,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_axis_arguments},
    {"torch.aten.sym_numel", .kernel = eval_count, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.sym_size.int", .kernel = eval_size, .shape_rule = wh_rule_dim,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_axis_arguments},
    {"torch.prim.device", .kernel = eval_device, .shape_rule = wh_rule_any_sizes,
     .retyping = WH_TYPES_FLOATS},
    {"torch.prim.dtype", .kernel = eval_dtype, .shape_rule = wh_rule_any_sizes},
    {"torch.prim.layout", .kernel = eval_layout, .shape_rule = wh_rule_any_sizes,
     .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
