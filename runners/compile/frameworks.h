// runners/compile/frameworks.h: the frameworks whose own files whittle reads and writes.
#ifndef WH_RUNNERS_COMPILE_FRAMEWORKS_H
#define WH_RUNNERS_COMPILE_FRAMEWORKS_H

#include "base/archive.h"

// A pattern for the `extension` of any of them.
#define WH_MODEL_EXTENSIONS "onnx|pt2|jax"

enum { WH_ONNX, WH_PYTORCH, WH_JAX, WH_FRAMEWORK_COUNT };

typedef struct {
  const char *name;
  const char *file;  // As in "an ONNX model".
  const char *extension;
  bool (*owns)(wh_member_t file);
  bool runs_code;  // Loading its file can run any code that the file's author chose.

  // The names of modules are also those of their packages, and have spaces between them.
  const char *own_module;    // What the user's Python must have, or NULL if any Python will do.
  const char *more_modules;  // What whittle installs into its cache if that Python lacks it.
  const char *importer;      // The name of IREE's, or NULL if the framework prints MLIR itself.
  const char *program;       // Of a toolchain, which does the reader's job without locations.
  const char *reader;        // In runners/compile/scripts/.

  // NULL where whittle writes nothing for it.
  const char *writer;  // Likewise a script.
  const char *written_extension;
  const char *dialect;  // That a module must be in, for messages.
  const char *mark;     // Text that such a module has. The first row that matches decides.
} wh_framework_t;

extern const wh_framework_t wh_frameworks[WH_FRAMEWORK_COUNT];

// Goes by the content, and by the name only where that is damaged. NULL if it is no model.
const wh_framework_t *wh_framework_of_file(wh_member_t file);
// The one whose writer takes this module, in text or bytecode, or NULL.
const wh_framework_t *wh_framework_of_module(wh_text_t module);

#endif
