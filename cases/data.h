// cases/data.h: arrays as a case's header gives them: in the line, or in a file beside the case.
#ifndef WH_CASES_DATA_H
#define WH_CASES_DATA_H

#include "cases/exercise.h"

// Start one with `{arena, path}`.
typedef struct {
  wh_arena_t *arena;
  const char *case_path;
  bool is_absolute;      // Forms name files by their whole paths, and not from the case's folder.
  wh_strings_t written;  // Paths.
} wh_data_writer_t;

// The path of a file that is named after the case, which counts as written. No file of
// someone else's is there.
const char *wh_data_path(wh_data_writer_t *writer, const char *role, const char *extension);
// A form that both whittle and iree-run-module read.
wh_status_t wh_data_spell(wh_data_writer_t *writer, const char *role, const wh_array_t *array,
                          bool is_number, const char **out_form, wh_error_t *err);

// Sets the exercise's functions and inputs.
wh_status_t wh_calls_spell(wh_data_writer_t *writer, wh_entry_calls_t calls,
                           wh_exercise_t *exercise, wh_error_t *err);

#endif
