// cases/reach.h: the ops and attributes by which a module runs code or opens files.
#ifndef WH_CASES_REACH_H
#define WH_CASES_REACH_H

#include "base/text.h"

// Each names the first such op or attribute, or is NULL.
typedef struct {
  const char *in_compiler;  // Could make the compiler run code, or open a file elsewhere.
  const char *native_code;  // Brings machine code of the module's own, which a run would execute.
} wh_reach_t;

// Fills in what `reach` lacks from `text`. The compiler may link an object that lies in `folder`,
// and if that is NULL, nothing may have a `path`.
void wh_reach_find(wh_arena_t *arena, wh_text_t text, const char *folder, wh_reach_t *reach);

#endif
