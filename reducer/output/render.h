// reducer/output/render.h: a candidate as the text that the user gets.
#ifndef WH_REDUCER_OUTPUT_RENDER_H
#define WH_REDUCER_OUTPUT_RENDER_H

#include "reducer/search/candidate.h"
#include "reducer/task.h"

typedef struct {
  wh_pieces_t pieces;  // Empty if MLIR refuses the candidate.
  wh_text_t body;      // The text without weights, even where `pieces` are bytecode.
  // As MLIR reads `pieces` back, with each op at its place. NULL if nothing was read back.
  wh_module_t *module;
} wh_rendering_t;

// Prints a sealed candidate in the task's syntax.
wh_status_t wh_candidate_render(wh_arena_t *arena, const wh_task_t *task,
                                const wh_candidate_t *candidate, wh_rendering_t *out_rendering,
                                wh_error_t *err);

#endif
