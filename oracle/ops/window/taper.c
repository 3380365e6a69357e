// oracle/ops/window/taper.c: the window functions and mel weights of signal processing.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/window/window.h"

// A window function is a0 - a1 * cos(angle) + a2 * cos(2 * angle), over one turn.
typedef struct wh_cosines {
  double a0;
  double a1;
  double a2;
} cosines_t;

static const cosines_t hann = {0.5, 0.5};
static const cosines_t hamming = {0.54, 0.46};
static const cosines_t onnx_hamming = {25.0 / 46, 21.0 / 46};
static const cosines_t blackman = {0.42, 0.5, 0.08};

// The type that the weights are computed in.
static const wh_element_t *weight_element(wh_call_t *call) {
  wh_ignore(call, "output_datatype");
  const wh_element_t *element = wh_result_element(call, 0);
  return element->kind == WH_REAL ? element : &wh_f32;
}

static wh_tensor_t *taper(wh_call_t *call, cosines_t cosines, int64_t size, bool is_periodic) {
  wh_tensor_t *weights = wh_tensor_blank(call, weight_element(call), WH_SHAPE(size));
  // ONNX works in f32 whatever the type, and the angle's error counts twice.
  wh_doubt_t doubt =
      32 * fmax(wh_tracked_ulp(call, weights->element, 1), wh_tracked_ulp(call, &wh_f32, 1));
  for (int64_t i = 0; i < size; i++) {
    double angle = 2 * M_PI * (double)i / (double)(size - !is_periodic);
    weights->reals[i] = cosines.a0 - cosines.a1 * cos(angle) + cosines.a2 * cos(2 * angle);
    wh_doubt_add(call, weights, i, doubt);
  }
  return wh_settle(call, weights);
}

static void onnx_window(wh_call_t *call) {
  cosines_t cosines = *call->row->variant.cosines;
  if (call->row->variant.cosines == &onnx_hamming && wh_onnx_opset(call) >= 29)
    cosines = (cosines_t){wh_real_from(call, "alpha", 0.54), wh_real_from(call, "beta", 0.46)};
  wh_give(call, taper(call, cosines, wh_window_shape(call, "#0", 1).dims[0],
                      wh_int_from(call, "periodic", 1)));
}

static void aten_window(wh_call_t *call) {
  int64_t size = wh_window_shape(call, "#0", 1).dims[0];
  bool is_periodic =
      !wh_string_ends_with(wh_op_kind(call->op), ".periodic") || wh_int_from(call, "#1", 1);
  wh_give(call, size == 1 ? wh_integers(call, &size, 1)
                          : taper(call, *call->row->variant.cosines, size, is_periodic));
}

static double mel_of(double hertz) {
  return 2595 * log10(1 + hertz / 700);
}

// The bins of the spectrum at which the triangles have their corners. ONNX divides the range by the
// number of corners, so the last falls short of the upper edge.
static wh_tensor_t *mel_corners(wh_call_t *call, int64_t count, int64_t length) {
  double rate = wh_real_from(call, "#2", 0);
  double low = mel_of(wh_real_from(call, "#3", 0));
  double step = (mel_of(wh_real_from(call, "#4", 0)) - low) / (double)count;
  wh_tensor_t *corners = wh_tensor_blank(call, WH_I64, WH_SHAPE(count));
  for (int64_t i = 0; i < count; i++) {
    double hertz = 700 * (pow(10, (low + (double)i * step) / 2595) - 1);
    double bin = (double)(length + 1) * hertz / rate;
    WH_REQUIRE(call, bin >= 0 && bin < INT32_MAX, "has a frequency that is out of range");
    corners->ints[i] = (int64_t)bin;
    double error = 32 * wh_tracked_ulp(call, &wh_f32, (double)(length + 1) * (hertz + 700) / rate);
    if (floor(fmax(0, bin - error)) != floor(bin + error)) wh_doubt_add(call, corners, i, 1);
  }
  return corners;
}

static void onnx_mel_weight_matrix(wh_call_t *call) {
  int64_t count = wh_window_shape(call, "#0", 1).dims[0];
  int64_t length = wh_window_shape(call, "#1", 1).dims[0];
  wh_tensor_t *corners = mel_corners(call, count + 2, length);
  wh_tensor_t *weights = wh_tensor_new(call, weight_element(call), WH_SHAPE(length / 2 + 1, count));
  for (int64_t i = 0; i < weights->count; i++) {
    int64_t bin = i / count;
    const int64_t *corner = corners->ints + i % count;
    int64_t foot = bin < corner[1] ? corner[0] : corner[2];
    if (bin == corner[1])
      weights->reals[i] = 1;
    else if (bin > corner[0] && bin < corner[2])
      weights->reals[i] = (double)(bin - foot) / (double)(corner[1] - foot);
    for (int64_t j = 0; corners->doubts && j < 3; j++)
      wh_doubt_add(call, weights, i, corners->doubts[i % count + j]);
  }
  wh_give(call, wh_allow(call, weights, 2, weights));
}

// clang-format off
const wh_op_row_t wh_taper_ops[] = {
    {"onnx.BlackmanWindow", .kernel = onnx_window, .variant.cosines = &blackman,
     .error_model = WH_ULPS},
    {"onnx.HammingWindow", .kernel = onnx_window, .variant.cosines = &onnx_hamming,
     .error_model = WH_ULPS},
    {"onnx.HannWindow", .kernel = onnx_window, .variant.cosines = &hann, .error_model = WH_ULPS},
    {"onnx.MelWeightMatrix", .kernel = onnx_mel_weight_matrix, .error_model = WH_ULPS},
    {"torch.aten.blackman_window", .kernel = aten_window, .variant.cosines = &blackman,
     .error_model = WH_ULPS},
    {"torch.aten.blackman_window.periodic", .kernel = aten_window, .variant.cosines = &blackman,
     .error_model = WH_ULPS},
    {"torch.aten.hamming_window", .kernel = aten_window, .variant.cosines = &hamming,
     .error_model = WH_ULPS},
    {"torch.aten.hamming_window.periodic", .kernel = aten_window, .variant.cosines = &hamming,
     .error_model = WH_ULPS},
    {"torch.aten.hann_window", .kernel = aten_window, .variant.cosines = &hann,
     .error_model = WH_ULPS},
    {"torch.aten.hann_window.periodic", .kernel = aten_window, .variant.cosines = &hann,
     .error_model = WH_ULPS},
    {0},
};
// clang-format on
