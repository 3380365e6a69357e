// oracle/ops/contraction/attention.h: the steps of attention, on [..., head, position, feature].
#ifndef WH_ORACLE_OPS_CONTRACTION_ATTENTION_H
#define WH_ORACLE_OPS_CONTRACTION_ATTENTION_H

#include "oracle/ops/contraction/product.h"
#include "oracle/ops/reduction/softmax.h"

// Fused kernels sum in f32, but round the scaled queries and the weights to their operands' type.
wh_tensor_t *wh_scaled_queries(wh_call_t *call, wh_tensor_t *queries, double scale);
wh_tensor_t *wh_narrowed_weights(wh_call_t *call, wh_tensor_t *weights, const wh_tensor_t *values);

double wh_default_attention_scale(wh_call_t *call, const wh_tensor_t *queries);
// Repeats each head of keys or values for the group of the queries' heads that shares it.
wh_tensor_t *wh_share_heads(wh_call_t *call, wh_tensor_t *x, const wh_tensor_t *queries);
wh_tensor_t *wh_attention_scores(wh_call_t *call, wh_tensor_t *queries, wh_tensor_t *keys,
                                 double scale);
// A mask of floats is added, and one of integers says which scores count. It may be NULL.
wh_tensor_t *wh_mask_scores(wh_call_t *call, wh_tensor_t *scores, wh_tensor_t *mask);
// How far each key lies after each query, where the first query is at the position `offset`.
wh_tensor_t *wh_key_distances(wh_call_t *call, const wh_tensor_t *scores, wh_tensor_t *offset);
wh_tensor_t *wh_mask_future(wh_call_t *call, wh_tensor_t *scores, wh_tensor_t *offset);
// A query whose keys are all masked gives zeros.
wh_tensor_t *wh_attention_weights(wh_call_t *call, wh_tensor_t *scores);
wh_tensor_t *wh_weigh_values(wh_call_t *call, wh_tensor_t *weights, wh_tensor_t *values);

#endif
