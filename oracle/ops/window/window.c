// oracle/ops/window/window.c: reads a window's geometry, and finds the elements that it covers.
#include "oracle/ops/window/window.h"

#include <inttypes.h>
#include <string.h>

#include "oracle/ops/common/choices.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/scatter.h"

// Sums of a few products of two such numbers fit in 64 bits.
enum { MOST = 1 << 30 };

static int64_t checked(wh_call_t *call, int64_t number, int64_t least, const char *what) {
  WH_REQUIRE(call, number >= least && number <= MOST, "cannot have %" PRId64 " in %s", number,
             what);
  return number;
}

wh_ints_t wh_window_ints(wh_call_t *call, const char *place, size_t count, int64_t absent,
                         int64_t least) {
  wh_ints_t ints = wh_ints_for_each(call, place, count, absent);
  const char *what =
      place[0] == '#' ? wh_string_format(call->arena, "operand %s", place + 1) : place;
  for (size_t i = 0; i < ints.count; i++) checked(call, ints.items[i], least, what);
  return ints;
}

wh_shape_t wh_window_shape(wh_call_t *call, const char *place, size_t rank) {
  WH_REQUIRE(call, wh_has(call, place), "lacks %s", place);
  return wh_shape_of_ints(call, wh_window_ints(call, place, rank, -1, 0));
}

wh_window_t wh_window_from(wh_call_t *call, wh_shape_t input, wh_shape_t taps, const char *strides,
                           const char *dilations) {
  wh_window_t window = {.rank = taps.rank};
  input = wh_last_axes(call, input, taps.rank);
  wh_ints_t steps =
      strides ? wh_window_ints(call, strides, taps.rank, 1, wh_role_least(WH_ROLE_STRIDES))
              : (wh_ints_t){0};
  wh_ints_t gaps =
      dilations ? wh_window_ints(call, dilations, taps.rank, 1, wh_role_least(WH_ROLE_DILATIONS))
                : (wh_ints_t){0};
  for (size_t i = 0; i < window.rank; i++) {
    window.axes[i] = (wh_slide_t){
        .input = checked(call, input.dims[i], 0, "its input's shape"),
        .taps = checked(call, taps.dims[i], wh_role_least(WH_ROLE_WINDOW), "its window's shape"),
        .stride = steps.count ? steps.items[i] : 1,
        .dilation = gaps.count ? gaps.items[i] : 1,
        .spread = 1};
  }
  return window;
}

wh_window_t wh_window_of(wh_call_t *call, wh_shape_t input, wh_shape_t taps) {
  return wh_window_from(call, input, taps, wh_place(call, WH_ROLE_STRIDES),
                        wh_place(call, WH_ROLE_DILATIONS));
}

void wh_window_pad(wh_call_t *call, wh_window_t *window, const char *place, wh_pad_order_t order) {
  size_t rank = window->rank;
  wh_ints_t pads =
      wh_window_ints(call, place, order == WH_PADS_SYMMETRIC ? rank : 2 * rank, 0, -MOST);
  size_t step = order == WH_PADS_IN_PAIRS ? 2 : 1;
  size_t to_high = order == WH_PADS_SYMMETRIC ? 0 : order == WH_PADS_IN_PAIRS ? 1 : rank;
  for (size_t i = 0; i < rank; i++) {
    window->axes[i].low = pads.items[i * step];
    window->axes[i].high = pads.items[i * step + to_high];
  }
}

void wh_window_pad_to_same(wh_window_t *window, bool favours_low) {
  for (wh_slide_t *slide = window->axes; slide < window->axes + window->rank; slide++) {
    int64_t places = (slide->input + slide->stride - 1) / slide->stride;
    int64_t total = WH_MAX(0, (places - 1) * slide->stride + wh_slide_extent(slide) - slide->input);
    slide->low = (total + favours_low) / 2;
    slide->high = total - slide->low;
  }
}

void wh_window_pad_as_onnx(wh_call_t *call, wh_window_t *window) {
  enum { NOTSET, VALID, SAME_UPPER, SAME_LOWER };
  size_t automatic = wh_choice_from(call, wh_place(call, WH_ROLE_AUTO_PAD), WH_AUTO_PADS);
  const char *pads = wh_place(call, WH_ROLE_PADDING);
  wh_ignore(call, pads);
  if (automatic == NOTSET) wh_window_pad(call, window, pads, WH_PADS_LOW_THEN_HIGH);
  if (automatic >= SAME_UPPER) wh_window_pad_to_same(window, automatic == SAME_LOWER);
}

