// suite/report/fix.c: the rule for what a fix would do to a case.
#include "suite/report/fix.h"

const char *wh_fix_effect_name(wh_fix_effect_t effect) {
  static const char *const names[] = {"frees", "moves", "hidden", "cannot_tell"};
  return names[effect];
}

wh_fix_t wh_fix_of(const wh_suite_survey_t *survey, size_t index) {
  const wh_blocker_t *blockers = survey->blockers.items;
  if (index > 0) return (wh_fix_t){WH_FIX_HIDDEN, &blockers[index], &blockers[0]};
  if (survey->blockers.count > 1) return (wh_fix_t){WH_FIX_MOVES, &blockers[0], &blockers[1]};
  return (wh_fix_t){survey->is_complete ? WH_FIX_FREES : WH_FIX_CANNOT_TELL, &blockers[0]};
}

wh_fix_effect_t wh_fix_effect_on_both(wh_fix_effect_t a, wh_fix_effect_t b) {
  if (a == WH_FIX_MOVES || b == WH_FIX_MOVES) return WH_FIX_MOVES;
  if (a == WH_FIX_HIDDEN || b == WH_FIX_HIDDEN) return WH_FIX_HIDDEN;
  return a == b ? a : WH_FIX_CANNOT_TELL;
}
