// oracle/ops/window/spectrum.c: how each dialect spells a Fourier transform.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/window/fourier.h"
#include "oracle/ops/window/rules.h"
#include "oracle/ops/window/window.h"

static bool is_inverse(wh_transform_t transform) {
  return transform == WH_INVERSE || transform == WH_INVERSE_FROM_HALF;
}

static int64_t whole_length(const wh_tensor_t *x, size_t axis, wh_transform_t transform) {
  int64_t size = x->shape.dims[axis];
  return transform == WH_INVERSE_FROM_HALF ? 2 * (WH_MIN(size, INT32_MAX) - 1) : size;
}

// Divides by `length` to the `power`.
static wh_tensor_t *normalised(wh_call_t *call, wh_tensor_t *x, double length, double power) {
  if (power == 0) return x;
  x = wh_div(call, x, wh_number(call, x, pow(length, power)));
  return wh_allow(call, x, 2, x);
}

// Of several axes, only the last is halved. `length` is the signal's along it.
static wh_tensor_t *transform_axes(wh_call_t *call, wh_tensor_t *x, wh_ints_t axes, int64_t length,
                                   wh_transform_t transform, double power) {
  size_t last = wh_axis_of(call, axes.items[axes.count - 1], x->shape.rank);
  double points = (double)length;
  if (!is_inverse(transform)) x = wh_fourier(call, x, last, length, transform);
  for (size_t i = 0; i + 1 < axes.count; i++) {
    size_t axis = wh_axis_of(call, axes.items[i], x->shape.rank);
    points *= (double)x->shape.dims[axis];
    x = wh_fourier(call, x, axis, x->shape.dims[axis],
                   is_inverse(transform) ? WH_INVERSE : WH_FORWARD);
  }
  if (is_inverse(transform)) x = wh_fourier(call, x, last, length, transform);
  return normalised(call, x, points, power);
}

static void stablehlo_fft(wh_call_t *call) {
  wh_transform_t transform = (wh_transform_t)wh_choice_from(call, "fft_type", WH_FFT_TYPES);
  wh_ints_t lengths = wh_ints_from(call, "fft_length");
  WH_REQUIRE(call, lengths.count, "has no fft_length");
  wh_ints_t axes = {0};
  for (size_t i = lengths.count; i; i--) WH_PUSH(call->arena, axes, -(int64_t)i);
  wh_tensor_t *x = wh_operand(call, 0);
  wh_give(call, x->count
                    ? transform_axes(call, x, axes, lengths.items[lengths.count - 1], transform,
                                     is_inverse(transform))
                    : wh_tensor_new(call, wh_result_element(call, 0), wh_result_shape(call, 0)));
}

static void onnx_dft(wh_call_t *call) {
  bool inverts = wh_int_from(call, "inverse", 0);
  wh_transform_t transform = wh_int_from(call, "onesided", 0)
                                 ? (inverts ? WH_INVERSE_FROM_HALF : WH_FORWARD_TO_HALF)
                                 : (inverts ? WH_INVERSE : WH_FORWARD);
  wh_tensor_t *pairs = wh_widen(call, wh_operand(call, 0));
  size_t axis = wh_axis_from(call, "axis|#2", pairs->shape.rank, wh_onnx_opset(call) < 20 ? 1 : -2);
  int64_t length = wh_int_from(call, "#1", whole_length(pairs, axis, transform));
  wh_tensor_t *y = wh_fourier(call, wh_complex_of_pairs(call, pairs), axis, length, transform);
  y = normalised(call, y, (double)length, inverts);
  wh_give(call, transform == WH_INVERSE_FROM_HALF ? wh_unsqueeze(call, y, WH_AXIS(y->shape.rank))
                                                  : wh_pairs_of_complex(call, y));
}

static void aten_fft(wh_call_t *call) {
  wh_transform_t transform = call->row->variant.transform;
  wh_tensor_t *x = wh_widen(call, wh_operand(call, 0));
  size_t axis = wh_axis_from(call, "#2", x->shape.rank, -1);
  int64_t length = wh_int_from(call, "#1", whole_length(x, axis, transform));
  double power = (double)wh_choice_from(call, "#3", WH_FFT_NORMS) / 2;
  wh_give(call, normalised(call, wh_fourier(call, x, axis, length, transform), (double)length,
                           is_inverse(transform) ? 1 - power : power));
}

