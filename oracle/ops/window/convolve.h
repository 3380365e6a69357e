// oracle/ops/window/convolve.h: the one convolution that every dialect's ops come down to.
#ifndef WH_ORACLE_OPS_WINDOW_CONVOLVE_H
#define WH_ORACLE_OPS_WINDOW_CONVOLVE_H

#include "oracle/ops/window/window.h"

typedef struct {
  wh_tensor_t *input;   // [batch, channels, ...]
  wh_tensor_t *filter;  // [features, channels of a group, ...], and perhaps packed.
  wh_tensor_t *bias;    // For each feature or for all, or NULL.
  int64_t groups;
  wh_window_t window;
} wh_convolution_t;

// Checks the ranks, and reads the row's groups and window, which is not yet padded.
wh_convolution_t wh_convolution_from(wh_call_t *call, wh_tensor_t *input, wh_tensor_t *filter);
// Reads all of ONNX's attributes.
wh_convolution_t wh_convolution_of_onnx(wh_call_t *call, wh_tensor_t *input, wh_tensor_t *filter);
// Makes it the transposed convolution, whose filter is [channels, features of a group, ...].
void wh_convolution_transpose(wh_call_t *call, wh_convolution_t *convolution);

// The result's: [batch, features, ...].
wh_shape_t wh_convolution_shape(wh_call_t *call, const wh_convolution_t *convolution);
// Sums in `element`.
wh_tensor_t *wh_convolve(wh_call_t *call, wh_convolution_t convolution,
                         const wh_element_t *element);
// Its last step, for a caller with windows of its own: from [batch * channels, taps, places] to
// [batch, features, places].
wh_tensor_t *wh_convolve_windows(wh_call_t *call, const wh_convolution_t *convolution,
                                 wh_tensor_t *windows);
// The gradient of the filter, for that of the result.
wh_tensor_t *wh_convolution_filter_gradient(wh_call_t *call, const wh_convolution_t *convolution,
                                            wh_tensor_t *gradient);

#endif
