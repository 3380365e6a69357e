// oracle/ops/window/select.c: ops that choose an element of each window, or put one back there.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/indexing/choice.h"
#include "oracle/ops/indexing/order.h"
#include "oracle/ops/indexing/scatter.h"
#include "oracle/ops/window/pool.h"
#include "oracle/ops/window/rules.h"

// The first greatest element wins, or else the last NaN, as in PyTorch.
static bool beats(const wh_tensor_t *x, int64_t next, int64_t chosen) {
  if (x->element->kind == WH_INTEGER) return x->ints[next] > x->ints[chosen];
  return x->reals[next] > x->reals[chosen] || isnan(x->reals[next]);
}

// `plane` is where the window's plane starts in `x`.
static int64_t find_maximum(wh_call_t *call, const wh_tensor_t *x, int64_t plane,
                            const wh_tensor_t *positions, int64_t place, wh_doubt_t *out_doubt) {
  int64_t places = positions->shape.dims[1];
  int64_t chosen = -1;
  for (int64_t i = place; i < positions->count; i += places) {
    int64_t next = positions->ints[i];
    if (next >= 0 && (chosen < 0 || beats(x, plane + next, plane + chosen))) chosen = next;
  }
  *out_doubt =
      chosen < 0 ? wh_doubt_undefined(call, WH_REASON_OTHER, "has a window of nothing but padding")
                 : 0;
  for (int64_t i = place; x->doubts && i < positions->count; i += places) {
    int64_t other = positions->ints[i];
    if (other < 0) continue;
    bool may_win = other != chosen && wh_elements_overlap(x, plane + other, plane + chosen);
    *out_doubt = wh_doubt_join(*out_doubt, x->doubts[plane + other] < 0 ? x->doubts[plane + other]
                                           : may_win                    ? INFINITY
                                                                        : 0);
  }
  return chosen;
}

wh_tensor_t *wh_positions_of_maxima(wh_call_t *call, wh_tensor_t *x,
                                    const wh_window_footprint_t *footprint) {
  WH_REQUIRE(call, x->element->kind != WH_COMPLEX, "cannot order complex numbers");
  x = wh_planes(call, x, footprint->input.rank);
  int64_t places = footprint->positions->shape.dims[1];
  wh_tensor_t *chosen = wh_tensor_blank(call, WH_I64, WH_SHAPE(x->shape.dims[0], 1, places));
  for (int64_t i = 0; i < chosen->count; i++) {
    wh_doubt_t doubt = 0;
    chosen->ints[i] = find_maximum(call, x, i / places * x->shape.dims[1], footprint->positions,
                                   i % places, &doubt);
    wh_doubt_add(call, chosen, i, doubt);
  }
  return chosen;
}

// Goes through the taps in order, asking the op's first region whether to keep the element that it
// has. It never selects padding, so an empty window's position is negative.
static wh_tensor_t *select_positions(wh_call_t *call, wh_tensor_t *x,
                                     const wh_window_footprint_t *footprint) {
  wh_tensor_t *windows = wh_windows(call, x, footprint, wh_number(call, x, 0));
  wh_tensor_t *values = wh_number(call, x, 0);
  wh_tensor_t *positions = wh_integer(call, -1);
  wh_tensor_t *has_one = wh_is_inside(call, positions);
  size_t scope = wh_scope_open(call);
  for (int64_t tap = 0; tap < windows->shape.dims[1]; tap++) {
    wh_tensor_t *next_values = wh_slice(call, windows, 1, tap, 1, 1);
    wh_tensor_t *next_positions = wh_slice(call, footprint->positions, 0, tap, 1, 1);
    wh_tensor_t *answers = wh_run_body(call, WH_TENSORS(values, next_values));
    wh_tensor_t *is_padding = wh_less(call, next_positions, wh_integer(call, 0));
    wh_tensor_t *keeps =
        wh_select(call, is_padding, is_padding, wh_select(call, has_one, answers, has_one));
    values = wh_select(call, keeps, values, next_values);
    positions = wh_select(call, keeps, positions, next_positions);
    has_one = wh_or(call, has_one, wh_is_inside(call, next_positions));
    wh_scope_close(call, scope, WH_TENSORS(values, positions, has_one));
  }
  return wh_broadcast(call, positions, WH_SHAPE(1, 1, windows->shape.dims[2]));
}

static void stablehlo_select_and_scatter(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_window_footprint_t footprint = wh_footprint_of_stablehlo(call, x->shape);
  const wh_element_t *element = wh_result_element(call, 0);
  wh_tensor_t *source = wh_by_place(call, wh_operand(call, 1), x->shape, &footprint);
  wh_tensor_t *first = wh_promote(call, wh_operand(call, 2), element);
  wh_scatter_t scatter = {select_positions(call, x, &footprint), .region = wh_region_at(call, 1),
                          .skips_out_of_range = true};
  wh_give(call, wh_scatter(call, &scatter, wh_broadcast(call, first, x->shape),
                           wh_promote(call, source, element)));
}

