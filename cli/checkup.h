// cli/checkup.h: tries each thing that whittle needs from the machine. It downloads nothing.
#ifndef WH_CLI_CHECKUP_H
#define WH_CLI_CHECKUP_H

#include "base/text.h"

typedef enum {
  WH_HEALTH_OK,
  WH_HEALTH_MISSING,  // whittle works, but cannot do some job, or does it slowly.
  WH_HEALTH_BROKEN,   // It cannot reach a verdict.
} wh_health_t;

typedef struct {
  const char *name;
  wh_health_t health;
  const char *detail;
  const char *cure;  // NULL if it is ok.
} wh_checkup_item_t;

typedef WH_LIST(wh_checkup_item_t) wh_checkup_t;

// `choice` is as for `--iree`, or NULL for the default. Fails only when interrupted.
wh_status_t wh_checkup_make(wh_arena_t *arena, const char *choice, wh_checkup_t *out_checkup,
                            wh_error_t *err);

#endif
