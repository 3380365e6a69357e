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

wh_board_cause_t *wh_board_cause_of_blocker(const wh_board_t *board, const wh_blocker_t *blocker) {
  return wh_map_get(&board->causes_by_text[true], wh_text_of(blocker->cause));
}

wh_fix_t wh_standing_fix(const wh_standing_t *standing, const wh_board_cause_t *bug) {
  const wh_suite_verdict_t *verdict = standing->verdict;
  for (size_t i = 0; verdict && i < verdict->survey.blockers.count; i++) {
    if (wh_string_equal(verdict->survey.blockers.items[i].cause, bug->example->cause))
      return wh_fix_of(&verdict->survey, i);
  }
  return (wh_fix_t){WH_FIX_CANNOT_TELL};
}

wh_fix_effect_t wh_board_fix_effect(const wh_board_t *board, const wh_board_cause_t *bug,
                                    const wh_board_case_t *c) {
  wh_fix_effect_t effect = WH_FIX_FREES;
  for (size_t i = 0; i < board->series.count; i++) {
    wh_fix_t fix = wh_standing_fix(&board->series.items[i].standings[c->number], bug);
    if (fix.blocker) effect = wh_fix_effect_on_both(effect, fix.effect);
  }
  return effect;
}

const char *wh_board_time(wh_arena_t *arena, const char *started) {
  return wh_string_replace(arena, wh_string_format(arena, "%.16s", started), "T", " ");
}

double wh_board_compile_seconds(const wh_suite_verdict_t *verdict) {
  return verdict->compile_cpu_seconds > 0 ? verdict->compile_cpu_seconds : verdict->compile_seconds;
}