// The last operand is the length from a half, and else says whether the row's transform holds.
static void aten_fft_of_axes(wh_call_t *call) {
  wh_transform_t transform = call->row->variant.transform;
  wh_tensor_t *x = wh_widen(call, wh_operand(call, 0));
  wh_ints_t axes = wh_ints_from(call, "#1");
  int64_t normalisation = wh_int_from(call, "#2", 0);
  WH_REQUIRE(call, axes.count && normalisation >= 0 && normalisation <= 2,
             "needs axes, and a normalisation of 0, 1 or 2");
  int64_t length = wh_int_from(call, "#3", 1);
  if (transform != WH_INVERSE_FROM_HALF) {
    if (!length) transform = transform == WH_FORWARD ? WH_INVERSE : WH_FORWARD;
    length = x->shape.dims[wh_axis_of(call, axes.items[axes.count - 1], x->shape.rank)];
  }
  wh_give(call, transform_axes(call, x, axes, length, transform, (double)normalisation / 2));
}

// Short-time transforms.

// From [..., time] to [..., frequencies, frames]. `window` is a vector.
static wh_tensor_t *transform_frames(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *window,
                                     int64_t step, bool is_half) {
  wh_window_t frames = wh_window_from(call, x->shape, WH_SHAPE(window->count), NULL, NULL);
  WH_REQUIRE(call, step > 0 && window->count <= frames.axes[0].input, "has no frames");
  frames.axes[0].stride = WH_MIN(step, INT32_MAX);
  wh_window_footprint_t footprint = wh_footprint_of_window(call, &frames);
  if (window->element->kind == WH_COMPLEX) x = wh_promote(call, x, window->element);
  window = wh_reshape(call, wh_promote(call, window, x->element), WH_SHAPE(window->count, 1));
  wh_tensor_t *y = wh_fourier(call, wh_mul(call, wh_windows(call, x, &footprint, NULL), window), 1,
                              window->count, is_half ? WH_FORWARD_TO_HALF : WH_FORWARD);
  wh_shape_t shape = wh_with_last_axes(call, x->shape, WH_SHAPE(y->shape.dims[1]));
  wh_shape_append(call, &shape, y->shape.dims[2]);
  return wh_reshape(call, y, shape);
}

// The operand at `position`, or else ones.
static wh_tensor_t *frame_window(wh_call_t *call, size_t position, const char *length,
                                 int64_t absent) {
  wh_tensor_t *window = wh_operand_optional(call, position);
  wh_shape_t shape =
      wh_shape_of_ints(call, WH_INTS(wh_int_from(call, length, window ? window->count : absent)));
  return window ? wh_reshape(call, window, shape) : wh_broadcast(call, wh_integer(call, 1), shape);
}

static void onnx_stft(wh_call_t *call) {
  wh_tensor_t *x = wh_widen(call, wh_operand(call, 0));
  if (x->shape.rank != 2) x = wh_complex_of_pairs(call, x);
  WH_REQUIRE(call, x->shape.rank == 2, "needs a batch of signals");
  wh_tensor_t *y = transform_frames(call, x, frame_window(call, 2, "#3", x->shape.dims[1]),
                                    wh_int_from(call, "#1", 0), wh_int_from(call, "onesided", 1));
  wh_give(call, wh_pairs_of_complex(call, wh_move_axis(call, y, 2, 1)));
}

// Adds `amount` to each end of the last axis.
static wh_tensor_t *centred(wh_call_t *call, wh_tensor_t *x, int64_t amount) {
  enum { REFLECT, CONSTANT, REPLICATE, CIRCULAR };
  size_t mode = wh_choice_from(call, "#6", "reflect|constant|replicate|circular");
  int64_t size = wh_size_from_end(call, x, 0);
  WH_REQUIRE(call, size > (mode == REFLECT ? amount : 0), "has too short a signal to pad");
  wh_tensor_t *indices = wh_tensor_blank(call, WH_I64, WH_SHAPE(size + 2 * amount));
  for (int64_t i = 0; i < indices->count; i++) {
    int64_t at = i - amount;
    const int64_t by_mode[] = {at < 0 ? -at : WH_MIN(at, 2 * (size - 1) - at), at,
                               WH_MAX(0, WH_MIN(at, size - 1)), (at % size + size) % size};
    indices->ints[i] = by_mode[mode];
  }
  return wh_take_along(call, x, x->shape.rank - 1, indices, wh_number(call, x, 0));
}

