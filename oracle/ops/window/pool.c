// oracle/ops/window/pool.c: poolings: the average, the maximum or the norm of each window.
#include "oracle/ops/window/pool.h"

#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/elementwise/functions.h"
#include "oracle/ops/elementwise/quantize.h"
#include "oracle/ops/reduction/combine.h"
#include "oracle/ops/window/rules.h"

// Where the windows are.

// A pool that counts its padding still does not count what overhangs it.
static wh_pool_t pool_of(wh_call_t *call, wh_window_t window, bool counts_padding) {
  wh_pool_t pool = {wh_footprint_of_window(call, &window)};
  pool.counted = pool.footprint;
  if (!counts_padding) return pool;
  for (wh_slide_t *slide = window.axes; slide < window.axes + window.rank; slide++) {
    slide->input = WH_MAX(0, slide->low + slide->input + slide->high);
    slide->low = slide->high = 0;
  }
  pool.counted = wh_footprint_of_window(call, &window);
  return pool;
}

static wh_pool_t adaptive_pool(wh_call_t *call, wh_shape_t input, wh_shape_t places) {
  wh_window_footprint_t footprint = wh_footprint_adaptive(call, input, places);
  return (wh_pool_t){footprint, footprint};
}

static wh_pool_t onnx_pool(wh_call_t *call, wh_shape_t input) {
  wh_shape_t taps =
      wh_window_shape(call, wh_place(call, WH_ROLE_WINDOW), wh_spatial_axes(call, input).rank);
  wh_window_t window = wh_window_of(call, input, taps);
  wh_window_pad_as_onnx(call, &window);
  if (wh_int_from(call, wh_place(call, WH_ROLE_CEIL_MODE), 0)) wh_window_round_up(&window);
  if (!wh_int_from(call, wh_place(call, WH_ROLE_COUNTS_PADDING), 0))
    return pool_of(call, window, false);
  // ONNX's examples count the overhang too, and ONNX Runtime does not. The doubts allow for both.
  wh_pool_t pool = pool_of(call, window, true);
  const wh_tensor_t *counts = wh_count_inside(call, &pool.counted);
  pool.divisor = wh_tensor_blank(call, WH_I64, counts->shape);
  for (int64_t i = 0; i < counts->count; i++) {
    pool.divisor->ints[i] = wh_shape_count(taps);
    wh_doubt_add(call, pool.divisor, i, (double)(pool.divisor->ints[i] - counts->ints[i]));
  }
  return pool;
}

static wh_pool_t global_pool(wh_call_t *call, wh_shape_t input) {
  wh_shape_t places = wh_spatial_axes(call, input);
  for (size_t i = 0; i < places.rank; i++) places.dims[i] = 1;
  return adaptive_pool(call, input, places);
}

wh_pool_t wh_pool_of_aten(wh_call_t *call, wh_shape_t input) {
  const char *taps = wh_place(call, WH_ROLE_WINDOW);
  const char *strides = wh_place(call, WH_ROLE_STRIDES);
  wh_shape_t shape = wh_window_shape(call, taps, wh_rank_in_name(call->op));
  wh_ints_t steps = wh_ints_from(call, strides);
  // An average has no dilations, so torch-mlir puts ONNX's after the strides.
  bool has_both = steps.count == 2 * shape.rank && !wh_place(call, WH_ROLE_DILATIONS);
  wh_window_t window = wh_window_from(call, input, shape,
                                      has_both      ? NULL
                                      : steps.count ? strides
                                                    : taps,
                                      wh_place(call, WH_ROLE_DILATIONS));
  for (size_t i = 0; has_both && i < steps.count; i++) {
    WH_REQUIRE(call, steps.items[i] >= 1 && steps.items[i] <= INT32_MAX,
               "has an impossible stride");
    *(i < shape.rank ? &window.axes[i].stride : &window.axes[i - shape.rank].dilation) =
        steps.items[i];
  }
  wh_window_pad(call, &window, wh_place(call, WH_ROLE_PADDING), WH_PADS_SYMMETRIC);
  if (wh_int_from(call, wh_place(call, WH_ROLE_CEIL_MODE), 0)) wh_window_round_up(&window);
  const char *counts_padding = wh_place(call, WH_ROLE_COUNTS_PADDING);
  wh_pool_t pool = pool_of(call, window, counts_padding && wh_int_from(call, counts_padding, 1));
  pool.divisor = wh_tensor_from(call, wh_place(call, WH_ROLE_DIVISOR));
  return pool;
}

