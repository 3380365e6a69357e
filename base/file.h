// base/file.h: files, folders and paths.
#ifndef WH_BASE_FILE_H
#define WH_BASE_FILE_H

#include <stdio.h>

#include "base/text.h"

#define WH_LARGEST_FILE ((size_t)256 << 30)

// The file's content, valid as long as `arena`. Pipes work too. A large file is mapped, not copied,
// so its text changes if another program rewrites it; what that cuts off reads as zeros.
wh_status_t wh_file_read(wh_arena_t *arena, const char *path, wh_text_t *out_text, wh_error_t *err);
// Fails, and names the file, if any text that is still in use has changed in that way. Nothing that
// was worked out may be written, remembered or reported without this. It keeps errno.
wh_status_t wh_files_check_texts(wh_error_t *err);
// Likewise, and also if `path`, which another program has been reading, no longer holds `text`.
wh_status_t wh_file_check_holds(const char *path, wh_text_t text, wh_error_t *err);

typedef WH_LIST(wh_text_t) wh_pieces_t;

wh_text_t wh_pieces_join(wh_arena_t *arena, wh_pieces_t pieces);
// False if the stream does not take them all.
bool wh_pieces_put(wh_pieces_t pieces, FILE *stream);
// Likewise, with no buffer.
bool wh_text_put(wh_text_t text, int descriptor);

// Writes the pieces one after another. A reader sees the old file or the whole new one. These are
// for temporary files and the cache; what the user gets goes through base/writer.h.
wh_status_t wh_file_write_pieces(const char *path, wh_pieces_t pieces, wh_error_t *err);
wh_status_t wh_file_write(const char *path, wh_text_t text, wh_error_t *err);

bool wh_file_exists(const char *path);
bool wh_file_is_regular(const char *path);
bool wh_file_is_folder(const char *path);
bool wh_file_is_program(const char *path);
bool wh_file_is_same(const char *a, const char *b);
// Changes whenever the file does: its real path, size and time of last change.
const char *wh_file_stamp(wh_arena_t *arena, const char *path);
// Seconds since it was last written. Infinite if there is no such file.
double wh_file_age(const char *path);

// Waits for an exclusive lock on `path`, which is held as long as `arena` or the process.
// Notes `waiting_for` if that takes a wait.
wh_status_t wh_file_lock(wh_arena_t *arena, const char *path, const char *waiting_for,
                         wh_error_t *err);

// Makes the folder and its parents.
wh_status_t wh_folder_make(const char *path, wh_error_t *err);
// Removes a file or a whole tree, without following links. True if nothing is left.
bool wh_folder_remove(const char *path);
// The paths in `folder` that match a shell `pattern`, sorted.
wh_strings_t wh_folder_glob(wh_arena_t *arena, const char *folder, const char *pattern);
// The folder `name` in whittle's cache, made if need be. The cache is $WHITTLE_CACHE, else
// $XDG_CACHE_HOME/whittle, else ~/.cache/whittle.
wh_status_t wh_folder_cache(wh_arena_t *arena, const char *name, const char **out_path,
                            wh_error_t *err);

const char *wh_path_join(wh_arena_t *arena, const char *folder, const char *name);
const char *wh_path_folder(wh_arena_t *arena, const char *path);
const char *wh_path_name(const char *path);
const char *wh_path_absolute(wh_arena_t *arena, const char *path);
// With every link resolved, or NULL if there is no such file.
const char *wh_path_real(wh_arena_t *arena, const char *path);
// Finds a program as a shell would. The path is absolute, or NULL if there is no such program.
const char *wh_path_of_program(wh_arena_t *arena, const char *name);
// Whether a shell would take `word` as it stands.
bool wh_path_is_plain(const char *word);

#endif
