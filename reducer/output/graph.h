// reducer/output/graph.h: a function as JSON, from which a framework's own Python builds a model.
#ifndef WH_REDUCER_OUTPUT_GRAPH_H
#define WH_REDUCER_OUTPUT_GRAPH_H

#include "ir/entry.h"

// Writes a scratch file for runners/compile/scripts/graph.py. If the call lacks inputs, the file
// proposes shapes for them, within `bytes`. `notes` become the model's comments.
wh_status_t wh_graph_write(wh_arena_t *arena, const wh_module_t *module,
                           const wh_entry_call_t *call, wh_strings_t notes, size_t bytes,
                           const char **out_path, wh_error_t *err);

#endif
