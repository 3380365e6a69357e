// oracle/ops/window/interpolate.h: reads a tensor between its elements.
//
// Element `i` of an axis lies at the coordinate `i`. Coordinates pass their doubts on.
#ifndef WH_ORACLE_OPS_WINDOW_INTERPOLATE_H
#define WH_ORACLE_OPS_WINDOW_INTERPOLATE_H

#include "oracle/ops/window/window.h"

typedef enum {
  WH_LINEAR,
  WH_CUBIC,
  WH_NEAREST_HALF_DOWN,  // All from here on take one element.
  WH_NEAREST_HALF_UP,
  WH_NEAREST_FLOOR,
  WH_NEAREST_CEIL,
  WH_NEAREST_HALF_EVEN,
} wh_interpolation_t;

// What lies outside the tensor.
typedef enum {
  WH_OUTSIDE_ZERO,
  WH_OUTSIDE_REPEAT,
  WH_OUTSIDE_MIRROR_AT_EDGE,
  WH_OUTSIDE_MIRROR_AT_CENTRE,  // Of the last element.
  WH_OUTSIDE_NOTHING,           // The weights of the other elements grow to make up for it.
} wh_outside_t;

typedef struct {
  wh_interpolation_t interpolation;
  wh_outside_t outside;
  double cubic_a;  // The parameter of Keys's cubic.
  double stretch;  // Above one, it widens the weights, against aliasing.
  // A coordinate in doubt may reach one more element, which gets a weight of zero unless this is
  // set.
  bool omits_spare_tap;
} wh_sampler_t;

// Both are [taps, coordinates]. A negative index reads zero, and the nearest has no weights.
typedef struct {
  wh_tensor_t *indices;
  wh_tensor_t *weights;
} wh_taps_t;

// For an axis of `size`. The weights are of the type of `coordinates`.
wh_taps_t wh_taps_at(wh_call_t *call, const wh_sampler_t *sampler, wh_tensor_t *coordinates,
                     int64_t size);
// Replaces `axis` by the weighted sums of its taps.
wh_tensor_t *wh_interpolate_axis(wh_call_t *call, wh_tensor_t *x, size_t axis, wh_taps_t taps);
// For points that have a coordinate in each of `points`, along the last axes of `x`. Gives the
// terms of their weighted sums, as [planes, taps, points].
wh_tensor_t *wh_interpolation_terms(wh_call_t *call, const wh_sampler_t *sampler, wh_tensor_t *x,
                                    wh_tensors_t points);

// The elements of `parts`, one after another. With no parts, it has the type of `like`.
wh_tensor_t *wh_join_samples(wh_call_t *call, wh_tensors_t parts, const wh_tensor_t *like,
                             wh_shape_t shape);
// An operand that must be of floats, widened.
wh_tensor_t *wh_float_operand(wh_call_t *call, size_t position);

#endif
