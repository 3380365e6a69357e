// runners/toolchain/index.h: which versions of IREE can be fetched.
#ifndef WH_RUNNERS_TOOLCHAIN_INDEX_H
#define WH_RUNNERS_TOOLCHAIN_INDEX_H

#include "base/text.h"

// Both give versions from the lowest number up, or WH_UNAVAILABLE.

// Asks the package index at most once a day.
wh_status_t wh_index_releases(wh_arena_t *arena, wh_strings_t *out_versions, wh_error_t *err);
// `find_links` is a page or a folder of wheels.
wh_status_t wh_index_nightlies(wh_arena_t *arena, const char *find_links,
                               wh_strings_t *out_versions, wh_error_t *err);

#endif
