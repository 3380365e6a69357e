// corpus/corpus.h: a folder of known bugs, each a case file that also records its releases.
//
// docs/corpus.md has the format.
#ifndef WH_CORPUS_CORPUS_H
#define WH_CORPUS_CORPUS_H

#include "bisect/timeline.h"
#include "cases/case.h"

// What follows the case's name and a dot.
#define WH_DATA_FILE_ENDING "\\w+\\.(?:npy|bin|vm)"

typedef struct {
  const char *release;
  wh_outcome_t outcome;
} wh_record_t;

typedef WH_LIST(wh_record_t) wh_row_t;

typedef struct {
  const char *name;  // The file's, without `.mlir`.
  wh_case_t file;
  const char *signature;
  const char *source;
  wh_row_t row;         // Oldest first.
  const char *refusal;  // Why it may be shown but not compiled, or NULL.
} wh_bug_t;

typedef WH_LIST(const wh_bug_t *) wh_bugs_t;

// The corpus that came with this whittle, built or installed. NULL if there is none.
const char *wh_corpus_default(wh_arena_t *arena);
// In the order of their names. Fails if an entry cannot be read, and names each such.
wh_status_t wh_corpus_load(wh_arena_t *arena, const char *folder, wh_bugs_t *out_bugs,
                           wh_error_t *err);
// Leaves those out instead, and gives a message for each.
wh_status_t wh_corpus_salvage(wh_arena_t *arena, const char *folder, wh_bugs_t *out_bugs,
                              wh_strings_t *out_problems, wh_error_t *err);
wh_status_t wh_bug_load(wh_arena_t *arena, const char *path, const wh_bug_t **out_bug,
                        wh_error_t *err);
// The text of `file`, with a header that also has the source and the row.
wh_text_t wh_bug_print(wh_arena_t *arena, const wh_case_t *file, const char *source, wh_row_t row);

// The files beside a reduced case that are named after it: its inputs, answers and driver.
wh_strings_t wh_data_files_of(wh_arena_t *arena, const char *case_path);

// WH_UNKNOWN if the release is not recorded.
wh_outcome_t wh_row_outcome(wh_row_t row, const char *release);
// The releases that have `outcome`, with runs joined: "2.9.0 to 3.2.0, 3.5.0".
const char *wh_row_describe(wh_arena_t *arena, wh_row_t row, wh_outcome_t outcome);
// The points that were tried and could be had.
wh_row_t wh_row_of_timeline(wh_arena_t *arena, wh_points_t timeline);

#endif
