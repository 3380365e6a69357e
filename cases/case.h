// cases/case.h: a module, with what its file says about how to replay it.
#ifndef WH_CASES_CASE_H
#define WH_CASES_CASE_H

#include "cases/header.h"

typedef struct {
  const char *name;    // For messages.
  const char *path;    // A file that holds `text`: the user's own, unless that had to be decoded.
  const char *folder;  // What the header's paths are relative to.
  wh_text_t text;
  wh_text_t body;  // The text after the header.
  wh_header_t header;

  // From the header; NULL or zero where it is silent.
  const char *program;
  const char *release;
  const char *commit;
  double timeout;
  wh_strings_t flags;  // Not yet filtered.
} wh_case_t;

// `path` may be `-`, for standard input.
wh_status_t wh_case_load(wh_arena_t *arena, const char *path, wh_case_t *out_case, wh_error_t *err);

// The real path of a file that the case names, or NULL unless it lies in the case's folder.
const char *wh_case_find_file(wh_arena_t *arena, const wh_case_t *loaded, const char *path);

// The `--pass-pipeline` flag that a crash reproducer stands for, or NULL if it is not one.
const char *wh_case_reproducer_flag(wh_arena_t *arena, const wh_case_t *loaded);

typedef struct {
  wh_strings_t kept;
  wh_strings_t dropped;
  const char *missed;  // The first dropped flag that could change the result, or NULL.
} wh_filtered_flags_t;

// Applies the allow-list to the case's flags, unless it is trusted. Paths of data become absolute.
wh_filtered_flags_t wh_case_filter_flags(wh_arena_t *arena, const wh_case_t *loaded,
                                         bool is_trusted);

// Copies the data files that `flags` read into `folder`, and gives flags that name them there.
wh_status_t wh_case_gather_data(wh_arena_t *arena, wh_strings_t flags, const char *folder,
                                wh_strings_t *out_flags, wh_error_t *err);

#endif