int64_t wh_slide_extent(const wh_slide_t *slide) {
  return (slide->taps - 1) * slide->dilation + 1;
}

// How far the window can move.
static int64_t room(const wh_slide_t *slide) {
  int64_t spread = slide->input ? (slide->input - 1) * slide->spread + 1 : 0;
  return slide->low + spread + slide->high + slide->overhang - wh_slide_extent(slide);
}

int64_t wh_slide_places(const wh_slide_t *slide) {
  return room(slide) < 0 ? 0 : room(slide) / slide->stride + 1;
}

wh_shape_t wh_window_places(wh_call_t *call, const wh_window_t *window) {
  wh_shape_t places = {0};
  for (size_t i = 0; i < window->rank; i++)
    wh_shape_append(call, &places, wh_slide_places(&window->axes[i]));
  return places;
}

void wh_window_round_up(wh_window_t *window) {
  for (wh_slide_t *slide = window->axes; slide < window->axes + window->rank; slide++) {
    int64_t start = wh_slide_places(slide) * slide->stride;
    int64_t overhang = start - room(slide);
    if (overhang < slide->stride && start < slide->low + slide->input) slide->overhang = overhang;
  }
}

void wh_window_transpose(wh_window_t *window) {
  for (wh_slide_t *slide = window->axes; slide < window->axes + window->rank; slide++) {
    slide->spread = slide->stride;
    slide->stride = 1;
    slide->low = wh_slide_extent(slide) - 1 - slide->low;
    slide->high = wh_slide_extent(slide) - 1 - slide->high;
    slide->is_reversed = true;
  }
}

wh_window_footprint_t wh_footprint_point(wh_call_t *call) {
  return (wh_window_footprint_t){.positions = wh_tensor_new(call, WH_I64, WH_SHAPE(1, 1))};
}

void wh_footprint_extend(wh_call_t *call, wh_window_footprint_t *footprint, int64_t size,
                         wh_tensor_t *indices) {
  wh_tensor_t *outer = wh_unsqueeze(call, footprint->positions, WH_AXIS(1) | WH_AXIS(3));
  wh_tensor_t *inner = wh_unsqueeze(call, indices, WH_AXIS(0) | WH_AXIS(2));
  wh_tensor_t *both = wh_positions(call, WH_SHAPE(wh_shape_count(footprint->input), size),
                                   WH_TENSORS(outer, inner));
  footprint->positions = wh_planes(call, both, 2);
  wh_shape_append(call, &footprint->input, size);
  wh_shape_append(call, &footprint->places, indices->shape.dims[1]);
}

static wh_tensor_t *slide_indices(wh_call_t *call, const wh_slide_t *slide) {
  int64_t places = wh_slide_places(slide);
  wh_tensor_t *indices = wh_tensor_blank(call, WH_I64, WH_SHAPE(slide->taps, places));
  int64_t *next = indices->ints;
  for (int64_t tap = 0; places && tap < slide->taps; tap++) {
    int64_t first =
        (slide->is_reversed ? slide->taps - 1 - tap : tap) * slide->dilation - slide->low;
    for (int64_t place = 0; place < places; place++) {
      int64_t at = first + place * slide->stride;
      *next++ = at % slide->spread ? -1 : at / slide->spread;
    }
  }
  return indices;
}

wh_window_footprint_t wh_footprint_of_window(wh_call_t *call, const wh_window_t *window) {
  wh_window_footprint_t footprint = wh_footprint_point(call);
  for (const wh_slide_t *slide = window->axes; slide < window->axes + window->rank; slide++)
    wh_footprint_extend(call, &footprint, slide->input, slide_indices(call, slide));
  return footprint;
}

wh_window_footprint_t wh_footprint_of_stablehlo(wh_call_t *call, wh_shape_t input) {
  wh_window_t window =
      wh_window_of(call, input, wh_window_shape(call, wh_place(call, WH_ROLE_WINDOW), input.rank));
  wh_window_pad(call, &window, wh_place(call, WH_ROLE_PADDING), WH_PADS_IN_PAIRS);
  wh_ints_t spreads = wh_window_ints(call, "base_dilations", input.rank, 1, 1);
  for (size_t i = 0; i < input.rank; i++) window.axes[i].spread = spreads.items[i];
  return wh_footprint_of_window(call, &window);
}

