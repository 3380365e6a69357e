// study/decompose.h: what a torch module would be if one of its ops had been decomposed at export.
#ifndef WH_STUDY_DECOMPOSE_H
#define WH_STUDY_DECOMPOSE_H

#include "oracle/subject.h"

typedef struct {
  wh_module_t *module;      // Its function has the same name and arguments.
  const char *python_name;  // The op's, as in "torch.ops.aten.diff.default".
} wh_decomposition_t;

// Rebuilds `module` in PyTorch, exports it with PyTorch's own decomposition of `op_kind`, as in
// "torch.aten.diff", and imports that. `subject` gives the toolchain and the limits. Gives no
// module if this one is not torch, there is no PyTorch, or that cannot decompose the op.
wh_status_t wh_decomposition_make(wh_arena_t *arena, const wh_subject_t *subject,
                                  wh_module_t *module, const char *op_kind,
                                  wh_decomposition_t *out_made, wh_error_t *err);

#endif
