// base/janitor.h: temporary folders and process groups that cannot outlive whittle.
//
// A small child process waits for whittle to end, however it ends, and then kills the groups that
// are still registered and removes the temporary folder and any drafts.
#ifndef WH_BASE_JANITOR_H
#define WH_BASE_JANITOR_H

#include <sys/types.h>

#include "base/text.h"

// Starts the janitor if it is not running yet.
wh_status_t wh_janitor_start(wh_error_t *err);
void wh_janitor_watch(pid_t group);
void wh_janitor_forget(pid_t group);
// Has a running janitor remove this file or folder if whittle is killed. Its name must be one that
// no other process uses.
void wh_janitor_watch_draft(const char *path);
// For a fork of whittle, which needs a janitor of its own.
void wh_janitor_disown(void);
// Cleans up now, and waits for it. Also runs at exit.
void wh_janitor_finish(void);

// A new empty folder, removed with `arena`. Its path is absolute and needs no quoting in a shell.
wh_status_t wh_scratch_folder(wh_arena_t *arena, const char **out_path, wh_error_t *err);
// Whether it is a path in such a folder.
bool wh_path_is_scratch(const char *path);
// Fails if the temporary folder's disk is full, or all but full.
wh_status_t wh_scratch_check_room(wh_error_t *err);
// The error for a disk that is known to have been full.
wh_status_t wh_scratch_blame_disk(wh_error_t *err);
// Writes a file called `name` into a new scratch folder.
wh_status_t wh_scratch_file(wh_arena_t *arena, const char *name, wh_text_t text,
                            const char **out_path, wh_error_t *err);

#endif
