// oracle/ops/window/convolve.c: computes a convolution, as a product of filter and windows.
#include "oracle/ops/window/convolve.h"

#include <inttypes.h>

#include "oracle/ops/common/sizes.h"

// The windows of a big convolution are made a band of rows at a time, of about this many elements.
enum { BAND_ELEMENTS = 1 << 21 };

wh_convolution_t wh_convolution_from(wh_call_t *call, wh_tensor_t *input, wh_tensor_t *filter) {
  WH_REQUIRE(call, input->shape.rank == filter->shape.rank,
             "has an input of rank %zu and a filter of rank %zu", input->shape.rank,
             filter->shape.rank);
  wh_shape_t taps = wh_spatial_axes(call, filter->shape);
  return (wh_convolution_t){input, filter,
                            .groups = wh_int_from(call, wh_place(call, WH_ROLE_GROUPS), 1),
                            .window = wh_window_of(call, input->shape, taps)};
}

wh_convolution_t wh_convolution_of_onnx(wh_call_t *call, wh_tensor_t *input, wh_tensor_t *filter) {
  wh_convolution_t convolution = wh_convolution_from(call, input, filter);
  const char *sizes = wh_place(call, WH_ROLE_WINDOW);
  if (wh_has(call, sizes)) {
    wh_shape_t taps = wh_window_shape(call, sizes, convolution.window.rank);
    WH_REQUIRE(call, wh_shape_equal(taps, wh_spatial_axes(call, filter->shape)),
               "has a kernel_shape that is not its filter's");
  }
  wh_window_pad_as_onnx(call, &convolution.window);
  return convolution;
}

static int64_t share_of(wh_call_t *call, int64_t channels, int64_t groups) {
  WH_REQUIRE(call, groups > 0 && channels % groups == 0,
             "cannot split %" PRId64 " channels into %" PRId64 " groups", channels, groups);
  return channels / groups;
}

void wh_convolution_transpose(wh_call_t *call, wh_convolution_t *convolution) {
  wh_shape_t shape = convolution->filter->shape;
  int64_t groups = convolution->groups;
  int64_t channels = share_of(call, shape.dims[0], groups);
  int64_t taps = wh_shape_count(wh_spatial_axes(call, shape));
  wh_tensor_t *grouped =
      wh_reshape(call, convolution->filter, WH_SHAPE(groups, channels, shape.dims[1], taps));
  shape.dims[0] = wh_shape_count(WH_SHAPE(groups, shape.dims[1]));
  shape.dims[1] = channels;
  convolution->filter = wh_reshape(call, wh_move_axis(call, grouped, 2, 1), shape);
  wh_window_transpose(&convolution->window);
}

wh_shape_t wh_convolution_shape(wh_call_t *call, const wh_convolution_t *convolution) {
  wh_shape_t shape = wh_with_last_axes(call, convolution->input->shape,
                                       wh_window_places(call, &convolution->window));
  shape.dims[1] = convolution->filter->shape.dims[0];
  return shape;
}

// The number of products in each sum.
static int64_t terms_of(const wh_convolution_t *convolution) {
  wh_shape_t filter = convolution->filter->shape;
  return wh_shape_count_along(filter, WH_AXES(1, filter.rank));
}

// [batch, groups, terms, places]
static wh_tensor_t *group_windows(wh_call_t *call, const wh_convolution_t *convolution,
                                  wh_tensor_t *windows) {
  const int64_t *input = convolution->input->shape.dims;
  int64_t channels = share_of(call, input[1], convolution->groups);
  WH_REQUIRE(call, channels == convolution->filter->shape.dims[1],
             "has %" PRId64 " channels in a group, and a filter for %" PRId64, channels,
             convolution->filter->shape.dims[1]);
  return wh_reshape(
      call, windows,
      WH_SHAPE(input[0], convolution->groups, terms_of(convolution), windows->shape.dims[2]));
}

// For when each step rounds: StableHLO rounds each product, and takes the channels of one tap after
// another. The operands are as for wh_matmul.
static wh_tensor_t *multiply_in_order(wh_call_t *call, wh_tensor_t *filter, wh_tensor_t *windows,
                                      int64_t channels) {
  int64_t terms = filter->shape.dims[2];
  wh_shape_t shape = windows->shape;
  shape.dims[2] = filter->shape.dims[1];
  size_t scope = wh_scope_open(call);
  wh_tensor_t *sums = wh_tensor_new(call, windows->element, shape);
  for (int64_t i = 0; i < terms; i++) {
    int64_t term = i % channels * (terms / channels) + i / channels;
    sums = wh_add(call, sums,
                  wh_mul(call, wh_slice(call, filter, 2, term, 1, 1),
                         wh_slice(call, windows, 2, term, 1, 1)));
    wh_scope_close(call, scope, WH_TENSORS(sums));
  }
  return sums;
}

