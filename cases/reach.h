// cases/reach.h: the ops and attributes by which a module runs code or opens files.
#ifndef WH_CASES_REACH_H
#define WH_CASES_REACH_H

#include "base/text.h"

// Names the first of them in `text`, or gives NULL. An object that lies in `folder` does not count,
// unless that is NULL.
const char *wh_reach_find(wh_arena_t *arena, wh_text_t text, const char *folder);

#endif
