// runners/installation.h: finds what was installed with the running whittle, wherever that is now.
#ifndef WH_RUNNERS_INSTALLATION_H
#define WH_RUNNERS_INSTALLATION_H

#include "base/text.h"

// The running program, with every link resolved.
const char *wh_own_program(wh_arena_t *arena);
// The folder that holds it and whittle-worker.
const char *wh_own_folder(wh_arena_t *arena);
// The folder `name` of whittle's data, or NULL.
const char *wh_own_data(wh_arena_t *arena, const char *name);
// The folder of the libraries that were installed with it, or NULL.
const char *wh_own_libraries(wh_arena_t *arena);
// The Python of whittle's own environment, else the one on PATH, else NULL.
const char *wh_own_python(wh_arena_t *arena);

#endif
