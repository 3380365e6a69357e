// oracle/ops/window/window.h: where a sliding window goes, in any dialect.
//
// A window slides along the last axes of a tensor. It stops at "places", and at each it reads
// "taps".
#ifndef WH_ORACLE_OPS_WINDOW_WINDOW_H
#define WH_ORACLE_OPS_WINDOW_WINDOW_H

#include "oracle/eval/kernel.h"
#include "oracle/eval/rounding.h"

// A window's way along one axis.
typedef struct {
  int64_t input;  // The size of the axis.
  int64_t taps;
  int64_t stride;
  int64_t dilation;  // The distance between taps.
  int64_t spread;    // The distance between the input's elements. Padding fills the gaps.
  int64_t low;       // Padding, which crops if it is negative.
  int64_t high;
  int64_t overhang;  // How far the last window may pass the padding.
  bool is_reversed;  // The first tap reads the last element.
} wh_slide_t;

typedef struct {
  size_t rank;
  wh_slide_t axes[WH_MAX_RANK];
} wh_window_t;

typedef enum { WH_PADS_SYMMETRIC, WH_PADS_IN_PAIRS, WH_PADS_LOW_THEN_HIGH } wh_pad_order_t;

// A window of shape `taps` on the last axes of `input`, not yet padded. The others are places, and
// may be NULL.
wh_window_t wh_window_from(wh_call_t *call, wh_shape_t input, wh_shape_t taps, const char *strides,
                           const char *dilations);
// Likewise, with the row's strides and dilations.
wh_window_t wh_window_of(wh_call_t *call, wh_shape_t input, wh_shape_t taps);
// As wh_ints_for_each, but only numbers from `least` up whose products cannot overflow.
wh_ints_t wh_window_ints(wh_call_t *call, const char *place, size_t count, int64_t absent,
                         int64_t least);
// The shape that `place` gives, which must be there.
wh_shape_t wh_window_shape(wh_call_t *call, const char *place, size_t rank);
void wh_window_pad(wh_call_t *call, wh_window_t *window, const char *place, wh_pad_order_t order);
// Pads so that only the strides shrink the input. An odd one goes at the high end, or the low one.
void wh_window_pad_to_same(wh_window_t *window, bool favours_low);
// Reads ONNX's `pads` and `auto_pad`.
void wh_window_pad_as_onnx(wh_call_t *call, wh_window_t *window);
// `ceil_mode`: adds a last window that does not fit, if it starts before the high padding.
void wh_window_round_up(wh_window_t *window);
// Makes it the window of a transposed convolution, whose padding crops the result.
void wh_window_transpose(wh_window_t *window);

// The distance from the first tap to the last, and one.
int64_t wh_slide_extent(const wh_slide_t *slide);
int64_t wh_slide_places(const wh_slide_t *slide);
wh_shape_t wh_window_places(wh_call_t *call, const wh_window_t *window);

// What each window reads.
typedef struct {
  wh_shape_t input;  // The axes that the windows move along.
  wh_shape_t places;
  wh_tensor_t *positions;  // [taps, places]: row-major in `input`, and negative for padding.
} wh_window_footprint_t;

wh_window_footprint_t wh_footprint_of_window(wh_call_t *call, const wh_window_t *window);
wh_window_footprint_t wh_footprint_of_stablehlo(wh_call_t *call, wh_shape_t input);
// Of PyTorch's adaptive poolings, which cut the last axes of `input` into `places` parts.
wh_window_footprint_t wh_footprint_adaptive(wh_call_t *call, wh_shape_t input, wh_shape_t places);
// Starts as wh_footprint_point, and gains an axis of `size` with its [taps, places] `indices`.
wh_window_footprint_t wh_footprint_point(wh_call_t *call);
void wh_footprint_extend(wh_call_t *call, wh_window_footprint_t *footprint, int64_t size,
                         wh_tensor_t *indices);
// [1, places]: how many taps of each window are not padding.
wh_tensor_t *wh_count_inside(wh_call_t *call, const wh_window_footprint_t *footprint);
// Whether each of `positions` is not padding.
wh_tensor_t *wh_is_inside(wh_call_t *call, wh_tensor_t *positions);

// [planes, taps, places], where the planes are the leading axes of `x`. Padding is `fill`.
wh_tensor_t *wh_windows(wh_call_t *call, wh_tensor_t *x, const wh_window_footprint_t *footprint,
                        wh_tensor_t *fill);
// The way back: each element of `shape` is the sum of the taps that read it. `windows` may have one
// tap for all.
wh_tensor_t *wh_windows_sum(wh_call_t *call, wh_tensor_t *windows,
                            const wh_window_footprint_t *footprint, wh_shape_t shape);
// From positions within planes of `size` to positions in them all. The planes are the first of
// three axes.
wh_tensor_t *wh_positions_in_planes(wh_call_t *call, wh_tensor_t *positions, int64_t planes,
                                    int64_t size);
// [planes, 1, places], for a tensor with an element for each window of `input`.
wh_tensor_t *wh_by_place(wh_call_t *call, wh_tensor_t *y, wh_shape_t input,
                         const wh_window_footprint_t *footprint);
// Gives `y` the leading axes of `x`, and then the shape of the places.
wh_tensor_t *wh_at_places(wh_call_t *call, wh_tensor_t *y, const wh_tensor_t *x,
                          const wh_window_footprint_t *footprint);

// The axes after the first two.
wh_shape_t wh_spatial_axes(wh_call_t *call, wh_shape_t shape);
// [planes, elements], where the elements are those of the last `count` axes.
wh_tensor_t *wh_planes(wh_call_t *call, wh_tensor_t *x, size_t count);
wh_tensor_t *wh_channels_first(wh_call_t *call, wh_tensor_t *x);
wh_tensor_t *wh_channels_last(wh_call_t *call, wh_tensor_t *x);
// The number in a name such as `avg_pool2d`.
size_t wh_rank_in_name(const wh_op_t *op);

#endif
