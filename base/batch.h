// base/batch.h: files that belong together, such as a site or a case and its inputs, written as
// one.
//
// It keeps the rules of base/writer.h. A folder may be copied to another machine, so the folder
// itself must say which files are whittle's: its caller stores their checksums there.
#ifndef WH_BASE_BATCH_H
#define WH_BASE_BATCH_H

#include "base/file.h"
#include "base/map.h"

typedef struct {
  const char *name;  // A path within the folder.
  const char *checksum;
} wh_batch_file_t;

typedef WH_LIST(wh_batch_file_t) wh_batch_files_t;

typedef struct {
  wh_arena_t *arena;
  const char *folder;
  wh_batch_files_t files;    // Those that were added.
  wh_batch_files_t earlier;  // Those that whittle wrote there before.
  wh_map_t by_name;
  wh_map_t vouched;
} wh_batch_t;

// Only to recall and check. Fails if the folder could be neither written in nor made.
wh_status_t wh_batch_plan(wh_arena_t *arena, const char *folder, wh_batch_t *out_batch,
                          wh_error_t *err);
// Makes the folder, and waits for any other batch in it. Drafts are removed with `arena`.
wh_status_t wh_batch_open(wh_arena_t *arena, const char *folder, wh_batch_t *out_batch,
                          wh_error_t *err);

// whittle wrote this file before. With no checksum, it is whittle's whatever it holds now.
void wh_batch_recall(wh_batch_t *batch, wh_batch_file_t file);
// Recalls what wh_batch_print_checksums printed.
void wh_batch_recall_checksums(wh_batch_t *batch, wh_text_t lines);
wh_text_t wh_batch_print_checksums(wh_arena_t *arena, wh_batch_files_t files);

// Fails if a file that is not whittle's has that name.
wh_status_t wh_batch_check(const wh_batch_t *batch, const char *name, wh_error_t *err);
// Checks that, and writes only a draft.
wh_status_t wh_batch_add(wh_batch_t *batch, const char *name, wh_text_t content, wh_error_t *err);
bool wh_batch_has(const wh_batch_t *batch, const char *name);

typedef enum {
  WH_BATCH_EXTENDS,
  WH_BATCH_REPLACES,  // Earlier files that it has no use for go, unless they have been edited.
} wh_batch_mode_t;

// Gives the drafts their names, in the order in which they were added. Once the first has its name,
// not even SIGKILL keeps the rest from theirs.
wh_status_t wh_batch_commit(wh_batch_t *batch, wh_batch_mode_t mode, wh_error_t *err);

#endif
