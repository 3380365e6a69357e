// runners/toolchain_facts.h: what a compiler says about itself.
#ifndef WH_RUNNERS_TOOLCHAIN_FACTS_H
#define WH_RUNNERS_TOOLCHAIN_FACTS_H

#include "runners/toolchain.h"

// Fills in `commit`, `date`, `flags` and `phases`. The answers are cached under the toolchain's
// stamp.
wh_status_t wh_toolchain_learn_facts(wh_arena_t *arena, wh_toolchain_t *toolchain, wh_error_t *err);

#endif
