// runners/toolchain/facts.h: what a compiler says about itself.
#ifndef WH_RUNNERS_TOOLCHAIN_FACTS_H
#define WH_RUNNERS_TOOLCHAIN_FACTS_H

#include "runners/toolchain/toolchain.h"

// Fills in `commit`, `date`, `flags` and `phases`. The answers are cached under the toolchain's
// stamp.
wh_status_t wh_toolchain_learn_facts(wh_arena_t *arena, wh_toolchain_t *toolchain, wh_error_t *err);

// The two halves of that: from what `--version` and `--help-hidden` print to what is cached, and
// from there to the toolchain.
wh_text_t wh_facts_digest(wh_arena_t *arena, wh_text_t version, wh_text_t help);
void wh_facts_read(wh_arena_t *arena, wh_text_t digest, wh_toolchain_t *toolchain);

#endif
