// runners/sandbox/cure.h: what gives this system a working bubblewrap, as a phrase for the user.
#ifndef WH_RUNNERS_SANDBOX_CURE_H
#define WH_RUNNERS_SANDBOX_CURE_H

#include "base/text.h"

// Where it is missing.
const char *wh_sandbox_installation(wh_arena_t *arena);
// Where it is there, but may not make its namespaces.
const char *wh_sandbox_permission(wh_arena_t *arena);

#endif
