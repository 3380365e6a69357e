// oracle/ops/layout/pad.c: ops that extend or crop a tensor at its edges.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"
#include "oracle/ops/layout/span.h"

// The amounts stay, and the static sizes tell what they add up to. Where the padding is
// taken from the input, that has to be wide enough for it, so padded axes stay as they are.
static void pad(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  for (size_t i = 0; i < input.rank; i++) {
    wh_dim_t dim = input.first + i;
    wh_formula_t sum = {wh_dim_at(site, wh_site_result(site, 0), (int64_t)i)};
    if (wh_dim_size(site, dim) == WH_DYNAMIC || wh_dim_size(site, sum.result) == WH_DYNAMIC)
      continue;
    sum.constant = wh_dim_size(site, sum.result) - wh_dim_size(site, dim);
    if (sum.constant == 0) {
      wh_dim_equal(site, dim, sum.result);
      wh_dim_keep_axis(site, dim);
    } else if (sum.constant > 0 && !site->row->variant.keeps_padded_axes) {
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

// In the order of the choices that ONNX and PyTorch name.
typedef enum { CONSTANT, REFLECT, EDGE, WRAP } pad_mode_t;

typedef struct {
  int64_t low[WH_MAX_RANK];
  int64_t high[WH_MAX_RANK];
} amounts_t;

static int64_t modulo(int64_t place, int64_t period) {
  return (place % period + period) % period;
}

// The place within an axis of `size` that shows at `place`, which may be outside it.
static int64_t source_of(pad_mode_t mode, int64_t place, int64_t size) {
  if (mode == WRAP) return modulo(place, size);
  if (mode == EDGE || size == 1) return WH_MIN(WH_MAX(place, 0), size - 1);
  place = modulo(place, 2 * (size - 1));
  return place < size ? place : 2 * (size - 1) - place;
}

static wh_tensor_t *extended(wh_call_t *call, wh_tensor_t *x, const amounts_t *amounts,
                             pad_mode_t mode) {
  for (size_t axis = 0; axis < x->shape.rank; axis++) {
    int64_t low = amounts->low[axis];
    if (low == 0 && amounts->high[axis] == 0) continue;
    int64_t size = x->shape.dims[axis];
    int64_t total = wh_size_add(call, wh_size_add(call, size, low), amounts->high[axis]);
    WH_REQUIRE(call, low >= -size && total >= 0, "crops more than there is");
    WH_REQUIRE(call, size > 0 || total == 0, "has no elements to pad with");
    wh_tensor_t *sources = wh_tensor_new(call, WH_I64, WH_SHAPE(total));
    for (int64_t i = 0; i < total; i++) sources->ints[i] = source_of(mode, i - low, size);
    x = wh_take_along(call, x, axis, sources, NULL);
  }
  return x;
}

// What is cropped does not show in the padding.
static wh_tensor_t *cropped_and_extended(wh_call_t *call, wh_tensor_t *x, amounts_t amounts,
                                         pad_mode_t mode) {
  amounts_t crops = {0};
  for (size_t axis = 0; axis < x->shape.rank; axis++) {
    amounts.low[axis] -= crops.low[axis] = WH_MIN(amounts.low[axis], 0);
    amounts.high[axis] -= crops.high[axis] = WH_MIN(amounts.high[axis], 0);
  }
  return extended(call, extended(call, x, &crops, EDGE), &amounts, mode);
}

// `value` is NULL for zero.
static wh_tensor_t *padded(wh_call_t *call, wh_tensor_t *x, const amounts_t *amounts,
                           wh_tensor_t *value) {
  value = value ? wh_scalar_of(call, value) : wh_zero_of(call, x->element);
  return wh_pad(call, x, amounts->low, amounts->high, NULL, wh_cast(call, value, x->element));
}

// It has all the lows, and then all the highs.
static void eval_onnx_pad(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_ints_t axes = wh_ints_from(call, "#3");
  size_t count = wh_has(call, "#3") ? axes.count : x->shape.rank;
  WH_REQUIRE(call, count <= x->shape.rank, "names more axes than there are");
  wh_ints_t pads = wh_ints_needed(call, "pads|paddings|#1", 2 * count);
  amounts_t amounts = {0};
  for (size_t i = 0; i < count; i++) {
    size_t axis = axes.count ? wh_axis_of(call, axes.items[i], x->shape.rank) : i;
    amounts.low[axis] = pads.items[i];
    amounts.high[axis] = pads.items[count + i];
  }
  pad_mode_t mode = (pad_mode_t)wh_choice_from(call, "mode", WH_ONNX_PAD_MODES);
  wh_tensor_t *value = wh_tensor_from(call, "value|#2");
  if (value && value->count == 0) value = NULL;
  wh_give(call, mode == CONSTANT ? padded(call, x, &amounts, value)
                                 : cropped_and_extended(call, x, amounts, mode));
}

// PyTorch has a low and a high for each axis, from the last one back. It reflects what it crops
// too.
static void give_torch_padded(wh_call_t *call, pad_mode_t mode, const char *value_place) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_ints_t pads = wh_ints_from(call, "#1");
  WH_REQUIRE(call, pads.count % 2 == 0 && pads.count / 2 <= x->shape.rank,
             "has %zu amounts for %zu axes", pads.count, x->shape.rank);
  amounts_t amounts = {0};
  for (size_t i = 0; i < pads.count / 2; i++) {
    amounts.low[x->shape.rank - 1 - i] = pads.items[2 * i];
    amounts.high[x->shape.rank - 1 - i] = pads.items[2 * i + 1];
  }
  wh_give(call, mode == CONSTANT ? padded(call, x, &amounts, wh_tensor_from(call, value_place))
                : mode == WRAP   ? cropped_and_extended(call, x, amounts, mode)
                                 : extended(call, x, &amounts, mode));
}

static void eval_torch_pad(wh_call_t *call) {
  size_t mode = wh_choice_from(call, "#2", WH_TORCH_PAD_MODES);
  give_torch_padded(call, (pad_mode_t)mode, "#3");
}

static void eval_constant_pad(wh_call_t *call) {
  give_torch_padded(call, CONSTANT, "#2");
}

static void eval_reflection_pad(wh_call_t *call) {
  give_torch_padded(call, REFLECT, NULL);
}

static void eval_replication_pad(wh_call_t *call) {
  give_torch_padded(call, EDGE, NULL);
}

static void eval_stablehlo_pad(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_ints_t low = wh_ints_needed(call, "edge_padding_low|#2", x->shape.rank);
  wh_ints_t high = wh_ints_needed(call, "edge_padding_high|#3", x->shape.rank);
  wh_ints_t interior = wh_ints_needed(call, "interior_padding|#4", x->shape.rank);
  wh_give(call, wh_pad(call, x, low.items, high.items, interior.items,
                       wh_scalar_of(call, wh_operand(call, 1))));
}

// Before TOSA 1.0 the value was optional, and then it was the zero point.
static void eval_tosa_pad(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_ints_t pads = wh_ints_needed(call, "#1", 2 * x->shape.rank);
  amounts_t amounts = {0};
  for (size_t axis = 0; axis < x->shape.rank; axis++) {
    amounts.low[axis] = pads.items[2 * axis];
    amounts.high[axis] = pads.items[2 * axis + 1];
    WH_REQUIRE(call, amounts.low[axis] >= 0 && amounts.high[axis] >= 0, "has a negative amount");
  }
  int64_t zero_point = wh_int_from(call, "quantization_info.input_zp|input_zp", 0);
  wh_tensor_t *value = wh_operand_optional(call, 2);
  wh_give(call, padded(call, x, &amounts, value ? value : wh_integer(call, zero_point)));
}

// Its body gives the padding from the result's indices.
static void eval_tensor_pad(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_shape_t shape = x->shape;
  size_t next = 1;
  wh_ints_t low = wh_mixed_ints(call, "static_low", &next);
  wh_ints_t high = wh_mixed_ints(call, "static_high", &next);
  wh_ignore(call, "nofold");
  WH_REQUIRE(call, low.count == shape.rank && high.count == shape.rank,
             "lacks an amount for each axis");
  for (size_t axis = 0; axis < shape.rank; axis++) {
    if (low.items[axis] < 0 || high.items[axis] < 0) wh_unsupported(call, "a negative amount");
    shape.dims[axis] =
        wh_size_add(call, shape.dims[axis], wh_size_add(call, low.items[axis], high.items[axis]));
  }
  wh_tensor_t *padding = wh_run_body(call, wh_iotas(call, shape));
  if (padding->count == 1) {
    wh_give(call, wh_pad(call, x, low.items, high.items, NULL, wh_scalar_of(call, padding)));
    return;
  }
  wh_tensor_t *frame = wh_broadcast(call, padding, shape);
  wh_layout_t inside = wh_layout_row_major(shape);
  for (size_t axis = 0; axis < shape.rank; axis++)
    wh_layout_narrow(&inside, axis, (wh_span_t){low.items[axis], x->shape.dims[axis], 1});
  wh_give(call, wh_overwrite(call, frame, inside, x));
}

// clang-format off
static const wh_op_argument_t onnx_pad_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#2", WH_ROLE_VALUE, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"mode", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_ONNX_PAD_MODES},
    {0}};
static const wh_op_argument_t stablehlo_pad_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_VALUE, WH_KIND_TENSOR},
    {"edge_padding_low", WH_ROLE_PADDING, WH_KIND_INTS},
    {"edge_padding_high", WH_ROLE_PADDING, WH_KIND_INTS},
    {"interior_padding", WH_ROLE_COUNT, WH_KIND_INTS}, {0}};
