// reducer/output/reduction_json.h: a reduction that has a result, as JSON.
#ifndef WH_REDUCER_OUTPUT_REDUCTION_JSON_H
#define WH_REDUCER_OUTPUT_REDUCTION_JSON_H

#include "base/json.h"
#include "reducer/reduce.h"

// The value of the key `ending`.
const char *wh_ending_name(wh_ending_t ending);

// The shell command that fails on the result.
const char *wh_reduction_command(wh_arena_t *arena, const wh_task_t *task,
                                 const wh_reduction_t *reduction);

// Adds the keys that docs/commands.md lists for `reduce` to an object.
void wh_reduction_add_keys(wh_arena_t *arena, const wh_task_t *task,
                           const wh_reduction_t *reduction, json_t *json);

#endif