wh_tensor_t *wh_convolve_windows(wh_call_t *call, const wh_convolution_t *convolution,
                                 wh_tensor_t *windows) {
  int64_t features = convolution->filter->shape.dims[0];
  int64_t terms = terms_of(convolution);
  wh_shape_t grouped =
      WH_SHAPE(convolution->groups, share_of(call, features, convolution->groups), terms);
  wh_tensor_t *filter = wh_reshape(call, convolution->filter, grouped);
  windows = group_windows(call, convolution, windows);
  wh_tensor_t *sums =
      call->rounds_steps && filter->element->kind != WH_INTEGER
          ? multiply_in_order(call, filter, windows, convolution->filter->shape.dims[1])
          : wh_matmul(call, filter, windows);
  sums = wh_reshape(call, sums, WH_SHAPE(windows->shape.dims[0], features, windows->shape.dims[3]));
  if (!convolution->bias) return sums;

  int64_t count = convolution->bias->count;
  WH_REQUIRE(call, count == features || count == 1,
             "has %" PRId64 " biases for %" PRId64 " features", count, features);
  wh_tensor_t *bias =
      wh_promote(call, wh_reshape(call, convolution->bias, WH_SHAPE(count, 1)), sums->element);
  // A sum may start from the bias, which then takes part in every rounding.
  return wh_allow(call, wh_add(call, sums, bias), (double)terms, bias);
}

static wh_tensor_t *windows_of(wh_call_t *call, const wh_convolution_t *convolution) {
  wh_window_footprint_t footprint = wh_footprint_of_window(call, &convolution->window);
  return wh_windows(call, convolution->input, &footprint, wh_number(call, convolution->input, 0));
}

// Only `count` rows of the result, from `first` on.
static wh_tensor_t *convolve_band(wh_call_t *call, wh_convolution_t convolution, int64_t first,
                                  int64_t count) {
  wh_slide_t *rows = convolution.window.axes;
  rows->high -= (wh_slide_places(rows) - first - count) * rows->stride;
  rows->low -= first * rows->stride;
  size_t scope = wh_scope_open(call);
  wh_tensor_t *band = wh_convolve_windows(call, &convolution, windows_of(call, &convolution));
  wh_scope_close(call, scope, WH_TENSORS(band));
  return band;
}

wh_tensor_t *wh_convolve(wh_call_t *call, wh_convolution_t convolution,
                         const wh_element_t *element) {
  convolution.input = wh_promote(call, convolution.input, element);
  convolution.filter = wh_promote(call, convolution.filter, element);
  const wh_window_t *window = &convolution.window;
  wh_shape_t shape = wh_convolution_shape(call, &convolution);
  double elements = (double)shape.dims[0] * (double)convolution.input->shape.dims[1];
  for (size_t i = 0; i < window->rank; i++)
    elements *= (double)shape.dims[i + 2] * (double)window->axes[i].taps;
  if (elements <= BAND_ELEMENTS || !window->rank)
    return wh_reshape(call, wh_convolve_windows(call, &convolution, windows_of(call, &convolution)),
                      shape);

  int64_t rows = shape.dims[2];
  int64_t height = (int64_t)ceil((double)rows * BAND_ELEMENTS / elements);
  wh_tensors_t bands = {0};
  for (int64_t first = 0; first < rows; first += height)
    WH_PUSH(call->arena, bands,
            convolve_band(call, convolution, first, WH_MIN(height, rows - first)));
  return wh_reshape(call, wh_concat(call, bands, 2), shape);
}

wh_tensor_t *wh_convolution_filter_gradient(wh_call_t *call, const wh_convolution_t *convolution,
                                            wh_tensor_t *gradient) {
  wh_tensor_t *windows = group_windows(call, convolution, windows_of(call, convolution));
  wh_shape_t grouped = windows->shape;
  grouped.dims[2] = share_of(call, convolution->filter->shape.dims[0], convolution->groups);
  wh_tensor_t *sums =
      wh_contract(call, wh_reshape(call, gradient, grouped), "ngfp", windows, "ngtp", "gft");
  return wh_reshape(call, sums, convolution->filter->shape);
}
