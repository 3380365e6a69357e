// oracle/ops/elementwise/bitcast.h: reads the bits of a tensor as another type.
#ifndef WH_ORACLE_OPS_ELEMENTWISE_BITCAST_H
#define WH_ORACLE_OPS_ELEMENTWISE_BITCAST_H

#include "oracle/eval/kernel.h"

// The elements lie end to end with their lowest bits first, and must fill `shape` exactly.
wh_tensor_t *wh_bitcast(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element,
                        wh_shape_t shape);

#endif
