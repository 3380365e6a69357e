// oracle/compare/recording.h: the values of one evaluation, to feed the modules that are cut from
// it.
#ifndef WH_ORACLE_COMPARE_RECORDING_H
#define WH_ORACLE_COMPARE_RECORDING_H

#include "oracle/run/reference.h"

typedef struct {
  wh_entry_calls_t calls;
  wh_array_t *arrays;  // By value. One that was not recorded has no element.
  // Where a result was wrong. A dimension that shrinks keeps that index.
  wh_shape_t focus_shape;
  int64_t focus;
} wh_recording_t;

// `calls` are to `module`. As far as the evaluator gets, which may be nowhere.
wh_status_t wh_record(wh_arena_t *arena, const wh_module_t *module, wh_eval_settings_t settings,
                      wh_entry_calls_t calls, wh_recording_t *out_recording, wh_error_t *err);

// For an observer that records. A value keeps the first content that it is given.
void wh_recording_add(wh_arena_t *arena, wh_recording_t *recording, wh_call_t *call,
                      const wh_value_t *value, const wh_datum_t *datum);

// A clone's values and ops as they were before it was edited, at the indices of their originals.
typedef struct {
  wh_values_t values;
  wh_ops_t ops;
} wh_lineage_t;

wh_lineage_t wh_lineage_of(const wh_module_t *clone);
// The index of the value that `value` was or, failing that, took the place of. SIZE_MAX if none.
size_t wh_lineage_origin(wh_lineage_t lineage, const wh_value_t *value);

// Gives the calls for a committed module that was edited from the recorded one. Each argument gets
// what it stands for, cropped and converted to its type, or else is left to be drawn. Without a
// lineage, functions go by name and arguments by position. Empty if it has no function to call.
wh_entry_calls_t wh_recording_feed(wh_arena_t *arena, const wh_recording_t *recording,
                                   const wh_module_t *module, wh_lineage_t lineage);

#endif
