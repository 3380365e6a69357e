// triage/screen.h: keeps a stranger's module from making the compiler touch files.
//
// The sandbox stops that too, but it is not to be had everywhere.
#ifndef WH_TRIAGE_SCREEN_H
#define WH_TRIAGE_SCREEN_H

#include "base/text.h"

// The attribute or op that could read, write or run something, or NULL. `text` is not bytecode.
const char *wh_screen_find_reach(wh_arena_t *arena, wh_text_t text);

// The module with no location that names a file, since a diagnostic would quote from that file.
wh_text_t wh_screen_locations(wh_arena_t *arena, wh_text_t text);

#endif
