// suite/config/config.h: the flags and expected failures of a run, as iree-test-suites writes them.
#ifndef WH_SUITE_CONFIG_CONFIG_H
#define WH_SUITE_CONFIG_CONFIG_H

#include "suite/config/entries.h"
#include "suite/db/history.h"

// Where a case is in several lists, the first counts.
typedef enum {
  WH_SKIP_COMPILE,
  WH_EXPECT_COMPILE_FAILURE,
  WH_SKIP_RUN,
  WH_EXPECT_RUN_FAILURE,
  WH_UNLISTED,
} wh_config_list_t;

typedef struct {
  const char *name;
  const char *path;    // NULL unless it is a file's.
  wh_strings_t flags;  // Empty leaves each case its own.
  const char *target;  // Takes the place of the flags' own. May be NULL.
  wh_strings_t devices;
  wh_strings_t parameters;
  double atol;
  wh_strings_t lists[WH_UNLISTED + 1];  // The last has those that are named as passing.
  // It is for `onnx_models`, and gives each model an outcome. All are then run.
  bool has_outcomes;
  wh_config_list_t others;  // Where the cases go that it does not name.
} wh_config_t;

// The name of its file, with no extension.
const char *wh_config_stem(wh_arena_t *arena, const char *path);

// `content` is that of the file at `path`, in any encoding.
wh_status_t wh_config_parse(wh_arena_t *arena, const char *path, wh_text_t content,
                            wh_config_t *out_config, wh_error_t *err);

// The first list that each entry is in. A list may name cases from above or below `folder`.
const wh_config_list_t *wh_config_place(wh_arena_t *arena, const wh_config_t *config,
                                        const char *folder, wh_suite_entries_t entries);

// The list of expected failures that a verdict belongs in, or WH_UNLISTED.
wh_config_list_t wh_config_list_for(const wh_suite_verdict_t *verdict);

// Rewrites the config's file so that it expects `results`, and counts the names that moved. Cases
// that have no result, or a flaky one, stay as they are.
wh_status_t wh_config_update(wh_arena_t *arena, const char *path, const char *folder,
                             wh_suite_entries_t entries, wh_suite_results_t results,
                             size_t *out_edits, wh_error_t *err);

#endif
