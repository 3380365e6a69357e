// suite/config/entries.h: finds the cases in a folder.
#ifndef WH_SUITE_CONFIG_ENTRIES_H
#define WH_SUITE_CONFIG_ENTRIES_H

#include "base/text.h"

typedef struct {
  const char *name;      // Its path from the suite's folder, and safe to show.
  const char *path;      // Of its module or model.
  const char *io_flags;  // The file that says how to run it, or NULL.
  const char *problem;   // Why it must not be opened, or NULL.
} wh_suite_entry_t;

// In strcmp's order of their names.
typedef WH_LIST(wh_suite_entry_t) wh_suite_entries_t;

// The end of `path` that makes the file a case, such as ".mlir.gz", or NULL.
const char *wh_suite_extension_of(const char *path);

// Hidden files and folders are left out. Finding no case is an error. Unless the suite is trusted,
// a link that leads out of `folder` is not followed, and is an entry with a problem.
wh_status_t wh_suite_entries_find(wh_arena_t *arena, const char *folder, bool is_trusted,
                                  wh_suite_entries_t *out_entries, wh_error_t *err);

#endif
