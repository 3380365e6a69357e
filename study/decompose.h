// study/decompose.h: what a torch module would be if one of its ops had been decomposed at export.
#ifndef WH_STUDY_DECOMPOSE_H
#define WH_STUDY_DECOMPOSE_H

#include "oracle/subject.h"

// Rebuilds `module` in PyTorch, exports it with PyTorch's own decomposition of `op_kind`, as in
// "torch.aten.diff", and imports that. `subject` gives the toolchain and the limits. The case has
// no header, and its function takes the module's arguments. The name is the op's in Python, as in
// "torch.ops.aten.diff.default". Both are NULL if the module is not torch, there is no PyTorch, or
// that cannot decompose the op or export the module.
wh_status_t wh_decomposition_make(wh_arena_t *arena, const wh_subject_t *subject,
                                  wh_module_t *module, const char *op_kind,
                                  const wh_case_t **out_case, const char **out_python_name,
                                  wh_error_t *err);

#endif
