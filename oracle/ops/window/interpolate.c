// oracle/ops/window/interpolate.c: interpolates between a tensor's elements.
#include "oracle/ops/window/interpolate.h"

#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/sizes.h"

static double clamp(double x, double least, double most) {
  return x < least ? least : x > most ? most : x;
}

static bool mirrors(const wh_sampler_t *sampler) {
  return sampler->outside == WH_OUTSIDE_MIRROR_AT_EDGE ||
         sampler->outside == WH_OUTSIDE_MIRROR_AT_CENTRE;
}

static double mirrored(const wh_sampler_t *sampler, double x, int64_t size) {
  if (!mirrors(sampler)) return x;
  double margin = sampler->outside == WH_OUTSIDE_MIRROR_AT_EDGE ? 0.5 : 0;
  double span = (double)size - 1 + 2 * margin;
  return span > 0 ? fabs(remainder(x + margin, 2 * span)) - margin : 0;
}

// For a whole coordinate.
static int64_t index_at(const wh_sampler_t *sampler, double x, int64_t size) {
  x = mirrored(sampler, x, size);
  if (sampler->outside != WH_OUTSIDE_ZERO && sampler->outside != WH_OUTSIDE_NOTHING)
    x = clamp(x, 0, (double)size - 1);
  return x >= 0 && x < (double)size ? (int64_t)x : -1;
}

static int64_t nearest_index(const wh_sampler_t *sampler, double x, int64_t size) {
  x = mirrored(sampler, x, size);
  switch (sampler->interpolation) {
    case WH_NEAREST_HALF_DOWN: return index_at(sampler, ceil(x - 0.5), size);
    case WH_NEAREST_HALF_UP: return index_at(sampler, floor(x + 0.5), size);
    case WH_NEAREST_FLOOR: return index_at(sampler, floor(x), size);
    case WH_NEAREST_CEIL: return index_at(sampler, ceil(x), size);
    default: return index_at(sampler, nearbyint(x), size);
  }
}

// Implementations disagree on where NaN and infinity lie.
static wh_doubt_t doubt_of(const wh_tensor_t *coordinates, int64_t i) {
  return wh_doubt_join(wh_doubt_at(coordinates, i), isfinite(coordinates->reals[i]) ? 0 : INFINITY);
}

static bool is_lost(wh_doubt_t doubt) {
  return doubt < 0 || doubt >= 0.5;
}

static wh_taps_t nearest_taps(wh_call_t *call, const wh_sampler_t *sampler,
                              const wh_tensor_t *coordinates, int64_t size) {
  wh_tensor_t *indices = wh_tensor_blank(call, WH_I64, WH_SHAPE(1, coordinates->count));
  for (int64_t i = 0; i < coordinates->count; i++) {
    double x = coordinates->reals[i];
    wh_doubt_t doubt = doubt_of(coordinates, i);
    indices->ints[i] = nearest_index(sampler, x, size);
    if (is_lost(doubt) ||
        nearest_index(sampler, x - doubt, size) != nearest_index(sampler, x + doubt, size))
      wh_doubt_add(call, indices, i, wh_doubt_join(doubt, INFINITY));
  }
  return (wh_taps_t){indices};
}

static double weight_at(const wh_sampler_t *sampler, double distance) {
  double a = sampler->cubic_a;
  if (sampler->interpolation == WH_LINEAR) return fmax(0, 1 - distance);
  if (distance <= 1) return ((a + 2) * distance - (a + 3)) * distance * distance + 1;
  return distance < 2 ? (((distance - 5) * distance + 8) * distance - 4) * a : 0;
}

// The slope of the weights times the coordinate's doubt, and the roundings of their formula.
static wh_doubt_t weight_doubt(const wh_sampler_t *sampler, double ulp, wh_doubt_t doubt) {
  if (sampler->interpolation == WH_LINEAR) return doubt + 2 * ulp;
  return (1.5 + fabs(sampler->cubic_a)) * (doubt + 16 * ulp);
}

