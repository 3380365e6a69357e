// ir/data/gguf.h: the tensors of a `.gguf` file, as named bytes.
#ifndef WH_IR_DATA_GGUF_H
#define WH_IR_DATA_GGUF_H

#include "base/text.h"

#define WH_GGUF_MAGIC "GGUF"

typedef struct {
  wh_text_t name;
  wh_text_t bytes;  // A quantized tensor's blocks are as they are in the file.
  uint32_t type;    // As GGML numbers them.
} wh_gguf_tensor_t;

typedef WH_LIST(wh_gguf_tensor_t) wh_gguf_tensors_t;

// The tensors refer to `file`.
wh_status_t wh_gguf_read(wh_arena_t *arena, wh_text_t file, wh_gguf_tensors_t *out_tensors,
                         wh_error_t *err);

#endif