// A part runs from its share of `size` rounded down to the next one's rounded up.
static wh_tensor_t *adaptive_indices(wh_call_t *call, int64_t size, int64_t places) {
  int64_t taps = places ? size / places + (size % places ? 2 : 0) : 0;
  wh_tensor_t *indices = wh_tensor_blank(call, WH_I64, WH_SHAPE(taps, places));
  for (int64_t place = 0; place < places; place++) {
    for (int64_t tap = 0; tap < taps; tap++) {
      int64_t at = place * size / places + tap;
      indices->ints[tap * places + place] = at * places < (place + 1) * size ? at : -1;
    }
  }
  return indices;
}

wh_window_footprint_t wh_footprint_adaptive(wh_call_t *call, wh_shape_t input, wh_shape_t places) {
  input = wh_last_axes(call, input, places.rank);
  wh_window_footprint_t footprint = wh_footprint_point(call);
  for (size_t i = 0; i < input.rank; i++) {
    int64_t size = checked(call, input.dims[i], 0, "its input's shape");
    wh_footprint_extend(call, &footprint, size, adaptive_indices(call, size, places.dims[i]));
  }
  return footprint;
}

wh_tensor_t *wh_is_inside(wh_call_t *call, wh_tensor_t *positions) {
  return wh_at_most(call, wh_integer(call, 0), positions);
}

wh_tensor_t *wh_count_inside(wh_call_t *call, const wh_window_footprint_t *footprint) {
  return wh_sum(call, wh_promote(call, wh_is_inside(call, footprint->positions), WH_I64),
                WH_AXIS(0));
}

wh_tensor_t *wh_positions_in_planes(wh_call_t *call, wh_tensor_t *positions, int64_t planes,
                                    int64_t size) {
  return wh_positions(call, WH_SHAPE(planes, size),
                      WH_TENSORS(wh_iota(call, 3, 0, planes), positions));
}

wh_tensor_t *wh_windows_sum(wh_call_t *call, wh_tensor_t *windows,
                            const wh_window_footprint_t *footprint, wh_shape_t shape) {
  wh_tensor_t *zeros = wh_tensor_new(call, wh_widen(call, windows)->element, shape);
  wh_scatter_t scatter = {wh_positions_in_planes(call, footprint->positions, windows->shape.dims[0],
                                                 wh_shape_count(footprint->input)),
                          .function = &wh_fn_add, .skips_out_of_range = true};
  return wh_scatter(call, &scatter, zeros, windows);
}

wh_tensor_t *wh_by_place(wh_call_t *call, wh_tensor_t *y, wh_shape_t input,
                         const wh_window_footprint_t *footprint) {
  WH_REQUIRE(call, wh_shape_equal(y->shape, wh_with_last_axes(call, input, footprint->places)),
             "needs an element for each window");
  return wh_unsqueeze(call, wh_planes(call, y, footprint->places.rank), WH_AXIS(1));
}

wh_tensor_t *wh_windows(wh_call_t *call, wh_tensor_t *x, const wh_window_footprint_t *footprint,
                        wh_tensor_t *fill) {
  return wh_take_along(call, wh_planes(call, x, footprint->input.rank), 1, footprint->positions,
                       fill);
}

wh_tensor_t *wh_at_places(wh_call_t *call, wh_tensor_t *y, const wh_tensor_t *x,
                          const wh_window_footprint_t *footprint) {
  return wh_reshape(call, y, wh_with_last_axes(call, x->shape, footprint->places));
}

wh_shape_t wh_spatial_axes(wh_call_t *call, wh_shape_t shape) {
  wh_require_rank(call, shape, 2);
  return wh_last_axes(call, shape, shape.rank - 2);
}

wh_tensor_t *wh_planes(wh_call_t *call, wh_tensor_t *x, size_t count) {
  wh_require_rank(call, x->shape, count);
  return wh_as_matrix(call, x, x->shape.rank - count);
}

wh_tensor_t *wh_channels_first(wh_call_t *call, wh_tensor_t *x) {
  wh_require_rank(call, x->shape, 2);
  return wh_move_axis(call, x, x->shape.rank - 1, 1);
}

wh_tensor_t *wh_channels_last(wh_call_t *call, wh_tensor_t *x) {
  return wh_move_axis(call, x, 1, x->shape.rank - 1);
}

size_t wh_rank_in_name(const wh_op_t *op) {
  return (size_t)(*strpbrk(wh_op_kind(op), "123") - '0');
}