static const wh_op_argument_t aten_constant_pad_nd_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#2", WH_ROLE_VALUE, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_pad_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#2", WH_ROLE_OPTION, WH_KIND_STRING, .choices = WH_TORCH_PAD_MODES},
    {"#3", WH_ROLE_VALUE, WH_KIND_FLOAT, .is_optional = true}, {0}};
static const wh_op_argument_t aten_reflection_pad1d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_PADDING, WH_KIND_INTS}, {0}};
static const wh_op_argument_t tosa_pad_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#2", WH_ROLE_VALUE, WH_KIND_TENSOR}, {0}};

const wh_op_row_t wh_pad_ops[] = {
    {"onnx.Pad", .kernel = eval_onnx_pad, .variant.keeps_padded_axes = true, .shape_rule = pad,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = onnx_pad_arguments},
    {"stablehlo.dynamic_pad", .kernel = eval_stablehlo_pad, .variant.keeps_padded_axes = true,
     .shape_rule = pad, .retyping = WH_TYPES_FLOATS},
    {"stablehlo.pad", .kernel = eval_stablehlo_pad, .shape_rule = stablehlo_pad,
     .retyping = WH_TYPES_ANY, .elements = WH_OF_ALL, .arguments = stablehlo_pad_arguments},
    {"tensor.pad", .kernel = eval_tensor_pad, .shape_rule = pad, .retyping = WH_TYPES_ANY,
     .traits.joins_any_loop = true},
    {"torch.aten.constant_pad_nd", .kernel = eval_constant_pad, .shape_rule = pad,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_constant_pad_nd_arguments},
    {"torch.aten.pad", .kernel = eval_torch_pad, .variant.keeps_padded_axes = true,
     .shape_rule = pad, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_pad_arguments},
    {"torch.aten.reflection_pad1d", .kernel = eval_reflection_pad,
     .variant.keeps_padded_axes = true, .shape_rule = pad, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_reflection_pad1d_arguments},
    {"torch.aten.reflection_pad2d", .kernel = eval_reflection_pad,
     .variant.keeps_padded_axes = true, .shape_rule = pad, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_reflection_pad1d_arguments},
    {"torch.aten.reflection_pad3d", .kernel = eval_reflection_pad,
     .variant.keeps_padded_axes = true, .shape_rule = pad, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_reflection_pad1d_arguments},
    {"torch.aten.replication_pad1d", .kernel = eval_replication_pad, .shape_rule = pad,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX,
     .arguments = aten_reflection_pad1d_arguments},
    {"torch.aten.replication_pad2d", .kernel = eval_replication_pad, .shape_rule = pad,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX,
     .arguments = aten_reflection_pad1d_arguments},
    {"torch.aten.replication_pad3d", .kernel = eval_replication_pad, .shape_rule = pad,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX,
     .arguments = aten_reflection_pad1d_arguments},
    {"tosa.pad", .kernel = eval_tosa_pad, .shape_rule = pad, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = tosa_pad_arguments},
    {0},
};
// clang-format on
