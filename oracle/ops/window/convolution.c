// oracle/ops/window/convolution.c: how each dialect spells a convolution.
#include <stdlib.h>
#include <string.h>

#include "ir/text/scan.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/elementwise/quantize.h"
#include "oracle/ops/window/convolve.h"
#include "oracle/ops/window/rules.h"

static void give_convolved(wh_call_t *call, wh_convolution_t convolution) {
  wh_give(call, wh_convolve(call, convolution, wh_result_element(call, 0)));
}

static wh_ints_t output_padding(wh_call_t *call, size_t rank) {
  return wh_window_ints(call, wh_place(call, WH_ROLE_OUTPUT_PADDING), rank, 0,
                        wh_role_least(WH_ROLE_OUTPUT_PADDING));
}

static void pad_result(wh_call_t *call, wh_window_t *window) {
  wh_ints_t more = output_padding(call, window->rank);
  for (size_t i = 0; i < window->rank; i++) window->axes[i].high -= more.items[i];
}

// What a transposed convolution's padding must crop in all, for a result of `size`.
static int64_t excess(const wh_slide_t *slide, int64_t size) {
  return (slide->input - 1) * slide->stride + wh_slide_extent(slide) - size;
}

// ONNX

static void onnx_conv(wh_call_t *call) {
  wh_convolution_t convolution =
      wh_convolution_of_onnx(call, wh_operand(call, 0), wh_operand_packed(call, 1));
  convolution.bias = wh_operand_optional(call, 2);
  give_convolved(call, convolution);
}

static void onnx_conv_transpose(wh_call_t *call) {
  wh_convolution_t convolution =
      wh_convolution_of_onnx(call, wh_operand(call, 0), wh_operand_packed(call, 1));
  convolution.bias = wh_operand_optional(call, 2);
  wh_window_t *window = &convolution.window;
  const char *automatic = wh_string_from(call, wh_place(call, WH_ROLE_AUTO_PAD), "NOTSET");
  wh_shape_t sizes = wh_shape_of_ints(call, wh_ints_from(call, "output_shape"));
  if (sizes.rank || wh_string_starts_with(automatic, "SAME")) {
    wh_ints_t more = output_padding(call, window->rank);
    if (sizes.rank) sizes = wh_last_axes(call, sizes, window->rank);
    for (size_t i = 0; i < window->rank; i++) {
      wh_slide_t *slide = &window->axes[i];
      int64_t total = excess(slide, sizes.rank ? sizes.dims[i] : slide->input * slide->stride);
      // A result that is too short grows only at its end.
      slide->low = WH_MAX(0, total + more.items[i] + !wh_string_equal(automatic, "SAME_UPPER")) / 2;
      slide->high = total - slide->low;
    }
  } else {
    pad_result(call, window);
  }
  wh_convolution_transpose(call, &convolution);
  give_convolved(call, convolution);
}

// The operand at `position`, less the zero point at `zero_point`, which may be for each feature.
static wh_tensor_t *centred(wh_call_t *call, size_t position, size_t zero_point) {
  wh_tensor_t *x = wh_operand(call, position);
  return wh_remove_zero_point(
      call, x, wh_per_axis(call, wh_operand_optional(call, zero_point), x->shape.rank, 0));
}

static void onnx_conv_integer(wh_call_t *call) {
  give_convolved(call, wh_convolution_of_onnx(call, centred(call, 0, 2), centred(call, 1, 3)));
}

static void onnx_qlinear_conv(wh_call_t *call) {
  wh_convolution_t convolution =
      wh_convolution_of_onnx(call, centred(call, 0, 2), centred(call, 3, 5));
  convolution.bias = wh_operand_optional(call, 8);
  wh_tensor_t *sums = wh_convolve(call, convolution, WH_I32);
  size_t rank = sums->shape.rank;
  wh_tensor_t *scale = wh_mul(call, wh_per_axis(call, wh_operand(call, 1), rank, 1),
                              wh_per_axis(call, wh_operand(call, 4), rank, 1));
  wh_give(call,
          wh_quantize(call, wh_dequantize(call, sums, scale, NULL),
                      wh_per_axis(call, wh_operand(call, 6), rank, 1),
                      wh_per_axis(call, wh_operand(call, 7), rank, 1), wh_result_element(call, 0)));
}

// PyTorch