wh_taps_t wh_taps_at(wh_call_t *call, const wh_sampler_t *sampler, wh_tensor_t *coordinates,
                     int64_t size) {
  WH_REQUIRE(call, coordinates->element->kind == WH_REAL, "has coordinates that are not floats");
  if (sampler->interpolation > WH_CUBIC) return nearest_taps(call, sampler, coordinates, size);
  double stretch = fmax(1, sampler->stretch);
  double reach = (sampler->interpolation == WH_CUBIC ? 2 : 1) * stretch;
  WH_REQUIRE(call, reach < INT32_MAX, "shrinks an axis by too much");
  double ulp = wh_tracked_ulp(call, coordinates->element, 1);
  int64_t count = coordinates->count;

  int64_t width = (int64_t)ceil(2 * reach) + (coordinates->doubts && !sampler->omits_spare_tap);
  wh_taps_t taps = {wh_tensor_blank(call, WH_I64, WH_SHAPE(width, count)),
                    wh_tensor_new(call, coordinates->element, WH_SHAPE(width, count))};
  for (int64_t i = 0; i < count; i++) {
    double x = coordinates->reals[i];
    if (!mirrors(sampler)) x = clamp(x, -reach - 1, (double)size + reach);
    wh_doubt_t doubt = doubt_of(coordinates, i);
    if (is_lost(doubt)) wh_doubt_add(call, taps.indices, i, wh_doubt_join(doubt, INFINITY));
    double margin = is_lost(doubt) || sampler->omits_spare_tap ? 0 : doubt;
    for (int64_t tap = 0; tap < width; tap++) {
      double at = floor(x - reach - margin) + 1 + (double)tap;
      int64_t index = fabs(at - x) < reach + margin ? index_at(sampler, at, size) : -1;
      taps.indices->ints[tap * count + i] = index;
      if (index < 0) continue;
      taps.weights->reals[tap * count + i] = weight_at(sampler, fabs(at - x) / stretch);
      wh_doubt_add(call, taps.weights, tap * count + i, weight_doubt(sampler, ulp, doubt));
    }
  }
  taps.weights = wh_settle(call, taps.weights);
  if (stretch > 1 || sampler->outside == WH_OUTSIDE_NOTHING)
    taps.weights = wh_div(call, taps.weights, wh_sum(call, taps.weights, WH_AXIS(0)));
  return taps;
}

static wh_tensor_t *weighted(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *weights) {
  if (x->element->kind != weights->element->kind)
    wh_unsupported(call, "interpolation of %s", x->element->name);
  return wh_mul(call, x, weights);
}

wh_tensor_t *wh_interpolate_axis(wh_call_t *call, wh_tensor_t *x, size_t axis, wh_taps_t taps) {
  wh_tensor_t *terms = wh_take_along(call, x, axis, taps.indices, wh_number(call, x, 0));
  if (taps.weights) {
    wh_tensor_t *weights = wh_unsqueeze(call, taps.weights, WH_AXES(2, x->shape.rank - axis + 1));
    terms = wh_sum(call, weighted(call, terms, weights), WH_AXIS(axis));
  }
  return wh_squeeze(call, terms, WH_AXIS(axis));
}

wh_tensor_t *wh_interpolation_terms(wh_call_t *call, const wh_sampler_t *sampler, wh_tensor_t *x,
                                    wh_tensors_t points) {
  wh_shape_t sizes = wh_last_axes(call, x->shape, points.count);
  wh_window_footprint_t footprint = wh_footprint_point(call);
  wh_tensor_t *weights = NULL;
  for (size_t i = 0; i < points.count; i++) {
    wh_taps_t taps = wh_taps_at(call, sampler, points.items[i], sizes.dims[i]);
    wh_tensors_t indices =
        WH_TENSORS(wh_unsqueeze(call, footprint.positions, WH_AXIS(1)), taps.indices);
    wh_shape_t shape = WH_SHAPE(wh_shape_count(footprint.input), sizes.dims[i]);
    footprint.positions = wh_planes(call, wh_positions(call, shape, indices), 1);
    wh_shape_append(call, &footprint.input, sizes.dims[i]);
    weights =
        weights ? wh_planes(call,
                            wh_mul(call, wh_unsqueeze(call, weights, WH_AXIS(1)), taps.weights), 1)
                : taps.weights;
  }
  wh_tensor_t *terms = wh_windows(call, x, &footprint, wh_number(call, x, 0));
  return weights ? weighted(call, terms, weights) : terms;
}

wh_tensor_t *wh_join_samples(wh_call_t *call, wh_tensors_t parts, const wh_tensor_t *like,
                             wh_shape_t shape) {
  return parts.count ? wh_reshape(call, wh_concat(call, parts, 0), shape)
                     : wh_tensor_new(call, like->element, shape);
}

wh_tensor_t *wh_float_operand(wh_call_t *call, size_t position) {
  wh_tensor_t *x = wh_operand(call, position);
  WH_REQUIRE(call, x->element->kind == WH_REAL, "needs floats in operand %zu", position);
  return wh_widen(call, x);
}