// Scatters the first operand among zeros of `shape`. The operand at `indices` has the positions,
// among the last `rank` axes.
static wh_tensor_t *unpool(wh_call_t *call, size_t indices, wh_shape_t shape, size_t rank,
                           const wh_function_t *function) {
  wh_tensor_t *x = wh_widen(call, wh_operand(call, 0));
  wh_tensor_t *positions = wh_operand(call, indices);
  WH_REQUIRE(call, wh_shape_equal(positions->shape, x->shape), "needs an index for each element");
  wh_tensor_t *planes = wh_planes(call, x, rank);
  wh_scatter_t scatter = {
      wh_positions_in_planes(call, wh_unsqueeze(call, wh_planes(call, positions, rank), WH_AXIS(1)),
                             planes->shape.dims[0],
                             wh_shape_count(wh_last_axes(call, shape, rank))),
      .function = function};
  return wh_scatter(call, &scatter, wh_tensor_new(call, x->element, shape),
                    wh_unsqueeze(call, planes, WH_AXIS(1)));
}

// The indices say all that the window's arguments do.
static void aten_max_pool_backward(wh_call_t *call) {
  wh_give(call, unpool(call, 7, wh_operand(call, 1)->shape, wh_rank_in_name(call->op), &wh_fn_add));
}

static void aten_max_unpool(wh_call_t *call) {
  wh_shape_t sizes = wh_last_axes(call, wh_shape_from(call, "#2"), wh_rank_in_name(call->op));
  wh_give(call, unpool(call, 1, wh_with_last_axes(call, wh_operand(call, 0)->shape, sizes),
                       sizes.rank, NULL));
}

static wh_shape_t unpooled_shape(wh_call_t *call, wh_shape_t input) {
  wh_shape_t taps = wh_window_shape(call, "kernel_shape", wh_spatial_axes(call, input).rank);
  wh_window_t window = wh_window_from(call, input, taps, "strides", NULL);
  wh_window_pad(call, &window, "pads", WH_PADS_LOW_THEN_HIGH);
  wh_window_transpose(&window);
  return wh_with_last_axes(call, input, wh_window_places(call, &window));
}

// With an `output_shape`, ONNX's example counts the indices in the shape that there would be
// without it, and ONNX Runtime counts them in the one given. The doubts allow for both.
static void onnx_max_unpool(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  size_t rank = x->shape.rank;
  wh_shape_t natural = unpooled_shape(call, x->shape);
  wh_shape_t shape = wh_has(call, "#2") ? wh_window_shape(call, "#2", rank) : natural;
  wh_tensor_t *rival = unpool(call, 1, shape, rank, NULL);
  wh_tensor_t *result =
      wh_shape_equal(shape, natural) ? NULL : unpool(call, 1, natural, rank, NULL);
  if (!result || !result->count || wh_doubt_at(result, 0) < 0) {
    wh_give(call, rival);
    return;
  }
  int64_t more[WH_MAX_RANK];
  for (size_t i = 0; i < rank; i++) more[i] = shape.dims[i] - natural.dims[i];
  result = wh_tensor_copy(call, wh_pad(call, result, NULL, more, NULL, wh_number(call, x, 0)));
  for (int64_t i = 0; i < result->count; i++)
    wh_doubt_raise(call, result, i,
                   wh_doubt_join(wh_doubt_at(rival, i), wh_element_distance(result, i, rival, i)));
  wh_give(call, result);
}

// clang-format off
static const wh_op_argument_t stablehlo_select_and_scatter_arguments[] = {
    {"window_dimensions", WH_ROLE_WINDOW}, {"window_strides", WH_ROLE_STRIDES},
    {"padding", WH_ROLE_PADDING}, {0}};
static const wh_op_argument_t aten_max_unpool2d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_INDICES, WH_KIND_TENSOR},
    {"#2", WH_ROLE_SIZES, WH_KIND_INTS}, {0}};
static const wh_op_argument_t aten_max_unpool3d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_INDICES, WH_KIND_TENSOR},
    {"#2", WH_ROLE_SIZES, WH_KIND_INTS}, {"#3", WH_ROLE_STRIDES, WH_KIND_INTS},
    {"#4", WH_ROLE_PADDING, WH_KIND_INTS}, {0}};

const wh_op_row_t wh_select_ops[] = {
    // Its indices run through the whole result, so no axis can shrink.

    {"onnx.MaxUnpool", .kernel = onnx_max_unpool, .retyping = WH_TYPES_FLOATS},
    {"stablehlo.select_and_scatter", .kernel = stablehlo_select_and_scatter,
     .variant.scatters = true, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_stablehlo_window, .retyping = WH_TYPES_ANY,
     .arguments = stablehlo_select_and_scatter_arguments},
    {"torch.aten.max_pool2d_with_indices_backward", .kernel = aten_max_pool_backward,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.max_pool3d_with_indices_backward", .kernel = aten_max_pool_backward,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.max_unpool2d", .kernel = aten_max_unpool, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_max_unpool2d_arguments},
    {"torch.aten.max_unpool3d", .kernel = aten_max_unpool, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_max_unpool3d_arguments},
    {0},
};
// clang-format on
