// runners/toolchain/pip.h: gets IREE's wheels through pip, so that the user's mirrors and proxies
// apply.
#ifndef WH_RUNNERS_TOOLCHAIN_PIP_H
#define WH_RUNNERS_TOOLCHAIN_PIP_H

#include "base/text.h"

// What pip says of itself. Fails if there is none that starts.
wh_status_t wh_pip_version(wh_arena_t *arena, const char **out_version, wh_error_t *err);

// Unpacks the compiler and runtime of `version` into `folder`, showing progress. `find_links` may
// be NULL. Gives WH_UNAVAILABLE, with pip's reason, if that fails.
wh_status_t wh_pip_install(wh_arena_t *arena, const char *version, const char *find_links,
                           const char *folder, wh_error_t *err);

// Appends the package's releases on the index or, with `find_links`, all its versions there alone.
// The lowest number comes first. Fails in the same way.
wh_status_t wh_pip_list(wh_arena_t *arena, const char *package, const char *find_links,
                        wh_strings_t *versions, wh_error_t *err);

// The same, from what `pip index versions` printed.
wh_status_t wh_pip_read_versions(wh_arena_t *arena, wh_text_t log, wh_strings_t *versions,
                                 wh_error_t *err);

// The first native program or library that is missing from `folder`, or has not the size that pip
// recorded as it unpacked it there. NULL if there is none.
const char *wh_pip_find_damage(wh_arena_t *arena, const char *folder);

#endif
