// suite/config/io_flags.h: the file of iree-run-module's flags that says how to run a case.
#ifndef WH_SUITE_CONFIG_IO_FLAGS_H
#define WH_SUITE_CONFIG_IO_FLAGS_H

#include "cases/header.h"

// Adds the flags as lines of the case's header, whose paths are held to its folder. `path` is for
// messages, and tells the `run_module_io.json` of `torch_ops` from a file of flags.
wh_status_t wh_io_flags_parse(wh_arena_t *arena, const char *path, wh_text_t content,
                              wh_header_t *header, wh_error_t *err);

#endif
