// oracle/eval/quantized.c: StableHLO's ops on `!quant.uniform` tensors.
#include <string.h>

#include "oracle/eval/machine.h"

static wh_tensor_t *refuse_quantized(wh_call_t *call, const wh_value_t *value,
                                     wh_tensor_t *tensor) {
  if (strstr(call->op->name, "hlo.") && strstr(value->type, "!quant."))
    wh_unsupported(call, "the type %s", value->type);
  return tensor;
}

wh_tensor_t *wh_quantized_read(wh_call_t *call, const wh_value_t *operand, wh_tensor_t *tensor) {
  return refuse_quantized(call, operand, tensor);
}

wh_tensor_t *wh_quantized_give(wh_call_t *call, const wh_value_t *result, wh_tensor_t *tensor) {
  return refuse_quantized(call, result, tensor);
}
