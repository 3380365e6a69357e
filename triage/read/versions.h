// triage/read/versions.h: finds the versions of IREE that a report names.
#ifndef WH_TRIAGE_READ_VERSIONS_H
#define WH_TRIAGE_READ_VERSIONS_H

#include "triage/read/passages.h"

// All but `text` are NULL where they are unknown.
typedef struct {
  const char *text;  // As the report has it.
  const char *release;
  const char *date;  // Of a nightly or a commit, as YYYY-MM-DD.
  const char *commit;
} wh_version_clue_t;

typedef WH_LIST(wh_version_clue_t) wh_version_clues_t;

// Those of the first post that has any. One of them may be a version that works.
wh_version_clues_t wh_versions_find(wh_arena_t *arena, wh_passages_t passages);

#endif
