// cases/exercise.h: how a module is to be run: its calls, their inputs, and its weights.
#ifndef WH_CASES_EXERCISE_H
#define WH_CASES_EXERCISE_H

#include "cases/case.h"
#include "ir/entry.h"

// What was not given is empty.
typedef struct {
  wh_strings_t functions;   // Called in this order. None is the default function, once.
  wh_strings_t inputs;      // Forms, which the calls take in turn.
  wh_strings_t expected;    // Forms for their results, likewise.
  wh_strings_t parameters;  // Each as `SCOPE=FILE`.
  const char *seed;
  const char *sizes;  // As in "3,67", for the dynamic dimensions of the inputs that are not given.
} wh_exercise_t;

// Fills in from the header what `exercise` lacks. Its paths must stay inside the case's folder.
wh_status_t wh_exercise_complete(wh_arena_t *arena, const wh_case_t *source,
                                 wh_exercise_t *exercise, wh_error_t *err);

// Finds the functions and reads the inputs. Unless `needs_all`, the last calls may be left short.
wh_status_t wh_exercise_calls(wh_arena_t *arena, const wh_exercise_t *exercise,
                              const wh_module_t *module, bool needs_all,
                              wh_entry_calls_t *out_calls, wh_error_t *err);

uint64_t wh_exercise_seed(const wh_exercise_t *exercise);

#endif