static void aten_convolution(wh_call_t *call) {
  const char *padding = wh_place(call, WH_ROLE_PADDING);
  wh_tensor_t *input = wh_operand(call, 0);
  wh_tensor_t *filter = wh_operand_packed(call, 1);
  wh_axes_t missing_batch = input->shape.rank + 1 == filter->shape.rank ? WH_AXIS(0) : 0;
  wh_convolution_t convolution =
      wh_convolution_from(call, wh_unsqueeze(call, input, missing_batch), filter);
  convolution.bias = wh_operand_optional(call, 2);
  if (wh_operand_datum(call, wh_arguments_position(call->row->arguments, WH_ROLE_PADDING))->kind !=
      WH_DATUM_STRING)
    wh_window_pad(call, &convolution.window, padding, WH_PADS_SYMMETRIC);
  else if (wh_choice_from(call, padding, WH_CONVOLUTION_PADDINGS))
    wh_window_pad_to_same(&convolution.window, false);
  if (wh_int_from(call, wh_place(call, WH_ROLE_IS_TRANSPOSED), call->row->variant.is_transposed)) {
    pad_result(call, &convolution.window);
    wh_convolution_transpose(call, &convolution);
  }
  wh_give(call, wh_squeeze(call, wh_convolve(call, convolution, wh_result_element(call, 0)),
                           missing_batch));
}

// Its axes are time, batch and channels.
static void aten_conv_tbc(wh_call_t *call) {
  wh_convolution_t convolution =
      wh_convolution_from(call, wh_permute(call, wh_operand(call, 0), WH_INTS(1, 2, 0)),
                          wh_permute(call, wh_operand(call, 1), WH_INTS(2, 1, 0)));
  convolution.bias = wh_operand(call, 2);
  wh_window_pad(call, &convolution.window, wh_place(call, WH_ROLE_PADDING), WH_PADS_SYMMETRIC);
  wh_tensor_t *result = wh_convolve(call, convolution, wh_result_element(call, 0));
  wh_give(call, wh_permute(call, result, WH_INTS(2, 0, 1)));
}

// A convolution and its transpose give each other's gradients. `wide` is the plain one's input.
static void aten_convolution_backward(wh_call_t *call) {
  wh_tensor_t *gradient = wh_operand(call, 0);
  wh_tensor_t *input = wh_operand(call, 1);
  bool is_transposed = wh_int_from(call, wh_place(call, WH_ROLE_IS_TRANSPOSED), 0);
  wh_tensor_t *wide = is_transposed ? gradient : input;
  wh_tensor_t *narrow = is_transposed ? input : gradient;
  wh_convolution_t forward = wh_convolution_from(call, wide, wh_operand(call, 2));
  wh_convolution_t backward = wh_convolution_from(call, narrow, forward.filter);
  wh_window_pad(call, &forward.window, wh_place(call, WH_ROLE_PADDING), WH_PADS_SYMMETRIC);
  for (size_t i = 0; i < forward.window.rank; i++) {
    wh_slide_t *there = &forward.window.axes[i];
    wh_slide_t *back = &backward.window.axes[i];
    back->low = there->low;
    there->high = back->high = excess(back, there->input) - there->low;
  }
  wh_convolution_transpose(call, &backward);

  wh_ints_t is_wanted = wh_ints_for_each(call, "#10", 3, 1);
  wh_axes_t but_features = WH_AXES(0, gradient->shape.rank) & ~WH_AXIS(1);
  wh_tensor_t *results[] = {
      wh_convolve(call, is_transposed ? forward : backward, input->element),
      wh_convolution_filter_gradient(call, &forward, narrow),
      wh_squeeze(call, wh_sum(call, gradient, but_features), but_features),
  };
  for (size_t i = 0; i < WH_COUNT_OF(results); i++) {
    wh_give(call, is_wanted.items[i] ? results[i]
                                     : wh_undefined(call, input->element, results[i]->shape,
                                                    "was not asked for this gradient"));
  }
}

// StableHLO

// For a list such as `[b, 0, 1, f]`: the axes of the two `letters`, and then the spatial ones.
static wh_ints_t axes_in_order(wh_call_t *call, const char *list, const char *letters) {
  wh_strings_t labels = wh_scan_items(call->arena, list);
  wh_ints_t axes = {WH_NEW(call->arena, int64_t, labels.count), labels.count};
  for (size_t i = 0; i < labels.count; i++) {
    const char *letter = strchr(letters, labels.items[i][0]);
    size_t order = letter ? (size_t)(letter - letters) : strtoul(labels.items[i], NULL, 10) + 2;
    WH_REQUIRE(call, order < labels.count, "has the dimension '%s'", labels.items[i]);
    axes.items[order] = (int64_t)i;
  }
  return axes;
}

