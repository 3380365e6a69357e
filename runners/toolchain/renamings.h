// runners/toolchain/renamings.h: the flags that IREE has renamed from release to release.
#ifndef WH_RUNNERS_TOOLCHAIN_RENAMINGS_H
#define WH_RUNNERS_TOOLCHAIN_RENAMINGS_H

#include "runners/toolchain/toolchain.h"

// Gives each flag that `toolchain` does not know the name that it has there, if there is one. Any
// other flag stays, for the compiler to refuse. Adds a sentence to `notes` for each change.
wh_strings_t wh_flags_translate(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                                wh_strings_t flags, wh_strings_t *notes);

#endif
