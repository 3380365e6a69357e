// runners/compile/importer.h: turns an ONNX model into a module, with the toolchain's own importer.
#ifndef WH_RUNNERS_COMPILE_IMPORTER_H
#define WH_RUNNERS_COMPILE_IMPORTER_H

#include "base/job.h"
#include "runners/toolchain/toolchain.h"

// Start one with `{0}`.
typedef struct {
  wh_command_t command;
  const char *problem;  // Why it cannot run, or NULL.
} wh_importer_t;

// Sets the importer's `command`, or else its `problem`, unless it has one of them. What Python
// lacks for a release is installed into whittle's cache.
wh_status_t wh_importer_prepare(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                                wh_importer_t *importer, wh_error_t *err);

typedef struct {
  const char *module;  // Its path. NULL if the import failed.
  const char *message;
  wh_text_t log;
  bool was_killed;
} wh_import_t;

wh_status_t wh_importer_run(wh_arena_t *arena, const wh_importer_t *importer, const char *model,
                            wh_limits_t limits, wh_import_t *out_import, wh_error_t *err);

#endif