static const char *next_list(wh_call_t *call, const char *text) {
  const char *list = text ? strchr(text + 1, '[') : NULL;
  WH_REQUIRE(call, list, "has no dimension_numbers for its operands and result");
  return list;
}

static wh_ints_t inverse_of(wh_call_t *call, wh_ints_t axes) {
  wh_ints_t inverse = {WH_NEW(call->arena, int64_t, axes.count), axes.count};
  for (size_t i = 0; i < axes.count; i++) inverse.items[axes.items[i]] = (int64_t)i;
  return inverse;
}

// Each group of the batch becomes a group of channels.
static void group_batch(wh_call_t *call, wh_convolution_t *convolution, int64_t groups) {
  wh_shape_t shape = convolution->input->shape;
  WH_REQUIRE(call, convolution->groups == 1 && groups > 0 && shape.dims[0] % groups == 0,
             "has a batch_group_count that does not fit");
  int64_t each = wh_shape_count_along(shape, WH_AXES(1, shape.rank));
  shape.dims[0] /= groups;
  shape.dims[1] = wh_shape_count(WH_SHAPE(groups, shape.dims[1]));
  wh_tensor_t *split = wh_reshape(call, convolution->input, WH_SHAPE(groups, shape.dims[0], each));
  convolution->input = wh_reshape(call, wh_move_axis(call, split, 0, 1), shape);
  convolution->groups = groups;
}

static void stablehlo_convolution(wh_call_t *call) {
  const char *input = next_list(call, wh_attr_text(call, "dimension_numbers"));
  const char *filter = next_list(call, input);
  wh_ints_t result_axes = axes_in_order(call, next_list(call, filter), "bf");
  wh_convolution_t convolution = wh_convolution_from(
      call, wh_permute(call, wh_operand(call, 0), axes_in_order(call, input, "bf")),
      wh_permute(call, wh_operand_packed(call, 1), axes_in_order(call, filter, "oi")));
  wh_window_t *window = &convolution.window;
  wh_window_pad(call, window, wh_place(call, WH_ROLE_PADDING), WH_PADS_IN_PAIRS);
  wh_ints_t spreads = wh_window_ints(call, "lhs_dilation", window->rank, 1, 1);
  wh_ints_t reversals = wh_ints_for_each(call, "window_reversal", window->rank, 0);
  for (size_t i = 0; i < window->rank; i++) {
    window->axes[i].spread = spreads.items[i];
    window->axes[i].is_reversed = reversals.items[i];
  }
  int64_t batch_groups = wh_int_from(call, "batch_group_count", 1);
  if (batch_groups != 1) group_batch(call, &convolution, batch_groups);
  wh_ignore(call, "precision_config");
  wh_tensor_t *result = wh_convolve(call, convolution, wh_result_element(call, 0));
  wh_give(call, wh_permute(call, result, inverse_of(call, result_axes)));
}

// TOSA

static wh_tensor_t *tosa_centred(wh_call_t *call, wh_tensor_t *x, const char *place) {
  wh_tensor_t *zero_point = wh_tensor_from(call, place);
  if (!zero_point || x->element->kind != WH_INTEGER) return x;
  return wh_remove_zero_point(call, x, wh_per_axis(call, zero_point, x->shape.rank, 0));
}

static wh_convolution_t tosa_convolution(wh_call_t *call, wh_tensor_t *filter) {
  wh_tensor_t *input = wh_channels_first(call, wh_operand(call, 0));
  wh_convolution_t convolution =
      wh_convolution_from(call, tosa_centred(call, input, "#3|input_zp|quantization_info.input_zp"),
                          tosa_centred(call, filter, "#4|weight_zp|quantization_info.weight_zp"));
  convolution.bias = wh_operand(call, 2);
  wh_window_pad(call, &convolution.window, wh_place(call, WH_ROLE_PADDING), WH_PADS_IN_PAIRS);
  return convolution;
}

static void tosa_give(wh_call_t *call, wh_convolution_t convolution) {
  const char *type = wh_attr_text(call, "acc_type");
  const wh_element_t *element = type ? wh_element_of_type(call, type) : wh_result_element(call, 0);
  wh_ignore(call, "local_bound");
  wh_give(call, wh_channels_last(call, wh_convolve(call, convolution, element)));
}

