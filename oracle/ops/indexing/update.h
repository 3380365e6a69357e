// oracle/ops/indexing/update.h: the scatters of aten and ONNX, which name how updates combine.
#ifndef WH_ORACLE_OPS_INDEXING_UPDATE_H
#define WH_ORACLE_OPS_INDEXING_UPDATE_H

#include "oracle/eval/kernel.h"

// With neither a function nor a name, an update replaces its element.
typedef struct wh_update {
  const wh_function_t *function;
  const char *name_place;           // Of a reduction's name, such as "amax".
  const char *includes_self_place;  // Of a flag that is false to leave the target's element out.
} wh_update_t;

// The op's first operand, with `updates` scattered to `positions`.
wh_tensor_t *wh_update(wh_call_t *call, const wh_update_t *update, wh_tensor_t *positions,
                       wh_tensor_t *updates);

#endif