static wh_pool_t aten_adaptive_pool(wh_call_t *call, wh_shape_t input) {
  return adaptive_pool(call, input, wh_window_shape(call, "#1", wh_rank_in_name(call->op)));
}

static wh_pool_t tosa_pool(wh_call_t *call, wh_shape_t input) {
  wh_window_t window =
      wh_window_of(call, input, wh_window_shape(call, wh_place(call, WH_ROLE_WINDOW), 2));
  wh_window_pad(call, &window, wh_place(call, WH_ROLE_PADDING), WH_PADS_IN_PAIRS);
  return pool_of(call, window, false);
}

// What becomes of each window. The row's variant says where they are.

typedef struct wh_pool_reader {
  wh_pool_t (*read)(wh_call_t *call, wh_shape_t input);
} reader_t;

static const reader_t onnx = {onnx_pool};
static const reader_t global = {global_pool};
static const reader_t aten = {wh_pool_of_aten};
static const reader_t adaptive = {aten_adaptive_pool};

static wh_pool_t read_pool(wh_call_t *call, const wh_tensor_t *x) {
  return call->row->variant.pool->read(call, x->shape);
}

wh_tensor_t *wh_pool_divisors(wh_call_t *call, const wh_pool_t *pool, const wh_element_t *element) {
  return wh_promote(call, pool->divisor ? pool->divisor : wh_count_inside(call, &pool->counted),
                    element);
}

static wh_tensor_t *sums_of(wh_call_t *call, wh_tensor_t *x, const wh_pool_t *pool) {
  return wh_sum(call, wh_windows(call, x, &pool->footprint, wh_number(call, x, 0)), WH_AXIS(1));
}

static wh_tensor_t *averages_of(wh_call_t *call, wh_tensor_t *x, const wh_pool_t *pool) {
  wh_tensor_t *sums = wh_stored(call, sums_of(call, x, pool), 1);
  return wh_at_places(call, wh_div(call, sums, wh_pool_divisors(call, pool, sums->element)), x,
                      &pool->footprint);
}

static wh_tensor_t *lowest(wh_call_t *call, const wh_tensor_t *like) {
  const wh_element_t *element = like->element;
  return wh_number(call, like,
                   element->kind == WH_INTEGER ? (double)wh_int_least(element) : -INFINITY);
}

static wh_tensor_t *fold_windows(wh_call_t *call, const wh_function_t *function, wh_tensor_t *x,
                                 const wh_pool_t *pool, wh_tensor_t *identity) {
  wh_tensor_t *windows = wh_windows(call, x, &pool->footprint, identity);
  return wh_at_places(call, wh_fold(call, function, windows, WH_AXIS(1), identity), x,
                      &pool->footprint);
}

static void average_pool(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_pool_t pool = read_pool(call, x);
  wh_give(call, averages_of(call, x, &pool));
}

// ONNX counts through all the planes, and may count within each in column-major order.
static wh_tensor_t *onnx_positions(wh_call_t *call, wh_tensor_t *positions, wh_shape_t plane) {
  int64_t count = wh_shape_count(plane);
  if (wh_int_from(call, "storage_order", 0)) {
    wh_layout_t columns = {plane};
    for (size_t i = 0; i < plane.rank; i++)
      columns.strides[i] = wh_shape_count_along(plane, WH_AXES(0, i));
    positions = wh_take(call, wh_view(call, wh_iota(call, 1, 0, count), columns), positions, NULL);
  }
  return wh_positions_in_planes(call, positions, positions->shape.dims[0], count);
}

static void max_pool(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_pool_t pool = read_pool(call, x);
  wh_give(call, fold_windows(call, &wh_fn_max, x, &pool, lowest(call, x)));
  wh_ignore(call, "storage_order");
  if (call->op->results.count < 2) return;
  wh_tensor_t *positions = wh_positions_of_maxima(call, x, &pool.footprint);
  if (call->row->variant.pool == &onnx)
    positions = onnx_positions(call, positions, pool.footprint.input);
  wh_give(call, wh_at_places(call, positions, x, &pool.footprint));
}

