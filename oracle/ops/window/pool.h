// oracle/ops/window/pool.h: the windows of a pooling, which its gradient shares.
#ifndef WH_ORACLE_OPS_WINDOW_POOL_H
#define WH_ORACLE_OPS_WINDOW_POOL_H

#include "oracle/ops/window/window.h"

typedef struct {
  wh_window_footprint_t footprint;
  wh_window_footprint_t counted;  // An average divides by the number of taps inside this one,
  wh_tensor_t *divisor;           // or by this, if it is not NULL.
} wh_pool_t;

wh_pool_t wh_pool_of_aten(wh_call_t *call, wh_shape_t input);
// [planes, 1, places]: where each window's maximum lies in its plane.
wh_tensor_t *wh_positions_of_maxima(wh_call_t *call, wh_tensor_t *x,
                                    const wh_window_footprint_t *footprint);
// They broadcast to [planes, taps, places].
wh_tensor_t *wh_pool_divisors(wh_call_t *call, const wh_pool_t *pool, const wh_element_t *element);

#endif
