// oracle/ops/window/columns.c: ops that lay an image's windows out, or add windows into an image.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/window/pool.h"
#include "oracle/ops/window/rules.h"

static wh_window_footprint_t aten_footprint(wh_call_t *call, wh_shape_t image) {
  wh_window_t window =
      wh_window_of(call, image, wh_window_shape(call, wh_place(call, WH_ROLE_WINDOW), 2));
  wh_window_pad(call, &window, wh_place(call, WH_ROLE_PADDING), WH_PADS_SYMMETRIC);
  return wh_footprint_of_window(call, &window);
}

static void aten_im2col(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  int64_t channels = wh_size_from_end(call, x, 2);
  wh_window_footprint_t footprint = aten_footprint(call, x->shape);
  wh_tensor_t *windows = wh_windows(call, x, &footprint, wh_number(call, x, 0));
  wh_shape_t shape = x->shape;
  shape.dims[shape.rank - 3] = wh_shape_count(WH_SHAPE(channels, windows->shape.dims[1]));
  shape.dims[shape.rank - 2] = windows->shape.dims[2];
  shape.rank--;
  wh_give(call, wh_reshape(call, windows, shape));
}

// `columns` is [..., channels * taps, places].
static void give_image(wh_call_t *call, wh_tensor_t *columns,
                       const wh_window_footprint_t *footprint) {
  wh_shape_t last = wh_last_axes(call, columns->shape, 2);
  const int64_t *dims = footprint->positions->shape.dims;
  WH_REQUIRE(call, last.dims[0] % dims[0] == 0 && last.dims[1] == dims[1] && dims[1],
             "has columns that do not fit its windows");
  wh_shape_t shape = columns->shape;
  shape.rank--;
  shape.dims[shape.rank - 1] /= dims[0];
  wh_tensor_t *windows = wh_reshape(call, columns, WH_SHAPE(-1, dims[0], dims[1]));
  for (size_t i = 0; i < footprint->input.rank; i++)
    wh_shape_append(call, &shape, footprint->input.dims[i]);
  wh_give(call, wh_windows_sum(call, windows, footprint, shape));
}

static void aten_col2im(wh_call_t *call) {
  wh_window_footprint_t footprint = aten_footprint(call, wh_window_shape(call, "#1", 2));
  give_image(call, wh_operand(call, 0), &footprint);
}

static void onnx_col2im(wh_call_t *call) {
  wh_shape_t image = wh_shape_from(call, "#1");
  wh_window_t window =
      wh_window_of(call, image, wh_window_shape(call, wh_place(call, WH_ROLE_WINDOW), image.rank));
  wh_window_pad(call, &window, wh_place(call, WH_ROLE_PADDING), WH_PADS_LOW_THEN_HIGH);
  wh_window_footprint_t footprint = wh_footprint_of_window(call, &window);
  give_image(call, wh_operand(call, 0), &footprint);
}

// Each window shares its gradient out among its taps.
static void give_shares(wh_call_t *call, const wh_pool_t *pool) {
  wh_shape_t shape = wh_operand(call, 1)->shape;
  wh_tensor_t *gradient =
      wh_by_place(call, wh_widen(call, wh_operand(call, 0)), shape, &pool->footprint);
  wh_tensor_t *shares = wh_div(call, gradient, wh_pool_divisors(call, pool, gradient->element));
  wh_give(call, wh_windows_sum(call, shares, &pool->footprint, shape));
}

static void aten_average_pool_backward(wh_call_t *call) {
  wh_pool_t pool = wh_pool_of_aten(call, wh_operand(call, 1)->shape);
  give_shares(call, &pool);
}

static void aten_adaptive_pool_backward(wh_call_t *call) {
  wh_shape_t places = wh_last_axes(call, wh_operand(call, 0)->shape, wh_rank_in_name(call->op));
  wh_window_footprint_t footprint = wh_footprint_adaptive(call, wh_operand(call, 1)->shape, places);
  give_shares(call, &(wh_pool_t){footprint, footprint});
}

// One window, in the middle. An odd element is cropped or added at the high end.
static void onnx_center_crop_pad(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_ints_t axes = wh_ints_from(call, "axes");
  wh_shape_t sizes = wh_window_shape(call, "#1", axes.count ? axes.count : x->shape.rank);
  int64_t low[WH_MAX_RANK] = {0};
  int64_t high[WH_MAX_RANK] = {0};
  for (size_t i = 0; i < sizes.rank; i++) {
    size_t axis = axes.count ? wh_axis_of(call, axes.items[i], x->shape.rank) : i;
    int64_t more = sizes.dims[i] - x->shape.dims[axis];
    low[axis] = more / 2;
    high[axis] = more - low[axis];
  }
  wh_give(call, wh_pad(call, x, low, high, NULL, wh_number(call, x, 0)));
}

// clang-format off
static const wh_op_argument_t onnx_center_crop_pad_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"axes", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_col2_im_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"#2", WH_ROLE_WINDOW, WH_KIND_INTS},
    {"dilations", WH_ROLE_DILATIONS, WH_KIND_INTS, .is_optional = true},
    {"pads", WH_ROLE_PADDING, WH_KIND_INTS, .is_optional = true},
    {"strides", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t aten_avg_pool2d_backward_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_WINDOW, WH_KIND_INTS}, {"#3", WH_ROLE_STRIDES, WH_KIND_INTS},
    {"#4", WH_ROLE_PADDING, WH_KIND_INTS}, {"#5", WH_ROLE_CEIL_MODE, WH_KIND_BOOL},
    {"#6", WH_ROLE_COUNTS_PADDING, WH_KIND_BOOL},
    {"#7", WH_ROLE_DIVISOR, WH_KIND_INT, .is_optional = true}, {0}};
static const wh_op_argument_t aten_col2im_arguments[] = {
    {"#2", WH_ROLE_WINDOW}, {"#3", WH_ROLE_DILATIONS}, {"#4", WH_ROLE_PADDING},
    {"#5", WH_ROLE_STRIDES}, {0}};
static const wh_op_argument_t aten_im2col_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_WINDOW, WH_KIND_INTS},
    {"#2", WH_ROLE_DILATIONS, WH_KIND_INTS}, {"#3", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#4", WH_ROLE_STRIDES, WH_KIND_INTS}, {0}};

const wh_op_row_t wh_column_ops[] = {
    {"onnx.CenterCropPad", .kernel = onnx_center_crop_pad, .shape_rule = wh_rule_onnx_crop,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = onnx_center_crop_pad_arguments},
    {"onnx.Col2Im", .kernel = onnx_col2im, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_batch, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = onnx_col2_im_arguments},
    {"torch.aten._adaptive_avg_pool2d_backward", .kernel = aten_adaptive_pool_backward,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_binary_arguments},
    {"torch.aten._adaptive_avg_pool3d_backward", .kernel = aten_adaptive_pool_backward,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_binary_arguments},
    {"torch.aten.avg_pool2d_backward", .kernel = aten_average_pool_backward,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I64 | WH_OF_FLOATS, .arguments = aten_avg_pool2d_backward_arguments},
    {"torch.aten.avg_pool3d_backward", .kernel = aten_average_pool_backward,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I64 | WH_OF_F32 | WH_OF_F64,
     .arguments = aten_avg_pool2d_backward_arguments},
    {"torch.aten.col2im", .kernel = aten_col2im, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n..->n..."), .retyping = WH_TYPES_FLOATS, .arguments = aten_col2im_arguments},
    {"torch.aten.im2col", .kernel = aten_im2col, WH_LETTERS("n...->n.."),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = aten_im2col_arguments},
    {0},
};
// clang-format on