static void tosa_conv(wh_call_t *call) {
  tosa_give(call, tosa_convolution(call, wh_channels_first(call, wh_operand_packed(call, 1))));
}

// Its filter is [height, width, channels, multiplier].
static void tosa_depthwise_conv(wh_call_t *call) {
  wh_tensor_t *filter = wh_permute(call, wh_operand_packed(call, 1), WH_INTS(2, 3, 0, 1));
  const int64_t *dims = filter->shape.dims;
  wh_convolution_t convolution =
      tosa_convolution(call, wh_reshape(call, filter, WH_SHAPE(-1, 1, dims[2], dims[3])));
  convolution.groups = dims[0];
  tosa_give(call, convolution);
}

// Its `out_pad` adds to the result, where the padding of other dialects crops it.
static void tosa_transpose_conv(wh_call_t *call) {
  wh_convolution_t convolution =
      tosa_convolution(call, wh_channels_first(call, wh_operand_packed(call, 1)));
  for (size_t i = 0; i < convolution.window.rank; i++) {
    convolution.window.axes[i].low *= -1;
    convolution.window.axes[i].high *= -1;
  }
  wh_window_transpose(&convolution.window);
  wh_ignore(call, "out_shape");
  tosa_give(call, convolution);
}

// clang-format off
static const wh_op_argument_t onnx_conv_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"auto_pad", WH_ROLE_AUTO_PAD, WH_KIND_STRING, .is_optional = true, .choices = WH_AUTO_PADS},
    {"dilations", WH_ROLE_DILATIONS, WH_KIND_INTS, .is_optional = true},
    {"group", WH_ROLE_GROUPS, WH_KIND_INT, .is_optional = true},
    {"kernel_shape", WH_ROLE_WINDOW, WH_KIND_INTS, .is_optional = true},
    {"pads", WH_ROLE_PADDING, WH_KIND_INTS, .is_optional = true},
    {"strides", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_conv_integer_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_FILTER_ZERO_POINT, WH_KIND_TENSOR, .is_optional = true},
    {"auto_pad", WH_ROLE_AUTO_PAD, WH_KIND_STRING, .is_optional = true, .choices = WH_AUTO_PADS},
    {"dilations", WH_ROLE_DILATIONS, WH_KIND_INTS, .is_optional = true},
    {"group", WH_ROLE_GROUPS, WH_KIND_INT, .is_optional = true},
    {"kernel_shape", WH_ROLE_WINDOW, WH_KIND_INTS, .is_optional = true},
    {"pads", WH_ROLE_PADDING, WH_KIND_INTS, .is_optional = true},
    {"strides", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_conv_transpose_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"auto_pad", WH_ROLE_AUTO_PAD, WH_KIND_STRING, .is_optional = true, .choices = WH_AUTO_PADS},
    {"dilations", WH_ROLE_DILATIONS, WH_KIND_INTS, .is_optional = true},
    {"group", WH_ROLE_GROUPS, WH_KIND_INT, .is_optional = true},
    {"kernel_shape", WH_ROLE_WINDOW, WH_KIND_INTS, .is_optional = true},
    {"output_padding", WH_ROLE_OUTPUT_PADDING, WH_KIND_INTS, .is_optional = true},
    {"output_shape", WH_ROLE_SIZES, WH_KIND_INTS, .is_optional = true},
    {"pads", WH_ROLE_PADDING, WH_KIND_INTS, .is_optional = true},
    {"strides", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_qlinear_conv_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SCALE, WH_KIND_TENSOR},
    {"#2", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR}, {"#3", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#4", WH_ROLE_FILTER_SCALE, WH_KIND_TENSOR}, {"#5", WH_ROLE_FILTER_ZERO_POINT, WH_KIND_TENSOR},
    {"#6", WH_ROLE_SCALE, WH_KIND_TENSOR}, {"#7", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR},
    {"#8", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"auto_pad", WH_ROLE_AUTO_PAD, WH_KIND_STRING, .is_optional = true, .choices = WH_AUTO_PADS},
    {"dilations", WH_ROLE_DILATIONS, WH_KIND_INTS, .is_optional = true},
    {"group", WH_ROLE_GROUPS, WH_KIND_INT, .is_optional = true},
    {"kernel_shape", WH_ROLE_WINDOW, WH_KIND_INTS, .is_optional = true},
    {"pads", WH_ROLE_PADDING, WH_KIND_INTS, .is_optional = true},
    {"strides", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t stablehlo_convolution_arguments[] = {
    {"padding", WH_ROLE_PADDING}, {"window_strides", WH_ROLE_STRIDES},
    {"rhs_dilation", WH_ROLE_DILATIONS}, {"feature_group_count", WH_ROLE_GROUPS}, {0}};
static const wh_op_argument_t stablehlo_dynamic_conv_arguments[] = {
    {"#2", WH_ROLE_PADDING}, {"window_strides", WH_ROLE_STRIDES},
    {"rhs_dilation", WH_ROLE_DILATIONS}, {"feature_group_count", WH_ROLE_GROUPS}, {0}};
static const wh_op_argument_t aten_internal_convolution_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_STRIDES, WH_KIND_INTS}, {"#4", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#5", WH_ROLE_DILATIONS, WH_KIND_INTS}, {"#6", WH_ROLE_IS_TRANSPOSED, WH_KIND_BOOL},
    {"#7", WH_ROLE_OUTPUT_PADDING, WH_KIND_INTS}, {"#8", WH_ROLE_GROUPS, WH_KIND_INT},
    {"#9", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#10", WH_ROLE_OPTION, WH_KIND_BOOL},
    {"#11", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#12", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_internal_convolution_deprecated_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_STRIDES, WH_KIND_INTS}, {"#4", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#5", WH_ROLE_DILATIONS, WH_KIND_INTS}, {"#6", WH_ROLE_IS_TRANSPOSED, WH_KIND_BOOL},
    {"#7", WH_ROLE_OUTPUT_PADDING, WH_KIND_INTS}, {"#8", WH_ROLE_GROUPS, WH_KIND_INT},
    {"#9", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#10", WH_ROLE_OPTION, WH_KIND_BOOL},
    {"#11", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_conv1d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_STRIDES, WH_KIND_INTS}, {"#4", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#5", WH_ROLE_DILATIONS, WH_KIND_INTS}, {"#6", WH_ROLE_GROUPS, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_conv1d_padding_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_STRIDES, WH_KIND_INTS},
    {"#4", WH_ROLE_PADDING, WH_KIND_STRING, .choices = WH_CONVOLUTION_PADDINGS},
    {"#5", WH_ROLE_DILATIONS, WH_KIND_INTS}, {"#6", WH_ROLE_GROUPS, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_conv_transpose1d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_STRIDES, WH_KIND_INTS}, {"#4", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#5", WH_ROLE_OUTPUT_PADDING, WH_KIND_INTS}, {"#6", WH_ROLE_GROUPS, WH_KIND_INT},
    {"#7", WH_ROLE_DILATIONS, WH_KIND_INTS}, {0}};
static const wh_op_argument_t aten_convolution_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {"#3", WH_ROLE_STRIDES, WH_KIND_INTS}, {"#4", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#5", WH_ROLE_DILATIONS, WH_KIND_INTS}, {"#6", WH_ROLE_IS_TRANSPOSED, WH_KIND_BOOL},
    {"#7", WH_ROLE_OUTPUT_PADDING, WH_KIND_INTS}, {"#8", WH_ROLE_GROUPS, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_conv_tbc_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR}, {"#3", WH_ROLE_PADDING, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_convolution_backward_arguments[] = {
    {"#4", WH_ROLE_STRIDES}, {"#5", WH_ROLE_PADDING}, {"#6", WH_ROLE_DILATIONS},
    {"#7", WH_ROLE_IS_TRANSPOSED}, {"#9", WH_ROLE_GROUPS}, {0}};
static const wh_op_argument_t tosa_conv2d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR}, {"#3", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR},
    {"#4", WH_ROLE_FILTER_ZERO_POINT, WH_KIND_TENSOR}, {"stride", WH_ROLE_STRIDES, WH_KIND_INTS},
    {"acc_type", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE}, WH_HINT("local_bound"),
    {"pad", WH_ROLE_PADDING, WH_KIND_INTS}, {"dilation", WH_ROLE_DILATIONS, WH_KIND_INTS}, {0}};
static const wh_op_argument_t tosa_transpose_conv2d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_BIAS, WH_KIND_TENSOR}, {"#3", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR},
    {"#4", WH_ROLE_FILTER_ZERO_POINT, WH_KIND_TENSOR}, {"stride", WH_ROLE_STRIDES, WH_KIND_INTS},
    {"acc_type", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE}, WH_HINT("local_bound"),
    {"out_pad", WH_ROLE_PADDING, WH_KIND_INTS}, {0}};

const wh_op_row_t wh_convolution_ops[] = {
    {"onnx.Conv", .kernel = onnx_conv, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_onnx_window, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_conv_arguments},
    {"onnx.ConvInteger", .kernel = onnx_conv_integer, .shape_rule = wh_rule_onnx_window,
     .elements = WH_OF_I8 | WH_OF_U8, .arguments = onnx_conv_integer_arguments},
    {"onnx.ConvTranspose", .kernel = onnx_conv_transpose, .variant.is_transposed = true,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_onnx_window, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = onnx_conv_transpose_arguments},
    {"onnx.QLinearConv", .kernel = onnx_qlinear_conv, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_onnx_window, .elements = WH_OF_I8 | WH_OF_U8,
     .arguments = onnx_qlinear_conv_arguments},
    {"stablehlo.convolution", .kernel = stablehlo_convolution, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_stablehlo_convolution, .retyping = WH_TYPES_ANY,
     .arguments = stablehlo_convolution_arguments},
    {"stablehlo.dynamic_conv", .kernel = stablehlo_convolution, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_stablehlo_convolution, .retyping = WH_TYPES_FLOATS,
     .arguments = stablehlo_dynamic_conv_arguments},
    {"torch.aten._convolution", .kernel = aten_convolution, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_aten_convolution, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_internal_convolution_arguments},
    {"torch.aten._convolution.deprecated", .kernel = aten_convolution,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_aten_convolution,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_internal_convolution_deprecated_arguments},
    {"torch.aten.conv1d", .kernel = aten_convolution, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_aten_convolution, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_conv1d_arguments},
    {"torch.aten.conv1d.padding", .kernel = aten_convolution, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n..->n.."), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_conv1d_padding_arguments},
    {"torch.aten.conv2d", .kernel = aten_convolution, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_aten_convolution, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_conv1d_arguments},
    {"torch.aten.conv2d.padding", .kernel = aten_convolution, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n...->n..."), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_conv1d_padding_arguments},
    {"torch.aten.conv3d", .kernel = aten_convolution, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_aten_convolution, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_conv1d_arguments},
    {"torch.aten.conv3d.padding", .kernel = aten_convolution, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n....->n...."), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_conv1d_padding_arguments},
    {"torch.aten.conv_transpose1d", .kernel = aten_convolution, .variant.is_transposed = true,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_aten_convolution,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_I64 | WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = aten_conv_transpose1d_arguments},
    {"torch.aten.conv_transpose2d.input", .kernel = aten_convolution, .variant.is_transposed = true,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_aten_convolution,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_conv_transpose1d_arguments},
    {"torch.aten.conv_transpose3d.input", .kernel = aten_convolution, .variant.is_transposed = true,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_aten_convolution,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_conv_transpose1d_arguments},
    {"torch.aten.convolution", .kernel = aten_convolution, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_aten_convolution, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_convolution_arguments},
    {"torch.aten.conv_tbc", .kernel = aten_conv_tbc, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS(".nc,.co,o->.no"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_conv_tbc_arguments},
    {"torch.aten.convolution_backward", .kernel = aten_convolution_backward,
     .error_model = WH_DOT_PRODUCT, WH_LETTERS("n..,n..->n..|n...,n...->n...|n....,n....->n...."),
     .retyping = WH_TYPES_FLOATS, .arguments = aten_convolution_backward_arguments},
    {"tosa.conv2d", .kernel = tosa_conv, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n..c,o..c,o->n..o"), .elements = WH_OF_I8 | WH_OF_I16 | WH_OF_TOSA_FLOATS,
     .arguments = tosa_conv2d_arguments},
    {"tosa.conv3d", .kernel = tosa_conv, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n...c,o...c,o->n...o"), .elements = WH_OF_I8 | WH_OF_I16 | WH_OF_TOSA_FLOATS,
     .arguments = tosa_conv2d_arguments},
    {"tosa.depthwise_conv2d", .kernel = tosa_depthwise_conv, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n...->n..."), .elements = WH_OF_I8 | WH_OF_I16 | WH_OF_TOSA_FLOATS,
     .arguments = tosa_conv2d_arguments},
    {"tosa.transpose_conv2d", .kernel = tosa_transpose_conv, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("...c,...c->...."), .elements = WH_OF_I8 | WH_OF_I16 | WH_OF_TOSA_FLOATS,
     .arguments = tosa_transpose_conv2d_arguments},
    {0},
};
// clang-format on
