// base/writer.h: the one writer of the files that a command leaves for the user.
//
// It replaces a file only if whittle wrote it and nobody has edited it since, or if the user named
// it as that very output. It never replaces an input. What it writes is whole, keeps the mode of
// what it replaces, and is on the disk before it gets its name. base/batch.h does the same for the
// files of a folder, and wh_file_write is only for temporary files and the cache.
#ifndef WH_BASE_WRITER_H
#define WH_BASE_WRITER_H

#include "base/file.h"

// Makes `path` an input of this command, whether or not it exists yet.
void wh_writer_spare(const char *path);
// Fails if `path` is an input, or the user has named it as an output.
wh_status_t wh_writer_check_unclaimed(const char *path, wh_error_t *err);
// The user has named `path` as an output.
wh_status_t wh_writer_allow(const char *path, wh_error_t *err);
// Fails if one of those has since turned out to be an input, which is better known before the work.
wh_status_t wh_writer_check_named(wh_error_t *err);

// For a path that whittle has made up. Fails if someone else's file is there.
wh_status_t wh_writer_check(const char *path, wh_error_t *err);
// The first path to pass that check, of STEM ENDING, STEM-2 ENDING, and so on.
const char *wh_writer_free_path(wh_arena_t *arena, const char *stem, const char *ending);

wh_status_t wh_writer_write_pieces(const char *path, wh_pieces_t pieces, wh_error_t *err);
wh_status_t wh_writer_write(const char *path, wh_text_t text, wh_error_t *err);
// For an option whose whole job is to edit an input.
wh_status_t wh_writer_rewrite(const char *path, wh_text_t text, wh_error_t *err);
// Does nothing unless whittle wrote the file, and nobody has edited it since.
void wh_writer_remove(const char *path);

// Keeps one line about a file that whittle has written, for later commands.
void wh_writer_set_label(const char *path, const char *label);
// NULL if it has none, or has changed since.
const char *wh_writer_label(wh_arena_t *arena, const char *path);

// The checksum of a plain file. NULL if there is none to read, or only a link to one.
const char *wh_file_checksum(wh_arena_t *arena, const char *path);
// Whether anything has that name, even a link that leads nowhere.
bool wh_path_is_taken(const char *path);
// The error for a file that is in the way.
wh_status_t wh_writer_refuse(const char *path, wh_error_t *err);

#endif
