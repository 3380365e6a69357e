// suite/report/changes.h: what differs between two runs, by cause.
#ifndef WH_SUITE_REPORT_CHANGES_H
#define WH_SUITE_REPORT_CHANGES_H

#include "suite/db/history.h"

typedef enum {
  WH_CHANGE_NEW,      // It fails, and did not.
  WH_CHANGE_FIXED,    // It failed, and now gets past that stage with no failure.
  WH_CHANGE_CAUSE,    // It fails for another cause.
  WH_CHANGE_FLAKY,    // A second try ended otherwise, so no change is believed.
  WH_CHANGE_UNKNOWN,  // whittle can no longer tell, or no longer gets to where it failed.
  WH_CHANGE_ADDED,
  WH_CHANGE_REMOVED,
  WH_CHANGE_KIND_COUNT,
} wh_change_kind_t;

// "new", "fixed", "changed", "flaky", "unknown", "added" or "removed".
const char *wh_change_kind_name(wh_change_kind_t kind);

typedef struct {
  wh_change_kind_t kind;
  const char *name;
  const wh_suite_verdict_t *before;  // NULL if it was added.
  const wh_suite_verdict_t *after;   // NULL if it was removed.
  const char *cause;  // What it was fixed of or removed with, and otherwise what it has now.
} wh_change_t;

// By kind, then by cause with the commonest first, then by name.
typedef WH_LIST(wh_change_t) wh_changes_t;

// A skipped case counts as absent.
wh_changes_t wh_changes_between(wh_arena_t *arena, wh_suite_results_t before,
                                wh_suite_results_t after);
// How many from `first` on have its kind and cause.
size_t wh_changes_group_size(wh_changes_t changes, size_t first);

#endif
