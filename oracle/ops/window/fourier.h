// oracle/ops/window/fourier.h: the discrete Fourier transform along one axis.
#ifndef WH_ORACLE_OPS_WINDOW_FOURIER_H
#define WH_ORACLE_OPS_WINDOW_FOURIER_H

#include "oracle/eval/kernel.h"

// Cuts the signal to `length` or pads it with zeros, and does not normalise. The result is complex,
// but real from a half.
wh_tensor_t *wh_fourier(wh_call_t *call, wh_tensor_t *x, size_t axis, int64_t length,
                        wh_transform_t transform);

// Between complex numbers and a last axis of their parts, where the imaginary one may be missing.
wh_tensor_t *wh_complex_of_pairs(wh_call_t *call, wh_tensor_t *pairs);
wh_tensor_t *wh_pairs_of_complex(wh_call_t *call, wh_tensor_t *x);

#endif
