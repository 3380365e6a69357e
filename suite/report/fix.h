// suite/report/fix.h: what fixing one cause, and no other, would do to a case that has it.
#ifndef WH_SUITE_REPORT_FIX_H
#define WH_SUITE_REPORT_FIX_H

#include "suite/db/blockers.h"

typedef enum {
  WH_FIX_FREES,        // It is the only blocker, and the survey was complete.
  WH_FIX_MOVES,        // It is the first blocker, and another is known.
  WH_FIX_HIDDEN,       // The case stops at another before it gets there.
  WH_FIX_CANNOT_TELL,  // No other is known, but there may be one.
  WH_FIX_EFFECT_COUNT,
} wh_fix_effect_t;

// "frees", "moves", "hidden" or "cannot_tell".
const char *wh_fix_effect_name(wh_fix_effect_t effect);

typedef struct {
  wh_fix_effect_t effect;
  const wh_blocker_t *blocker;
  const wh_blocker_t *next;  // Where the case would then stop. NULL if none is known.
} wh_fix_t;

// For the survey's blocker at `index`.
wh_fix_t wh_fix_of(const wh_suite_survey_t *survey, size_t index);

// For a case that has the cause on two targets. It is freed only if it is freed on both.
wh_fix_effect_t wh_fix_effect_on_both(wh_fix_effect_t a, wh_fix_effect_t b);

#endif
