// runners/compile/importer.h: turns a framework's file into a module, with that framework's Python
// and the toolchain's own importer.
#ifndef WH_RUNNERS_COMPILE_IMPORTER_H
#define WH_RUNNERS_COMPILE_IMPORTER_H

#include "base/job.h"
#include "runners/compile/frameworks.h"
#include "runners/toolchain/toolchain.h"

// Start one with `{framework}`.
typedef struct {
  const wh_framework_t *framework;
  const char *name;     // For messages.
  wh_command_t python;  // It has no words if there is a `program` or a `problem`.
  const char *program;  // The toolchain's own, where that has one. It only imports.
  const char *problem;  // Why it cannot run, with the cure, or NULL.
  size_t opset;  // An ONNX model of an older one is first converted to it. Zero converts none.
} wh_importer_t;

// Fills in the rest, unless that has been done. What Python lacks is installed into whittle's
// cache, but for PyTorch and JAX themselves.
wh_status_t wh_importer_prepare(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                                wh_importer_t *importer, wh_error_t *err);

typedef struct {
  const char *output;  // The path of what it made. NULL if it failed.
  const char *message;
  const char *cure;  // May be NULL.
  wh_text_t log;
  bool blames_machine;  // Something ended it, or the framework that is here cannot load the file.
} wh_import_t;

// The module has locations, unless a `program` made it.
wh_status_t wh_importer_run(wh_arena_t *arena, const wh_importer_t *importer, const char *model,
                            wh_limits_t limits, wh_import_t *out_import, wh_error_t *err);

// Runs one of runners/compile/scripts/, with `arguments` and then the path of its output. That is
// in a scratch folder, and is called `output_name`.
wh_status_t wh_importer_call(wh_arena_t *arena, const wh_importer_t *importer, const char *script,
                             wh_strings_t arguments, const char *output_name, wh_limits_t limits,
                             wh_import_t *out_import, wh_error_t *err);

// Its message, and then any cure.
const char *wh_import_explain(wh_arena_t *arena, const wh_import_t *failed);

#endif
