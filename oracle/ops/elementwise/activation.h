// oracle/ops/elementwise/activation.h: the activations that other ops have built in.
#ifndef WH_ORACLE_OPS_ELEMENTWISE_ACTIVATION_H
#define WH_ORACLE_OPS_ELEMENTWISE_ACTIVATION_H

#include "oracle/eval/kernel.h"

// Applies the activation that ONNX calls `name`, in either case, as in "LeakyRelu" or "Affine".
// `alpha` and `beta` are NAN for the defaults of the op of that name.
wh_tensor_t *wh_activate(wh_call_t *call, const char *name, wh_tensor_t *x, double alpha,
                         double beta);
// How many of those two it takes. A recurrent op's lists hold only the ones that are taken.
size_t wh_activation_count_parameters(wh_call_t *call, const char *name);

#endif
