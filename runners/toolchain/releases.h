// runners/toolchain/releases.h: IREE's releases, in the order of its history.
#ifndef WH_RUNNERS_TOOLCHAIN_RELEASES_H
#define WH_RUNNERS_TOOLCHAIN_RELEASES_H

#include "base/text.h"

typedef struct {
  const char *version;
  const char *date;  // Of its build, as YYYY-MM-DD.
  const char *commit;
  const char *runtime;  // The runtime's version, where it is not the compiler's.
} wh_release_t;

// Oldest first.
extern const wh_release_t wh_releases[];
extern const size_t wh_release_count;

// Both give NULL for one that is not in the table.
const wh_release_t *wh_release_find(const char *version);
const wh_release_t *wh_release_of_commit(const char *commit);
const wh_release_t *wh_release_newest(void);

// Whether `word` has the form of a version, such as 3.0.0, 3.1.0rc20241204 or 20240828.999.
bool wh_version_is_valid(const char *word);
// The YYYY-MM-DD in a version such as 3.1.0rc20241204 or 20240828.999, or NULL.
const char *wh_version_date(wh_arena_t *arena, const char *version);
// The start of its packages' names, before `-compiler` and `-runtime`.
const char *wh_version_package(const char *version);

#endif