static void onnx_lp_pool(wh_call_t *call) {
  wh_tensor_t *x = wh_widen(call, wh_operand(call, 0));
  wh_pool_t pool = read_pool(call, x);
  wh_tensor_t *p = wh_number(call, x, wh_real_from(call, "p", 2));
  wh_tensor_t *sums = sums_of(call, wh_apply(call, &wh_fn_pow, wh_unary(call, abs, x), p), &pool);
  wh_tensor_t *norms = wh_apply(call, &wh_fn_pow, sums, wh_div(call, wh_number(call, x, 1), p));
  wh_give(call, wh_at_places(call, norms, x, &pool.footprint));
}

static void qlinear_average_pool(wh_call_t *call) {
  bool has_channels_last = wh_int_from(call, "channels_last", 0);
  wh_tensor_t *x =
      wh_dequantize(call, wh_operand(call, 0), wh_operand(call, 1), wh_operand_optional(call, 2));
  if (has_channels_last) x = wh_channels_first(call, x);
  wh_pool_t pool = read_pool(call, x);
  wh_tensor_t *y = averages_of(call, x, &pool);
  wh_give(call,
          wh_quantize(call, has_channels_last ? wh_channels_last(call, y) : y, wh_operand(call, 3),
                      wh_operand_optional(call, 4), wh_result_element(call, 0)));
}

static void tosa_max_pool(wh_call_t *call) {
  wh_tensor_t *x = wh_channels_first(call, wh_operand(call, 0));
  wh_pool_t pool = tosa_pool(call, x->shape);
  bool ignores_nan = wh_choice_from(call, "nan_mode", WH_NAN_MODES) && x->element->kind == WH_REAL;
  wh_tensor_t *y = ignores_nan
                       ? fold_windows(call, &wh_fn_max_number, x, &pool, wh_number(call, x, NAN))
                       : fold_windows(call, &wh_fn_max, x, &pool, lowest(call, x));
  wh_give(call, wh_channels_last(call, y));
}

// The specification's apply_scale_32, by its reciprocal_scale of the count.
static int64_t scale_by_reciprocal(wh_int_args_t *args) {
  if (args->b <= 0 || args->b > INT32_MAX || args->a != (int32_t)args->a) {
    args->undefined = "averages an empty window, or too great a sum";
    return 0;
  }
  int bits = 0;
  while ((INT64_C(1) << bits) < args->b) bits++;
  int64_t multiplier = (((INT64_C(1) << 30) + 1) << bits) / args->b;
  return (args->a * multiplier + (INT64_C(1) << (29 + bits))) >> (30 + bits);
}

static wh_tensor_t *tosa_zero_point(wh_call_t *call, const char *place) {
  wh_tensor_t *zero_point = wh_tensor_from(call, place);
  return zero_point ? wh_promote(call, zero_point, WH_I64) : wh_integer(call, 0);
}

static wh_tensor_t *tosa_integer_averages(wh_call_t *call, wh_tensor_t *x, const wh_pool_t *pool) {
  static const wh_function_t divide = {.ints = scale_by_reciprocal};
  x = wh_sub(call, wh_promote(call, x, WH_I64),
             tosa_zero_point(call, "#1|input_zp|quantization_info.input_zp"));
  wh_tensor_t *y =
      wh_apply(call, &divide, sums_of(call, x, pool), wh_pool_divisors(call, pool, WH_I64));
  y = wh_add(call, y, tosa_zero_point(call, "#2|output_zp|quantization_info.output_zp"));
  const wh_element_t *element = wh_result_element(call, 0);
  WH_REQUIRE(call, element->kind == WH_INTEGER, "gives floats for integers");
  y = wh_max(call, y, wh_integer(call, wh_int_least(element)));
  y = wh_min(call, y, wh_integer(call, wh_int_greatest(element)));
  return wh_at_places(call, y, x, &pool->footprint);
}

