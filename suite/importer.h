// suite/importer.h: turns an ONNX model into a module, with the toolchain's own importer.
#ifndef WH_SUITE_IMPORTER_H
#define WH_SUITE_IMPORTER_H

#include "suite/kit.h"

// Sets the kit's `importer`, or else its `importer_problem`. What Python lacks for a release is
// installed into whittle's cache.
wh_status_t wh_importer_prepare(wh_arena_t *arena, wh_kit_t *kit, wh_error_t *err);

typedef struct {
  const char *module;  // Its path. NULL if the import failed.
  const char *message;
  wh_text_t log;
} wh_import_t;

wh_status_t wh_importer_run(wh_arena_t *arena, const wh_kit_t *kit, const char *model,
                            wh_limits_t limits, wh_import_t *out_import, wh_error_t *err);

#endif
