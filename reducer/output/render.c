// reducer/output/render.c: prints a candidate through MLIR, and checks that the text reads back.
#include "reducer/output/render.h"

// MLIR refusing a module, or crashing on it, is no failure of whittle's.
static wh_status_t unless_refusal(wh_status_t status) {
  return status == WH_INVALID || status == WH_LIMIT ? WH_OK : status;
}

static wh_status_t read_back(wh_arena_t *arena, const wh_task_t *task, const wh_printed_t *printed,
                             wh_rendering_t *rendering, wh_error_t *err) {
  wh_status_t status =
      wh_syntax_read_back(arena, &task->printer, printed, rendering->body, &rendering->module, err);
  if (status != WH_OK) *rendering = (wh_rendering_t){0};
  return unless_refusal(status);
}

static wh_status_t render_generic(wh_arena_t *arena, const wh_task_t *task,
                                  const wh_printed_t *printed, wh_rendering_t *out_rendering,
                                  wh_error_t *err) {
  wh_buffer_t body = {.arena = arena};
  for (size_t i = 0; i < printed->body.count; i++) wh_buffer_append(&body, printed->body.items[i]);
  *out_rendering = (wh_rendering_t){wh_printed_pieces(arena, printed), wh_buffer_text(&body)};
  return task->printer.program ? read_back(arena, task, printed, out_rendering, err) : WH_OK;
}

wh_status_t wh_candidate_render(wh_arena_t *arena, const wh_task_t *task,
                                const wh_candidate_t *candidate, wh_rendering_t *out_rendering,
                                wh_error_t *err) {
  const wh_printed_t *printed = &candidate->printed;
  *out_rendering = (wh_rendering_t){0};
  if (task->syntax == WH_GENERIC) return render_generic(arena, task, printed, out_rendering, err);
  wh_pieces_t pieces;
  wh_status_t status = wh_syntax_print(arena, &task->printer, printed, task->syntax, &pieces, err);
  if (status != WH_OK) return unless_refusal(status);
  *out_rendering = (wh_rendering_t){pieces, printed->outline};
  if (task->syntax == WH_BYTECODE) return WH_OK;
  out_rendering->body = pieces.items[0];
  WH_TRY(read_back(arena, task, printed, out_rendering, err));
  // Some ops print a custom syntax that their own parser refuses.
  return out_rendering->module ? WH_OK : render_generic(arena, task, printed, out_rendering, err);
}
