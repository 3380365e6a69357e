// reducer/output/triggers.h: what the failure depends on: the nearest variants of a result that
// pass.
#ifndef WH_REDUCER_OUTPUT_TRIGGERS_H
#define WH_REDUCER_OUTPUT_TRIGGERS_H

#include "reducer/search/tester.h"

typedef enum {
  WH_TRIGGER_MODULE,
  WH_TRIGGER_FLAG,
  WH_TRIGGER_TARGET,
  WH_TRIGGER_TOOLCHAIN,
} wh_trigger_kind_t;

typedef struct {
  wh_trigger_kind_t kind;  // What was varied.
  const char *sentence;    // Such as "compiles with static shapes".
} wh_trigger_t;

typedef WH_LIST(wh_trigger_t) wh_triggers_t;

// Gives one for each variant of the tester's best candidate that passes a whole compile.
wh_status_t wh_triggers_find(wh_arena_t *arena, wh_trials_t *trials, const wh_tester_t *tester,
                             wh_triggers_t *out_triggers, wh_error_t *err);

#endif
