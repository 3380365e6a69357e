// oracle/passes/dumps.h: the IR that MLIR prints around its passes.
#ifndef WH_ORACLE_PASSES_DUMPS_H
#define WH_ORACLE_PASSES_DUMPS_H

#include "ir/module.h"

typedef struct {
  bool is_before;
  const char *pass;      // Its class, without a namespace.
  const char *argument;  // Its flag, without dashes.
  const char *options;   // With their braces. Empty if there are none, or the log lacks them.
  const char *anchor;    // The name of the op that it runs on.
  const char *symbol;    // That op's, or NULL.
  wh_text_t text;        // The whole module.
} wh_dump_t;

typedef WH_LIST(wh_dump_t) wh_dumps_t;

// From a log that `--mlir-print-ir-module-scope` has shaped. Other lines may lie between the dumps.
wh_dumps_t wh_dumps_read(wh_arena_t *arena, wh_text_t log);

// The flag that runs the dump's pass alone on `module`, or NULL if that has no op for it.
const char *wh_dump_pipeline(wh_arena_t *arena, const wh_dump_t *dump, const wh_module_t *module);

#endif
