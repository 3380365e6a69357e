// oracle/ops/window/deform.c: convolutions that move each tap by an offset, and scale it by a mask.
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/window/convolve.h"
#include "oracle/ops/window/interpolate.h"
#include "oracle/shapes/site.h"

// [taps, places]: where the taps lie along `axis` before they are moved.
static wh_tensor_t *resting_taps(wh_call_t *call, const wh_window_t *window, size_t axis) {
  wh_shape_t shape = {0};
  for (size_t i = 0; i < window->rank; i++) wh_shape_append(call, &shape, window->axes[i].taps);
  for (size_t i = 0; i < window->rank; i++)
    wh_shape_append(call, &shape, wh_slide_places(&window->axes[i]));
  const wh_slide_t *slide = &window->axes[axis];
  wh_tensor_t *tap = wh_iota(call, shape.rank, axis, slide->taps);
  wh_tensor_t *place = wh_iota(call, shape.rank, window->rank + axis, wh_slide_places(slide));
  wh_tensor_t *at = wh_add(call, wh_mul(call, tap, wh_integer(call, slide->dilation)),
                           wh_mul(call, place, wh_integer(call, slide->stride)));
  at = wh_sub(call, at, wh_integer(call, slide->low));
  return wh_planes(call, wh_broadcast(call, at, shape), window->rank);
}

// Each of `groups` shares of the channels has offsets of its own. `mask` may be NULL.
static void deform(wh_call_t *call, wh_convolution_t convolution, wh_tensor_t *mask,
                   int64_t groups) {
  const wh_window_t *window = &convolution.window;
  const int64_t *input = convolution.input->shape.dims;
  WH_REQUIRE(call, window->rank && groups > 0 && input[1] % groups == 0,
             "cannot split its channels into its offset groups");
  wh_shape_t shape = wh_convolution_shape(call, &convolution);
  int64_t taps = wh_shape_count(wh_spatial_axes(call, convolution.filter->shape));
  int64_t places = wh_shape_count(wh_spatial_axes(call, shape));
  wh_tensor_t *offsets =
      wh_reshape(call, wh_float_operand(call, 2),
                 WH_SHAPE(input[0], groups, taps, (int64_t)window->rank, places));
  if (mask) mask = wh_reshape(call, mask, WH_SHAPE(input[0], groups, 1, taps * places));

  wh_sampler_t sampler = {WH_LINEAR, WH_OUTSIDE_ZERO};
  int64_t channels = input[1] / groups;
  wh_tensors_t parts = {0};
  for (int64_t i = 0; offsets->count && i < input[0] * groups; i++) {
    wh_tensor_t *moves = wh_item_at(call, wh_item_at(call, offsets, 0, i / groups), 0, i % groups);
    wh_tensors_t points = {0};
    for (size_t axis = 0; axis < window->rank; axis++) {
      wh_tensor_t *at = wh_promote(call, resting_taps(call, window, axis), moves->element);
      WH_PUSH(call->arena, points, wh_add(call, at, wh_item_at(call, moves, 1, (int64_t)axis)));
    }
    wh_tensor_t *image = wh_item_at(call, convolution.input, 0, i / groups);
    image = wh_slice(call, image, 0, i % groups * channels, channels, 1);
    wh_tensor_t *part =
        wh_sum(call, wh_interpolation_terms(call, &sampler, image, points), WH_AXIS(1));
    if (mask)
      part = wh_mul(call, part,
                    wh_item_at(call, wh_item_at(call, mask, 0, i / groups), 0, i % groups));
    WH_PUSH(call->arena, parts, part);
  }
  wh_shape_t planes = WH_SHAPE(wh_shape_count(WH_SHAPE(input[0], input[1])), taps, places);
  wh_tensor_t *windows = wh_join_samples(call, parts, convolution.input, planes);
  wh_give(call, wh_reshape(call, wh_convolve_windows(call, &convolution, windows), shape));
}

static void onnx_deform_conv(wh_call_t *call) {
  wh_convolution_t convolution =
      wh_convolution_of_onnx(call, wh_float_operand(call, 0), wh_float_operand(call, 1));
  convolution.bias = wh_operand_optional(call, 3);
  deform(call, convolution, wh_operand_optional(call, 4), wh_int_from(call, "offset_group", 1));
}

static void torchvision_deform_conv(wh_call_t *call) {
  static const char *const places[2][3] = {{"#5", "#7", "#9"}, {"#6", "#8", "#10"}};
  wh_convolution_t convolution =
      wh_convolution_from(call, wh_float_operand(call, 0), wh_float_operand(call, 1));
  WH_REQUIRE(call, convolution.window.rank == 2, "needs an input of rank 4");
  for (size_t i = 0; i < 2; i++) {
    wh_slide_t *slide = &convolution.window.axes[i];
    slide->stride = wh_window_ints(call, places[i][0], 1, 1, 1).items[0];
    slide->low = slide->high = wh_window_ints(call, places[i][1], 1, 0, 0).items[0];
    slide->dilation = wh_window_ints(call, places[i][2], 1, 1, 1).items[0];
  }
  convolution.bias = wh_operand_optional(call, 4);
  convolution.groups = wh_int_from(call, "#11", 1);
  deform(call, convolution, wh_int_from(call, "#13", 0) ? wh_operand(call, 3) : NULL,
         wh_int_from(call, "#12", 1));
}

// clang-format off
static const wh_op_argument_t onnx_deform_conv_arguments[] = {
    {"kernel_shape", WH_ROLE_WINDOW}, {"strides", WH_ROLE_STRIDES},
    {"dilations", WH_ROLE_DILATIONS}, {"pads", WH_ROLE_PADDING}, {"auto_pad", WH_ROLE_AUTO_PAD},
    {"group", WH_ROLE_GROUPS}, {0}};

const wh_op_row_t wh_deform_ops[] = {
    {"onnx.DeformConv", .kernel = onnx_deform_conv, .error_model = WH_COMPOSITE,
     WH_LETTERS("n...,....,n...,?.,?n...->n..."), .retyping = WH_TYPES_FLOATS,
     .arguments = onnx_deform_conv_arguments},
    {"torch.torchvision.deform_conv2d", .kernel = torchvision_deform_conv,
     .error_model = WH_COMPOSITE, WH_LETTERS("n...,....,n...,n...->n..."),
     .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
