// runners/toolchain/store.h: the releases in the user's cache, which pip downloads.
//
// A release's folder appears by one rename, so it is either whole or absent. One that has been
// damaged since counts as absent.
#ifndef WH_RUNNERS_TOOLCHAIN_STORE_H
#define WH_RUNNERS_TOOLCHAIN_STORE_H

#include "base/job.h"

// The cached versions: those of the release table in its order, then the others.
wh_strings_t wh_store_list(wh_arena_t *arena);
// Those that came after the build called `version`, which may be NULL, from `date`. The newest is
// first. With no date, a version is one that is later than the release table.
wh_strings_t wh_store_list_after(wh_arena_t *arena, const char *version, const char *date);
bool wh_store_has(wh_arena_t *arena, const char *version);

// Gives the release's folder, and downloads it first if it is not cached. `find_links`, unless
// NULL, is a page or folder of wheels for pip to search too.
wh_status_t wh_store_fetch(wh_arena_t *arena, const char *version, const char *find_links,
                           const char **out_folder, wh_error_t *err);
// Has another whittle fetch it meanwhile. The job says nothing: a later wh_store_fetch will.
// In the sandbox there is no job.
wh_status_t wh_store_fetch_ahead(wh_arena_t *arena, const char *version, const char *find_links,
                                 wh_job_t **out_job, wh_error_t *err);
wh_status_t wh_store_remove(wh_arena_t *arena, const char *version, wh_error_t *err);

#endif