// `stft.center` has two more operands, before `normalized`.
static void aten_stft(wh_call_t *call) {
  bool may_centre = wh_string_ends_with(wh_op_kind(call->op), ".center");
  const char *const *places =
      (may_centre ? WH_STRINGS("#7", "#8", "#10") : WH_STRINGS("#5", "#6", "#8")).items;
  if (wh_int_from(call, places[2], 0)) wh_unsupported(call, "align_to_window");
  wh_tensor_t *x = wh_widen(call, wh_operand(call, 0));
  int64_t length = wh_window_shape(call, "#1", 1).dims[0];
  if (may_centre && wh_int_from(call, "#5", 1)) x = centred(call, x, length / 2);
  wh_tensor_t *window = frame_window(call, 4, "#3", length);
  int64_t low = (length - window->count) / 2;
  int64_t high = length - window->count - low;
  WH_REQUIRE(call, high >= 0, "has a window that is longer than its frames");
  bool is_real = x->element->kind != WH_COMPLEX && window->element->kind != WH_COMPLEX;
  wh_tensor_t *y =
      transform_frames(call, x, wh_pad(call, window, &low, &high, NULL, wh_number(call, window, 0)),
                       wh_int_from(call, "#2", length / 4), wh_int_from(call, places[1], is_real));
  y = normalised(call, y, (double)length, wh_int_from(call, places[0], 0) ? 0.5 : 0);
  wh_give(call, wh_result_element(call, 0)->kind == WH_COMPLEX ? y : wh_pairs_of_complex(call, y));
}

// Ops that keep real and imaginary parts in tensors of their own.

static wh_tensor_t *complex_operands(wh_call_t *call, size_t first) {
  wh_tensor_t *real = wh_operand(call, first);
  wh_axes_t last = WH_AXIS(real->shape.rank);
  wh_tensors_t parts = WH_TENSORS(wh_unsqueeze(call, real, last),
                                  wh_unsqueeze(call, wh_operand(call, first + 1), last));
  return wh_complex_of_pairs(call, wh_concat(call, parts, real->shape.rank));
}

static void give_parts(wh_call_t *call, wh_tensor_t *y) {
  wh_tensor_t *pairs = wh_pairs_of_complex(call, y);
  for (int64_t part = 0; part < 2; part++)
    wh_give(call, wh_reshape(call, wh_slice(call, pairs, y->shape.rank, part, 1, 1), y->shape));
}

// Not even its inverse is normalised.
static void tosa_fft(wh_call_t *call) {
  bool is_real = call->op->operands.count == 1;
  wh_tensor_t *x = is_real ? wh_operand(call, 0) : complex_operands(call, 0);
  wh_transform_t transform = is_real                           ? WH_FORWARD_TO_HALF
                             : wh_int_from(call, "inverse", 0) ? WH_INVERSE
                                                               : WH_FORWARD;
  wh_ignore(call, "local_bound");
  give_parts(call,
             transform_axes(call, x, WH_INTS(-2, -1), wh_size_from_end(call, x, 0), transform, 0));
}

// The roots by which one stage of butterflies turns its odd half. They are computed in f32.
static wh_tensor_t *stage_roots(wh_call_t *call, const wh_element_t *element, int64_t half) {
  if (call->op->operands.count > 3) return complex_operands(call, 1);
  wh_tensor_t *roots = wh_tensor_blank(call, element, WH_SHAPE(half));
  for (int64_t i = 0; i < half; i++) {
    roots->complexes[i] = cexp(CMPLX(0, -M_PI * (double)i / (double)half));
    wh_doubt_add(call, roots, i, 32 * wh_tracked_ulp(call, &wh_f32, 1));
  }
  return wh_settle(call, roots);
}

