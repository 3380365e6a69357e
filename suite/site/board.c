// suite/site/board.c: looks things up on the board that the dashboard shows.
#include "suite/site/board.h"

wh_stage_t wh_board_stage_of(const wh_suite_verdict_t *verdict) {
  if (verdict->outcome == WH_CASE_PASSED) return WH_STAGE_END;
  if (verdict->outcome == WH_CASE_COMPILED) return WH_STAGE_RUN;
  if (verdict->stage) return verdict->stage;
  // With no stage it was never compiled, but it need not have had anything to import.
  return verdict->outcome == WH_CASE_SKIPPED ? WH_STAGE_IMPORT : WH_STAGE_COMPILE;
}

wh_board_cell_t wh_board_cell(const wh_board_run_t *run, const wh_board_case_t *c) {
  return c->number < run->cells.count ? run->cells.items[c->number] : (wh_board_cell_t){0};
}

const char *wh_board_time(wh_arena_t *arena, const char *started) {
  return wh_string_replace(arena, wh_string_format(arena, "%.16s", started), "T", " ");
}
