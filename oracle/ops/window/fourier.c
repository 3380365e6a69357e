// oracle/ops/window/fourier.c: the discrete Fourier transform, and its error.
#include "oracle/ops/window/fourier.h"

#include <inttypes.h>

#include "oracle/ops/common/allowances.h"
#include "oracle/ops/window/window.h"

// An odd length takes quadratic time.
enum { LONG_LINE = 256 };

static const wh_element_t *complex_of(const wh_element_t *element) {
  if (element->kind == WH_COMPLEX) return element;
  const wh_element_t *paired = wh_element_of_complex(element);
  return paired ? paired : wh_element_of_complex(&wh_f32);
}

wh_tensor_t *wh_complex_of_pairs(wh_call_t *call, wh_tensor_t *pairs) {
  int64_t parts = pairs->shape.rank ? pairs->shape.dims[pairs->shape.rank - 1] : 0;
  WH_REQUIRE(call, pairs->element->kind == WH_REAL && (parts == 1 || parts == 2),
             "needs floats, with one part or two along the last axis");
  wh_shape_t shape = pairs->shape;
  shape.rank--;
  wh_tensor_t *x = wh_tensor_blank(call, complex_of(pairs->element), shape);
  for (int64_t i = 0; i < x->count; i++)
    x->complexes[i] = CMPLX(pairs->reals[i * parts], parts == 2 ? pairs->reals[2 * i + 1] : 0);
  for (int64_t i = 0; pairs->doubts && i < pairs->count; i++)
    wh_doubt_add(call, x, i / parts, pairs->doubts[i]);
  return x;
}

wh_tensor_t *wh_pairs_of_complex(wh_call_t *call, wh_tensor_t *x) {
  wh_shape_t shape = x->shape;
  wh_shape_append(call, &shape, 2);
  wh_tensor_t *pairs = wh_tensor_blank(call, x->element->part, shape);
  for (int64_t i = 0; i < pairs->count; i++) {
    pairs->reals[i] = i % 2 ? cimag(x->complexes[i / 2]) : creal(x->complexes[i / 2]);
    if (x->doubts) wh_doubt_add(call, pairs, i, x->doubts[i / 2]);
  }
  return pairs;
}

// The powers of exp(sign * 2 * pi * i / length), exact at each quarter of a turn.
static wh_tensor_t *roots_of_unity(wh_call_t *call, int64_t length, double sign) {
  wh_tensor_t *roots = wh_tensor_blank(call, complex_of(&wh_f64), WH_SHAPE(length));
  for (int64_t i = 0; i < length; i++) {
    double angle = sign * 2 * M_PI * (double)i / (double)length;
    roots->complexes[i] = 4 * i % length ? CMPLX(cos(angle), sin(angle))
                                         : CMPLX(round(cos(angle)), round(sin(angle)));
  }
  return roots;
}

// out[k] is the sum of in[j * step] * roots[j * k % length * step]. An even length is halved, as
// Cooley and Tukey do.
static void transform_line(wh_call_t *call, const double complex *in, const double complex *roots,
                           int64_t length, int64_t step, double complex *out) {
  if (length % 2) {
    for (int64_t k = 0; k < length; k++) {
      if (length > LONG_LINE) wh_keep_limits(call);
      out[k] = in[0];
      for (int64_t j = 1; j < length; j++) out[k] += in[j * step] * roots[j * k % length * step];
    }
    return;
  }
  int64_t half = length / 2;
  transform_line(call, in, roots, half, 2 * step, out);
  transform_line(call, in + step, roots, half, 2 * step, out + half);
  for (int64_t k = 0; k < half; k++) {
    double complex turned = out[half + k] * roots[k * step];
    out[half + k] = out[k] - turned;
    out[k] += turned;
  }
}

// Implementations may multiply by a matrix of rounded roots, so this is a dot product's bound.
static wh_doubt_t doubt_of_line(wh_call_t *call, const wh_tensor_t *x, int64_t first,
                                int64_t length) {
  wh_doubt_t doubt = 0;
  double magnitude = 0;
  for (int64_t i = first; i < first + length; i++) {
    doubt = wh_doubt_join(doubt, wh_doubt_at(x, i));
    magnitude += fabs(creal(x->complexes[i])) + fabs(cimag(x->complexes[i]));
  }
  if (!isfinite(magnitude)) return wh_doubt_join(doubt, INFINITY);
  return wh_doubt_join(
      doubt, (double)(2 * length + 8) * wh_tracked_ulp(call, x->element->part, magnitude));
}

static wh_tensor_t *transform_last_axis(wh_call_t *call, wh_tensor_t *x, double sign) {
  int64_t length = x->shape.dims[x->shape.rank - 1];
  wh_tensor_t *roots = roots_of_unity(call, length, sign);
  wh_tensor_t *y = wh_tensor_blank(call, x->element, x->shape);
  for (int64_t first = 0; first < x->count; first += length) {
    transform_line(call, x->complexes + first, roots->complexes, length, 1, y->complexes + first);
    wh_doubt_t doubt = doubt_of_line(call, x, first, length);
    for (int64_t i = first; i < first + length; i++) wh_doubt_add(call, y, i, doubt);
  }
  return wh_settle(call, y);
}

static wh_tensor_t *with_length(wh_call_t *call, wh_tensor_t *x, int64_t length) {
  int64_t more[WH_MAX_RANK] = {0};
  more[x->shape.rank - 1] = length - x->shape.dims[x->shape.rank - 1];
  return wh_pad(call, x, NULL, more, NULL, wh_number(call, x, 0));
}

// A frequency and its missing conjugate add up to twice its real part.
static wh_tensor_t *count_conjugates(wh_call_t *call, wh_tensor_t *x, int64_t length) {
  wh_tensor_t *counts = wh_tensor_blank(call, x->element, WH_SHAPE(length / 2 + 1));
  for (int64_t i = 0; i < counts->count; i++) counts->complexes[i] = 2 * i % length ? 2 : 1;
  return wh_mul(call, with_length(call, x, counts->count), counts);
}

wh_tensor_t *wh_fourier(wh_call_t *call, wh_tensor_t *x, size_t axis, int64_t length,
                        wh_transform_t transform) {
  WH_REQUIRE(call, axis < x->shape.rank, "has no axis to transform");
  WH_REQUIRE(call, length > 0 && length <= INT32_MAX, "transforms %" PRId64 " points", length);
  size_t last = x->shape.rank - 1;
  x = wh_move_axis(call, wh_promote(call, x, complex_of(x->element)), axis, last);
  if (transform == WH_INVERSE_FROM_HALF) x = count_conjugates(call, x, length);
  bool is_forward = transform == WH_FORWARD || transform == WH_FORWARD_TO_HALF;
  x = transform_last_axis(call, with_length(call, x, length), is_forward ? -1 : 1);
  if (transform == WH_FORWARD_TO_HALF) x = with_length(call, x, length / 2 + 1);
  if (transform == WH_INVERSE_FROM_HALF) x = wh_promote(call, x, x->element->part);
  return wh_move_axis(call, x, last, axis);
}