static void tosa_average_pool(wh_call_t *call) {
  wh_tensor_t *x = wh_channels_first(call, wh_operand(call, 0));
  wh_pool_t pool = tosa_pool(call, x->shape);
  const char *type = wh_attr_text(call, "acc_type");
  const wh_element_t *element = type ? wh_element_of_type(call, type) : x->element;
  wh_give(call,
          wh_channels_last(call, x->element->kind == WH_INTEGER
                                     ? tosa_integer_averages(call, x, &pool)
                                     : averages_of(call, wh_promote(call, x, element), &pool)));
}

static void stablehlo_reduce_window(wh_call_t *call) {
  size_t count = call->op->operands.count / 2;
  wh_tensor_t *x = wh_operand(call, 0);
  wh_window_footprint_t footprint = wh_footprint_of_stablehlo(call, x->shape);
  wh_tensors_t windows = {0};
  wh_tensors_t firsts = {0};
  for (size_t i = 0; i < count; i++) {
    wh_tensor_t *input = wh_operand(call, i);
    WH_REQUIRE(call, wh_shape_equal(input->shape, x->shape), "has inputs of several shapes");
    WH_PUSH(call->arena, firsts, wh_reshape(call, wh_operand(call, count + i), WH_SCALAR));
    WH_PUSH(call->arena, windows, wh_windows(call, input, &footprint, firsts.items[i]));
  }
  wh_tensors_t results = wh_combine(call, wh_region_at(call, 0), windows, firsts, WH_AXIS(1));
  for (size_t i = 0; i < results.count; i++)
    wh_give(call, wh_reshape(call, results.items[i], footprint.places));
}

// clang-format off
#define GLOBAL "ncw->nc.|nchw->nc..|ncdhw->nc..."

static const wh_op_argument_t onnx_average_pool_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"auto_pad", WH_ROLE_AUTO_PAD, WH_KIND_STRING, .is_optional = true, .choices = WH_AUTO_PADS},
    {"ceil_mode", WH_ROLE_CEIL_MODE, WH_KIND_BOOL, .is_optional = true},
    {"count_include_pad", WH_ROLE_COUNTS_PADDING, WH_KIND_BOOL, .is_optional = true},
    {"dilations", WH_ROLE_DILATIONS, WH_KIND_INTS, .is_optional = true},
    {"kernel_shape", WH_ROLE_WINDOW, WH_KIND_INTS},
    {"pads", WH_ROLE_PADDING, WH_KIND_INTS, .is_optional = true},
    {"strides", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_lp_pool_arguments[] = {
    {"kernel_shape", WH_ROLE_WINDOW}, {"strides", WH_ROLE_STRIDES},
    {"dilations", WH_ROLE_DILATIONS}, {"pads", WH_ROLE_PADDING}, {"auto_pad", WH_ROLE_AUTO_PAD},
    {"ceil_mode", WH_ROLE_CEIL_MODE}, {0}};
static const wh_op_argument_t onnx_max_pool_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"auto_pad", WH_ROLE_AUTO_PAD, WH_KIND_STRING, .is_optional = true, .choices = WH_AUTO_PADS},
    {"ceil_mode", WH_ROLE_CEIL_MODE, WH_KIND_BOOL, .is_optional = true},
    {"dilations", WH_ROLE_DILATIONS, WH_KIND_INTS, .is_optional = true},
    {"kernel_shape", WH_ROLE_WINDOW, WH_KIND_INTS},
    {"pads", WH_ROLE_PADDING, WH_KIND_INTS, .is_optional = true},
    {"storage_order", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true},
    {"strides", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_qlinear_average_pool_arguments[] = {
    {"kernel_shape", WH_ROLE_WINDOW}, {"strides", WH_ROLE_STRIDES},
    {"dilations", WH_ROLE_DILATIONS}, {"pads", WH_ROLE_PADDING}, {"auto_pad", WH_ROLE_AUTO_PAD},
    {"ceil_mode", WH_ROLE_CEIL_MODE}, {"count_include_pad", WH_ROLE_COUNTS_PADDING}, {0}};
static const wh_op_argument_t stablehlo_reduce_window_arguments[] = {
    {"window_dimensions", WH_ROLE_WINDOW}, {"window_strides", WH_ROLE_STRIDES},
    {"window_dilations", WH_ROLE_DILATIONS}, {"padding", WH_ROLE_PADDING}, {0}};
static const wh_op_argument_t aten_avg_pool1d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_WINDOW, WH_KIND_INTS},
    {"#2", WH_ROLE_STRIDES, WH_KIND_INTS}, {"#3", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#4", WH_ROLE_CEIL_MODE, WH_KIND_BOOL}, {"#5", WH_ROLE_COUNTS_PADDING, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_avg_pool2d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_WINDOW, WH_KIND_INTS},
    {"#2", WH_ROLE_STRIDES, WH_KIND_INTS}, {"#3", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#4", WH_ROLE_CEIL_MODE, WH_KIND_BOOL}, {"#5", WH_ROLE_COUNTS_PADDING, WH_KIND_BOOL},
    {"#6", WH_ROLE_DIVISOR, WH_KIND_INT, .is_optional = true}, {0}};
static const wh_op_argument_t aten_max_pool1d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_WINDOW, WH_KIND_INTS},
    {"#2", WH_ROLE_STRIDES, WH_KIND_INTS}, {"#3", WH_ROLE_PADDING, WH_KIND_INTS},
    {"#4", WH_ROLE_DILATIONS, WH_KIND_INTS}, {"#5", WH_ROLE_CEIL_MODE, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t tosa_avg_pool2d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR},
    {"#2", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR}, {"kernel", WH_ROLE_WINDOW, WH_KIND_INTS},
    {"stride", WH_ROLE_STRIDES, WH_KIND_INTS}, {"pad", WH_ROLE_PADDING, WH_KIND_INTS},
    {"acc_type", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE}, {0}};
