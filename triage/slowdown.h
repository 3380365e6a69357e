// triage/slowdown.h: looks for a release on which a report's module runs more slowly than on
// another.
#ifndef WH_TRIAGE_SLOWDOWN_H
#define WH_TRIAGE_SLOWDOWN_H

#include "triage/hunt.h"

// For a hunt that has started. It does nothing unless the report quotes no failure, none was found,
// and it has a benchmark or names two releases. A slow attempt becomes the hunt's find.
wh_status_t wh_slowdown_hunt(wh_hunt_t *hunt, wh_attempts_t *out_timed, wh_error_t *err);

#endif