// One stage of Cooley and Tukey's algorithm, on blocks of two to the power of operand 0.
static void linalg_ext_fft(wh_call_t *call) {
  int64_t stage = wh_int_from(call, "#0", 0);
  wh_tensor_t *x = complex_operands(call, call->op->operands.count - 2);
  int64_t length = wh_size_from_end(call, x, 0);
  WH_REQUIRE(call, stage > 0 && stage < 62 && length % (INT64_C(1) << stage) == 0,
             "has a stage that does not fit its length");
  int64_t half = INT64_C(1) << (stage - 1);
  wh_tensor_t *blocks = wh_reshape(call, x, WH_SHAPE(-1, 2, half));
  wh_tensor_t *even = wh_slice(call, blocks, 1, 0, 1, 1);
  wh_tensor_t *odd =
      wh_mul(call, wh_slice(call, blocks, 1, 1, 1, 1), stage_roots(call, x->element, half));
  wh_tensors_t halves = WH_TENSORS(wh_add(call, even, odd), wh_sub(call, even, odd));
  give_parts(call, wh_reshape(call, wh_concat(call, halves, 1), x->shape));
}

// clang-format off
static const wh_op_argument_t onnx_dft_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INT, .is_optional = true},
    {"#2", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {"inverse", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true},
    {"onesided", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t stablehlo_fft_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"fft_type", WH_ROLE_OPTION, WH_KIND_STRING, .choices = WH_FFT_TYPES},
    {"fft_length", WH_ROLE_SIZES, WH_KIND_INTS}, {0}};
static const wh_op_argument_t aten_fft_fft_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INT, .is_optional = true},
    {"#2", WH_ROLE_AXES, WH_KIND_INT},
    {"#3", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_FFT_NORMS}, {0}};

const wh_op_row_t wh_spectrum_ops[] = {
    {"iree_linalg_ext.fft", .kernel = linalg_ext_fft, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_butterflies},
    {"onnx.DFT", .kernel = onnx_dft, .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_onnx_dft,
     .elements = WH_OF_FLOATS, .arguments = onnx_dft_arguments},
    {"onnx.STFT", .kernel = onnx_stft, .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_batch},
    {"stablehlo.fft", .kernel = stablehlo_fft, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_transform, .elements = WH_OF_F32 | WH_OF_F64 | WH_OF_COMPLEX,
     .arguments = stablehlo_fft_arguments},
    {"torch.aten._fft_c2c", .kernel = aten_fft_of_axes, .variant.transform = WH_FORWARD,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_transform,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_AXES})},
    {"torch.aten._fft_c2r", .kernel = aten_fft_of_axes, .variant.transform = WH_INVERSE_FROM_HALF,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_transform,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_AXES})},
    {"torch.aten._fft_r2c", .kernel = aten_fft_of_axes, .variant.transform = WH_FORWARD_TO_HALF,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_transform,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_AXES})},
    {"torch.aten.fft_fft", .kernel = aten_fft, .variant.transform = WH_FORWARD,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_transform,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS | WH_OF_F32 | WH_OF_F64 | WH_OF_COMPLEX,
     .arguments = aten_fft_fft_arguments},
    {"torch.aten.fft_ifft", .kernel = aten_fft, .variant.transform = WH_INVERSE,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_transform,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS | WH_OF_F32 | WH_OF_F64 | WH_OF_COMPLEX,
     .arguments = aten_fft_fft_arguments},
    {"torch.aten.fft_irfft", .kernel = aten_fft, .variant.transform = WH_INVERSE_FROM_HALF,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_transform,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS | WH_OF_F32 | WH_OF_F64 | WH_OF_COMPLEX,
     .arguments = aten_fft_fft_arguments},
    {"torch.aten.fft_rfft", .kernel = aten_fft, .variant.transform = WH_FORWARD_TO_HALF,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_transform,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS | WH_OF_F32 | WH_OF_F64,
     .arguments = aten_fft_fft_arguments},
    {"torch.aten.stft", .kernel = aten_stft, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n.->n..|n.->n...")},
    {"torch.aten.stft.center", .kernel = aten_stft, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("n.->n..|n.->n...")},
    {"tosa.fft2d", .kernel = tosa_fft, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("nhw,nhw->nhw,nhw")},
    {"tosa.rfft2d", .kernel = tosa_fft, .error_model = WH_DOT_PRODUCT, WH_LETTERS("nh.->nh.,nh.")},
    {0},
};
// clang-format on
