// corpus/batch.h: files that belong together, such as a case and its inputs, written as one.
#ifndef WH_CORPUS_BATCH_H
#define WH_CORPUS_BATCH_H

#include "base/file.h"

typedef struct {
  wh_arena_t *arena;
  const char *folder;
  const char *drafts;  // A hidden folder within it.
  wh_strings_t names;
} wh_batch_t;

// Fails if the folder could be neither written in nor made. Changes nothing.
wh_status_t wh_batch_check_folder(wh_arena_t *arena, const char *folder, wh_error_t *err);

// Makes the folder, and waits for any other batch in it. Drafts are removed with `arena`.
wh_status_t wh_batch_open(wh_arena_t *arena, const char *folder, wh_batch_t *out_batch,
                          wh_error_t *err);
// Writes only a draft. `name` is a path within the folder.
wh_status_t wh_batch_add(wh_batch_t *batch, const char *name, wh_text_t content, wh_error_t *err);
// Renames the drafts in the order in which they were added, which needs no room on the disk.
wh_status_t wh_batch_commit(const wh_batch_t *batch, wh_error_t *err);

#endif
