// oracle/classify/culprit.h: from a diagnostic to the op of the user's module that is to blame.
#ifndef WH_ORACLE_CLASSIFY_CULPRIT_H
#define WH_ORACLE_CLASSIFY_CULPRIT_H

#include "ir/module.h"
#include "oracle/classify/finding.h"
#include "oracle/classify/log.h"

// The ops of `module` must have their places in the file that was compiled.
wh_culprit_t wh_culprit_of_error(const wh_module_t *module, const wh_log_t *log,
                                 const wh_diagnostic_t *error);

// The kind of op that the message says could not be translated to LLVM IR, or NULL.
const char *wh_untranslated_kind(wh_arena_t *arena, const char *message);
// The root of the first dispatch in `ir` that holds an op of that kind. `ir` has its executables in
// the LLVM dialect, not yet linked, and is printed with locations in local scope.
wh_culprit_t wh_culprit_of_executable(wh_arena_t *arena, const wh_module_t *module, wh_text_t ir,
                                      const char *kind);

// A constant of the user's that a pass breaks or cannot convert, which any op that reads it would
// show.
typedef struct {
  wh_culprit_t culprit;  // Its kind is NULL if the error is about no such constant.
  const char *types;     // As in "f64 as f32", if it was retyped, or else NULL.
} wh_constant_fault_t;

wh_constant_fault_t wh_constant_fault_of_error(wh_arena_t *arena, const wh_module_t *module,
                                               const wh_diagnostic_t *error);

// The first compute op that keeps a constant, a list or a cast alive, or else `op`.
const wh_op_t *wh_op_real_user(const wh_op_t *op);

// The ops that could be the root of a dispatch, going by its name.
wh_ops_t wh_dispatch_roots(wh_arena_t *arena, const wh_module_t *module, const char *dispatch);

// The ops that the innermost rewrite pattern among `frames` is named after, as `aten.unsqueeze` and
// `onnx.Unsqueeze` are for ConvertAtenUnsqueezeOp.
wh_ops_t wh_ops_named_by_stack(wh_arena_t *arena, const wh_module_t *module, wh_strings_t frames);

// torch-mlir reports the first op that it could not convert, and that is mostly a constant that the
// real culprit keeps alive. Whether `name` is such an op.
bool wh_op_name_is_bystander(const char *name);

// Finds the op that keeps the first `bystander` alive in the generic dump of a failed pass. Gives
// its kind, and moves `error` to its place. NULL if the log has no such dump.
const char *wh_find_survivor(wh_arena_t *arena, const wh_log_t *log, const char *bystander,
                             wh_diagnostic_t *error);

#endif