static const wh_op_argument_t tosa_avg_pool2d_adaptive_arguments[] = {
    {"#3", WH_ROLE_WINDOW}, {"#4", WH_ROLE_STRIDES}, {"#5", WH_ROLE_PADDING}, {0}};
static const wh_op_argument_t tosa_max_pool2d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"kernel", WH_ROLE_WINDOW, WH_KIND_INTS},
    {"stride", WH_ROLE_STRIDES, WH_KIND_INTS}, {"pad", WH_ROLE_PADDING, WH_KIND_INTS},
    {"nan_mode", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_NAN_MODES},
    {0}};
static const wh_op_argument_t tosa_max_pool2d_adaptive_arguments[] = {
    {"#1", WH_ROLE_WINDOW}, {"#2", WH_ROLE_STRIDES}, {"#3", WH_ROLE_PADDING}, {0}};

const wh_op_row_t wh_pool_ops[] = {
    {"onnx.AveragePool", .kernel = average_pool, .variant.pool = &onnx,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_onnx_window, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = onnx_average_pool_arguments},
    {"onnx.LpPool", .kernel = onnx_lp_pool, .variant.pool = &onnx, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_onnx_window, .retyping = WH_TYPES_FLOATS,
     .arguments = onnx_lp_pool_arguments},
    {"onnx.MaxPool", .kernel = max_pool, .variant.pool = &onnx, .shape_rule = wh_rule_onnx_window,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_I8 | WH_OF_U8 | WH_OF_FLOATS,
     .arguments = onnx_max_pool_arguments},
    {"onnx.GlobalAveragePool", .kernel = average_pool, .variant.pool = &global,
     .error_model = WH_DOT_PRODUCT, WH_LETTERS(GLOBAL), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"onnx.GlobalLpPool", .kernel = onnx_lp_pool, .variant.pool = &global,
     .error_model = WH_COMPOSITE, WH_LETTERS(GLOBAL), .retyping = WH_TYPES_FLOATS},
    {"onnx.GlobalMaxPool", .kernel = max_pool, .variant.pool = &global, WH_LETTERS(GLOBAL),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"onnx.QLinearAveragePool", .kernel = qlinear_average_pool, .variant.pool = &onnx,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_batch,
     .arguments = onnx_qlinear_average_pool_arguments},
    {"onnx.QLinearGlobalAveragePool", .kernel = qlinear_average_pool, .variant.pool = &global,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_batch},
    {"stablehlo.reduce_window", .kernel = stablehlo_reduce_window, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_stablehlo_window, .retyping = WH_TYPES_ANY,
     .arguments = stablehlo_reduce_window_arguments},
    {"torch.aten._adaptive_avg_pool2d", .kernel = average_pool, .variant.pool = &adaptive,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_sizes_arguments},
    {"torch.aten._adaptive_avg_pool3d", .kernel = average_pool, .variant.pool = &adaptive,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_sizes_arguments},
    {"torch.aten.adaptive_avg_pool1d", .kernel = average_pool, .variant.pool = &adaptive,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_sizes_arguments},
    {"torch.aten.adaptive_avg_pool2d", .kernel = average_pool, .variant.pool = &adaptive,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_sizes_arguments},
    {"torch.aten.adaptive_avg_pool3d", .kernel = average_pool, .variant.pool = &adaptive,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_sizes_arguments},
    {"torch.aten.adaptive_max_pool1d", .kernel = max_pool, .variant.pool = &adaptive,
     .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_sizes_arguments},
    {"torch.aten.adaptive_max_pool2d", .kernel = max_pool, .variant.pool = &adaptive,
     .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_sizes_arguments},
    {"torch.aten.adaptive_max_pool3d", .kernel = max_pool, .variant.pool = &adaptive,
     .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_sizes_arguments},
    {"torch.aten.avg_pool1d", .kernel = average_pool, .variant.pool = &aten,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_aten_pool, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I64 | WH_OF_FLOATS, .arguments = aten_avg_pool1d_arguments},
    {"torch.aten.avg_pool2d", .kernel = average_pool, .variant.pool = &aten,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_aten_pool, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I64 | WH_OF_FLOATS, .arguments = aten_avg_pool2d_arguments},
    {"torch.aten.avg_pool3d", .kernel = average_pool, .variant.pool = &aten,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_aten_pool, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I64 | WH_OF_F32 | WH_OF_F64, .arguments = aten_avg_pool2d_arguments},
    {"torch.aten.max_pool1d", .kernel = max_pool, .variant.pool = &aten,
     .shape_rule = wh_rule_aten_pool, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_max_pool1d_arguments},
    {"torch.aten.max_pool1d_with_indices", .kernel = max_pool, .variant.pool = &aten,
     .shape_rule = wh_rule_aten_pool, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_max_pool1d_arguments},
    {"torch.aten.max_pool2d", .kernel = max_pool, .variant.pool = &aten,
     .shape_rule = wh_rule_aten_pool, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_max_pool1d_arguments},
    {"torch.aten.max_pool2d_with_indices", .kernel = max_pool, .variant.pool = &aten,
     .shape_rule = wh_rule_aten_pool, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_max_pool1d_arguments},
    {"torch.aten.max_pool3d", .kernel = max_pool, .variant.pool = &aten,
     .shape_rule = wh_rule_aten_pool, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_max_pool1d_arguments},
    {"torch.aten.max_pool3d_with_indices", .kernel = max_pool, .variant.pool = &aten,
     .shape_rule = wh_rule_aten_pool, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_max_pool1d_arguments},
    {"tosa.avg_pool2d", .kernel = tosa_average_pool, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n..c->n..c"), .elements = WH_OF_I8 | WH_OF_I16 | WH_OF_TOSA_FLOATS,
     .arguments = tosa_avg_pool2d_arguments},
    {"tosa.avg_pool2d_adaptive", .kernel = tosa_average_pool, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n..c->n..c"), .arguments = tosa_avg_pool2d_adaptive_arguments},
    {"tosa.max_pool2d", .kernel = tosa_max_pool, WH_LETTERS("n..c->n..c"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_I8 | WH_OF_I16 | WH_OF_TOSA_FLOATS,
     .arguments = tosa_max_pool2d_arguments},
    {"tosa.max_pool2d_adaptive", .kernel = tosa_max_pool, WH_LETTERS("n..c->n..c"),
     .retyping = WH_TYPES_FLOATS, .arguments = tosa_max_pool2d_adaptive_arguments},
    {0},
};
// clang-format on
